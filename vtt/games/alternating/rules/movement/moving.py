"""A25: the move and the sprint."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from vtt.engine.actions import ActionRule
from vtt.engine.events import Refusal
from vtt.engine.movement.regrouping import require_regrouped
from vtt.engine.offers import Offer, refusal_of
from vtt.engine.orders import Action, Move, Paths
from vtt.engine.special.lookup import require_allowed
from vtt.engine.special.tokens import marked
from vtt.engine.steps import Frames, Play, Step
from vtt.games.alternating.rules.d6 import roll_total
from vtt.games.alternating.rules.movement.aircraft import flown_path
from vtt.games.alternating.rules.movement.group_moves import judge_group_move, release
from vtt.games.alternating.rules.movement.paths import (
    arrived,
    cost_of,
    enemy_clearance,
    judge_paths,
    movers,
    require_clear_paths,
    start_move,
)
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.alert import move_under_fire
from vtt.games.alternating.rules.totals import distance_roll
from vtt.games.alternating.rules.turn.chains import (
    all_who_can,
    current_activation,
    record_action,
    require_step,
    take_step,
)
from vtt.geometry.tracks import Track


@dataclass(frozen=True)
class Sprint(Action):
    """The order to roll for a further move."""

    do = "sprint"


def sprinting(position: Battle, unit: str) -> bool:
    """Whether the unit's next move is that of a sprint which it has rolled."""
    return position.deeds(unit).sprint is not None


def sprinters(position: Battle) -> list[str]:
    """The active units that have rolled a sprint, and have still to make it."""
    return [
        unit
        for unit in current_activation(position).deeds
        if unit in position.standing and sprinting(position, unit)
    ]


def allowance(position: Battle, figure: str) -> float:
    """How far the figure's next move may go."""
    deeds = position.deeds(position.figures[figure].unit)
    if deeds.sprint is not None:
        return deeds.sprint
    return (
        move_left(position, figure)
        if move_is_open(position, position.figures[figure].unit)
        else position.move_of(figure)
    )


def move_is_open(position: Battle, unit: str) -> bool:
    """T13: whether the unit has begun its move by changing storey, and may still walk."""
    return position.deeds(unit).move_open and position.deeds(unit).links[-1:] == ("move",)


def move_left(position: Battle, figure: str) -> float:
    """T13: what the figure has not spent of the Move that it has begun."""
    return max(
        position.move_of(figure) - position.deeds(position.figures[figure].unit).spent.get(figure, 0), 0
    )


def require_mobile(position: Battle, unit: str) -> None:
    if not any(position.profile(name).move for name in position.survivors[unit]):
        position.forbid(Refusal("A25", "immobile", unit=unit))
    require_allowed(position, unit, "move")


def require_free_to_move(position: Battle, unit: str) -> None:
    if not (sprinting(position, unit) or move_is_open(position, unit)):
        require_step(position, unit, "move")
        require_mobile(position, unit)


def may_move(position: Battle, unit: str) -> bool:
    """Whether the unit has a move or a sprint to make."""
    return refusal_of(lambda: require_free_to_move(position, unit)) is None


def judge_move(position: Battle, paths: Paths, idlers: Sequence[str] = ()) -> "Advance":
    """A21: the moves and sprints that are made together, as one. With no paths, the `idlers` stand still."""
    active = current_activation(position).deeds
    for name in paths:
        unit = position.figures[name].unit if name in position.figures else ""
        if unit not in active or name in position.lost:
            raise Refusal("T11", "not-its-figure", name=name, unit=next(iter(active)))
    units = list(dict.fromkeys(position.figures[name].unit for name, path in paths.items() if path))
    units = units or list(idlers)
    if not units:
        raise Refusal("A25", "nobody-moves")
    for unit in units:
        require_free_to_move(position, unit)
    paths = {name: flown_path(position, name, path) for name, path in paths.items() if path}
    tracks = judge_paths(position, units, paths, lambda name: allowance(position, name), "A25")
    require_clear_paths(position, tracks)
    after = arrived(position, tracks)
    for unit in units if paths else ():
        least = min(allowance(position, name) for name in position.standing[unit])
        require_regrouped(position, unit, after.standing[unit], least, enemy_clearance(position))
    # A20: a path that goes nowhere is still staying put.
    left = judge_group_move(position, after, {position.figures[name].unit for name in movers(tracks)})
    return Advance(tracks, left)


