"""Each area's review, from a program's records."""

from tests.start_up import GAP, OPEN, small_plant


def held(plant):
    areas = plant.areas()
    reviews = areas.reviews()
    assert [areas.is_ready(each) for each in areas] == [each.ready for each in reviews]
    return {each.name: [row.ref for row in each.blockers] for each in reviews}


def test_both_areas_of_the_small_plant_are_ready(plant):
    assert [(each.name, each.ready) for each in plant.areas().reviews()] == [("Water", True), ("Mill", True)]


def test_a_gap_holds_its_own_area_alone(db, days):
    assert held(small_plant(pssr={13: GAP})) == {"Water": [], "Mill": [("pssr", "safety systems|mill")]}


def test_an_a_item_also_holds_the_area_that_needs_its_system(plant):
    plant.hand_in("punch", {2: OPEN})
    assert held(plant) == {"Water": [("punch", "1")], "Mill": [("punch", "1")]}
