from tests.agents.health.support import furnish_failed_jobs


def furnish(team, payroll):
    furnish_failed_jobs(team.program)
    return {"failed-jobs": ["JOB-001"]}
