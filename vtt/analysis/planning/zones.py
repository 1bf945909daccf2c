"""T14: the spots of a table, in zones over each of which special rules treat a target alike."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from vtt.analysis.planning.fire_effects import bears_on_fire, distances_in, fire_effects, forbidden_distances
from vtt.analysis.planning.fire_model import fire_model_of
from vtt.engine.fire.aiming import Gun
from vtt.engine.position import Position
from vtt.engine.special.bearers import bearers_of, borne_by
from vtt.engine.special.conditions import FRONT_ENDS, SIDE_ENDS, is_among, side_of
from vtt.engine.special.records import Effect, conditions_in, mentions
from vtt.engine.terrain import Piece
from vtt.geometry.bases import Base
from vtt.geometry.points import Flags, Floats, Indices, Pose


class Zones:
    """The zones of some `spots`, for the team `runner` on the base `target`.

    It only finds the borders at which a condition or an aura may come or go. The rules themselves are then
    asked about one spot of each zone.
    """

    def __init__(self, position: Position, runner: str, target: Base, spots: Floats) -> None:
        self._position, self._runner, self._target, self._spots = position, runner, target, spots
        self._nerve = fire_model_of(position).nerve_subjects
        self._effects = fire_effects(position, self._nerve)
        self._conditions = [condition for effect in self._effects for condition in conditions_in(effect)]
        self._gaps: dict[str, Floats] = {}
        self._seen: dict[tuple[str, float], Flags] = {}

    def shot_limits(self, guns: Iterable[Gun]) -> list[float]:
        """The lengths of a shot at which an effect may come or go, in order."""
        halves = {gun.range / 2 for gun in guns} if self._mentioned("half_range") else set()
        return sorted({*distances_in(self._effects), *halves})

    def facing(self, watcher: str) -> Indices | None:
        """The number of each spot's zone, for one watcher's fire. None if the whole table is alike."""
        groups = [
            *(condition["near"] for condition in self._conditions if "near" in condition),
            *(effect["for"] for effect in self._auras_of(self._runner)),
        ]
        borders = [
            *(self._in_group([watcher], group) for group in groups),
            *(self._near(watcher, reach) for reach in forbidden_distances(self._position)),
            *(self._quarters(watcher) if self._mentioned("facing") else ()),
        ]
        return _split(self._shared, borders)

    def standing_at(self, spot: int) -> Position:
        """The position with all the runner's figures at that spot, on the target's base."""
        x, y = self._spots[spot].tolist()
        pose = Pose(x, y, self._runner_facing if self._mentioned("facing") else 0)
        return self._rebased.placed(dict.fromkeys(self._position.standing[self._runner], pose))

    @property
    def _runner_facing(self) -> float:
        """The runner is taken to face as it does now."""
        return self._position.eyes(self._runner)[0].footprint.pose.facing

    def _quarters(self, watcher: str) -> Iterator[Flags]:
        """Where the runner is past the watcher's front or side, and the other way about."""
        poses = np.array([(*base.at, base.pose.facing) for base in self._position.standing[watcher].values()])
        nearest = poses[np.linalg.norm(self._spots[:, None] - poses[:, :2], axis=2).argmin(axis=1)]
        offsets = self._spots - nearest[:, :2]
        bearings = np.degrees(np.arctan2(offsets[:, 1], offsets[:, 0]))
        for turned in (bearings - nearest[:, 2], bearings + 180 - self._runner_facing):
            aside = np.abs((turned + 180) % 360 - 180).round(6)
            yield from (aside > FRONT_ENDS, aside > SIDE_ENDS)

    @cached_property
    def _rebased(self) -> Position:
        position = self._position
        own = (position.figures[name] for name in position.standing[self._runner])
        figures = {each.id: replace(each, profile=replace(each.profile, base=self._target)) for each in own}
        return replace(position, figures={**position.figures, **figures})

    @cached_property
    def _shared(self) -> Indices | None:
        """The zones that are the same for every watcher."""
        return _split(None, (*self._by_teams(), *self._by_ground())) if self._effects else None

    def _by_teams(self) -> Iterator[Flags]:
        """Where the runner is near enough to other teams for a condition, or for their auras."""
        position, runner = self._position, self._runner
        others, side = [team for team in position.standing if team != runner], side_of(position, runner)
        for group in (condition["near"] for condition in self._conditions if "near" in condition):
            yield self._in_group([t for t in others if is_among(position, side, t, group)], group)
        sources: dict[int, tuple[Effect, list[str]]] = {}
        for team in others:
            for effect in self._auras_of(team):
                if is_among(position, side_of(position, team), runner, effect["for"]):
                    sources.setdefault(id(effect), (effect, []))[1].append(team)
        for effect, teams in sources.values():
            # One source is as good as another, unless the effect asks about its bearer.
            for alike in ([team] for team in teams) if mentions(effect, ["bearer"]) else [teams]:
                yield self._in_group(alike, effect["for"])

    def _by_ground(self) -> Iterator[Flags]:
        """Where the runner is on terrain, at an objective or in a zone that some effect turns on."""
        position, setup = self._position, self._position.setup
        for name in {condition["terrain"] for condition in self._conditions if "terrain" in condition}:
            yield self._touching([piece.shape for piece in self._pieces([("kinds", name), ("pieces", name)])])
        for rule in position.special_rules:
            effects = [effect for effect in rule.effects if bears_on_fire(position, effect, self._nerve)]
            if effects and (pieces := self._pieces(list(bearers_of(rule)))):
                for reach in {effect.get("for", {}).get("within", 0) for effect in effects}:
                    yield self._touching([piece.shape for piece in pieces], reach)
        if self._mentioned("higher"):
            yield self._touching([piece.shape for piece in setup.table.pieces if piece.traits.look == "hill"])
            for _level, ground in setup.table.relief.raised:
                yield np.asarray(shapely.intersects_xy(ground, self._spots))
        if self._mentioned("at_objective"):
            yield self._touching(
                [shapely.Point(each.at) for each in setup.objectives], setup.rules.objective_reach
            )
        if self._mentioned("in_enemy_zone"):
            ground = setup.side[setup.opponent(side_of(position, self._runner))].ground
            yield np.asarray(shapely.intersects_xy(ground, self._spots))

    def _mentioned(self, key: str) -> bool:
        return any(key in condition for condition in self._conditions)

    def _auras_of(self, team: str) -> list[Mapping[str, Any]]:
        """The team's effects on fire that reach only so far, or only those in sight."""
        effects = (effect for rule in borne_by(self._position, team) for effect in rule.effects)
        return [
            effect
            for effect in effects
            if {"within", "sight"} & effect.get("for", {}).keys()
            and bears_on_fire(self._position, effect, self._nerve)
        ]

    def _pieces(self, bearers: Sequence[tuple[str, str]]) -> list[Piece]:
        pieces = self._position.setup.table.pieces
        return [
            piece for piece in pieces if ("kinds", piece.kind) in bearers or ("pieces", piece.id) in bearers
        ]

    def _touching(self, shapes: Sequence[BaseGeometry], reach: float = 0) -> Flags:
        """Where the target's base is within `reach` of one of the shapes."""
        reach += self._target.radius + self._position.setup.rules.tolerance
        ground = shapely.union_all([shapely.Polygon(), *shapely.buffer(shapes, reach, quad_segs=32)])
        shapely.prepare(ground)
        return np.asarray(shapely.intersects_xy(ground, self._spots))

    def _in_group(self, teams: Iterable[str], group: Mapping[str, Any]) -> Flags:
        """Where the runner is as near to one of the teams as a `near` or a `for` asks, and as well seen."""
        reach, test = group.get("within", math.inf), self._seen_near if group.get("sight") else self._near
        return np.asarray(np.any([np.zeros(len(self._spots)), *(test(t, reach) for t in teams)], axis=0))

    def _seen_near(self, team: str, reach: float) -> Flags:
        """Where the target's base is within `reach` of the team, and in its sight."""
        if (team, reach) not in self._seen:
            seen, own = self._near(team, reach).copy(), self._rebased.eyes(self._runner)[0]
            if marks := [
                own._replace(footprint=own.footprint.moved_to((x, y))) for x, y in self._spots[seen].tolist()
            ]:
                blockers = self._position.sight_blockers_without(self._position.standing[self._runner])
                seen[seen.copy()] = blockers.sees(self._position.eyes(team), marks).any(axis=0)
            self._seen[team, reach] = seen
        return self._seen[team, reach]

    def _near(self, team: str, reach: float) -> Flags:
        """Where the target's base is within `reach` of the team."""
        if team not in self._gaps:
            self._gaps[team] = np.min(
                [
                    np.hypot(*(self._spots - base.at).T) - base.base.radius
                    if base.base.shape == "round"
                    else shapely.distance(base.core(), shapely.points(self._spots)) - base.base.rounding
                    for base in self._position.standing[team].values()
                ],
                axis=0,
            )
        return self._gaps[team] <= reach + self._target.radius + self._position.setup.rules.tolerance


def _split(zones: Indices | None, borders: Iterable[Flags]) -> Indices | None:
    """The zones, cut along each of the borders."""
    for inside in (inside for inside in borders if inside.any()):
        zones = np.unique(inside if zones is None else 2 * zones + inside, return_inverse=True)[1]
    return zones
