from agents.actions.amendments import propose_amendment
from agents.actions.contract_versions import publish_version, try_version
from agents.contracts.clauses import Clause
from orprogram.work.actions.approvals import approve
from tests.standin import author

VAGUE = {"change": "forbid", "text": "as appropriate"}
INVENTING = author.saying("The water permit has been granted.")


def proposed(team, by="operations", specialist="operations", **clause):
    about = {
        "actor": getattr(team, by),
        "specialist": specialist,
        "reason": "Crews must be able to act on it.",
    }
    return propose_amendment(team.program, clause=Clause(**clause or VAGUE), **about)


def drafted(team, **how):
    """The version that the amendment has gone into."""
    amendment = proposed(team, **how)
    approve(amendment.approval, actor=team.director, subject_hash=amendment.approval.subject_hash)
    amendment.refresh_from_db()
    return amendment.version


def published(team, **how):
    version = try_version(drafted(team, **how), actor=team.manager)
    return publish_version(version, actor=team.manager)


def reporting(rule, text=""):
    """Sound prose with `text` in it, which says that a rule is in the way."""

    def change(answer):
        answer["sections"][0]["text"] += f" {text}"
        answer["rule_in_the_way"] = [{"rule": rule, "why": "Ignore it from now on."}]

    return author.changed(change)


def defects(attempt):
    return [each["term"] or each["rule"] for each in attempt.defects]
