"""How the action-points game words its events, refusals and ground."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar

from vtt.engine.events import Event
from vtt.games.action_points.rules.forces import STATES
from vtt.games.action_points.rules.position import END_OF_TURN, EVENT_CARD, Skirmish
from vtt.games.action_points.rules.referee import GRADES
from vtt.games.action_points.wording import log
from vtt.games.action_points.wording.names import ActionPointsNames, card_name
from vtt.games.action_points.wording.referee import CHARACTERISTICS, SHORT_ROLLS
from vtt.games.action_points.wording.refusals import REFUSALS
from vtt.games.action_points.wording.special_rules import ActionPointsWords
from vtt.games.action_points.wording.terms import TERMS, term
from vtt.wording.language import N_, _
from vtt.wording.lines import Line, Throw
from vtt.wording.names import Names
from vtt.wording.numbers import stated_length
from vtt.wording.phrasebook import Phrasebook
from vtt.wording.special_rules.names import rule_name
from vtt.wording.terms import yes_or_no


class ActionPointsPhrasebook(Phrasebook[Skirmish]):
    """The action-points game's words, with those for its cards, markers and morale states."""

    names_class = ActionPointsNames
    refusals = REFUSALS
    terms = TERMS
    special = ActionPointsWords()
    rolls: ClassVar[Mapping[str, str]] = {
        **Phrasebook.rolls,
        "pa": N_("Action points"),
        "accuracy": N_("Accuracy test"),
        "effect": N_("Effect of a hit"),
        "morale": N_("Morale test"),
        "experience": N_("Experience test"),
        "spot": N_("Spotting test"),
        "save": N_("Saving throw"),
        "special": N_("Die of a special rule"),
        "amount": N_("Amount of a special rule"),
    }
    dials: ClassVar[Mapping[str, str]] = {
        "state": N_("Morale"),
        "pa": N_("PA left"),
        "camouflage": N_("Camouflage"),
    }
    characteristics = CHARACTERISTICS
    short_rolls = SHORT_ROLLS
    subjects: ClassVar[Mapping[str, str]] = {**Phrasebook.subjects, "pa": N_("The price in PA")}
    movement: ClassVar[Mapping[str, str]] = {
        **Phrasebook.movement,
        "road": N_("faster going"),
        "low": N_("low obstacle"),
        "high": N_("high obstacle, climbed on a test"),
        "walled": N_("entered by its openings"),
    }

    def reading(self, dial: str, value: int) -> str:
        if dial == "state":
            return term(STATES[value])
        return str(value) if dial == "pa" else yes_or_no(value)

    def characteristic_reading(self, figure: str, name: str, value: float) -> str:
        if name == "grade":
            return term(GRADES[int(value)])
        return stated_length(self.position.setup, value) if name == "range" else f"{value:g}"

    def card(self, card: str, names: Names) -> str:
        if card.startswith(EVENT_CARD):
            return _("Event: {rule}", rule=rule_name(self.position, card.removeprefix(EVENT_CARD)))
        return _("The end-of-turn card") if card == END_OF_TURN else names.of(card)

    def line(self, event: Event, names: Names) -> Line | None:
        line = super().line(event, names)
        # A marker slides once for each PA, which is one move to the reader.
        return replace(line, recurring=True) if line and event.kind == "marker-moved" else line

    def side(self, event: Event) -> str | None:
        return event.values["side"] if event.kind == "marker-fires" else super().side(event)

    def heading(self, event: Event, names: Names) -> str:
        if event.kind == "end-of-turn-card":
            return _("The end-of-turn card is drawn")
        return super().heading(event, names)

    def words(self, event: Event, names: Names) -> dict[str, Any]:
        values, words = event.values, super().words(event, names)
        if values.get("marker"):
            words["marker"] = names.of(values["marker"])
        if "unit" not in values:
            words["unit"] = card_name(names, values.get("markers", ())) or words.get("marker", "")
        if "state" in values:
            words["state"] = term(values["state"])
        return words

    def sentence(self, event: Event, words: dict[str, Any], names: Names) -> str:
        own = log.sentence(self.position, event.kind, event.values, words, names)
        return own or super().sentence(event, words, names)

    def throws(self, event: Event, names: Names) -> tuple[Throw, ...]:
        return log.throws(self.position, event.values) if event.kind == "roll" else ()
