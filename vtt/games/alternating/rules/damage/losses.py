"""A18, A27: figures fall, and the passengers of a wreck get out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from vtt.engine.deployment.places import unplaced
from vtt.engine.fire.casualties import Casualties, lose
from vtt.engine.movement.paths import poses_of
from vtt.engine.orders import Disembark, Order
from vtt.engine.position import Position
from vtt.engine.rolls import DieTest
from vtt.engine.special.lookup import effects_on
from vtt.engine.special.records import Situation
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.engine.transports.disembark_zone import DisembarkZone
from vtt.games.alternating.rules.d6 import HIGH, roll_passes
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.bases import Footprint, distance
from vtt.geometry.points import Pose


@dataclass(frozen=True)
class ApplyDamage(Step[Battle]):
    """Removes the figures `lost`, and takes from the others the wounds in `tolls`, which may kill them."""

    tag = "Falling"
    unit: str
    lost: tuple[str, ...]
    tolls: Mapping[str, int]
    cause: str

    def run(self, play: Play[Battle]) -> None:
        before = play.position
        if any(name in before.lost for name in (*self.lost, *self.tolls)):
            # A special rule has taken some of them first.
            tolls = {name: damage for name, damage in self.tolls.items() if name not in before.lost}
            play.then(replace(self, lost=tuple(n for n in self.lost if n not in before.lost), tolls=tolls))
            return
        lost = [
            *self.lost,
            *(name for name, damage in self.tolls.items() if damage >= before.wounds_left(name)),
        ]
        wounds = {
            name: before.wounds.get(name, 0) + self.tolls.get(name, 0)
            for name in {**before.wounds, **self.tolls}
        }
        play.update(wounds={name: count for name, count in wounds.items() if name not in lost})
        if lost:
            play.position = play.position.with_status(
                self.unit, losses=before.status[self.unit].losses + len(lost)
            )
            lose(play, self.unit, lost, self.cause)
        for name, damage in self.tolls.items():
            if name not in lost:
                left = play.position.wounds_left(name)
                play.tell("wounded", unit=self.unit, figure=name, wounds=damage, left=left, cause=self.cause)
        if lost and self.unit not in play.position.survivors and self.unit in before.standing:
            wreck = before.footprints[lost[-1]]
            play.then(*(BailOut(unit, wreck) for unit in before.passengers(self.unit)))


def remove_figures(position: Battle, unit: str, count: int, cause: str) -> Frames[Battle]:
    """A18, A31: the frames that remove so many figures outright, at their owner's choice."""
    figures = tuple(position.survivors.get(unit, ()))
    question = ChooseCasualties(unit, (figures,) * min(count, len(figures)), cause)
    return question.frames() if unit in position.standing else question.taking(figures[::-1][:count])


@dataclass(frozen=True)
class ChooseCasualties(Casualties):
    """Asks a unit's owner which figures to remove."""

    tag = "Culling"

    def usefulness(self, view: Position, figure: str) -> float:
        """Ranks highest those nearest to the enemy, so that a unit is not drawn out of its melee."""
        enemies = view.enemies_of(view.figures[figure].side).values()
        return -round(min((distance(view.footprints[figure], enemy) for enemy in enemies), default=0), 1)

    def taking(self, figures: Sequence[str]) -> Frames[Battle]:
        return (ApplyDamage(self.team, tuple(figures), {}, self.cause),)


@dataclass(frozen=True)
class BailOut(Question[Battle]):
    """Asks where the passengers of a wreck get out."""

    tag = "BailOut"
    unit: str
    wreck: Footprint

    def decision(self, position: Battle) -> Decision:
        return Decision(position.units[self.unit].side, "bail-out", (self.unit,), minor=True)

    def zone(self, view: Battle) -> DisembarkZone:
        return DisembarkZone(view, self.unit, [self.wreck], view.rules.engagement, "A18", wrecked=True)

    def default(self, view: Battle) -> Frames[Battle]:
        return (BailingOut(self.unit, poses_of(self.zone(view).proposal())),)

    def judge(self, view: Battle, order: Order) -> Frames[Battle]:
        if not isinstance(order, Disembark) or order.unit not in (None, self.unit):
            raise self.out_of_place(view, order)
        if order.at is None:
            return self.default(view)
        return (BailingOut(self.unit, poses_of(self.zone(view).judge(order.at))),)


def set_down(play: Play[Battle], unit: str, poses: Mapping[str, Pose], *, wrecked: bool = False) -> None:
    """Sets passengers down at `poses`. The figures with no place are lost (T12)."""
    carrier = play.position.status[unit].embarked_in
    play.position = play.position.placed(poses).with_status(unit, embarked_in=None, disembarked=True)
    play.tell("disembarks", unit=unit, transport=carrier, wrecked=wrecked)
    if stuck := unplaced(play.position, unit):
        ApplyDamage(unit, tuple(stuck), {}, "no-room").run(play)


@dataclass(frozen=True)
class BailingOut(Step[Battle]):
    """Sets down the passengers of a wreck, and rolls for their losses."""

    tag = "BailingOut"
    unit: str
    poses: Mapping[str, Pose]

    def run(self, play: Play[Battle]) -> None:
        set_down(play, self.unit, self.poses, wrecked=True)
        if self.poses:
            situation = Situation(self.unit)
            effects = effects_on(play.position, "roll", "wreck", situation)
            test = DieTest(HIGH, play.position.rules.wreck_loses_on + 1).under(effects)
            safe = sum(map(test.passes, roll_passes(play, "wreck", situation, test, len(self.poses))))
            play.then(*remove_figures(play.position, self.unit, len(self.poses) - safe, "wreck"))
