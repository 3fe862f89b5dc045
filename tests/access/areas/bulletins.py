"""Bulletins, feedback on them, the newsletter and a model's polish."""

from communications.actions import bulletins, feedback
from communications.models.polishes import Polish
from orprogram import clock
from tests.access.figures import FIGURES
from tests.access.lines import (
    ANYONE,
    CONTRIBUTOR,
    LEAD,
    MANAGEMENT,
    MEMBERS,
    PLANNERS,
    TRUSTED,
    UNTRUSTED,
    VIEWER,
    get,
    patch,
    post,
)

HANDLERS = MANAGEMENT | LEAD
READERS_ONLY = MEMBERS - PLANNERS
TEXT = {"subject": "Roads", "body": "They are closed."}
WHY = {"reason": "It is moot."}
NOT_THEIRS = MEMBERS - PLANNERS - CONTRIBUTOR


def furnish(world):
    team, program = world.team, world.program

    def drafted(**values):
        usual = TEXT | {"kind": "update", "members": True}
        return bulletins.draft_bulletin(program, actor=team.operations, **usual | values)

    def sent(**values):
        bulletin = bulletins.submit_bulletin(drafted(**values), actor=team.operations)
        team.approve(bulletin.approval, "director")
        return bulletin

    salary = f"A supervisor earns USD {FIGURES['salary']:,}."
    newsletter, costly, draft = sent(kind="newsletter"), sent(subject=salary, body=salary), drafted()
    program.polishes.create(
        draft=draft.number,
        state=Polish.State.APPLIED,
        before=TEXT | {"body": "Closed."},
        after=TEXT,
        asked_by=team.operations,
        asked_at=clock.now(),
    )
    world.name(
        bulletin=newsletter,
        draft_bulletin=draft,
        costly_bulletin=costly,
        costly_bulletins_approval=costly.approval,
        feedback=feedback.give_feedback(program, actor=team.contributor, text="Why?"),
    )
    # Or the model that another area names would be asked for a reply.
    program.feedback.update(drafting_note="The model was not asked.")
    world.names["bulletin_link"] = newsletter.copies.get(recipient="@hse").link.token


def _form(name, let_in, /, *arguments, **data):
    return [get(name, let_in, *arguments), post(name, let_in, *arguments, **data)]


PAGES = [
    get("bulletins", MEMBERS),
    get("bulletins", MEMBERS, export="csv"),
    *_form("bulletin-add", PLANNERS, kind="update", **TEXT),
    get("bulletin", MEMBERS, "{bulletin}"),
    get("bulletin", PLANNERS, "{draft_bulletin}").hidden_from(READERS_ONLY),
    get("bulletin", TRUSTED, "{costly_bulletin}").hidden_from(UNTRUSTED),
    get("approval", MEMBERS, "{costly_bulletins_approval}"),
    *_form("bulletin-edit", HANDLERS, "{draft_bulletin}", **TEXT),
    post("bulletin-submit", HANDLERS, "{draft_bulletin}"),
    *_form("bulletin-withdraw", HANDLERS, "{draft_bulletin}", **WHY),
    post("bulletin-acknowledge", MEMBERS, "{bulletin}"),
    post("polish", HANDLERS, "{draft_bulletin}", step="undo"),
    get("bulletin-link", ANYONE, "{bulletin_link}").naming_the_program_to(ANYONE),
    post("bulletin-link", ANYONE, "{bulletin_link}", step="acknowledge"),
    get("feedback-list", MEMBERS),
    *_form("feedback-give", MEMBERS, text="Fine."),
    *_form("feedback-record", MEMBERS - VIEWER, name="Luis", text="Noise."),
    get("feedback", PLANNERS | CONTRIBUTOR, "{feedback}").hidden_from(NOT_THEIRS),
    post("feedback", MANAGEMENT, "{feedback}", body="Rain.").hidden_from(NOT_THEIRS),
    *_form("feedback-close", MANAGEMENT, "{feedback}", **WHY),
    get("newsletters", MEMBERS),
    *_form("newsletter-generate", MANAGEMENT, period="weekly"),
    post("newsletter-subscription", MEMBERS, step="unsubscribe"),
    get("newsletter-unsubscribe", ANYONE, "{bulletin_link}").naming_the_program_to(ANYONE),
    post("newsletter-unsubscribe", ANYONE, "{bulletin_link}").naming_the_program_to(ANYONE).giving(200),
]

REST = [
    get("api:bulletin-list", MEMBERS),
    post("api:bulletin-list", PLANNERS, **TEXT),
    get("api:bulletin-detail", MEMBERS, "{bulletin}"),
    get("api:bulletin-detail", TRUSTED, "{costly_bulletin}").hidden_from(UNTRUSTED),
    patch("api:bulletin-detail", HANDLERS, "{draft_bulletin}", body="Open.").hidden_from(READERS_ONLY),
    post("api:bulletin-submit", HANDLERS, "{draft_bulletin}").hidden_from(READERS_ONLY),
    post("api:bulletin-withdraw", HANDLERS, "{draft_bulletin}", **WHY).hidden_from(READERS_ONLY),
    post("api:bulletin-acknowledge", MEMBERS, "{bulletin}"),
    get("api:bulletin-readers", PLANNERS, "{bulletin}"),
    get("api:polish", HANDLERS, "{draft_bulletin}"),
    post("api:polish", HANDLERS, "{draft_bulletin}").giving(202),
    post("api:polish-undo", HANDLERS, "{draft_bulletin}"),
    get("api:feedback-list", MEMBERS),
    post("api:feedback-list", MEMBERS, text="Fine."),
    get("api:feedback-detail", PLANNERS | CONTRIBUTOR, "{feedback}").hidden_from(NOT_THEIRS),
    post("api:feedback-draft-reply", MANAGEMENT, "{feedback}", body="Rain.").hidden_from(NOT_THEIRS),
    post("api:feedback-reply", MANAGEMENT, "{feedback}", body="Rain.").hidden_from(NOT_THEIRS),
    post("api:feedback-close", MANAGEMENT, "{feedback}", **WHY).hidden_from(NOT_THEIRS),
    get("api:newsletter-list", MEMBERS),
    post("api:newsletter-list", MANAGEMENT, period="weekly"),
    get("api:newsletter-subscription", MEMBERS),
    post("api:newsletter-subscription", MEMBERS, subscribed=False),
]
