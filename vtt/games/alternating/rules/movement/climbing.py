"""T13: changing storey, as a part of the move: before the walk, after it, or in its place."""

from collections.abc import Mapping
from dataclasses import dataclass

from vtt.engine.actions import ActionRule
from vtt.engine.events import Refusal
from vtt.engine.movement.clearances import require_clear
from vtt.engine.movement.storeys import STOREYS, climb_orders, judge_storeys
from vtt.engine.offers import Offer
from vtt.engine.orders import Climb
from vtt.engine.special.occasions import happen
from vtt.engine.special.records import Situation
from vtt.engine.steps import Frames, Play, Step
from vtt.games.alternating.rules.movement.moving import move_left, require_mobile, spend_move
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.alert import ReactionCheck
from vtt.games.alternating.rules.turn.chains import record_action, require_present, require_step


def _is_moving(position: Battle, unit: str) -> bool:
    """Whether the unit's last step is its move, of which a climb is then a part."""
    return position.deeds(unit).links[-1:] == ("move",)


def climb_costs(position: Battle, levels: Mapping[str, int]) -> dict[str, float]:
    """The inches of Move that it costs each figure to get to its new storey. A flyer pays none."""
    height = position.rules.storey_height
    return {
        name: 0 if position.flies(name) else abs(level - position.level(name)) * height
        for name, level in levels.items()
    }


def judge_climb(position: Battle, unit: str, level: int) -> "Climbing":
    require_present(position, unit)
    if not _is_moving(position, unit):
        require_step(position, unit, "move")
    require_mobile(position, unit)
    levels = judge_storeys(position, unit, level)
    for name, cost in climb_costs(position, levels).items():
        left = move_left(position, name) if _is_moving(position, unit) else position.move_of(name)
        if cost > left + position.rules.tolerance:
            at = position.poses[name].at
            position.forbid(Refusal("T13", "too-high", at, figure=name, distance=cost, limit=left))
    after = position.at_levels(levels)
    require_clear(after, {name: after.footprints[name] for name in levels}, position.rules.engagement, "A25")
    return Climbing(unit, levels)


@dataclass(frozen=True)
class Climbing(Step[Battle]):
    """Puts figures on their new `levels`. T8: units on alert may fire at them there."""

    tag = "Climbing"
    unit: str
    levels: Mapping[str, int]

    def run(self, play: Play[Battle]) -> None:
        before, unit = play.position, self.unit
        going_on, deeds = _is_moving(before, unit), before.deeds(unit)
        spend_move(play, unit, climb_costs(before, self.levels), going_on=going_on)
        moved = tuple(dict.fromkeys((*deeds.moved, *self.levels)))
        record_action(play, unit, moved=moved, move_open=deeds.move_open or not going_on)
        play.position = play.position.at_levels(self.levels)
        play.tell("climbs", unit=unit, level=max(self.levels.values()))
        play.then(ReactionCheck((unit,), "move"))
        happen(play, "move", *[Situation(unit)] * (not going_on))


class ClimbRule(ActionRule[Battle]):
    """The action of changing storey."""

    rule = "T13"
    order = Climb
    offer_names = (STOREYS,)
    frames = (Climbing,)

    def judge(self, view: Battle, actor: str, order: Climb) -> Frames[Battle]:
        return (judge_climb(view, actor, order.level),)

    def offers(self, view: Battle, actor: str) -> list[Offer]:
        orders = climb_orders(view, actor)
        return [self.offer(view, actor, orders, if_none=Refusal("T13", "no-floor", unit=actor), name=STOREYS)]
