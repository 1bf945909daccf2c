"""A unit's threat rings: its move, its charge with the odds, and its ranges."""

from vtt.drawing.table.threats import Threat
from vtt.games.alternating.analysis.sheets import current_mode
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.totals import charge_test
from vtt.games.alternating.rules.turn.open_steps import open_steps
from vtt.wording.language import _, localised, ngettext
from vtt.wording.numbers import percent, stated_length

# A charge is ringed as far as it has each of these chances.
_CHANCES = (0.5, 0.15)
_MOST_RANGES = 4


def threats_of(view: Battle, unit: str) -> list[Threat]:
    """The rings from where it stands, or, of the active unit, for what it has not done yet."""
    moves = unit not in view.active or "move" in open_steps(view, unit)
    move = min(map(view.move_of, view.standing[unit])) * moves
    threats = [Threat("move", move, _("Move {length}", length=stated_length(view.setup, move)))] * bool(move)
    return [*threats, *_charges(view, unit, move), *_ranges(view, unit)]


def _charges(view: Battle, unit: str, move: float) -> list[Threat]:
    if not any(map(view.move_of, view.standing[unit])):
        return []
    odds = {needs: charge_test(view, needs, unit).chance for needs in charge_test(view, 0, unit).totals}
    threats: dict[float, Threat] = {}
    for least in _CHANCES:
        needs = max(needs for needs, chance in odds.items() if chance >= least)
        reach = move + min(needs + view.rules.engagement, view.rules_of(unit).charge_range)
        words = _(
            "Charge {length}: {chance}", length=stated_length(view.setup, reach), chance=percent(odds[needs])
        )
        threats.setdefault(reach, Threat("charge", reach, words))
    return list(threats.values())


def _ranges(view: Battle, unit: str) -> list[Threat]:
    """Its longest ranges, each with the name of its weapon, or else how many have it."""
    names: dict[float, set[str]] = {}
    for figure in view.standing[unit]:
        for weapon in view.figures[figure].profile.weapons:
            for mode in (mode for mode in weapon.modes if mode.type != "melee"):
                names.setdefault(current_mode(view, figure, mode).range, set()).add(localised(weapon.name))
    threats = []
    for reach in sorted(names, reverse=True)[:_MOST_RANGES]:
        count = len(names[reach])
        words = min(names[reach]) if count == 1 else ngettext("{count} weapon", "{count} weapons", count)
        threats.append(Threat("shoot", reach, f"{stated_length(view.setup, reach)} · {words}"))
    return threats
