"""A26: what a unit sees of an enemy unit, and whether it may shoot at it."""

from collections.abc import Collection

import numpy as np

from vtt.engine.events import Refusal
from vtt.engine.fire.aiming import Gun, in_arc, ranges, sees, with_waivers
from vtt.engine.fire.cover import cover_levels
from vtt.engine.special.lookup import allows, ignores
from vtt.engine.special.records import Situation
from vtt.games.alternating.rules.forces import Mode
from vtt.games.alternating.rules.position import Battle


class Sighting:
    """Sight and range from each figure of `unit`, or the hull that carries it, to each figure of `target`."""

    def __init__(self, position: Battle, unit: str, target: str) -> None:
        self._position = position
        self._rows = {name: row for row, name in enumerate(position.survivors[unit])}
        self._eyes = [position.vantage(name) for name in self._rows]
        self._marks = position.eyes(target)
        self._waived = position.waived_for(unit)
        self._sight = sees(position.sight_blockers, self._eyes, self._marks, self._waived)
        self._ranges = ranges(position.rules, self._eyes, self._marks)
        self._lengths = np.where(self._sight, self._ranges, np.inf)

    def distance(self, figure: str | None = None) -> float:
        """The distance to the nearest figure seen, by one figure or by any; infinite if none is."""
        return float((self._lengths if figure is None else self._lengths[self._rows[figure]]).min())

    def mark(self, figure: str, mode: Mode) -> tuple[str, float] | None:
        """The nearest figure that the weapon bears on, and how far away it is."""
        row, rules = self._rows[figure], self._position.rules
        lengths, gun = (
            (self._ranges if mode.blind else self._lengths)[row],
            with_waivers(Gun(self._eyes[row], mode.range, mode.arc), self._waived),
        )
        if gun.arc is not None:
            inside = in_arc(rules, [gun], self._marks)[0]
            lengths = np.where(inside, lengths, np.inf)
        nearest = int(lengths.argmin())
        if np.isinf(lengths[nearest]) or lengths[nearest] > gun.range + rules.tolerance:
            return None
        return self._marks[nearest].id, float(lengths[nearest])

    def obstacle(self, figure: str, mode: Mode) -> str | None:
        """The code of what keeps the weapon from bearing: sight, then range, then arc. None if it bears."""
        nearest = (self._ranges if mode.blind else self._lengths)[self._rows[figure]].min()
        if self.mark(figure, mode):
            return None
        if np.isinf(nearest):
            return "no-sight"
        return "out-of-range" if nearest > mode.range + self._position.rules.tolerance else "outside-arc"

    def in_cover(self, shooters: Collection[str]) -> bool:
        """T7: whether every figure that they see has cover, against each of them that sees it."""
        rows = [self._rows[name] for name in shooters]
        origins = [self._eyes[row].footprint.at for row in rows]
        levels = cover_levels(self._position.setup, origins, [mark.footprint for mark in self._marks])
        # Those who fire blind have every figure for a mark.
        return bool(levels[self._sight[rows] | (not self._sight[rows].any())].all())


def sighting(position: Battle, unit: str, target: str) -> Sighting:
    """What the unit sees of the target, cached with the position."""
    if (unit, target) not in position.sightings:
        position.sightings[unit, target] = Sighting(position, unit, target)
    found: Sighting = position.sightings[unit, target]
    return found


def nearest_visible(position: Battle, unit: str, figure: str | None = None) -> list[str]:
    """The nearest enemy unit in sight of the unit, or of one of its figures; several if they are as near."""
    source, tolerance = position.status[unit].embarked_in or unit, position.rules.tolerance
    seen: dict[str, float] = {}
    for gap, foe in sorted((position.gap(source, foe), foe) for foe in position.foes_of(unit)):
        if gap > min(seen.values(), default=np.inf) + tolerance:
            break
        if np.isfinite(length := sighting(position, unit, foe).distance(figure)):
            seen[foe] = length
    return [foe for foe, length in seen.items() if length <= min(seen.values()) + tolerance]


def require_foe(position: Battle, unit: str, target: str, rule: str) -> None:
    if target not in position.foes_of(unit):
        raise Refusal(rule, "not-a-foe", name=target, choices=position.foes_of(unit))


def can_be_screened(position: Battle, unit: str) -> bool:
    """A26: whether it is a character small enough to be a target only for those to whom it is nearest."""
    wounds = (position.figures[name].profile.wounds for name in position.survivors[unit])
    return position.units[unit].character and max(wounds) < position.rules.character_wounds


def off_limits(position: Battle, unit: str, target: str) -> Refusal | None:
    """A26: the refusal to shoot at an engaged unit, or a small character that is not the nearest in sight."""
    if position.engaged(target) and "target-engaged" not in position.waived_for(unit):
        permission = "shoot-in-melee" if target in position.opponents(unit) else "shoot-into-melee"
        if not allows(position, unit, permission):
            return Refusal("A26", "target-engaged", position.centre(target), target=target)
    return (
        None if ignores(position, "screening", Situation(unit, target)) else screening(position, unit, target)
    )


def screening(position: Battle, unit: str, target: str) -> Refusal | None:
    """A26: the refusal to shoot at a small character that is in sight, and not the nearest."""
    if can_be_screened(position, target):
        nearest = nearest_visible(position, unit)
        if target not in nearest and np.isfinite(sighting(position, unit, target).distance()):
            return Refusal(
                "A26", "character-screened", position.centre(target), target=target, other=nearest[0]
            )
    return None
