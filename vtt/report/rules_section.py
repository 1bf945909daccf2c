"""The parts of the report that list the house rules and the referee's rulings."""

import htpy as h

from vtt.report.story import Story
from vtt.session.house_rules.sets import HouseRules
from vtt.wording.language import _
from vtt.wording.log import log_line
from vtt.wording.phrasebook import names_for
from vtt.wording.rulebook.changes import RULES_CHANGED, change_text
from vtt.wording.rulebook.special import special_articles


def rules_section(story: Story) -> h.Element:
    """The section on house rules: those that differed from the defaults at the start, then each change."""
    house = HouseRules.of(story.branch.now.path()[0].game.position)
    changes = [
        change_text(house.ruleset, change, from_default=True)
        for change in house.changes_from(house.standard_here())
        if "special" not in change
    ]
    if changes:
        parts = [h.ul[[h.li[change] for change in changes]]]
    else:
        parts = [h.p[_("The game began under the default rules.")]]
    for index, stop in enumerate(story.stops[: story.now + 1]):
        lines = (log_line(event, story.names) for event in stop.events if event.kind == RULES_CHANGED)
        parts += [h.p[h.b[story.place(index)], " · ", line.text] for line in lines if line]
    return h.section(id="rules")[h.h2[_("House rules")], parts, _special_rules(story)]


def _special_rules(story: Story) -> list[h.Element]:
    """T14: the special rules in force where the story stands, less those that are still a secret."""
    view = story.view(story.now)
    if not (found := special_articles(names_for(view, story.seat.players), view.special_rules)):
        return []
    rules = [
        h.li[
            h.b[rule.subject],
            h.br,
            rule.passages[0].text,
            [h.div(".aside")[note.text] for note in rule.passages[1:]],
        ]
        for rule in found
    ]
    note = _("These are the players’ own, and not the author’s.")
    return [h.h3[found[0].chapter], h.p(".aside")[note], h.ul[rules]]


def rulings_section(story: Story) -> h.Element | None:
    """The section that lists the referee's rulings, or None if there were none.

    Where the players overruled the table is where its rules failed them.
    """
    parts = [
        h.p[h.b[story.place(index)], " · ", line.text]
        for index, stop in enumerate(story.stops[: story.now + 1])
        for event in stop.rulings
        if event.kind != RULES_CHANGED and (line := log_line(event, story.names))
    ]
    return h.section(id="rulings")[h.h2[_("The referee’s rulings")], parts] if parts else None
