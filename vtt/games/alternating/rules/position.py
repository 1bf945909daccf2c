"""A position of the alternating game. Nothing in it is secret."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import shapely
from shapely.geometry.base import BaseGeometry

from vtt.engine.events import Refusal
from vtt.engine.fire.aiming import Gun
from vtt.engine.movement.clearances import require_clear
from vtt.engine.position import MovementTerrain, Position
from vtt.engine.setup import Setup
from vtt.engine.special.conditions import gap, in_sight
from vtt.engine.special.ground import easy_ground
from vtt.engine.special.lookup import allows, fire_prohibition, number_of, rules_for
from vtt.engine.special.records import Mark, Situation, searchable
from vtt.games.alternating.rules.forces import BARE_HANDS, Figure, Mode, Profile, Reserve, Stat, Unit
from vtt.games.alternating.rules.movement.rooms import Rooms
from vtt.games.alternating.rules.records import ActionsTaken, Activation, Spell, Status, fired_mark
from vtt.games.alternating.rules.settings import Rules
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY
from vtt.geometry.bases import Footprint, within
from vtt.geometry.points import Pose
from vtt.geometry.sight.lines import Eye
from vtt.geometry.sweeps import Solid, Solids
from vtt.geometry.tracks import Ground

_MOUNTED = frozenset(["biker", "cavalry", "beast", "beasts", "swarm", "drone", "battlesuit"])


@dataclass(frozen=True, kw_only=True)
class BattleSetup(Setup):
    """What stays fixed during a game.

    `army_points` is each side's agreed limit (A22). With `own_lists`, a player has brought an army.
    """

    game = "alternating"

    rules: Rules
    army_points: Mapping[str, int]
    own_lists: bool = False

    @cached_property
    def movement_terrains(self) -> Mapping[tuple[bool, bool], MovementTerrain]:
        """The terrain as it affects movement, by whether a figure is infantry and whether it flies."""
        ground = self._ground()
        return {
            (infantry, flies): MovementTerrain(solids, Ground(1) if flies else ground, flies)
            for infantry, solids in ((True, self._solids(True)), (False, self._solids(False)))
            for flies in (False, True)
        }

    @cached_property
    def easy_terrains(self) -> Mapping[bool, MovementTerrain]:
        """T14: the terrain for a walker that ignores difficult ground, by whether it is infantry."""
        return {
            kind: self.movement_terrains[kind, False]._replace(ground=Ground(1)) for kind in (True, False)
        }

    @cached_property
    def _eased(self) -> dict[tuple[bool, frozenset[str]], MovementTerrain]:
        return {}

    def terrain_without(self, infantry: bool, easy: frozenset[str]) -> MovementTerrain:
        """T14: the terrain for a walker that ignores those pieces of difficult ground."""
        if (key := (infantry, easy)) not in self._eased:
            self._eased[key] = self.movement_terrains[infantry, False]._replace(ground=self._ground(easy))
        return self._eased[key]

    def _ground(self, easy: Collection[str] = ()) -> Ground:
        pieces = (piece for piece in self.table.pieces if piece.id not in easy)
        difficult = [self.table.extent[piece.id] for piece in pieces if piece.traits.movement == "difficult"]
        return Ground(1, [(shapely.union_all(difficult), self.rules.difficult_cost)])

    @cached_property
    def rooms(self) -> Rooms:
        return Rooms(self.table, self.rules.tolerance)

    def _solids(self, infantry: bool) -> Solids:
        """A25: the terrain that stops a base. A wall does so everywhere but at a door or a breach."""
        table = self.table
        solids = [
            Solid(piece.id, piece.barrier if piece.is_obstacle else table.extent[piece.id])
            for piece in table.pieces
            if piece.traits.movement in ("impassable", "high", "walled")
            and not (infantry and piece.traits.infantry_pass)
        ]
        standing = [solid for solid in solids if not solid.shape.is_empty]
        return Solids(standing, (table.width, table.height), self.rules.tolerance)


@dataclass(frozen=True, kw_only=True)
class Battle(Position):
    """The state of a game.

    `wounds` are those lost. `booked` is where the figures of a move under way will end. The sides in `passed`
    are inert (A4), and those in `begun` are too late for special arrivals (A17).
    """

    vocabulary = VOCABULARY
    transport_rule = "A18"

    setup: BattleSetup
    units: Mapping[str, Unit]
    figures: Mapping[str, Figure]
    status: Mapping[str, Status]
    wounds: Mapping[str, int] = field(default_factory=dict)
    initiative: str | None = None
    passed: tuple[str, ...] = ()
    begun: tuple[str, ...] = ()
    spells: tuple[Spell, ...] = ()
    activation: Activation | None = None
    booked: Mapping[str, Pose] = field(default_factory=dict)

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def engagement(self) -> float:
        return self.rules.engagement

    def climbs(self, figure: str) -> bool:
        return self._is_infantry(figure) or self.flies(figure)

    def ground_terrain(self, figure: str) -> MovementTerrain:
        infantry, unit = self._is_infantry(figure), self.figures[figure].unit
        terrain = self.setup.movement_terrains[infantry, self.flies(figure)]
        if self.has_special_rules and not terrain.flies:
            easy = easy_ground(self, Situation(unit))
            if easy.everywhere:
                return self.setup.easy_terrains[infantry]
            if easy.pieces:
                return self.setup.terrain_without(infantry, easy.pieces)
        return self.setup.rooms.barring(terrain, self.closed_rooms(figure)) if terrain.flies else terrain

    def flies(self, figure: str) -> bool:
        return self.figures[figure].profile.fly or allows(self, self.figures[figure].unit, "fly")

    def rules_of(self, unit: str) -> Rules:
        """T14: the house rules as they are for the unit."""
        return rules_for(self, self.setup.rules, unit)

    def arrivals(self, unit: str) -> tuple[Reserve, ...]:
        """A16, T14: the kinds of reserve that the unit may start in."""
        special: tuple[Reserve, ...] = ("deep-strike", "outflank")
        return tuple(
            dict.fromkeys([*self.units[unit].arrivals, *(way for way in special if allows(self, unit, way))])
        )

    def wielding(self, name: str, mode: Mode, target: str = "", **facts: Any) -> Situation:
        """T14: the situation of a figure, or of a whole unit, that attacks with the weapon."""
        unit, figure = (self.figures[name].unit, name) if name in self.figures else (name, "")
        weapon: dict[str, Any] = {
            "weapon": mode.id,
            "weapon_name": searchable(mode.name),
            "weapon_type": mode.type,
        }
        return Situation(
            unit, target, figure, "", unit, "melee" if mode.type == "melee" else "shooting", **weapon | facts
        )

    def fact(self, name: str, situation: Situation) -> bool | str | float:
        team, figures = situation.team, self.survivors.get(situation.team, [])
        match name:
            case "engaged":
                return self.engaged(team)
            case "alert" | "activated" | "arrived":
                return bool(getattr(self.status[team], name))
            case "wounded":
                return any(figure in self.wounds for figure in figures)
            case "travelled":
                return math.ceil(self.status[team].travelled - self.rules.tolerance)
            case "slow":
                # One that counts as having moved, with no distance to show, may have gone any way.
                gone, move = (
                    self.status[team].travelled,
                    max((self.profile(f).move for f in figures), default=0),
                )
                return gone < move / 2 if gone else not self.has_done(team, "moved")
            case "loaded":
                return bool(self.passengers(team))
            case "fled":
                return "flee" in self.deeds(team).links
            case "nearest":
                return self._is_nearest(team, situation.other)
            case "weapon_ap" | "weapon_damage":
                mode = self._mode_in(situation)
                return -1 if mode is None else -mode.ap if name == "weapon_ap" else max(mode.damage.chances())
        values = [getattr(self.figures[figure].profile, name) for figure in figures] or [0]
        best: int = min(values) if name in ("save", "invulnerable") else max(values)
        return best

    def _is_nearest(self, unit: str, other: str) -> bool:
        """Whether no enemy that the unit can see is nearer than `other`."""
        source = self.status[unit].embarked_in or unit
        least = gap(self, source, other) - self.rules.tolerance
        return not any(gap(self, source, f) < least and in_sight(self, source, f) for f in self.foes_of(unit))

    def _mode_in(self, situation: Situation) -> Mode | None:
        """The weapon of an attack, as its sheet gives it. None if it is made with no weapon at all."""
        if situation.weapon == BARE_HANDS.id:
            return BARE_HANDS
        profiles = (self.figures[name].profile for name in self.survivors.get(situation.attacker, ()))
        modes = (mode for profile in profiles for weapon in profile.weapons for mode in weapon.modes)
        return next((mode for mode in modes if mode.id == situation.weapon), None)

    def has_ammunition(self, figure: str, slot: int, mode: Mode) -> bool:
        """T14: whether the weapon in that slot of the figure's list may be fired again."""
        marks = self.marks.get(self.figures[figure].unit, ())
        fired = marks.count(Mark(fired_mark(figure, slot), "game"))
        return not fired or fired < number_of(self, "ammunition", self.wielding(figure, mode), fired + 1)

    def keywords_of(self, figure: str) -> tuple[str, ...]:
        profile, unit = self.figures[figure].profile, self.units[self.figures[figure].unit]
        traits = {
            "character": unit.character,
            "psyker": profile.psyker,
            "fly": profile.fly,
            "transport": unit.transport,
        }
        # Riders and beasts move as infantry does, but are not called so.
        mounted = unit.type == "infantry" and not _MOUNTED.isdisjoint((*profile.keywords, *unit.keywords))
        return (
            *profile.keywords,
            *[unit.type] * (not mounted),
            *(word for word, holds in traits.items() if holds),
        )

    def _is_infantry(self, figure: str) -> bool:
        return self.units[self.figures[figure].unit].type == "infantry"

    def closed_rooms(self, figure: str) -> Solids:
        """A25: the rooms that a flyer may not land in. It may move about the one that it stands in."""
        profile, rooms = self.figures[figure].profile, self.setup.rooms
        if not self.flies(figure) or "too-wide-to-land" in self.waived:
            return rooms.none
        closed = rooms.closed_to(profile.base.inner_radius, infantry=self._is_infantry(figure))
        if figure not in self.poses:
            return closed
        return rooms.without(closed, self.base_at(figure, self.poses[figure]))

    def require_way_in(self, figure: str, place: Footprint) -> None:
        """A25: forbids a flyer to land in a room that is closed to it."""
        if room := self.closed_rooms(figure).hit(place):
            self.forbid(Refusal("A25", "too-wide-to-land", place.at, figure=figure, terrain=room.id))

    def require_deployable(self, places: Mapping[str, Footprint]) -> None:
        """A25: nobody is put down engaged."""
        require_clear(self, places, self.rules.engagement, "A25")

    def known(self, sides: Collection[str]) -> Self:
        return self

    def hidden(self, team: str) -> bool:
        return False

    def guns(self, team: str) -> list[Gun]:
        return [
            Gun(eye, self._range(eye.id, mode), mode.arc)
            for eye in self.eyes(team)
            for slot, weapon in enumerate(self.figures[eye.id].profile.weapons)
            for mode in weapon.modes
            if mode.type != "melee"
            and self.has_ammunition(eye.id, slot, mode)
            and not (self.has_special_rules and fire_prohibition(self, self.wielding(eye.id, mode)))
        ]

    def _range(self, figure: str, mode: Mode) -> float:
        return (
            number_of(self, "range", self.wielding(figure, mode), mode.range)
            if self.has_special_rules
            else mode.range
        )

    def held_back(self, unit: str) -> bool:
        return bool(self.status[unit].reserve or self.status[unit].embarked_in)

    def companions(self, unit: str) -> list[str]:
        """A20, A23: the units to keep near.

        They are the other parts of its squadron, troops for a character, or a lone character for troops.
        """
        own, friends = self.units[unit], [self.units[team] for team in self.teams_of(self.units[unit].side)]
        troops = [other.id for other in friends if other.type == "infantry" and not other.character]
        if parts := [other.id for other in friends if own.origin and other.origin == own.origin]:
            return parts
        if own.character or own.type != "infantry":
            return troops if own.character else []
        link = self.rules.coherency
        characters = [other.id for other in friends if other.character]
        lone = [name for name in characters if not any(self.within(name, other, link) for other in troops)]
        return lone[:1]

    def with_status(self, unit: str, **changes: Any) -> Self:
        return replace(self, status={**self.status, unit: replace(self.status[unit], **changes)})

    def deeds(self, unit: str) -> ActionsTaken:
        """What it has done in the activation under way."""
        return self.activation.deeds.get(unit, ActionsTaken()) if self.activation else ActionsTaken()

    def units_of(self, side: str) -> list[str]:
        """The side's surviving units, on the table or not."""
        return [unit for unit in self.survivors if self.units[unit].side == side]

    def foes_of(self, unit: str) -> list[str]:
        """The enemy units on the table."""
        return [other for other in self.standing if self.units[other].side != self.units[unit].side]

    def passengers(self, transport: str) -> list[str]:
        return [unit for unit in self._embarked if self.status[unit].embarked_in == transport]

    @property
    def hatch_reach(self) -> float:
        return self.rules.hatch_reach

    def booked_places(self) -> Mapping[str, Footprint]:
        return {
            f"{name}'": self.base_at(name, pose) for name, pose in self.booked.items() if name in self.poses
        }

    @cached_property
    def _embarked(self) -> list[str]:
        return [unit for unit in self.survivors if self.status[unit].embarked_in]

    def within(self, unit: str, other: str, limit: float) -> bool:
        """T1: whether two units are within `limit` of each other. A unit off the table is near nothing."""
        if unit not in self.standing or other not in self.standing:
            return False
        (left, top, right, bottom), box = self.figure_index.boxes[unit], self.figure_index.boxes[other]
        apart = max(left - box[2], box[0] - right, top - box[3], box[1] - bottom)
        if apart > limit + 2 * self.rules.tolerance:
            return False
        return self.near(unit, self.standing[other].values(), limit)

    def opponents(self, unit: str) -> list[str]:
        """A25: the enemy units that it is engaged with."""
        if unit not in self._opponents:
            reach = self.rules.engagement
            near = self.figure_index.teams_around(
                self.standing.get(unit, {}).values(), reach + 2 * self.rules.tolerance
            )
            foes = (other for other in near if self.units[other].side != self.units[unit].side)
            self._opponents[unit] = [
                foe for foe in foes if self.within(unit, foe, reach) and self._meets(unit, foe)
            ]
        return self._opponents[unit]

    def _meets(self, unit: str, foe: str) -> bool:
        """T13: whether two units that are near enough on the plan are so on one storey."""
        reach = self.rules.engagement + self.rules.tolerance
        return not self.levels or any(
            within(base, enemy, reach)
            for name, base in self.standing[unit].items()
            for enemy in self.level_with(name, self.standing[foe]).values()
        )

    def engaged(self, unit: str) -> bool:
        return bool(self.opponents(unit))

    @cached_property
    def _opponents(self) -> dict[str, list[str]]:
        return {}

    @cached_property
    def sightings(self) -> dict[tuple[str, str], Any]:
        """A cache of what one unit sees of another, since exact sight is slow."""
        return {}

    @cached_property
    def proposals(self) -> dict[Any, Mapping[str, list[Pose]]]:
        """A cache of the engine's own move for each question, which is checked, shown and played in turn."""
        return {}

    def vantage(self, figure: str) -> Eye:
        """Where it sees and measures from: its base, or the hull that carries it (A18)."""
        carrier = self.status[self.figures[figure].unit].embarked_in
        return self.eyes(carrier)[0] if carrier else self.eye(figure)

    def base_at(self, figure: str, pose: Pose) -> Footprint:
        return Footprint(self.figures[figure].profile.base, pose)

    def wounds_left(self, figure: str) -> int:
        return self.figures[figure].profile.wounds - self.wounds.get(figure, 0)

    def profile(self, figure: str) -> Profile:
        """A27: the figure's profile, as its damage table leaves it."""
        profile = self.figures[figure].profile
        if not profile.damage_table:
            return profile
        left = self.wounds_left(figure)
        for row in sorted(profile.damage_table, key=lambda row: -row.wounds):
            if left <= row.wounds:
                changes = {stat: value for stat, value in vars(row).items() if value is not None}
                profile = replace(profile, **{**changes, "wounds": profile.wounds})
        return profile

    def modifier(self, unit: str, stat: Stat) -> int:
        """A30: what the powers on the unit add to `stat`.

        Two of a kind count once, and none outlives its caster.
        """
        if not self.spells:
            return 0
        laid = {
            spell.power.id: spell.power
            for spell in self.spells
            if spell.target == unit and spell.caster in self.survivors
        }
        return sum(power.modifiers.get(stat, 0) for power in laid.values())

    def move_of(self, figure: str) -> float:
        """The figure's Move, after damage, powers and special rules. One with no Move gains none."""
        move, unit = self.profile(figure).move, self.figures[figure].unit
        return move and number_of(
            self, "move", Situation(unit, figure=figure), max(move + self.modifier(unit, "move"), 0)
        )

    def leadership(self, unit: str, left: Sequence[str] = ()) -> int:
        """A31: the best Leadership among the unit's survivors, or among the figures `left` if given."""
        best = max(self.figures[name].profile.leadership for name in left or self.survivors[unit])
        if reach := number_of(self, "mob_range", Situation(unit), 0.0):
            friends = (other for other in self.teams_of(self.units[unit].side) if other != unit)
            near = (other for other in friends if self.within(unit, other, reach))
            mobs = (other for other in near if number_of(self, "mob_range", Situation(other), 0.0))
            best = max(best, len(left or self.survivors[unit]), *(len(self.survivors[mob]) for mob in mobs))
        return number_of(self, "leadership", Situation(unit), best + self.modifier(unit, "leadership"))

    def barred_ground(self, unit: str) -> BaseGeometry:
        """T14: the ground too near to the enemy, or to its zone, for the unit to infiltrate."""
        side, situation = self.units[unit].side, Situation(unit)
        zone = self.setup.side[self.setup.opponent(side)].ground
        reach = number_of(self, "clear_of_enemies", situation, 0.0)
        enemies = self.enemies_of(side).values() if reach else ()
        near = [enemy.core().buffer(enemy.base.rounding + reach, 24) for enemy in enemies]
        return shapely.union_all([zone.buffer(number_of(self, "clear_of_zone", situation, 0.0)), *near])
