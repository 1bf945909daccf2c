"""A plan: a few changes laid over a position, which leave the position itself alone."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Annotated, Any, Self

from annotated_types import Ge, Gt, Le, Len

from vtt.analysis.planning.fire_model import fire_model_of
from vtt.engine.events import Refusal
from vtt.engine.game import Game
from vtt.engine.position import Position
from vtt.engine.referee.interventions import Intervention, put_down, room_for
from vtt.engine.settings import LONGEST, PositiveLength
from vtt.engine.setup import Text
from vtt.engine.steps import P, Play
from vtt.engine.terrain import MOST_STOREYS
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Pose

MOST_PLANS, MOST_EXTRAS, MOST_WAYPOINTS, LONGEST_NAME = 12, 26, 50, 40

Coordinate = Annotated[float, Ge(-LONGEST), Le(LONGEST)]


@dataclass(frozen=True, kw_only=True)
class Extra:
    """A unit that a plan adds: a copy of a `stock` unit.

    With a `range`, its longest weapon has that and the `arc`.
    """

    id: str
    stock: str
    side: str
    range: PositiveLength | None = None
    arc: Annotated[float, Gt(0), Le(360)] = 360


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The planner's changes to a position.

    `at` is where it puts figures, and `levels` on which storey. The team `runner` follows `route`; the
    `ignored` teams do not watch.
    """

    name: Annotated[str, Len(0, LONGEST_NAME)] = ""
    extras: Annotated[tuple[Extra, ...], Len(0, MOST_EXTRAS)] = ()
    at: Mapping[str, tuple[Coordinate, Coordinate, float]] = field(default_factory=dict)
    levels: Mapping[str, Annotated[int, Ge(0), Le(MOST_STOREYS)]] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()
    runner: str | None = None
    route: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Len(0, MOST_WAYPOINTS)] = ()
    safest: bool = False

    @property
    def is_blank(self) -> bool:
        """Whether it changes nothing, whatever it is called."""
        return self == Plan(name=self.name)

    def extra(self, unit: str) -> Extra | None:
        return next((extra for extra in self.extras if extra.id == unit), None)

    def placing(self, poses: Mapping[str, Pose]) -> Self:
        """The plan with those figures put there."""
        places = {
            name: (round(x, 4), round(y, 4), round(facing, 2)) for name, (x, y, facing) in poses.items()
        }
        return replace(self, at={**self.at, **places})

    def on_storey(self, figures: Collection[str], level: int) -> Self:
        """T13: the plan with those figures on that storey, or on the highest below it that holds them."""
        levels = {**self.levels, **dict.fromkeys(figures, level)}
        # An extra starts on the ground, so that needs no saying.
        return replace(
            self, levels={n: up for n, up in levels.items() if up or not self.extra(n.rpartition(".")[0])}
        )

    def adding(self, position: Position, stock: str, side: str) -> Self:
        """The plan with a copy of a stock unit, as the last of its `extras`."""
        taken = {*position.units, *(extra.id for extra in self.extras)}
        name = next(name for number in count(1) if (name := f"{stock}-{number}") not in taken)
        return replace(self, extras=(*self.extras, Extra(id=name, stock=stock, side=side)))

    def refitting(self, unit: str, reach: float, arc: float) -> Self:
        """The plan with that range and arc for an extra's longest weapon."""
        extras = (replace(e, range=reach, arc=arc) if e.id == unit else e for e in self.extras)
        return replace(self, extras=tuple(extras))

    def without(self, position: Position, unit: str) -> Self:
        """The plan with nothing about the unit: an extra goes, and any other is back where it was."""
        figures = {name: figure for name, figure in position.figures.items() if figure.unit == unit}
        teams = {figure.team for figure in figures.values()}
        plan = replace(
            self,
            extras=tuple(extra for extra in self.extras if extra.id != unit),
            at={name: place for name, place in self.at.items() if name not in figures},
            levels={name: level for name, level in self.levels.items() if name not in figures},
            ignored=tuple(team for team in self.ignored if team not in teams),
        )
        return plan.routeless() if self.runner in teams else plan

    def routeless(self) -> Self:
        return replace(self, runner=None, route=(), safest=False)


def at_least_two(plans: Sequence[Plan]) -> tuple[Plan, ...]:
    """The plans, with blank ones to make up A and B."""
    return (*plans, Plan(), Plan())[: max(len(plans), 2)]


def laid_out(position: P, stock: Position, plan: Plan) -> P:
    """The position with the plan applied. Figures that are lost, or unknown to it, are passed over."""
    position = _with_extras(position, stock, plan)
    return _upstairs(position.placed(_poses(position, plan)) if plan.at else position, plan)


def _upstairs(position: P, plan: Plan) -> P:
    """T13: the position with the plan's figures on their storeys, as far as there is a floor under them."""
    levels = {
        name: min(level, position.setup.top_floor(position.footprints[name]))
        for name, level in plan.levels.items()
        if name in position.poses and position.climbs(name)
    }
    return position.at_levels(levels) if levels else position


def _poses(position: Position, plan: Plan) -> dict[str, Pose]:
    living = {name for figures in position.survivors.values() for name in figures}
    return {name: Pose(*place) for name, place in plan.at.items() if name in living}


def _with_extras(position: P, stock: Position, plan: Plan) -> P:
    """The position with the plan's extras, and with the units that it places no longer held back."""
    for extra in plan.extras:
        if (
            extra.stock in stock.units
            and extra.id not in position.units
            and extra.side in position.setup.side
        ):
            position = _enlisted(position, stock, extra)
    for unit in dict.fromkeys(position.figures[name].unit for name in _poses(position, plan)):
        if position.held_back(unit):
            position = fire_model_of(position).brought_on(unit)
    return position


def _enlisted(position: P, stock: Position, extra: Extra) -> P:
    fire_model, model, figures = fire_model_of(position), stock.units[extra.stock], {}
    for number, original in enumerate(map(stock.figures.__getitem__, stock.survivors[model.id]), 1):
        name, profile = f"{extra.id}.{number}", original.profile
        if extra.range:
            profile = fire_model.refitted(profile, extra.range, extra.arc if extra.arc < 360 else None)
        figures[name] = replace(
            original, id=name, side=extra.side, unit=extra.id, team=extra.id, profile=profile
        )
    called = _numbered(model.name, extra.id.rpartition("-")[2])
    return fire_model.enlisted(replace(model, id=extra.id, side=extra.side, name=called), figures)


def _numbered(name: Text, number: str) -> Text:
    if number == "1":
        return name
    if isinstance(name, str):
        return f"{name} {number}"
    return {code: f"{wording} {number}" for code, wording in name.items()}


@dataclass(frozen=True)
class ApplyPlan(Intervention):
    """Sets a game's table as the plan has it."""

    stock: Position
    plan: Plan

    def run(self, play: Play[Any], game: Game[Any]) -> None:
        before: Position = play.position
        play.position = position = _with_extras(before, self.stock, self.plan)
        places = {
            name: Footprint(position.figures[name].profile.base, pose)
            for name, pose in _poses(position, self.plan).items()
            if pose != before.poses.get(name)
        }
        raised = _upstairs(position, self.plan)
        places |= {
            name: base
            for name, base in position.footprints.items()
            if name not in places and raised.level(name) != position.level(name)
        }
        if not places:
            raise Refusal(None, "nobody-moves")
        if room := room_for(play, places):
            put_down(play, room)
            play.position = _upstairs(play.position, self.plan)
        else:
            play.position = before
