"""The sentences for the events of the table rules, and of the session."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.amounts import D6
from vtt.engine.missions.victory import LAST_TURN
from vtt.engine.position import Position
from vtt.engine.special.scatter import SCATTER
from vtt.wording.language import N_, _, ngettext
from vtt.wording.lines import Throw, objective_name
from vtt.wording.missions import bonus_text
from vtt.wording.names import Names
from vtt.wording.numbers import stated_length

_PLAIN = {
    "deployed": N_("{unit} deployed"),
    "destroyed": N_("{unit} destroyed"),
    "exited": N_("{unit} left the table by the exit"),
    "branched-by-consent": N_("By agreement, play went back to here on a new branch"),
    "branch-resumed": N_("By agreement, play came back to this branch"),
    "solo": N_("From here on one player plays both sides, and undo needs no consent"),
    "two-players": N_("From here on two players play, and undoing a roll needs consent"),
    "new-dice": N_("From here on the dice are new"),
    "forced": N_("The next dice or cards were fixed"),
}


def table_sentence(kind: str, values: Mapping[str, Any], words: dict[str, Any], names: Names) -> str:
    """The sentence for an event that any game can have. Empty for any other."""
    match kind:
        case "lost":
            return lost_text(len(values["figures"]), words["unit"])
        case "destroyed" if values["points"]:
            words["side"] = names.side(values["side"])
            return ngettext(
                "{unit} destroyed: {count} point for {side}",
                "{unit} destroyed: {count} points for {side}",
                values["points"],
                **words,
            )
        case "objective":
            words["unit"] = names.side(values["side"])
            words["objective"] = objective_name(names, values["objective"])
            return ngettext(
                "{unit} held {objective}: {count} point",
                "{unit} held {objective}: {count} points",
                values["points"],
                **words,
            )
        case "bonus":
            blanks = {"source": bonus_text(values, names), "side": names.side(values["side"])}
            return ngettext(
                "{source}: {count} point for {side}",
                "{source}: {count} points for {side}",
                values["points"],
                **blanks,
            )
        case "roll" if values["purpose"] == LAST_TURN:
            return _("A die was rolled for the end of the game")
        case "climbs" | "marker-climbed" if values["level"]:
            return _("{unit} took the stairs to storey {level}", unit=words["unit"], level=values["level"])
        case "climbs" | "marker-climbed":
            return _("{unit} came down to the ground floor", unit=words["unit"])
        case "embarks":
            return _(
                "{unit} embarked in {transport}", unit=words["unit"], transport=names.of(values["transport"])
            )
        case "disembarks":
            blanks = {"unit": words["unit"], "transport": names.of(values["transport"])}
            if values["wrecked"]:
                return _("{unit} left the wreck of {transport}", **blanks)
            return _("{unit} disembarked from {transport}", **blanks)
        case "taken-back-by-consent":
            return _("An order was taken back, with the consent of {side}", side=names.side(values["side"]))
        case "deployed-in-secret":
            return _("{side} deployed a unit in secret", side=names.side(values["side"]))
        case "peeked":
            return _("The secrets of {side} were shown", side=names.side(values["side"]))
        case "handed-over" if values["bot"]:
            return _("A bot now plays {side}", side=names.colour(values["side"]))
        case "handed-over":
            return _("A player now plays {side}", side=names.colour(values["side"]))
    return _(_PLAIN[kind], **words) if kind in _PLAIN else ""


def lost_text(count: int, unit: str) -> str:
    return ngettext("{unit} lost {count} figure", "{unit} lost {count} figures", count, unit=unit)


def table_throw(position: Position, values: Mapping[str, Any]) -> Throw | None:
    """The dice of a roll that any game can have. None for any other."""
    faces = tuple(values["dice"])
    if values["purpose"] == LAST_TURN:
        outcome = _("the game goes on") if values["goes_on"] else _("the game ends")
        return Throw(
            faces,
            (values["goes_on"],),
            D6,
            _("{needs}+ to go on: {outcome}", needs=values["needs"], outcome=outcome),
        )
    if values["purpose"] == SCATTER:
        verdict = _(
            "scatter: direction {face}, {length}",
            face=faces[0],
            length=stated_length(position.setup, faces[1]),
        )
        return Throw(faces, (True, True), position.vocabulary.die.sides, verdict)
    return None
