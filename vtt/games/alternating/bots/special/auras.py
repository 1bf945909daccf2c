"""T14: what a unit gains on each spot from the auras that it would be in, and from those that it bears."""

from collections.abc import Hashable, Iterator

import numpy as np
import shapely

from vtt.engine.special.bearers import Bearer, Entry, as_a_whole, equipment, index_of
from vtt.engine.special.conditions import is_among, side_of
from vtt.engine.special.consequences import chance_of
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.ground.spot_grid import Spots
from vtt.games.alternating.bots.special.deed_worth import effect_benefit, sign
from vtt.games.alternating.bots.special.rule_states import is_meant_for
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.geometry.points import Flags, Floats

# The occasions that come round by themselves, so that a unit has only to be in the right place.
_REGULAR = ("turn-start", "turn-end", "activation-start", "activation-end")
# In inches: the grid is rough, so it keeps a little inside the edge of a good aura, and outside a bad one.
_MARGIN = 0.3
# The other unit may yet move away this turn.
_UNSETTLED = 0.7


def aura_gains(estimates: CombatEstimates, unit: UnitSummary, spots: Spots) -> Floats | float:
    """What auras, and the rules of terrain, are worth to the unit's side if it ends on each spot."""
    view = estimates.view
    if not view.special_rules:
        return 0.0
    # Rules of one name do not stack, so each has one worth and one set of spots.
    received: dict[Hashable, tuple[float, Flags]] = {}
    for entry, worth, inside in (*_received(estimates, unit, spots), *_from_terrain(estimates, unit, spots)):
        known = received.get(entry.identity)
        received[entry.identity] = (known[0], known[1] | inside) if known else (worth, inside)
    gains = sum((worth * inside for worth, inside in received.values()), np.zeros(len(spots)))
    return np.asarray(gains + _given(estimates, unit, spots))


def _reaching(estimates: CombatEstimates) -> dict[Bearer, list[Entry]]:
    """By bearer: the effects on others that are within a distance, and all the effects of terrain."""
    index = index_of(estimates.view)
    if estimates.cache.reaching is None:
        found = estimates.cache.reaching = {}
        for topic, by_bearer in (*index.auras.items(), *index.own.items()):
            for bearer, entries in by_bearer.items() if topic[0] != "on" or topic[1] in _REGULAR else ():
                for entry in entries:
                    if bearer[0] in ("kinds", "pieces") or "within" in entry.effect.get("for", {}):
                        found.setdefault(bearer, []).append(entry)
    return estimates.cache.reaching


def _auras_of(estimates: CombatEstimates, unit: UnitSummary) -> list[Entry]:
    if _auras_of not in unit.place.facts:
        view, reaching = estimates.view, _reaching(estimates)
        bearers = (*as_a_whole(view, unit.id), *equipment(view, unit.id))
        entries = {entry.identity: entry for bearer in bearers for entry in reaching.get(bearer, ())}
        unit.place.facts[_auras_of] = list(entries.values())
    found: list[Entry] = unit.place.facts[_auras_of]
    return found


def _inside(unit: UnitSummary, other: UnitSummary, spots: Spots, entry: Entry, *, surely: bool) -> Flags:
    """Whether the unit would be within the aura's reach of the other on each spot: `surely`, or perhaps."""
    reach = entry.effect["for"]["within"] + unit.radius
    reach += (
        unit.spread / 2 - _MARGIN if surely else unit.spread + 2 * (unit.radius * (unit.count > 1) + _MARGIN)
    )
    return np.asarray(other.gaps[spots] <= reach)


def _weight(estimates: CombatEstimates, other: UnitSummary) -> float:
    return 1 if estimates.view.status[other.id].activated or not other.move else _UNSETTLED


def _received(
    estimates: CombatEstimates, unit: UnitSummary, spots: Spots
) -> Iterator[tuple[Entry, float, Flags]]:
    view = estimates.view
    own = [
        entry
        for entry in _auras_of(estimates, unit)
        if is_meant_for(view, unit.id, unit.id, entry.effect["for"])
    ]
    for source in (*estimates.friends(unit), *estimates.foes(unit)):
        for entry in _auras_of(estimates, source):
            if entry in own or not is_meant_for(view, source.id, unit.id, entry.effect["for"]):
                continue
            if _inside(unit, source, spots, entry, surely=False).any():
                worth = effect_benefit(estimates, unit.id, source.id, entry.effect)
                yield (
                    entry,
                    worth * _weight(estimates, source),
                    _inside(unit, source, spots, entry, surely=worth > 0),
                )


def _given(estimates: CombatEstimates, unit: UnitSummary, spots: Spots) -> Floats:
    view, gains = estimates.view, np.zeros(len(spots))
    entries, side = _auras_of(estimates, unit), side_of(view, unit.id)
    others = [*estimates.friends(unit), *estimates.foes(unit)] if entries else []
    for entry in entries:
        group = entry.effect["for"]
        rivals = [other for other in others if entry in _auras_of(estimates, other)]
        for other in others:
            if not is_meant_for(view, unit.id, other.id, group):
                continue
            served = any(
                other.gap(rival) <= group["within"] and is_meant_for(view, rival.id, other.id, group)
                for rival in rivals
            )
            if not served and _inside(unit, other, spots, entry, surely=False).any():
                worth = sign(view, side, other.id) * effect_benefit(
                    estimates, other.id, unit.id, entry.effect
                )
                gains += (
                    worth * _weight(estimates, other) * _inside(unit, other, spots, entry, surely=worth > 0)
                )
    return gains


def _from_terrain(
    estimates: CombatEstimates, unit: UnitSummary, spots: Spots
) -> Iterator[tuple[Entry, float, Flags]]:
    view, reaching = estimates.view, _reaching(estimates)
    if not index_of(view).on_terrain:
        return
    side, points = side_of(view, unit.id), shapely.points(estimates.grid.points[spots])
    for piece in view.setup.table.pieces:
        for entry in (*reaching.get(("kinds", piece.kind), ()), *reaching.get(("pieces", piece.id), ())):
            group = entry.effect.get("for", {})
            inside = shapely.dwithin(
                piece.shape, points, group.get("within", 0) + unit.radius + unit.spread / 2
            )
            if inside.any() and is_among(view, side, unit.id, group):
                worth = effect_benefit(estimates, unit.id, unit.id, entry.effect)
                points_won = (
                    entry.effect.get("points", 0) * chance_of(view, entry.effect) * ("on" in entry.effect)
                )
                yield entry, worth + points_won * estimates.victory_point, np.asarray(inside)
