import pytest

from agents.items.kinds import ITEM_KINDS
from agents.registers.merging import Comparison
from agents.registers.reading import read_register
from agents.specialists.execution.punch import PUNCH


def table(*lines, extra=""):
    """Each line is a number, a description and an owner."""
    header = "number,description,owner,category,system,due_date,cleared_by,verified_by" + extra
    rows = [",".join([*line.split()[:3], "B,,,,", *line.split()[3:]]) for line in lines]
    return read_register(PUNCH, "\n".join([header, *rows]).encode(), "punch.csv").table


def compared(file, *versions, named=None):
    """`versions` are the oldest first."""
    comparison, earlier = Comparison(file, versions[-1]), reversed(list(enumerate(versions[:-1], 1)))
    return comparison, *comparison.clashes(len(versions), earlier, named)


def told(clashes):
    return [(each.key[0], each.column, each.version, each.contested) for each in clashes]


FIRST = table("1 Paint Ana", "2 Bolt Ana", "3 Sign Ana")
SECOND = table("1 Paint Ben", "2 Bolt Ana", "3 Sign Ana")
THIRD = table("1 Paint Ben", "2 Bolt Ana", "4 Lamp Ana")


def test_a_merge_keeps_the_later_versions_and_the_files_own_changes():
    file = table("2 Bolts Ana", "1 Painting Ana", "3 Sign Ana", "5 Door Eva")
    comparison, base, clashes = compared(file, FIRST, SECOND, THIRD)

    assert (base, told(clashes)) == (
        1,
        [("1", "owner", 2, False), ("3", None, 3, False), ("4", None, 3, False)],
    )
    assert [(row.row, row.number, row.description, row.owner) for row in comparison.merged(clashes)] == [
        (2, "2", "Bolts", "Ana"),
        (3, "1", "Painting", "Ben"),
        (5, "5", "Door", "Eva"),
        (6, "4", "Lamp", "Ana"),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ("1 Paint Ben", "2 Bolt Ana", "4 Lamp Ana"),
        ("1 Paint Eva", "2 Bolt Ana", "4 Lamp Ana"),
        ("1 Paint Ben", "2 Bolt Ana", "4 Lamps Eva"),
        ("1 Paint Ben", "4 Lamp Ana"),
    ],
    ids=["unchanged", "a cell that was changed", "a row that was added", "a row removed"],
)
def test_an_edit_of_the_current_version_clashes_with_nothing(lines):
    assert compared(table(*lines), FIRST, SECOND, THIRD)[1:] == (3, [])


def test_what_both_have_changed_is_contested():
    _comparison, base, clashes = compared(table("1 Paint Eva", "2 Bolt Ana", "3 Signs Ana"), FIRST, THIRD)
    assert (base, told(clashes)) == (
        1,
        [("1", "owner", 2, True), ("3", None, 2, True), ("4", None, 2, False)],
    )


def test_a_named_base_shows_what_the_rows_alone_cannot():
    file = table("1 Paint Eva", "2 Bolt Ana", "3 Sign Ana")
    assert compared(file, FIRST, SECOND)[2] == []
    assert told(compared(file, FIRST, SECOND, named=1)[2]) == [("1", "owner", 2, True)]
    assert compared(FIRST, FIRST, SECOND, named=2)[2] == []


def test_a_column_that_was_added_since_is_kept():
    later = table("1 Paint Ana night", "2 Bolt Ana day", "3 Sign Ana day", extra=",Shift")
    comparison, _base, clashes = compared(FIRST, FIRST, later)
    assert comparison.merged(clashes).to_bytes() == later.to_bytes()


def test_the_search_passes_a_change_that_was_taken_back_and_ends_when_versions_grow_distant():
    assert compared(FIRST, FIRST, SECOND, THIRD, SECOND)[1] == 1
    earlier = iter([(number, THIRD) for number in range(9, 0, -1)])
    assert Comparison(FIRST, SECOND).clashes(10, earlier) == (10, [])
    assert len(list(earlier)) == 6


def test_case_and_curled_quotes_are_no_new_wording():
    plain, curled, other = table("1 Pump's Ana", "1 PUMP\u2019S Ben", "1 Pumps Ana")
    digest = ITEM_KINDS["punch"].digest
    assert digest(plain) == digest(curled) != digest(other)
