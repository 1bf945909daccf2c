"""How the alternating game words its events, refusals and ground."""

from collections.abc import Mapping
from typing import Any, ClassVar

from vtt.engine.events import Event
from vtt.engine.terrain import Piece
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.wording import log, referee
from vtt.games.alternating.wording.refusals import REFUSALS
from vtt.games.alternating.wording.rolls import throw_of
from vtt.games.alternating.wording.special_rules import AlternatingWords
from vtt.games.alternating.wording.terms import TERMS, signed
from vtt.wording.language import _
from vtt.wording.lines import Throw
from vtt.wording.names import Names
from vtt.wording.numbers import decimal, stated_length
from vtt.wording.phrasebook import Phrasebook
from vtt.wording.terms import yes_or_no


class AlternatingPhrasebook(Phrasebook[Battle]):
    """The alternating game's words, which quote its settings for terrain and cover."""

    refusals = REFUSALS
    terms = TERMS
    special = AlternatingWords()
    rolls = referee.ROLLS
    dials = referee.DIALS
    characteristics = referee.CHARACTERISTICS
    short_rolls = referee.SHORT_ROLLS
    subjects: ClassVar[Mapping[str, str]] = {**Phrasebook.subjects, **referee.SUBJECTS}

    def reading(self, dial: str, value: int) -> str:
        return yes_or_no(value) if dial in ("activated", "alert") else str(value)

    def characteristic_reading(self, figure: str, name: str, value: float) -> str:
        return referee.characteristic_reading(self.position, figure, name, value)

    def movement_effect(self, piece: Piece) -> str | None:
        """A25: what the piece costs to cross, or who can cross it."""
        setup, traits = self.position.setup, piece.traits
        cost, crossing_cost = setup.rules.difficult_cost, setup.rules.low_obstacle_cost
        gaps = any(opening.kind != "window" for opening in piece.openings)
        match traits.movement:
            case "difficult" if cost > 1:
                return _("difficult ground: distances count × {cost}", cost=decimal(cost, "0.##"))
            case "difficult":
                return _("difficult ground, at no extra cost")
            case "low" if crossing_cost:
                return _("low obstacle: {toll} to cross", toll=stated_length(setup, crossing_cost))
            case "low":
                return _("low obstacle, crossed at no cost")
            case "high" | "walled" if traits.infantry_pass and gaps:
                return _("infantry go through; others fly, or must fit through a door or a breach")
            case "high" | "walled" | "impassable" if traits.infantry_pass:
                return _("infantry go through; others fly over or go round")
            case "walled" if gaps:
                return _("entered only by a base that fits through a door or a breach, even if it flies")
            case "walled":
                return _("flown over, but never entered")
            case "high" if gaps:
                return _("crossed only by flying, or by a base that fits through a door or a breach")
            case "high" | "impassable":
                return _("crossed only by flying")
        return None

    def cover(self, piece: Piece) -> str:
        """A27: the bonus to saves, which is the same for light and dense cover."""
        return _("cover: {amount} to saves against shooting", amount=signed(self.position.rules.cover_save))

    def words(self, event: Event, names: Names) -> dict[str, Any]:
        words = super().words(event, names)
        if _is_about_a_side(event):
            words["unit"] = names.side(_side_of(event))
        return words | log.battle_words(self.position, event.kind, event.values, names)

    def sentence(self, event: Event, words: dict[str, Any], names: Names) -> str:
        own = log.sentence(self.position, event.kind, event.values, words)
        return own or super().sentence(event, words, names)

    def throws(self, event: Event, names: Names) -> tuple[Throw, ...]:
        return (throw_of(self.position, event.values, names),) if event.kind == "roll" else ()

    def side(self, event: Event) -> str | None:
        # A unit may have the same id as a side.
        return _side_of(event) if _is_about_a_side(event) else super().side(event)


def _is_about_a_side(event: Event) -> bool:
    values = event.values
    return event.kind in ("passes", "initiative") or "initiative" in (
        values.get("purpose"),
        values.get("roll"),
    )


def _side_of(event: Event) -> str:
    """The side of an event that is about one. A roll that was automatic has it as its `unit` only."""
    side: str = event.values.get("side") or event.values["unit"]
    return side
