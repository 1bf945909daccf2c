"""A referee's interventions as lines of the log."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from vtt.catalogue import ruleset_of
from vtt.engine.events import Event, Refusal
from vtt.engine.position import Position
from vtt.engine.real_dice import Target
from vtt.engine.referee.adjustments import Adjustment
from vtt.wording.language import _, localised, ngettext
from vtt.wording.lines import Line, Throw
from vtt.wording.names import Names
from vtt.wording.numbers import stated_length
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.refusals import refusal_text
from vtt.wording.terms import term, uncapitalised


def referee_line(event: Event, names: Names) -> Line:
    """The log's line for something that the referee did."""
    kind, values = event.kind.removeprefix("referee-"), event.values
    if kind == "pauses" and values["pauses"] and values.get("paid"):
        return Line(_("A paid re-roll is now offered after each roll"))
    topics = (_on_figures, _on_troops, _on_ground, _on_rules, _on_dice, _on_rolls)
    deed = next(filter(None, (topic(kind, values, names) for topic in topics)), "")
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
    needs = target.amount or needs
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


def characteristic_label(position: Position, figure: str, name: str) -> str:
    """What a number of the figure's profile is called. One of a weapon's comes after the weapon's name."""
    weapon, _slash, number = name.rpartition("/")
    label = _(phrasebook_of(position).characteristics[number])
    return f"{weapon_name(position, figure, weapon)} · {label}" if weapon else label


def weapon_name(position: Position, figure: str, weapon: str) -> str:
    """The name of a weapon that the figure carries."""
    weapons = getattr(position.figures[figure].profile, "weapons", ()) if figure in position.figures else ()
    return next((localised(own.name) for own in weapons if own.id == weapon), weapon)


def _on_troops(kind: str, values: Mapping[str, Any], names: Names) -> str:
    """What the referee did to a profile, a unit, its tokens or a counter. Empty for another kind of event."""
    position, unit = names.position, names.of(values.get("unit", ""))
    match kind:
        case "taken-off":
            return _("took {unit} off the table, without destroying it", unit=unit)
        case "profile":
            figure, name, book = values["figure"], values["characteristic"], phrasebook_of(position)
            was, value = (
                book.characteristic_reading(figure, name.rpartition("/")[2], values[key])
                for key in ("was", "value")
            )
            owner = names.of(values["owners"][0]) if len(values["owners"]) == 1 else unit
            dial = characteristic_label(position, figure, name)
            who = owner if owner == unit or values["owners"] != [figure] else f"{owner} ({unit})"
            return _("{unit} · {dial}: {value} (was {was})", unit=who, dial=dial, value=value, was=was)
        case "tokens":
            return _("{unit} · tokens “{token}”: {value} (was {was})", **{**values, "unit": unit})
        case "counter":
            return _(
                "{side} · counter “{counter}”: {value} (was {was})",
                **{**values, "side": names.side(values["side"])},
            )
    return ""


def under_text(team: str, figures: Sequence[str], names: Names) -> str:
    """A team that is under a template, with how many of its figures are."""
    return ngettext("{unit} ({count} figure)", "{unit} ({count} figures)", len(figures), unit=names.of(team))


def _on_ground(kind: str, values: Mapping[str, Any], names: Names) -> str:
    """What the referee laid on the table, or took from it. Empty for another kind of event."""
    terrain = term(values["terrain_kind"]) if "terrain_kind" in values else ""
    match kind:
        case "template":
            radius = stated_length(names.position.setup, values["radius"])
            if under := ", ".join(under_text(team, own, names) for team, own in values["under"].items()):
                return _("laid a template of radius {radius}. Under it: {units}", radius=radius, units=under)
            return _("laid a template of radius {radius}. Nobody is seen under it", radius=radius)
        case "terrain-placed" if values["for_the_turn"]:
            return _("put down terrain until the end of the turn: {terrain}", terrain=terrain)
        case "terrain-placed":
            return _("put down terrain: {terrain}", terrain=terrain)
        case "terrain-removed":
            return _("took away terrain: {terrain}", terrain=terrain)
        case "terrain-blocked":
            return _("tried to change the terrain where hidden figures stand")
    return ""


def reroll_label(reroll: str, purpose: str, position: Position) -> str:
    """A word or two for the dice that are rolled again."""
    kind = position.vocabulary.rolls[purpose]
    if reroll == "ones":
        return _("the {face}s", face=kind.die.sides if kind.die.roll_under else 1)
    if reroll == "failed":
        return _("failures") if kind.shape == "test" else _("all the dice")
    return _("successes") if reroll == "passed" else _("the worst die")


def modifier_text(modifier: int) -> str:
    return f"{modifier:+}".replace("-", "−")


def adjustment_text(adjustment: Adjustment, purpose: str, position: Position) -> str:
    """A modifier and a re-roll, in a few words."""
    modifier, reroll = adjustment
    parts = [modifier_text(modifier)] if modifier else []
    parts += [_("re-roll {dice}", dice=reroll_label(reroll, purpose, position))] if reroll else []
    return ", ".join(parts)


def _on_rolls(kind: str, values: Mapping[str, Any], names: Names) -> str:
    """What the players gave a team's roll by hand. Empty for another kind of event."""
    if kind == "pauses":
        return (
            _("play pauses after each roll") if values["pauses"] else _("play no longer pauses after a roll")
        )
    if kind not in ("adjusted", "unused"):
        return ""
    purpose = values["roll"]
    words = {"unit": names.of(values["unit"]), "roll": _(phrasebook_of(names.position).rolls[purpose])}
    if kind == "unused":
        return _("{unit} · {roll}: the adjustment was not used, and is taken off", **words)
    change = adjustment_text(Adjustment(values["modifier"], values["reroll"]), purpose, names.position)
    if values["kept"]:
        if change:
            return _("{unit} · {roll}, from now on: {change}", change=change, **words)
        return _("{unit} · {roll}: the adjustment that was kept is taken off", **words)
    if change:
        return _("{unit} · {roll}, this time: {change}", change=change, **words)
    return _("{unit} · {roll}: the adjustment is taken off", **words)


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
