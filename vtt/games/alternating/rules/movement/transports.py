"""A18, A19: the orders to embark and to disembark."""

from collections.abc import Mapping
from dataclasses import dataclass

from vtt.engine.actions import ActionRule
from vtt.engine.deployment.places import unplaced
from vtt.engine.events import Refusal
from vtt.engine.movement.paths import poses_of
from vtt.engine.movement.storeys import require_downstairs
from vtt.engine.offers import Offer
from vtt.engine.orders import Disembark, Embark, Places
from vtt.engine.special.lookup import require_allowed
from vtt.engine.special.occasions import happen
from vtt.engine.special.records import Situation
from vtt.engine.steps import Frames, Play, Step
from vtt.engine.transports.disembark_zone import DisembarkZone
from vtt.games.alternating.rules.damage.losses import set_down
from vtt.games.alternating.rules.movement.reserves import clearance
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.alert import ReactionCheck
from vtt.games.alternating.rules.turn.chains import (
    current_activation,
    nearest_first,
    record_action,
    require_present,
    require_step,
    take_step,
    unit_to_place,
)
from vtt.games.alternating.rules.turn.muster import require_seats
from vtt.geometry.bases import distance
from vtt.geometry.points import Pose


def too_fast_to_leave(position: Battle, travelled: float) -> bool:
    """A18: whether a transport that has gone so far this turn keeps its passengers aboard."""
    return travelled > position.rules.disembark_speed + position.rules.tolerance


def disembark_zone_of(position: Battle, unit: str) -> DisembarkZone:
    """Where the unit may get out. Raises `Refusal` if it may not disembark now."""
    rules, carrier = position.rules, position.status[unit].embarked_in
    if position.deeds(unit).embarked:
        raise Refusal("A18", "has-embarked", unit=unit)
    if carrier is None:
        raise Refusal("A18", "not-embarked", unit=unit)
    if position.status[carrier].reserve:
        raise Refusal("A16", "must-arrive", unit=carrier)
    hulls = list(position.standing[carrier].values())
    if current_activation(position).dropping:
        return DisembarkZone(position, unit, hulls, clearance(position, unit), "A19")
    if position.deeds(unit).links:
        position.forbid(Refusal("A18", "disembarks-first"))
    if position.status[carrier].arrived:
        position.forbid(Refusal("A18", "transport-just-arrived", target=carrier))
    if too_fast_to_leave(position, travelled := position.status[carrier].travelled):
        position.forbid(
            Refusal(
                "A18", "transport-too-fast", target=carrier, distance=travelled, limit=rules.disembark_speed
            )
        )
    return DisembarkZone(position, unit, hulls, rules.engagement, "A18")


def judge_disembarking(position: Battle, unit: str, at: Places | None) -> "Disembarking":
    zone = disembark_zone_of(position, unit)
    places = zone.proposal() if at is None else zone.judge(at)
    # T12: out of a drop pod they are forced, and those with no room are lost.
    if len(places) < len(unplaced(position, unit)) and not current_activation(position).dropping:
        raise Refusal("T12", "no-room-to-disembark", unit=unit)
    return Disembarking(unit, poses_of(places))


@dataclass(frozen=True)
class Disembarking(Step[Battle]):
    """Puts passengers on the table, at `poses` or else where the engine finds room."""

    tag = "Disembarking"
    unit: str
    poses: Mapping[str, Pose] | None = None

    def run(self, play: Play[Battle]) -> None:
        aboard = self.unit in play.position.survivors and play.position.status[self.unit].embarked_in
        # A referee may have let it back into the pod that it left.
        if not aboard or play.position.deeds(self.unit).embarked:
            return
        found = (
            poses_of(disembark_zone_of(play.position, self.unit).proposal())
            if self.poses is None
            else self.poses
        )
        record_action(play, self.unit, disembarked=True)
        if current_activation(play.position).dropping:
            take_step(play, self.unit, "move")
        play.then(ReactionCheck((self.unit,), "disembark"))
        set_down(play, self.unit, found)
        happen(play, "move", *[Situation(self.unit)] * (self.unit in play.position.standing))


def require_free_to_embark(position: Battle, unit: str) -> None:
    """Refuses unless the unit has just moved or sprinted, or could still move."""
    require_present(position, unit)
    require_downstairs(position, unit)
    if position.status[unit].disembarked:
        position.forbid(Refusal("A18", "just-disembarked", unit=unit))
    if position.deeds(unit).links[-1:] not in (("move",), ("sprint",)):
        if "move" in position.deeds(unit).links:
            position.forbid(Refusal("A18", "embarks-after-a-move"))
        require_step(position, unit, "move")


def judge_embarking(position: Battle, unit: str, transport: str) -> "Embarking":
    require_free_to_embark(position, unit)
    require_seats(position, unit, transport)
    require_allowed(position, unit, "embark", transport)
    if transport not in position.standing:
        raise Refusal("A18", "not-a-transport", name=transport)
    rules, hulls = position.rules, position.standing[transport].values()
    gap, figure = max(
        (min(distance(base, hull) for hull in hulls), n) for n, base in position.standing[unit].items()
    )
    if gap > rules.hatch_reach + rules.tolerance:
        at = position.poses[figure].at
        position.forbid(
            Refusal("A18", "far-from-hull", at, figure=figure, distance=gap, limit=rules.hatch_reach)
        )
    return Embarking(unit, transport)


@dataclass(frozen=True)
class Embarking(Step[Battle]):
    """Takes a unit off the table and into a transport."""

    tag = "Embarking"
    unit: str
    transport: str

    def run(self, play: Play[Battle]) -> None:
        figures = play.position.standing[self.unit]
        play.update(poses={name: pose for name, pose in play.position.poses.items() if name not in figures})
        play.position = play.position.with_status(self.unit, embarked_in=self.transport)
        record_action(play, self.unit, embarked=True, sprint=None)
        play.tell("embarks", unit=self.unit, transport=self.transport)


class DisembarkRule(ActionRule[Battle]):
    """The action of getting out of a transport, after which the unit acts as usual."""

    rule = "A18"
    order = Disembark
    frames = (Disembarking,)

    def judge(self, view: Battle, actor: str, order: Disembark) -> Frames[Battle]:
        return (judge_disembarking(view, actor, order.at),)

    def judge_for_any(self, view: Battle, actors: list[str], order: Disembark) -> Frames[Battle]:
        aboard = [unit for unit in actors if view.status[unit].embarked_in]
        return self.judge(view, unit_to_place(view, actors, order.at, aboard), order)

    def offers(self, view: Battle, actor: str) -> list[Offer]:
        return [self.offer(view, actor, {}, require=disembark_zone_of)]


class EmbarkRule(ActionRule[Battle]):
    """The action of getting into a transport, which is the last that the unit takes."""

    rule = "A18"
    order = Embark
    frames = (Embarking,)

    def judge(self, view: Battle, actor: str, order: Embark) -> Frames[Battle]:
        return (judge_embarking(view, actor, order.target),)

    def offers(self, view: Battle, actor: str) -> list[Offer]:
        friends = nearest_first(view, actor, view.teams_of(view.units[actor].side))
        orders = {f: Embark(f, unit=actor) for f in friends if view.units[f].transport and f != actor}
        if_none = Refusal("A18", "no-transport")
        return [self.offer(view, actor, orders, require=require_free_to_embark, if_none=if_none)]
