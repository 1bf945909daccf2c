"""A position of the action-points game, and what each side knows of it (B14)."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from functools import cached_property
from typing import Any, Self, get_args

import shapely

from vtt.engine.figure_index import IdentityCache
from vtt.engine.fire.aiming import Gun
from vtt.engine.position import MovementTerrain, Position
from vtt.engine.setup import Setup
from vtt.engine.special.bearers import index_of, members, state_known, store_for
from vtt.engine.special.ground import easy_ground
from vtt.engine.special.lookup import (
    effects_on,
    fire_prohibition,
    number_of,
    number_under,
    rules_for,
)
from vtt.engine.special.records import Mark, Situation, searchable
from vtt.games.action_points.rules.forces import Figure, Marker, Mobility, Team, Unit, Weapon
from vtt.games.action_points.rules.settings import Rules, Speeds
from vtt.games.action_points.rules.special.vocabulary import VOCABULARY
from vtt.geometry.points import Pose
from vtt.geometry.sweeps import Solid, Solids
from vtt.geometry.tracks import Ground

END_OF_TURN = "end-of-turn"
UNKNOWN_CARD = ""
MARKER_PREFIX = "marker-"
# Before a special rule's id, its card in the pile.
EVENT_CARD = "event:"
# T14: the subjects that decide a figure's speeds, and its weapons.
_ON_SPEED = (("ignore", "difficult-ground"), ("characteristic", "speed"))
_ON_WEAPONS = (("forbid", "shoot"), ("forbid", "react"), ("characteristic", "range"))

# Views share the parts that have not changed, and with them what has been worked out about those.
_TROOPS = IdentityCache[dict[tuple[str, ...], tuple[Mapping[str, Figure], Mapping[str, Unit]]]](4)
_POSES, _LOST = IdentityCache[Mapping[str, Pose]](), IdentityCache[tuple[str, ...]]()


def use_mark(figure: str, weapon: Weapon) -> Mark:
    """B21: the mark of one use of a limited weapon."""
    return Mark(f"fired {figure} {weapon.id}", "game")


@dataclass(frozen=True, kw_only=True)
class SkirmishSetup(Setup):
    """What stays fixed in an action-points game, with the terrain as each mobility meets it."""

    game = "action-points"
    moves_by_pa = True

    rules: Rules

    @cached_property
    def movement_terrains(self) -> Mapping[Mobility, MovementTerrain]:
        return {
            mobility: self._movement_terrain(getattr(self.rules.speeds, mobility))
            for mobility in get_args(Mobility)
        }

    @cached_property
    def _by_speeds(self) -> dict[tuple[Speeds, frozenset[str]], MovementTerrain]:
        usual = self.movement_terrains.items()
        return {(getattr(self.rules.speeds, name), frozenset()): terrain for name, terrain in usual}

    def terrain_at(self, speeds: Speeds, easy: frozenset[str] = frozenset()) -> MovementTerrain:
        """The terrain for a figure of those speeds, to which the `easy` pieces are clear ground.

        The same arguments get the same object.
        """
        if (found := self._by_speeds.get((speeds, easy))) is None:
            found = self._by_speeds[speeds, easy] = self._movement_terrain(speeds, easy)
        return found

    def _movement_terrain(self, speeds: Speeds, easy: frozenset[str] = frozenset()) -> MovementTerrain:
        """B6: ground is priced in PA, and a move crosses no obstacle, not even by an opening."""
        table = self.table
        pieces = [piece for piece in table.pieces if piece.is_obstacle or piece.id not in easy]
        barred = ("impassable",) if speeds.difficult else ("impassable", "difficult")
        solids = [
            Solid(piece.id, piece.outline if piece.is_obstacle else table.extent[piece.id])
            for piece in pieces
            if piece.is_obstacle or (piece.traits.movement in barred and table.extent[piece.id].area)
        ]
        zones = [(table.roads, 1 / speeds.road)]
        if speeds.difficult:
            difficult = [table.extent[piece.id] for piece in pieces if piece.traits.movement == "difficult"]
            zones.append((shapely.union_all(difficult), 1 / speeds.difficult))
        size = (table.width, table.height)
        return MovementTerrain(Solids(solids, size, self.rules.tolerance), Ground(1 / speeds.clear, zones))


@dataclass(frozen=True, kw_only=True)
class Skirmish(Position):
    """A position of the action-points game.

    `pile` holds the cards not yet drawn, in no order. Only a view has `unknown` markers. T9: `withheld`
    markers are those of a deployment under way, which the opponent does not see yet.
    """

    vocabulary = VOCABULARY
    transport_rule = "B19"

    setup: SkirmishSetup
    units: Mapping[str, Unit]
    figures: Mapping[str, Figure]
    teams: Mapping[str, Team]
    pile: tuple[str, ...] = ()
    commanded: tuple[str, ...] = ()
    markers_placed: int = 0
    withheld: tuple[str, ...] = ()
    unknown: Mapping[str, Marker] = field(default_factory=dict)

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    def climbs(self, figure: str) -> bool:
        return not self.figures[figure].profile.vehicle

    def ground_terrain(self, figure: str) -> MovementTerrain:
        if self.has_special_rules:
            return self.setup.terrain_at(self.speeds(figure), self.easy_pieces(figure))
        return self.setup.movement_terrains[self.figures[figure].profile.mobility]

    def easy_pieces(self, figure: str) -> frozenset[str]:
        """T14: the difficult pieces that are clear ground to the figure, where others are not."""
        team = self.figures[figure].team
        if team not in self.tokens and not index_of(self).picks_ground:
            return frozenset()
        return easy_ground(self, Situation(team, figure=figure)).pieces

    def speeds(self, figure: str) -> Speeds:
        """B6, T14: how far the figure goes for a PA."""
        own = self.figures[figure]
        found: Speeds | None = self.cache.get(key := (Speeds, own.team, own.profile.id))
        if found is None:
            usual, store = (
                getattr(self.rules.speeds, own.profile.mobility),
                store_for(self, own.team, _ON_SPEED),
            )
            if (found := store.get(lasting := (usual, own.profile.id, own.profile.weapon_ids))) is None:
                found = store[lasting] = self._speeds(figure, usual)
            self.cache[key] = found
        return found

    def _speeds(self, figure: str, speeds: Speeds) -> Speeds:
        situation = Situation(self.figures[figure].team, figure=figure)
        if easy_ground(self, situation).everywhere:
            speeds = replace(speeds, difficult=speeds.clear)
        if effects := effects_on(self, "characteristic", "speed", situation):
            return Speeds(*(s and number_under(VOCABULARY, "speed", effects, s) for s in astuple(speeds)))
        return speeds

    def rules_of(self, team: str) -> Rules:
        """T14: the house rules as they are for the team."""
        return rules_for(self, self.setup.rules, team)

    def weapons_of(self, figure: str, *, reaction: bool = False) -> Sequence[Weapon]:
        """The weapons that the figure may fire, perhaps in reaction, at their ranges under the rules."""
        weapons = self._weapons_allowed(figure, reaction)
        if self.figures[figure].profile.has_limited_weapons:
            return [weapon for weapon in weapons if not weapon.uses or self.uses_left(figure, weapon)]
        return weapons

    def uses_left(self, figure: str, weapon: Weapon) -> int:
        """B21: how many more times the figure may fire a weapon that has only so many uses."""
        marks = self.marks.get(self.figures[figure].team, ())
        return max(weapon.uses - marks.count(use_mark(figure, weapon)), 0)

    def _weapons_allowed(self, figure: str, reaction: bool) -> Sequence[Weapon]:
        own = self.figures[figure]
        if not self.has_special_rules:
            return own.profile.weapons
        found: list[Weapon] | None = self.cache.get(key := (Weapon, own.team, own.profile.id, reaction))
        if found is None:
            store = store_for(self, own.team, _ON_WEAPONS)
            carried, found = store.get(key, (None, None))
            if found is None or carried != own.profile.weapons:
                found = list(self._weapons(figure, reaction))
                store[key] = own.profile.weapons, found
            self.cache[key] = found
        return found

    def _weapons(self, figure: str, reaction: bool) -> Iterator[Weapon]:
        for weapon in self.figures[figure].profile.weapons:
            if not fire_prohibition(self, situation := self.firing(figure, weapon, reaction=reaction)):
                reach = number_of(self, "range", situation, weapon.range)
                yield weapon if reach == weapon.range else replace(weapon, range=reach)

    def firing(self, figure: str, weapon: Weapon, target: str = "", **facts: Any) -> Situation:
        """T14: the situation of a figure that fires the weapon."""
        team, name = self.figures[figure].team, searchable(weapon.name)
        return Situation(
            team, target, figure, "", team, "shooting", weapon=weapon.id, weapon_name=name, **facts
        )

    def fact(self, name: str, situation: Situation) -> bool | str | float:
        team = situation.team
        match name:
            case "experience":
                return self.unit_of(team).experience
            case "armour":
                return min((self.figures[figure].profile.armour for figure in members(self, team)), default=0)
            case "hidden":
                return self.hidden(team)
            case "activated":
                return self.pile.count(self.teams[team].unit) < self.unit_of(team).cards
        return self.teams[team].state if name == "state" else self.teams[team].pa

    def keywords_of(self, figure: str) -> tuple[str, ...]:
        profile, unit = self.figures[figure].profile, self.units[self.figures[figure].unit]
        kinds = ("vehicle", profile.mobility) if profile.vehicle else ("infantry",)
        return (*profile.keywords, *kinds, *["leader"] * bool(unit.leader))

    def hidden(self, team: str) -> bool:
        return self.teams[team].marker is not None

    def guns(self, team: str) -> list[Gun]:
        eyes = [] if self.unit_of(team).dummy else self.eyes(team)
        return [Gun(eye, w.range, w.arc) for eye in eyes for w in self.weapons_of(eye.id)]

    @property
    def hatch_reach(self) -> float:
        return self.rules.hatch_reach

    def carrier_of(self, team: str) -> str | None:
        """B19: the transport that the team is aboard."""
        carrier = self.teams[team].embarked_in
        return carrier if carrier and team not in self.standing and members(self, team) else None

    def passengers(self, transport: str) -> list[str]:
        aboard = (name for name, team in self.teams.items() if team.embarked_in == transport)
        return [team for team in aboard if self.carrier_of(team)]

    def teams_off_table(self, unit: str) -> list[str]:
        """The unit's surviving teams that ride, or wait to come on."""
        absent = (self.figures[name].team for name in self.survivors.get(unit, ()) if name not in self.poses)
        return [team for team in dict.fromkeys(absent) if team not in self.standing]

    def held_back(self, unit: str) -> bool:
        return bool(self.units[unit].arrives) or any(map(self.carrier_of, self.teams_off_table(unit)))

    def acting_teams(self, unit: str) -> list[str]:
        """The unit's teams that its card activates: those on the table, and those that could come onto it."""
        carriers = {team: self.carrier_of(team) for team in self.teams_off_table(unit)}
        due = 0 < self.units[unit].arrives <= self.turn if carriers else False
        able = (team for team, carrier in carriers.items() if (self.teams_in(carrier) if carrier else due))
        return [*self.teams_in(unit), *able]

    def secret(self, team: str) -> str | None:
        """The only side that may know what the team does; None if both may."""
        return self.teams[team].side if self.hidden(team) else None

    def steady(self, team: str) -> bool:
        return team in self.standing and self.teams[team].state == "steady"

    def unit_of(self, team: str) -> Unit:
        return self.units[self.teams[team].unit]

    def mobilities(self, team: str) -> set[Mobility]:
        return {self.figures[name].profile.mobility for name in self.standing[team]}

    def with_team(self, team: str, **changes: Any) -> Self:
        return self.changed(teams={**self.teams, team: replace(self.teams[team], **changes)})

    @cached_property
    def under(self) -> Mapping[str, str]:
        """The team under each marker, where it is known."""
        return {
            team.marker: team.id for team in self.teams.values() if team.marker and team.id in self.standing
        }

    @cached_property
    def markers(self) -> Mapping[str, Marker]:
        """Every marker, in the order of their numbers, which says nothing of what is under them."""
        known = {
            name: Marker(self.teams[team].side, self.centre(team), max(map(self.level, self.standing[team])))
            for name, team in self.under.items()
        }
        every = {**known, **self.unknown}
        return {name: every[name] for name in sorted(every, key=lambda name: (len(name), name))}

    @property
    def secret_owners(self) -> frozenset[str]:
        """B14, B22: the sides that have markers, or secrets about the terrain."""
        return frozenset(
            [*(m.side for m in self.markers.values()), *(p.side for p in self.setup.laid_pieces)]
        )

    @cached_property
    def cards_left(self) -> tuple[str, ...]:
        """B2: the pile, less the cards of lost units."""
        return tuple(card for card in self.pile if card not in self.units or card in self.survivors)

    def known(self, sides: Collection[str]) -> Self:
        key = frozenset(sides)
        if key not in self._views:
            self._views[key] = self._view(key)
        return self._views[key] or self

    @cached_property
    def _views(self) -> dict[frozenset[str], Self | None]:
        return {}

    def _view(self, sides: frozenset[str]) -> Self | None:
        """The position as those sides know it; None if nothing is secret from them."""
        teams = {
            name: team for name, team in self.teams.items() if team.side in sides or self._is_public(team)
        }
        setup = self.setup.known(sides)
        if len(teams) == len(self.teams) and setup is self.setup:
            return None
        troops = _TROOPS.get(self.figures, self.units, dict)
        if (names := tuple(teams)) not in troops:
            owners = {team.unit for team in teams.values()}
            troops[names] = (
                {name: figure for name, figure in self.figures.items() if figure.team in teams},
                {name: unit for name, unit in self.units.items() if name in owners},
            )
        figures, units = troops[names]
        unknown = {
            name: marker
            for name, marker in self.markers.items()
            if self.under.get(name) not in teams and name not in self.withheld
        }
        special = state_known(self, sides, frozenset(teams))
        shown = {END_OF_TURN, *units}
        if any(card.startswith(EVENT_CARD) for card in self.cards_left):
            shown |= {EVENT_CARD + rule.id for rule in special["special_rules"]}
        cards = [card for card in self.cards_left if card in shown]
        active = [unit for unit in self.active if unit in units]
        masked = [unit for unit in self.active if unit not in units]
        active += [
            name for name in unknown if name in self.under and self.unit_of(self.under[name]).id in masked
        ]
        return type(self)(
            setup=setup,
            units=units,
            figures=figures,
            teams=teams,
            poses=_POSES.get(
                figures, self.poses, lambda: {n: self.poses[n] for n in figures if n in self.poses}
            ),
            levels={name: level for name, level in self.levels.items() if name in figures},
            lost=_LOST.get(figures, self.lost, lambda: tuple(n for n in self.lost if n in figures)),
            withdrawn=tuple(name for name in self.withdrawn if name in figures),
            exited=self.exited,
            turn=self.turn,
            score=self.score,
            active=tuple(active),
            result=self.result,
            waived=self.waived,
            pile=(*cards, *[UNKNOWN_CARD] * (len(self.cards_left) - len(cards))),
            commanded=tuple(unit for unit in self.commanded if unit in units),
            markers_placed=self.markers_placed,
            withheld=tuple(name for name in self.withheld if self.under.get(name) in teams),
            unknown=unknown,
            **special,
        )

    def _is_public(self, team: Team) -> bool:
        """Whether the opponent knows of the team."""
        if team.id in self.standing or self.is_withdrawn(team.id):
            return team.marker is None
        living = {self.figures[name].team for name in self.survivors.get(team.unit, ())}
        living |= {self.figures[n].team for n in self.withdrawn if self.figures[n].unit == team.unit}
        if team.id in living and team.embarked_in:
            return all(self._is_public(own) for own in self.teams.values() if own.unit == team.embarked_in)
        if team.id in living and self.units[team.unit].arrives:
            return True
        if team.id in living:
            return not self.setup.side[team.side].deploys_in_secret
        # A lost team would give away the card of a unit whose other teams are all hidden.
        return not living or any(self._is_public(self.teams[other]) for other in living)
