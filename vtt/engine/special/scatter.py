"""B20: an action that is aimed at a spot, and may land somewhere else."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import shapely

from vtt.engine.position import Position
from vtt.engine.rolls import DieTest
from vtt.engine.special.bearers import index_of, unit_of
from vtt.engine.special.conditions import holds, secret_of, side_of
from vtt.engine.special.occasions import consequences
from vtt.engine.special.records import Situation, SpecialRule
from vtt.engine.steps import Deeds, P, Play, Step
from vtt.geometry.bases import Footprint, within
from vtt.geometry.points import Point, step
from vtt.geometry.sight.lines import Eye

# The purpose of the dice that move a miss.
SCATTER = "scatter"


def spotters(position: Position, team: str, rule: SpecialRule) -> list[str]:
    """The friendly teams whose sight will do for the rule's action, in place of the team's own."""
    wanted = (rule.action or {}).get("spotter")
    friends = position.teams_of(side_of(position, team)) if wanted is not None else []
    real = (
        other for other in friends if other != team and not position.units[unit_of(position, other)].dummy
    )
    return [other for other in real if holds(position, wanted or {}, Situation(other), other)]


def spot_eye(position: Position, rule: SpecialRule, at: Point) -> Eye:
    """What must be seen to aim there. A hull hides no spot on it, nor for indirect fire does a roof."""
    spot = Footprint.point(at)
    under = [name for name, base in position.figure_index.around([spot], 0).items() if within(base, spot, 0)]
    if "spotter" in (rule.action or {}):
        roofed = (piece for piece in position.setup.table.pieces if piece.traits.movement == "walled")
        under = [*(piece.id for piece in roofed if shapely.intersects_xy(piece.shape, *at)), *under]
    return Eye(next(iter(under), ""), spot)


def sees_spot(position: Position, team: str, rule: SpecialRule, at: Point) -> bool:
    return bool(position.sight_blockers.sees(position.eyes(team), [spot_eye(position, rule, at)]).any())


def aim_test(view: P, deeds: Deeds[P], team: str, rule: SpecialRule, at: Point) -> DieTest:
    """The test that keeps the action on its spot. It is harder if the team cannot see that itself."""
    scatter = (rule.action or {})["scatter"]
    penalty = 0 if sees_spot(view, team, rule, at) else scatter.get("unseen", 0)
    return deeds.aim_test(view, team, scatter["score"], penalty)


def scattered(at: Point, sides: int, direction: int, length: int) -> Point:
    """Where a miss lands, given two dice. The faces of the first go round like a clock's, from the top."""
    return step(at, 270 + 360 * direction / sides, length)


def landings(test: DieTest, at: Point) -> list[tuple[float, Point]]:
    """Every place in which an action with that test can land, with its chance. The first is its own spot."""
    faces, sides = range(1, test.die.sides + 1), test.die.sides
    each = (1 - test.chance) / sides**2
    return [(test.chance, at), *((each, scattered(at, sides, *dice)) for dice in product(faces, faces))]


@dataclass(frozen=True)
class Scattering(Step[Any]):
    """Takes the test for an action that is aimed `at` a spot, and sets off its effects where it lands."""

    tag = "Scattering"

    team: str
    rule: str
    at: Point

    def run(self, play: Play[Any]) -> None:
        if self.team not in play.position.standing:
            return
        rule, at = index_of(play.position).by_id[self.rule], self.at
        test = aim_test(play.position, play.deeds, self.team, rule, at)
        if not play.deeds.take_aim(play, self.team, test, rule.id):
            secret, sides = secret_of(play.position, self.team), test.die.sides
            dice = play.roll(SCATTER, 2, sides, secret, by=self.team)
            at = scattered(at, sides, *dice)
            play.tell("roll", secret, purpose=SCATTER, unit=self.team, dice=dice, at=list(at))
        play.tell("lands", at=list(at), on_target=at == self.at)
        play.then(*consequences(play.position, "use", [Situation(self.team)], rule.id, at))
