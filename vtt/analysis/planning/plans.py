"""A plan: a few changes laid over a position, which leave the position itself alone."""

from collections.abc import Mapping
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
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Pose

MOST_EXTRAS, MOST_WAYPOINTS = 26, 50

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

    `at` is where it puts figures. The team `runner` follows `route`; the `ignored` teams do not watch.
    """

    extras: Annotated[tuple[Extra, ...], Len(0, MOST_EXTRAS)] = ()
    at: Mapping[str, tuple[Coordinate, Coordinate, float]] = field(default_factory=dict)
    ignored: tuple[str, ...] = ()
    runner: str | None = None
    route: Annotated[tuple[tuple[Coordinate, Coordinate], ...], Len(0, MOST_WAYPOINTS)] = ()
    safest: bool = False

    def extra(self, unit: str) -> Extra | None:
        return next((extra for extra in self.extras if extra.id == unit), None)

    def placing(self, poses: Mapping[str, Pose]) -> Self:
        """The plan with those figures put there."""
        places = {
            name: (round(x, 4), round(y, 4), round(facing, 2)) for name, (x, y, facing) in poses.items()
        }
        return replace(self, at={**self.at, **places})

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
        figures = [figure for figure in position.figures.values() if figure.unit == unit]
        plan = replace(
            self,
            extras=tuple(extra for extra in self.extras if extra.id != unit),
            at={name: place for name, place in self.at.items() if name not in [f.id for f in figures]},
            ignored=tuple(team for team in self.ignored if team not in [f.team for f in figures]),
        )
        return plan.routeless() if self.runner in [figure.team for figure in figures] else plan

    def routeless(self) -> Self:
        return replace(self, runner=None, route=(), safest=False)


def laid_out(position: P, stock: Position, plan: Plan) -> P:
    """The position with the plan applied. Figures that are lost, or unknown to it, are passed over."""
    position = _with_extras(position, stock, plan)
    return position.placed(_poses(position, plan)) if plan.at else position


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
        if not places:
            raise Refusal(None, "nobody-moves")
        if room := room_for(play, places):
            put_down(play, room)
        else:
            play.position = before
