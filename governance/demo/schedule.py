"""The contractor's model-written construction schedule, as two monthly updates from P6."""

from documents.uploads import Upload
from governance.actions.milestone_links import link_milestone
from governance.actions.replanning import change_plan
from governance.actions.schedules import import_schedule
from governance.demo.sample import Sample
from governance.demo.stage import Stage
from governance.planning.changes import LinkedDates

# By activity ID: its name, its finish, and its float in days. An M is a milestone. Each follows the last.
Activities = dict[str, tuple[str, str, int]]

NOVEMBER: Activities = {
    "A1000": ("Erect the crushing plant", "2026-10-30", 0),
    "M1010": ("Crushing mechanically complete", "2026-10-30", 0),
    "A2000": ("Install the substation and rectifiers", "2026-12-11", 0),
    "M2010": ("Main substation energised", "2026-12-11", 0),
    "A3000": ("Complete solvent extraction piping", "2027-01-04", 0),
    "M3010": ("Plant mechanically complete", "2027-01-04", 0),
    "A4000": ("Pre-commissioning", "2027-02-01", 0),
    "M4010": ("Commissioning starts", "2027-02-01", 0),
    "M4020": ("Construction camp handed back", "2027-03-15", 40),
    "A5000": ("Irrigate the first heap", "2027-05-17", 10),
    "M5010": ("First cathode", "2027-05-17", 10),
    "A6000": ("Performance test", "2027-07-05", 0),
    "M6010": ("Provisional acceptance", "2027-07-05", 0),
}
DECEMBER: Activities = NOVEMBER | {
    "A5000": ("Irrigate the first heap", "2027-05-24", 5),
    "M5010": ("First cathode", "2027-05-24", 5),
    "M6020": ("Contractor off site", "2027-07-30", 0),
}


def _xer(sample: Sample, data_date: str, activities: Activities) -> Upload:
    updated = sample.day(data_date)
    lines: list[tuple[object, ...]] = [
        ("ERMHDR", "20.12", updated),
        ("%T", "CALENDAR"),
        ("%F", "clndr_id", "day_hr_cnt"),
        ("%R", 1, 8),
        ("%T", "PROJECT"),
        ("%F", "proj_id", "proj_short_name", "clndr_id", "last_recalc_date"),
        ("%R", 1, "SV-EPC", 1, updated),
        ("%T", "TASK"),
        (
            *("%F", "task_id", "proj_id", "task_code", "task_name", "task_type", "status_code"),
            *("total_float_hr_cnt", "early_end_date"),
        ),
    ]
    for number, (code, (name, finish, float_days)) in enumerate(activities.items()):
        kind = "TT_FinMile" if code.startswith("M") else "TT_Task"
        status = "TK_Complete" if finish < data_date else "TK_NotStart"
        lines.append(("%R", number, 1, code, name, kind, status, float_days * 8, sample.day(finish)))
    lines += [("%T", "TASKPRED"), ("%F", "task_id", "pred_task_id", "pred_type")]
    lines += [("%R", number, number - 1, "PR_FS") for number in range(1, len(activities))]
    text = "".join("\t".join(map(str, line)) + "\r\n" for line in [*lines, ("%E",)])
    return Upload(f"SV-EPC {updated}.xer", text.encode())


def link_the_schedule(stage: Stage) -> None:
    program = stage.program
    import_schedule(program, actor=stage.by("manager"), upload=_xer(stage.sample, "2026-11-13", NOVEMBER))
    for milestone, target, lag_days in (
        ("M3010", "G3", 0),
        ("M4010", "schedule.commissioning_start", 0),
        ("M5010", stage.task("handover_execution").number, 10),
        ("M6010", "G4", 0),
    ):
        link_milestone(
            program, actor=stage.by("manager"), milestone=milestone, target=target, lag_days=lag_days
        )
    change_plan(program, LinkedDates(), actor=stage.by("manager"))


def update_the_schedule(stage: Stage) -> None:
    """First cathode slips by a week, which leaves the manager a G4 task's date to apply."""
    import_schedule(
        stage.program, actor=stage.by("manager"), upload=_xer(stage.sample, "2026-12-14", DECEMBER)
    )