def spend_move(play: Play[Battle], unit: str, costs: Mapping[str, float], *, going_on: bool = False) -> None:
    """Takes the unit's move, unless it is open or is `going_on`. T13: it notes what each figure spends."""
    spent = play.position.deeds(unit).spent
    if not (going_on or move_is_open(play.position, unit)):
        take_step(play, unit, "move")
        spent = {}
    if play.position.setup.table.floors:
        record_action(
            play, unit, spent={**spent, **{name: spent.get(name, 0) + cost for name, cost in costs.items()}}
        )


@dataclass(frozen=True)
class Advance(Step[Battle]):
    """Makes a move or a sprint, leaving the units `left` behind (A20)."""

    tag = "Advance"
    tracks: Mapping[str, Track]
    left: tuple[str, ...] = ()

    def run(self, play: Play[Battle]) -> None:
        figures = play.position.figures
        for unit in dict.fromkeys(figures[name].unit for name in self.tracks):
            own = {name: track for name, track in self.tracks.items() if figures[name].unit == unit}
            gait = "sprint" if sprinting(play.position, unit) else "move"
            if gait == "move":
                spend_move(
                    play, unit, {name: cost_of(play.position, name, track) for name, track in own.items()}
                )
                record_action(play, unit, move_open=False)
            record_action(play, unit, sprint=None, moved=(*play.position.deeds(unit).moved, *movers(own)))
            start_move(play, own, gait)
        release(play, self.left)
        for unit in self.left:
            play.tell("left-behind", unit=unit)
        move_under_fire(play, self.tracks)


def require_free_to_sprint(position: Battle, unit: str) -> None:
    require_step(position, unit, "sprint")
    require_mobile(position, unit)


@dataclass(frozen=True)
class Sprinting(Step[Battle]):
    """Rolls the distance of a sprint."""

    tag = "Sprinting"
    unit: str

    def run(self, play: Play[Battle]) -> None:
        rolled, _ = roll_total(play, "sprint", self.unit, distance_roll(play.position, "sprint", self.unit))
        play.position = marked(play.position, self.unit, "sprinted")
        take_step(play, self.unit, "sprint", sprint=rolled)


class MoveRule(ActionRule[Battle]):
    """The action of moving. The window drags its own paths, so the offer holds no order."""

    rule = "A25"
    order = Move
    frames = (Advance,)

    def judge(self, view: Battle, actor: str, order: Move) -> Frames[Battle]:
        for name in order.paths:
            if name not in view.survivors[actor]:
                raise Refusal("T11", "not-its-figure", name=name, unit=actor)
        return self.judge_for_any(view, [actor], order)

    def judge_for_any(self, view: Battle, actors: list[str], order: Move) -> Frames[Battle]:
        idlers = () if any(order.paths.values()) else all_who_can(view, actors, require_free_to_move)
        return (judge_move(view, order.paths, idlers),)

    def offers(self, view: Battle, actor: str) -> list[Offer]:
        return [self.offer(view, actor, {}, require=require_free_to_move)]


class SprintRule(ActionRule[Battle]):
    """The action of rolling for a sprint. An order that names no unit is for all who can."""

    rule = "A25"
    order = Sprint
    frames = (Sprinting,)

    def judge(self, view: Battle, actor: str, order: Sprint) -> Frames[Battle]:
        return self.judge_for_any(view, [actor], order)

    def judge_for_any(self, view: Battle, actors: list[str], order: Sprint) -> Frames[Battle]:
        return [Sprinting(unit) for unit in all_who_can(view, actors, require_free_to_sprint)]
