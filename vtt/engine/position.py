"""Who stands where. A position is immutable; a view is a position built from what a side may know."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from typing import Any, ClassVar, NamedTuple, Self

from shapely.geometry.base import BaseGeometry

from vtt.engine.events import Refusal
from vtt.engine.figure_index import FigureIndex, IdentityCache
from vtt.engine.fire.aiming import Gun
from vtt.engine.setup import Setup, Text
from vtt.engine.special.records import Mark, Situation, SpecialRule, Token
from vtt.engine.special.vocabulary import Vocabulary
from vtt.engine.terrain import MILLIMETRES, LengthUnit, Table
from vtt.geometry.bases import Base, Footprint, distance, distances, within
from vtt.geometry.points import Point, Pose, centre
from vtt.geometry.sight.blockers import Blocker
from vtt.geometry.sight.lines import Eye, SightBlockers
from vtt.geometry.sight.relief import Tier
from vtt.geometry.sweeps import Solid, Solids
from vtt.geometry.tracks import Ground

# Above this many pairs of bases, numpy measures them faster.
_FEW_PAIRS = 30
_INDEXES = IdentityCache[FigureIndex]()
_SURVIVORS = IdentityCache[Mapping[str, list[str]]]()
_GONE = IdentityCache[tuple[str, ...]]()
_VEHICLES = IdentityCache[list[str]]()
_FENCED = IdentityCache["MovementTerrain"](32)

MOST_FIGURES = 4000
# Of half its width, and in millimetres.
_HULL_HEIGHT, _LOWEST_HULL = 1.4, 40


@dataclass(frozen=True, kw_only=True)
class Profile:
    """What figures of one kind have in common. Each game adds its own statistics.

    T13: with no `height`, that is guessed from the base.
    """

    id: str
    name: Text
    base: Base
    glyph: str
    vehicle: bool = False
    keywords: tuple[str, ...] = ()
    height: float | None = None

    def height_in(self, unit: LengthUnit) -> float:
        """T13: its `height`, or else a guess. A vehicle is guessed tall enough to hide a trooper."""
        if self.height is not None or not self.vehicle:
            return self.height or self.base.usual_height
        return max(self.base.inner_radius * _HULL_HEIGHT, _LOWEST_HULL / MILLIMETRES[unit])

    @property
    def weapon_names(self) -> Mapping[str, str]:
        """The weapons that it carries, or their modes: the name of each in all its languages, by id."""
        return {}

    @cached_property
    def weapon_ids(self) -> tuple[str, ...]:
        return tuple(self.weapon_names)


@dataclass(frozen=True, kw_only=True)
class Figure:
    """One miniature. `team` names the figures that keep coherency together and are targeted together."""

    id: str
    side: str
    unit: str
    team: str
    profile: Profile


@dataclass(frozen=True, kw_only=True)
class Transport:
    """A18, B19: what a unit can carry. One whose passengers `must_disembark` is a drop pod (A19).

    Its passengers need the keyword `only`, if there is one. A keyword in `bulky` takes that many seats.
    """

    capacity: int
    firing_points: int = 0
    must_disembark: bool = False
    only: str = ""
    bulky: Mapping[str, int] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, kw_only=True)
class Unit:
    """One unit of an army. A `dummy` has figures only so that its owner can move it.

    T15: one that `arrives` waits off the table until that turn. The loss of a `commander` may score.
    """

    id: str
    side: str
    name: Text
    dummy: bool = False
    kill_points: int = 0
    keywords: tuple[str, ...] = ()
    transport: Transport | None = None
    arrives: int = 0
    commander: bool = False
    # As "#RRGGBB", in place of its side's. No rule reads it.
    colour: str = ""


@dataclass(frozen=True)
class Result:
    """How a game ended. With no `winner`, it is a draw."""

    winner: str | None
    wiped_out: bool = False
    sudden_death: bool = False


class MovementTerrain(NamedTuple):
    """The terrain as one kind of figure finds it: what stops it, and what the rest costs.

    One that `flies` meets solids and figures only where it lands.
    """

    solids: Solids
    ground: Ground
    flies: bool = False


@dataclass(frozen=True, kw_only=True)
class Position(ABC):
    """The troops, the turn and the score at one moment. Each game adds its own state."""

    # What a special rule may say in its game.
    vocabulary: ClassVar[Vocabulary]
    # The id of its game's rule on transports.
    transport_rule: ClassVar[str]

    setup: Setup
    units: Mapping[str, Unit]
    figures: Mapping[str, Figure]
    poses: Mapping[str, Pose]
    # T13: the storey of each figure that is upstairs.
    levels: Mapping[str, int] = field(default_factory=dict)
    lost: tuple[str, ...] = ()
    # The figures that are out of the game, and neither survivors nor lost. T15: those that are also in
    # `exited` have left by an exit; a referee has taken the others off.
    withdrawn: tuple[str, ...] = ()
    exited: tuple[str, ...] = ()
    turn: int = 1
    score: Mapping[str, int] = field(default_factory=dict)
    active: tuple[str, ...] = ()
    result: Result | None = None
    # The codes of the refusals that a referee has overruled, for the next order.
    waived: tuple[str, ...] = ()
    # T14. `tokens` and `marks` are by team, and `counters` by side. `passing` is placed terrain that will go.
    special_rules: tuple[SpecialRule, ...] = ()
    tokens: Mapping[str, tuple[Token, ...]] = field(default_factory=dict)
    marks: Mapping[str, tuple[Mark, ...]] = field(default_factory=dict)
    counters: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    passing: Mapping[str, Token] = field(default_factory=dict)
    # The rules whose deeds are being done, each set off by the one before.
    chain_of_rules: tuple[str, ...] = ()
    # The names of the rules that were removed in play, by id. The history still speaks of them.
    former_rules: Mapping[str, Text] = field(default_factory=dict)

    @abstractmethod
    def ground_terrain(self, figure: str) -> MovementTerrain:
        """What stops that figure on the ground, and what the ground costs it."""

    def movement_terrain(self, figure: str) -> MovementTerrain:
        """The `ground_terrain`. T13: upstairs, the edge of the floor stops it too."""
        terrain = self.ground_terrain(figure)
        if not (self.levels and (level := self.level(figure))):
            return terrain
        fence = self.setup.table.floors[level - 1]
        return _FENCED.get(terrain, fence, lambda: _fenced(terrain, fence, self.setup.table))

    @abstractmethod
    def climbs(self, figure: str) -> bool:
        """T13: whether the figure is of a kind that can go upstairs."""

    def level(self, figure: str) -> int:
        """T13: the storey that the figure stands on, from 0."""
        return self.levels.get(figure, 0) if figure in self.poses else 0

    def level_at(self, figure: str, place: Footprint) -> int:
        """T13: the storey that the figure would be on there. One that comes back joins its team's."""
        if not self.levels:
            return 0
        own = [figure] if figure in self.poses else self.standing.get(self.figures[figure].team, ())
        level = min(map(self.level, own), default=0)
        return level and min(level, self.setup.top_floor(place))

    def at_levels(self, levels: Mapping[str, int]) -> Self:
        """T13: the position with those figures on those storeys."""
        return self.changed(
            levels={name: level for name, level in {**self.levels, **levels}.items() if level}
        )

    def level_with(self, figure: str, others: Mapping[str, Footprint]) -> Mapping[str, Footprint]:
        """T13: those of the `others` that are on the figure's storey, and so can be in contact with it."""
        if not self.levels:
            return others
        return {name: base for name, base in others.items() if self.level(name) == self.level(figure)}

    def stature(self, figure: str) -> float:
        """T13: how far the figure's top is above the ground; 0 on a flat table, where it does not matter."""
        setup = self.setup
        if not setup.table.has_heights:
            return 0.0
        return (
            self.figures[figure].profile.height_in(setup.table.unit)
            + self.level(figure) * setup.rules.storey_height
        )

    def eye(self, figure: str, place: Footprint | None = None) -> Eye:
        """The figure as an end of a line of sight: where it stands, or at that `place` on its storey."""
        return Eye(figure, place or self.footprints[figure], 0.0, self.stature(figure))

    @abstractmethod
    def known(self, sides: Collection[str]) -> Self:
        """The view of `sides`: what is common knowledge, and their own secrets."""

    @abstractmethod
    def hidden(self, team: str) -> bool:
        """Whether the team's figures are its owner's secret."""

    @abstractmethod
    def guns(self, team: str) -> list[Gun]:
        """What the team's figures on the table can fire."""

    @abstractmethod
    def passengers(self, transport: str) -> list[str]:
        """The teams aboard that unit."""

    @property
    @abstractmethod
    def hatch_reach(self) -> float:
        """How far from a hull its passengers may get out."""

    @property
    def engagement(self) -> float:
        """How near an enemy on its storey a figure is in close combat."""
        return 0.0

    def booked_places(self) -> Mapping[str, Footprint]:
        """T8: where a move that is under way will end, if that must stay free."""
        return {}

    def barred_ground(self, unit: str) -> BaseGeometry:
        """T14: the ground on which the unit may not infiltrate."""
        return self.setup.side[self.setup.opponent(self.units[unit].side)].ground

    @abstractmethod
    def fact(self, name: str, situation: Situation) -> bool | str | float:
        """T14: what one of the game's own conditions is compared with."""

    def keywords_of(self, figure: str) -> tuple[str, ...]:
        """T14: a figure's keywords, with those that the game gives it."""
        return self.figures[figure].profile.keywords

    def has_done(self, team: str, what: str) -> bool:
        """T14: whether the team has the mark of a deed, such as `moved`."""
        return what in [mark.what for mark in self.marks.get(team, ())]

    @property
    def has_special_rules(self) -> bool:
        """Whether any effect could hold. A referee's modifier is a token."""
        return bool(self.special_rules or self.tokens)

    @cached_property
    def cache(self) -> dict[Any, Any]:
        """What special rules have worked out about this position."""
        return {}

    def unless_waived(self, refusal: Refusal) -> Refusal | None:
        """The refusal, marked as waivable; or None if a referee has waived it."""
        refusal.waivable = refusal.code not in self.waived
        return refusal if refusal.waivable else None

    def forbid(self, refusal: Refusal | None) -> None:
        """Raises the refusal, unless it is waived. It is for a rule that the game can go on without."""
        if refusal and self.unless_waived(refusal):
            raise refusal

    def waived_for(self, unit: str) -> tuple[str, ...]:
        """The waivers that hold for a unit: none unless it is active, so none for those who react."""
        return self.waived if unit in self.active else ()

    def waiving(self, codes: tuple[str, ...]) -> Self:
        """The position with exactly those refusals waived."""
        return self if codes == self.waived else replace(self, waived=codes)

    def require_way_in(self, figure: str, place: Footprint) -> None:
        """Raises `Refusal` unless the game's own rules let the figure end there, however it comes."""
        return

    def require_deployable(self, places: Mapping[str, Footprint]) -> None:
        """T9: raises `Refusal` unless the game's own rules let these figures be put down there."""
        return

    def held_back(self, unit: str) -> bool:
        """T9: whether the unit waits off the table, in reserve or as a passenger, and is not deployed."""
        return False

    def companions(self, unit: str) -> list[str]:
        """The teams on the table that the unit should be put down beside."""
        return []

    @cached_property
    def figure_index(self) -> FigureIndex:
        return _INDEXES.get(self.figures, self.poses, lambda: FigureIndex(self.figures, self.poses))

    @cached_property
    def footprints(self) -> Mapping[str, Footprint]:
        """The figures on the table, in file order."""
        return self.figure_index.footprints

    @cached_property
    def standing(self) -> Mapping[str, Mapping[str, Footprint]]:
        """The teams on the table, each with its figures."""
        return self.figure_index.standing

    @cached_property
    def survivors(self) -> Mapping[str, list[str]]:
        """The units that are not lost, each with its figures, on the table or not."""
        lost, withdrawn = self.lost, self.withdrawn
        gone = _GONE.get(lost, withdrawn, lambda: lost + withdrawn) if withdrawn else lost
        return _SURVIVORS.get(self.figures, gone, self._survivors)

    def is_withdrawn(self, name: str) -> bool:
        """Whether that team, or a team of that unit, is out of the game without being lost."""
        return any(name in (self.figures[own].team, self.figures[own].unit) for own in self.withdrawn)

    def has_exited(self, name: str) -> bool:
        """T15: whether that team, or a team of that unit, has left by its side's exit."""
        gone = (self.figures[own] for own in self.exited if own in self.withdrawn)
        return any(name in (figure.team, figure.unit) for figure in gone)

    def _survivors(self) -> Mapping[str, list[str]]:
        lost = {*self.lost, *self.withdrawn}
        units: dict[str, list[str]] = {}
        for name, figure in self.figures.items():
            if name not in lost:
                units.setdefault(figure.unit, []).append(name)
        return units

    @cached_property
    def owners(self) -> Mapping[str, str]:
        """The side of each team and unit."""
        return {name: figure.side for figure in self.figures.values() for name in (figure.team, figure.unit)}

    @cached_property
    def sight_blockers(self) -> SightBlockers:
        """All that blocks sight: terrain and vehicles."""
        return self.sight_blockers_without(())

    def sight_blockers_without(self, figures: Collection[str]) -> SightBlockers:
        """T4: the terrain and the vehicles that block sight, less those `figures`.

        A hidden vehicle blocks nothing, or sight would betray it.
        """
        hulls = tuple(
            self.eye(name)
            for name in _VEHICLES.get(self.figures, None, self._vehicles)
            if name in self.poses and name not in figures and not self.hidden(self.figures[name].team)
        )
        return _with_hulls(self.setup.sight_blockers, hulls) if hulls else self.setup.sight_blockers

    def _vehicles(self) -> list[str]:
        return [name for name, figure in self.figures.items() if figure.profile.vehicle]

    def eyes(self, team: str) -> list[Eye]:
        """The team's figures, as ends of lines of sight."""
        if not self.setup.table.has_heights:
            return [Eye(*item) for item in self.standing[team].items()]
        return [self.eye(*item) for item in self.standing[team].items()]

    def first_figure(self, team: str) -> Figure:
        return self.figures[next(iter(self.standing[team]))]

    def teams_of(self, side: str) -> list[str]:
        return [team for team, first in self.figure_index.firsts.items() if self.figures[first].side == side]

    def teams_in(self, unit: str) -> list[str]:
        return [team for team, first in self.figure_index.firsts.items() if self.figures[first].unit == unit]

    def enemies_of(self, side: str) -> dict[str, Footprint]:
        """The bases of the figures on the table that are not of that side."""
        return {name: base for name, base in self.footprints.items() if self.figures[name].side != side}

    def enemies_around(
        self, side: str, places: Collection[Footprint], limit: float = 0
    ) -> dict[str, Footprint]:
        """The enemy figures that may be within `limit` of one of `places`."""
        near = self.figure_index.around(places, limit)
        return {name: base for name, base in near.items() if self.figures[name].side != side}

    def centre(self, team: str) -> Point:
        return centre(footprint.at for footprint in self.standing[team].values())

    def gap(self, team: str, other: str) -> float:
        """T1: the distance between the nearest figures of two teams."""
        return _gap(tuple(self.standing[team].values()), tuple(self.standing[other].values()))

    def near(self, team: str, others: Iterable[Footprint], limit: float) -> bool:
        """T1: whether a figure of the team is within `limit` of one of `others`. Limits are inclusive."""
        limit += self.setup.rules.tolerance
        return any(within(a, b, limit) for b in others for a in self.standing[team].values())

    def changed(self, **changes: Any) -> Self:
        """The position with other values in those fields: `dataclasses.replace`, in a third of the time."""
        own, after = vars(self), object.__new__(type(self))
        vars(after).update({name: own[name] for name in self.__dataclass_fields__ if name in own}, **changes)
        return after

    def drop_caches(self) -> None:
        """Drops its cached properties, which take more memory than the position itself."""
        for name in vars(self).keys() - {part.name for part in fields(self)}:
            vars(self).pop(name, None)

    def placed(self, poses: Mapping[str, Pose]) -> Self:
        """The position with those figures moved, or put on the table."""
        after = self.changed(poses={**self.poses, **poses})
        if self.levels:
            places = (
                (name, Footprint(self.figures[name].profile.base, pose)) for name, pose in poses.items()
            )
            after = after.at_levels({name: self.level_at(name, place) for name, place in places})
        # If the index has been built, the next one is derived from it.
        if Position.figure_index.attrname in vars(self):  # type: ignore[attr-defined]
            on_table = all(name in self.footprints for name in poses)
            derive = self.figure_index.moved if on_table else self.figure_index.placed
            _INDEXES.get(after.figures, after.poses, lambda: derive(poses))
        return after


