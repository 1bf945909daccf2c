"""A referee's interventions as lines of the log."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from vtt.catalogue import ruleset_of
from vtt.engine.events import Event, Refusal
from vtt.engine.position import Position
from vtt.engine.real_dice import Target
from vtt.wording.language import _, localised, ngettext
from vtt.wording.lines import Line, Throw
from vtt.wording.names import Names
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.refusals import refusal_text
from vtt.wording.terms import uncapitalised


def referee_line(event: Event, names: Names) -> Line:
    """The log's line for something that the referee did."""
    kind, values = event.kind.removeprefix("referee-"), event.values
    deed = _on_figures(kind, values, names) or _on_rules(kind, values, names) or _on_dice(kind, values, names)
    throws: tuple[Throw, ...] = ()
    if kind == "rolled":
        faces = tuple(values["faces"])
        throws = (Throw(faces, (True,) * len(faces), values["sides"], _("Total: {total}", total=sum(faces))),)
    return Line(_("Referee: {deed}", deed=deed), throws=throws)


def waived_text(view: Position) -> str:
    """A sentence on the rules that are lifted for the next order. Empty if none is."""
    subjects, labels = ruleset_of(view).referee.subjects, phrasebook_of(view).subjects
    if lifted := [
        uncapitalised(_(labels[name])) for name, codes in subjects.items() if codes[0] in view.waived
    ]:
        return _("Lifted for the next order: {rules}", rules=" · ".join(lifted))
    return _("The referee has lifted a rule for the next order.") if view.waived else ""


def targets_text(targets: Sequence[Target]) -> str:
    """What real dice need, in the order in which their faces are given."""
    runs = [(_target(target), len(list(run))) for target, run in groupby(targets)]
    return " · ".join(f"{count} × {words}" if len(runs) > 1 else words for words, count in runs)


def _target(target: Target) -> str:
    if target.shakes is not None:
        return _(
            "{lost} or less: a loss. Otherwise {shaken} or less: a morale test.",
            lost=target.needs,
            shaken=target.shakes,
        )
    needs = _("{needs} or less", needs=target.needs) if target.low else f"{target.needs}+"
    return _("{weapon}: {needs}", weapon=localised(target.weapon), needs=needs) if target.weapon else needs


def _on_figures(kind: str, values: Mapping[str, Any], names: Names) -> str:
    """What the referee did to figures. Empty for another kind of event."""
    phrasebook = phrasebook_of(names.position)
    unit = names.of(values.get("unit", ""))
    figure = names.of(values.get("figure", ""))
    whole = figure if figure == unit else f"{figure} ({unit})"
    match kind:
        case "moved":
            count = len(values["figures"])
            return ngettext(
                "moved {count} figure of {unit}", "moved {count} figures of {unit}", count, unit=unit
            )
        case "brought-on":
            return _("put {unit} on the table", unit=unit)
        case "removed":
            return _("removed {figure}", figure=whole)
        case "restored":
            return _("brought back {figure}", figure=whole)
        case "added":
            return _("added {figure}", figure=whole)
        case "set":
            was, value = (phrasebook.reading(values["dial"], values[key]) for key in ("was", "value"))
            dial = _(phrasebook.dials[values["dial"]])
            return _("{unit} · {dial}: {value} (was {was})", unit=unit, dial=dial, value=value, was=was)
        case "no-room":
            return _("tried to put a figure down where hidden ones leave no room")
        case "in-secret":
            return _("stepped in, on a secret of {side}", side=names.side(values["side"]))
    return ""


def _on_rules(kind: str, values: Mapping[str, Any], names: Names) -> str:
    """What the referee did to a rule or the score. Empty for another kind of event."""
    match kind:
        case "overruled":
            reason = refusal_text(Refusal(values["rule"], values["code"], **values["details"]), names)
            return _(
                "overruled {rule} for one order, despite this refusal: “{reason}”",
                rule=values["rule"],
                reason=reason,
            )
        case "lifted":
            subject = uncapitalised(_(phrasebook_of(names.position).subjects[values["subject"]]))
            if values["lifted"]:
                return _("lifted for one order: {subject}", subject=subject)
            return _("back in force: {subject}", subject=subject)
        case "score":
            words = {**values, "side": names.side(values["side"])}
            return _("the score of {side} is {value} (was {was})", **words)
    return ""


def _on_dice(kind: str, values: Mapping[str, Any], names: Names) -> str:
    """What the referee did to the dice or the cards. Empty for another kind of event."""
    phrasebook = phrasebook_of(names.position)
    match kind:
        case "dice" if values["faces"]:
            faces = ", ".join(map(str, values["faces"]))
            return _(
                "fixed the next dice. {roll}: {faces}", roll=_(phrasebook.rolls[values["roll"]]), faces=faces
            )
        case "dice":
            return _("left the next dice to chance: {roll}", roll=_(phrasebook.rolls[values["roll"]]))
        case "card" if "turn" in values:
            card = phrasebook.card(values["card"], names)
            return _("fixed the first card of turn {turn}: {card}", turn=values["turn"], card=card)
        case "card" if values["card"]:
            return _("fixed the next card: {card}", card=phrasebook.card(values["card"], names))
        case "card":
            return _("left the next card to chance")
        case "rolled":
            return _("rolled {count}D{sides}", count=len(values["faces"]), sides=values["sides"])
        case "real-dice":
            return _("the players roll real dice") if values["real"] else _("the computer rolls the dice")
    return ""
