"""What a game says in its own way."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic

from vtt.catalogue import game_of
from vtt.engine.events import Event
from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.engine.terrain import Piece
from vtt.wording.language import N_, _
from vtt.wording.lines import Line, Throw, result_text
from vtt.wording.names import Names
from vtt.wording.special_rules.log import deed_sentence, rule_sentence, rule_throw, with_rule_names
from vtt.wording.special_rules.words import SpecialWords
from vtt.wording.table_log import table_sentence, table_throw
from vtt.wording.terms import capitalised, term


class Phrasebook(Generic[P]):
    """One game's words for its events, refusals and terrain. This base words the table rules alone.

    Its `refusals` and `terms` are added to the shared ones, and win over them.
    """

    names_class: ClassVar[type[Names]] = Names
    refusals: ClassVar[Mapping[str, str]] = {}
    terms: ClassVar[Mapping[str, str]] = {}
    special: ClassVar[SpecialWords] = SpecialWords()
    # For the referee: what each kind of die is rolled for, the values that can be set, and the rules to lift.
    rolls: ClassVar[Mapping[str, str]] = {"scatter": N_("Scatter"), "last-turn": N_("End of the game")}
    dials: ClassVar[Mapping[str, str]] = {}
    characteristics: ClassVar[Mapping[str, str]] = {}
    # A word each for the rolls that a card offers to adjust.
    short_rolls: ClassVar[Mapping[str, str]] = {}
    subjects: ClassVar[Mapping[str, str]] = {
        "terrain": N_("Terrain in the way"),
        "enemies": N_("Enemies in the way"),
        "coherency": N_("Coherency"),
        "range": N_("Weapon range"),
        "sight": N_("Sight and arc"),
    }
    movement: ClassVar[Mapping[str, str]] = {
        "difficult": N_("difficult ground"),
        "impassable": N_("impassable"),
    }

    def __init__(self, position: P) -> None:
        self.position = position

    def movement_effect(self, piece: Piece) -> str | None:
        """What the piece does to a move: a message, or words already translated."""
        return self.movement.get(piece.traits.movement)

    def cover(self, piece: Piece) -> str:
        """What a piece that gives cover is worth, in words."""
        return term(f"{piece.traits.cover}-cover")

    def reading(self, dial: str, value: int) -> str:
        """The value of one of the referee's dials, in words."""
        return str(value)

    def characteristic_reading(self, figure: str, name: str, value: float) -> str:
        """A value of a number that the referee can change in a figure's profile, in words."""
        return f"{value:g}"

    def card(self, card: str, names: Names) -> str:
        """The name of a card of the activation deck."""
        return names.of(card)

    def line(self, event: Event, names: Names) -> Line | None:
        """The log's line for an event, or None if it has neither words nor dice."""
        if heading := self.heading(event, names):
            return Line(heading, heading=True)
        values, words = event.values, self.words(event, names)
        rolled = event.kind == "roll"
        own = table_throw(self.position, values) or rule_throw(self.position, values) if rolled else None
        throws = (own,) if own else self.throws(event, names)
        if not (text := rule_sentence(event.kind, values, words, names, self.special)):
            text = self.sentence(event, words, names)
            # Dice have their rules beside them.
            text = text if throws else with_rule_names(self.position, values, text)
        if not text and not throws:
            return None
        return Line(capitalised(text), self.side(event), capitalised(words["unit"]), throws)

    def heading(self, event: Event, names: Names) -> str:
        """The heading that an event puts in the log, such as "Turn 2". Empty for most events."""
        if event.kind == "turn":
            return _("Turn {turn}", turn=event.values["turn"])
        return result_text(event.values["winner"], names) if event.kind == "result" else ""

    def words(self, event: Event, names: Names) -> dict[str, Any]:
        """The event's values, as they fill the blanks of a sentence. `unit` is its subject."""
        values = event.values
        named = {key: names.of(values[key]) for key in ("unit", "target") if values.get(key)}
        return {"unit": "", **values, **named}

    def sentence(self, event: Event, words: dict[str, Any], names: Names) -> str:
        """The sentence for an event, with its blanks filled from `words`. Empty if it has none."""
        kind, values = event.kind, event.values
        return table_sentence(kind, values, words, names) or deed_sentence(kind, values, words, names)

    def throws(self, event: Event, names: Names) -> tuple[Throw, ...]:
        """The dice that the log shows for an event."""
        return ()

    def side(self, event: Event) -> str | None:
        """The side that an event is about, if any."""
        actor = event.values.get("unit") or event.values.get("target")
        owners = (
            figure.side for figure in self.position.figures.values() if actor in (figure.team, figure.unit)
        )
        return next(owners, event.values.get("side"))


def phrasebook_of(position: P) -> Phrasebook[P]:
    """The phrasebook of the position's game."""
    return game_of(position).phrasebook()(position)


def names_for(position: Position, players: Mapping[str, str] | None = None) -> Names:
    """What players call the things in a position. `players` are their own names, by side."""
    return phrasebook_of(position).names_class(position, players)
