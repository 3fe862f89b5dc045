from tests.agents.reviews.cases import asked_of_a_lead, written


def furnish(team, payroll):
    reviews = [asked_of_a_lead(team, written(team, f"Reviewed {number}")) for number in range(3)]
    return {"peer-reviews": [reviews[0].number]}
