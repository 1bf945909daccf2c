"""B14: what a mover runs into that its owner could not see when he declared the move."""

from vtt.engine.movement.paths import at_share, first_contact
from vtt.games.action_points.rules.camouflage.hiding import detection_zones
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.watchers import Leg
from vtt.geometry.bases import within
from vtt.geometry.sweeps import Solid, Solids

# B10: a mover that stops for a base keeps this many tolerances of its path in hand, and so is not in contact.
_SHORT = 40


def interruption(position: Skirmish, team: str, leg: Leg, *, assault: bool) -> float | None:
    """The share at which the leg is cut short, if it is."""
    shares = (
        _first_within(position, leg, detection_zones(position, team)),
        _bump(position, team, leg, assault),
    )
    return min((share for share in shares if share is not None), default=None)


def brushes_past(position: Skirmish, team: str, leg: Leg) -> bool:
    """Whether a hidden mover comes near a visible enemy."""
    zones = detection_zones(position, team, hidden=False) if position.hidden(team) else []
    return _first_within(position, leg, zones) is not None


def _first_within(position: Skirmish, leg: Leg, zones: list[Solid]) -> float | None:
    """The share at which the leg first enters one of the `zones`, if it does."""
    # Grown a little, so that a base that only reaches the limit counts too (T1).
    tolerance = position.rules.tolerance
    grown = [zone._replace(rounding=zone.rounding + tolerance / 2) for zone in zones]
    return _first_contact(position, leg, grown, tolerance / 8)


def _bump(position: Skirmish, team: str, leg: Leg, assault: bool) -> float | None:
    """T2: the share at which the leg stops short of an enemy's base, if it meets one.

    A base that keeps nobody at a distance, a dummy's or one revealed since, is still solid.
    """
    tolerance = position.rules.tolerance
    enemies = position.enemies_of(position.teams[team].side)
    solids = [Solid.base(name, base) for name, base in enemies.items()]
    # A little more lenient than the judge was, so that rounding never stops a move that he allowed.
    share = None if leg.barges else _first_contact(position, leg, solids, 1.01 * tolerance)
    if share is None and leg.end == 1 and not assault:
        ends = at_share(position, leg.tracks, 1).items()
        pairs = ((end, other) for name, end in ends for other in position.level_with(name, enemies).values())
        share = 1.0 if any(within(*pair, tolerance) for pair in pairs) else None
    if share is None:
        return None
    longest = max(tolerance, *(track.length for track in leg.tracks.values()))
    return max(share - _SHORT * tolerance / longest, leg.start)


def _first_contact(position: Skirmish, leg: Leg, solids: list[Solid], tolerance: float) -> float | None:
    if not solids:
        return None
    size = (position.setup.table.width, position.setup.table.height)
    return first_contact(position, leg.tracks, (leg.start, leg.end), Solids(solids, size, tolerance))
