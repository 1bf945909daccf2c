"""A18: shooting and casting from a transport's firing points."""

from collections.abc import Collection

from vtt.engine.events import Refusal
from vtt.engine.steps import Play
from vtt.games.alternating.rules.position import Battle


def firing_points_left(position: Battle, unit: str) -> int | None:
    """How many of its figures may act, with those that have done so this turn; None if it is not embarked."""
    carrier = position.status[unit].embarked_in
    if carrier is None or "firing-points" in position.waived:
        return None
    transport = position.units[carrier].transport
    taken = sum(position.figures[name].unit != unit for name in position.status[carrier].at_ports)
    return (transport.firing_points if transport else 0) - taken


def at_firing_points(position: Battle, unit: str) -> set[str]:
    """Those of its figures that have taken a firing point this turn."""
    carrier = position.status[unit].embarked_in
    taken = position.status[carrier].at_ports if carrier else ()
    return {name for name in taken if position.figures[name].unit == unit}


def require_firing_points(position: Battle, unit: str, figures: Collection[str]) -> None:
    """Forbids passengers to act from an engaged transport, or with too few firing points."""
    carrier, left = position.status[unit].embarked_in, firing_points_left(position, unit)
    if carrier is None or left is None:
        return
    if position.engaged(carrier):
        position.forbid(Refusal("A18", "transport-engaged", target=carrier))
    if max(len(at_firing_points(position, unit).union(figures)), 1) > left:
        position.forbid(Refusal("A18", "firing-points", target=carrier, count=left))


def take_firing_points(play: Play[Battle], unit: str, figures: Collection[str]) -> None:
    if carrier := play.position.status[unit].embarked_in:
        taken = tuple(dict.fromkeys([*play.position.status[carrier].at_ports, *figures]))
        play.position = play.position.with_status(carrier, at_ports=taken)
