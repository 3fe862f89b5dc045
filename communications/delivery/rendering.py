"""A letter as plain text, as HTML, and as an Adaptive Card. All three say the same."""

import json
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from communications.delivery.letters import Action, Item, Letter, Section

Json = dict[str, Any]

# Teams takes 28 KB, counting an envelope of its own.
CARD_BYTES = 25_000


def _url(link: str) -> str:
    """Empty where the site's address is not known, since a bare path leads nowhere."""
    return settings.SITE_URL + link if link and settings.SITE_URL else ""


def _footer(letter: Letter, preferences: str) -> list[Action]:
    links = ((_("Unsubscribe"), letter.unsubscribe), (_("Choose how you hear from us"), preferences))
    return [Action(label=label, link=link) for label, link in links if _url(link)]


def _line(item: Item) -> str:
    return f"{item.text} ({item.note})" if item.note else item.text


def _listed(section: Section) -> list[Item]:
    return [*section.items, *filter(None, [section.more])]


def as_text(letter: Letter, preferences: str = "") -> str:
    blocks = []
    for section in letter.sections:
        items = (
            "\n  ".join(filter(None, [f"- {_line(each)}", _url(each.link)])) for each in _listed(section)
        )
        blocks += [section.heading.upper(), *section.paragraphs, "\n".join(items)]
    blocks += [f"{each.label}:\n{_url(each.link)}" for each in letter.actions if _url(each.link)]
    blocks += ["\n".join(f"{each.label}: {_url(each.link)}" for each in _footer(letter, preferences))]
    return "\n\n".join(filter(None, blocks))


def as_html(letter: Letter, sender: str, preferences: str = "") -> str:
    context = {"letter": letter, "sender": sender, "site": settings.SITE_URL}
    return render_to_string("communications/mail.html", context | {"footer": _footer(letter, preferences)})


def _run(text: str, link: str = "", **style: object) -> Json:
    """A TextRun, because a TextBlock would read what people typed as Markdown."""
    opens = {"selectAction": {"type": "Action.OpenUrl", "url": _url(link)}} if _url(link) else {}
    return {"type": "TextRun", "text": text, **opens, **style}


def _block(*runs: Json, spacing: str = "default") -> Json:
    return {"type": "RichTextBlock", "spacing": spacing, "inlines": list(runs)}


def _blocks(section: Section) -> list[Json]:
    blocks = [_block(_run(section.heading, weight="bolder"), spacing="medium")] if section.heading else []
    blocks += [_block(_run(paragraph)) for paragraph in section.paragraphs]
    for item in _listed(section):
        note = [_run(f" {item.note}", isSubtle=True)] if item.note else []
        blocks.append(_block(_run("• "), _run(item.text, item.link), *note, spacing="small"))
    return blocks


def _message(body: list[Json], actions: list[Action]) -> Json:
    card = {
        "$schema": "http://adaptivecards.io/schemas/adaptive-card.json",
        "type": "AdaptiveCard",
        "version": "1.4",
        "msteams": {"width": "Full"},
        "body": body,
        "actions": [
            {"type": "Action.OpenUrl", "title": each.label, "url": _url(each.link)}
            for each in actions
            if _url(each.link)
        ],
    }
    attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "contentUrl": None}
    return {"type": "message", "attachments": [attachment | {"content": card}]}


def as_card(letter: Letter, sender: str, whole: str = "") -> Json:
    """What is too long for Teams is cut between blocks, and says so. `whole` is where to read all of it."""
    body = [
        _block(_run(sender, size="small", isSubtle=True)),
        _block(_run(letter.subject, size="medium", weight="bolder"), spacing="none"),
        *(block for section in letter.sections for block in _blocks(section)),
    ]
    actions = [*letter.actions, *_footer(letter, "")]
    if len(json.dumps(_message(body, actions))) <= CARD_BYTES:
        return _message(body, actions)
    cut = _block(_run(_("The rest is too long for Teams."), whole, italic=True))
    while len(body) > 2 and len(json.dumps(_message([*body, cut], actions))) > CARD_BYTES:
        body.pop()
    return _message([*body, cut], actions)
