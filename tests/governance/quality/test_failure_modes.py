from tests.cast import as_upload, sample_rows
from tests.governance.quality.support import figure


def test_fm_compliance(team):
    """A register and a text each pass once and fail once. Another text passes, and one is not checked."""
    [row, *_more] = sample_rows("fmeca")
    team.submit("fmeca", as_upload([row | {"cause": "Salt"}]), "assets")
    team.submit("fmeca", as_upload([row]), "assets")
    approved = [(row["mechanism"], row["cause"])]
    team.write("survey", "hse", failure_modes=[("Worn out", "Dust")])
    team.write("survey", "hse", failure_modes=approved)
    team.write("report", "execution", failure_modes=approved)
    team.write("charter", "operations")
    assert figure(team, "fm_compliance") == "60.0 (3 of 5)"