@lru_cache(maxsize=1024)
def _gap(some: tuple[Footprint, ...], others: tuple[Footprint, ...]) -> float:
    """The least distance between two sets of bases. Most orders move neither, so the result is shared."""
    if len(some) * len(others) > _FEW_PAIRS:
        return float(distances(some, others).min())
    return min(distance(a, b) for a in some for b in others)


@lru_cache(maxsize=32)
def _with_hulls(terrain: SightBlockers, hulls: tuple[Eye, ...]) -> SightBlockers:
    """The terrain's blockers and the vehicles'. Most orders move no vehicle, so the result is shared."""
    outlines = [hull.footprint.outline() for hull in hulls]
    return terrain.plus(
        [
            Blocker(hull.id, outline, tiers=(Tier(top, outline),) if terrain.heights else ())
            for hull, outline, top in zip(hulls, outlines, terrain.tops(hulls).tolist(), strict=True)
        ]
    )


def _fenced(terrain: MovementTerrain, floor: BaseGeometry, table: Table) -> MovementTerrain:
    """T13: the terrain upstairs, where the floor has an edge and no bad ground."""
    edges = [Solid(p.id, p.floor.boundary & floor.boundary) for p in table.pieces if p.traits.storeys > 1]
    solids = terrain.solids.plus([edge for edge in edges if edge.shape.length])
    return MovementTerrain(solids, Ground(terrain.ground.rate))
