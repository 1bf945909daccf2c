"""What each team is worth, in victory points, and what fire and close combat would take off that."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from vtt.bots.missions import first_kill_points, kill_points, stakes_of_a_turn
from vtt.engine.rolls import DieTest
from vtt.engine.special.bearers import members
from vtt.games.action_points.bots.special.arms import arms_of, unknown_arms
from vtt.games.action_points.bots.special.traits import blows, traits_of
from vtt.games.action_points.bots.weapon_estimates import Arms, WeaponEstimate, best_hits, weapon_estimates
from vtt.games.action_points.rules.d10 import d10_test, experience_test
from vtt.games.action_points.rules.forces import STATES, Profile
from vtt.games.action_points.rules.melee.close_combat import combat_test
from vtt.games.action_points.rules.morale import loss_modifier, morale_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.shooting.effects import effect_roll
from vtt.games.action_points.rules.turn.activation import mean_pa
from vtt.games.action_points.rules.turn.leaders import aptitude
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Floats, Point, centre

# The share of its worth that a team loses by dropping from each step of morale.
MORALE_STEP_LOSSES = (0.15, 0.12, 0.25, 0.8)
# A figure's worth: this much always, and this share of what the objectives can still score for each figure.
_LEAST, _STAKE = 0.2, 0.65
# What wiping a side out is worth, in turns of every objective.
_WIPE_OUT = 2.0
# What a leader and armour add to a team, in figures.
_LEADER, _ARMOUR = 3.0, 3.0
# B19: the share of a passenger that is at stake with his transport.
_RIDING = 0.5
# The chance that a marker is taken to hide a team, which is imagined to be like one's own.
_REAL_CHANCE = 0.65
_IMAGINED_SIZE = 4
_LEAST_PA = 0.25


class TeamProfile(NamedTuple):
    """All that decides a team's fields of fire: each figure's base and weapons, and its weakest armour.

    T13: its highest figure is on the storey `level`.
    """

    bases: tuple[Footprint, ...]
    weapons: Arms
    armour: int
    level: int = 0


@dataclass(frozen=True)
class TeamEstimate:
    """A team, or an enemy marker, with its tests of `morale`, of `experience` and in close `combat`.

    T14: `rules` are its own. The fields from `reacting` on are its `Traits`.
    """

    name: str
    profile: TeamProfile
    size: float
    worth: float
    pa: float
    morale: DieTest
    experience: DieTest
    combat: DieTest
    rules: Rules
    state: int = 0
    tries: float = np.inf
    hidden: bool = False
    on_foot: bool = True
    real_chance: float = 1.0
    reacting: DieTest | None = None
    pace: float = 1.0
    grip: float = 1.0
    forbidden: frozenset[str] = frozenset()
    acts_unsteady: bool = False

    @cached_property
    def nerve(self) -> float:
        """The chance that it passes a morale test."""
        return self.morale.chance

    @cached_property
    def nerve_per_loss(self) -> float:
        """What each loss to a volley takes off that chance."""
        return self.nerve - self.morale.modified(loss_modifier(self.rules, 1)).chance

    @property
    def alertness(self) -> float:
        """B16: the chance that a try at opportunity fire comes to a shot."""
        return self.reacting.chance if self.reacting else self.nerve

    @property
    def tries_left(self) -> float:
        """B16: the tries at opportunity fire that it can make as it is."""
        return 0 if self.state and not self.acts_unsteady else self.tries

    @cached_property
    def at(self) -> Point:
        return centre(base.at for base in self.profile.bases)


class Estimates:
    """Estimates of every team on the table, as `side` knows them."""

    def __init__(self, view: Skirmish, side: str) -> None:
        self.view, self.side, self.rules = view, side, view.rules
        own = [f for f in view.figures.values() if f.side == side and not view.units[f.unit].dummy]
        self._kits: dict[int, tuple[WeaponEstimate, ...]] = {}
        profiles = {id(figure.profile): figure.profile for figure in own}
        hits = {key: best_hits(self._kit(profile)) for key, profile in profiles.items()}
        ranked = sorted((id(figure.profile) for figure in own), key=hits.__getitem__)
        self._effect = [test.chance for test in effect_roll(self.rules)[:2]]
        self._usual = self._kits[ranked[len(ranked) // 2]] if ranked else ()
        self.turns_left = max(view.setup.turns - view.turn, 0)
        points = stakes_of_a_turn(view)
        self.figure_worth = _LEAST + _STAKE * points * min(self.turns_left + 1, 6) / max(len(own), 4)
        self._left = Counter(
            view.figures[name].side
            for names in view.survivors.values()
            for name in names
            if not view.units[view.figures[name].unit].dummy
        )
        self._left.update(marker.side for marker in view.unknown.values() for _figure in range(2))
        self._wipe_out = _WIPE_OUT * (self.figure_worth + points)
        self._teams: dict[str, TeamEstimate] = {}
        # Scratch positions share these, so that they differ only by special rules.
        self._aptitudes: dict[str, int] = {}

    @cached_property
    def friends(self) -> dict[str, TeamEstimate]:
        return {team: self.team(team) for team in self.view.teams_of(self.side)}

    @cached_property
    def foes(self) -> list[TeamEstimate]:
        view = self.view
        teams = [self.team(team) for team in view.teams_of(view.setup.opponent(self.side))]
        return teams + [
            self.imagined(name, m.at, m.level) for name, m in view.markers.items() if m.side != self.side
        ]

    def on(self, position: Skirmish) -> "Estimates":
        """T14: the estimates on a scratch position, in which a figure is worth what it is here."""
        if position is self.view:
            return self
        other = copy(self)
        other.view, other._teams = position, {}
        for name in ("friends", "foes"):
            vars(other).pop(name, None)
        return other

    def team(self, name: str) -> TeamEstimate:
        """A team on the table."""
        if name not in self._teams:
            self._teams[name] = self._estimate(name)
        return self._teams[name]

    def is_ruled(self, team: TeamEstimate) -> bool:
        """T14: whether special rules can be asked about it. They cannot about a marker or a dummy."""
        view = self.view
        return view.has_special_rules and team.name in view.standing and not view.unit_of(team.name).dummy

    def arms(self, shooter: TeamEstimate, target: TeamEstimate | None, *, reaction: bool = False) -> Arms:
        """The weapons of each of the shooter's figures, against that target or against any."""
        known = target.name if target and self.is_ruled(target) else ""
        if self.is_ruled(shooter):
            return arms_of(self.view, shooter.name, known, reaction=reaction)
        if known and shooter.real_chance < 1:
            weapons = [weapon.stats for weapon in shooter.profile.weapons[0]]
            return unknown_arms(self.view, weapons, _IMAGINED_SIZE, known)
        return shooter.profile.weapons

    def armed(
        self, shooter: TeamEstimate, target: TeamEstimate | None, *, reaction: bool = False
    ) -> TeamProfile:
        """The shooter's profile, with its `arms` against that target."""
        if not self.view.has_special_rules:
            return shooter.profile
        return shooter.profile._replace(weapons=self.arms(shooter, target, reaction=reaction))

    def _kit(self, profile: Profile) -> tuple[WeaponEstimate, ...]:
        """A figure's weapons by the house rules alone, which are slow to hash for every figure."""
        if id(profile) not in self._kits:
            self._kits[id(profile)] = weapon_estimates(self.rules, profile.weapons)
        return self._kits[id(profile)]

    def _estimate(self, team: str) -> TeamEstimate:
        view = self.view
        unit, record, bases = view.unit_of(team), view.teams[team], view.standing[team]
        profiles = [view.figures[name].profile for name in bases]
        weapons = tuple([() if unit.dummy else self._kit(profile) for profile in profiles])
        armour = min(profile.armour for profile in profiles)
        firepower = sum(map(best_hits, weapons)) / (best_hits(self._usual) or 1)
        figures = 0.6 * len(bases) + 0.4 * firepower + _LEADER * bool(unit.leader) + _ARMOUR * bool(armour)
        riders = view.passengers(unit.id) if unit.transport else ()
        figures += _RIDING * sum(len(members(view, rider)) for rider in riders)
        share = len(bases) / len(view.survivors[unit.id])
        # T10: a side that is wiped out loses, which matters to oneself only while the game may be won.
        last = (len(bases) / max(self._left[unit.side], len(bases))) ** 2
        behind = view.score[self.side] < view.score[view.setup.opponent(self.side)]
        wipe_out = (
            0 if behind and unit.side == self.side else self._wipe_out * last * min(self.turns_left + 0.5, 1)
        )
        numbers = self._numbers(team)
        limit = numbers["rules"].opportunity_fires_per_turn
        return TeamEstimate(
            team,
            TeamProfile(tuple(bases.values()), weapons, armour, max(map(view.level, bases))),
            size=len(bases),
            worth=self.figure_worth * figures
            + 0.8 * (kill_points(view, unit.id) + first_kill_points(view)) * share
            + wipe_out,
            state=STATES.index(record.state),
            tries=max(limit - record.tries, 0) if limit else np.inf,
            hidden=view.hidden(team),
            on_foot=all(profile.mobility == "foot" for profile in profiles),
            **numbers,
        )

    def _numbers(self, team: str) -> dict[str, Any]:
        """The fields of a team's estimate that special rules may change."""
        view = self.view
        if not view.has_special_rules:
            return {
                "rules": self.rules,
                "pa": mean_pa(view, team),
                "morale": morale_test(view, team),
                "experience": experience_test(view, team, {}),
                "combat": combat_test(view, team),
            }
        numbers = traits_of(view, team)._asdict()
        if team not in self._aptitudes:
            self._aptitudes[team] = aptitude(view, team)
        for name in ("morale", "reacting") if self._aptitudes[team] else ():
            numbers[name] = numbers[name].modified({"leader": -self._aptitudes[team]})
        # Turns are counted by dividing by its PA.
        return numbers | {"pa": max(numbers["pa"], _LEAST_PA)}

    def imagined(self, name: str, at: Point, level: int = 0) -> TeamEstimate:
        """A guess at the team under a marker: trained, and with this side's usual weapons."""
        rules = self.rules
        without_arcs = tuple(replace(weapon.stats, arc=None) for weapon in self._usual)
        weapons = weapon_estimates(rules, without_arcs, _IMAGINED_SIZE)
        trained = d10_test(rules, rules.experience.trained, {})
        return TeamEstimate(
            name,
            TeamProfile((self.view.setup.probe(at),), (weapons,), 0, level),
            size=_IMAGINED_SIZE,
            worth=self.figure_worth * _IMAGINED_SIZE,
            pa=rules.fixed_pa.trained,
            morale=d10_test(rules, rules.morale, {}),
            experience=trained,
            combat=replace(trained, dice=_IMAGINED_SIZE),
            rules=rules,
            tries=rules.opportunity_fires_per_turn or np.inf,
            hidden=True,
            real_chance=_REAL_CHANCE,
        )

    def harm(self, target: TeamEstimate, hits: ArrayLike) -> Floats:
        """What a volley with that many expected hits takes off the target's worth."""
        rules, hits = target.rules, hits if isinstance(hits, float) else np.asarray(hits)
        kill, shake = self._effect
        lost = 1 - np.exp(hits * (-kill / target.size))
        fails = 1 - target.nerve + lost * (target.size * target.nerve_per_loss)
        step = min(sum(MORALE_STEP_LOSSES[target.state :][: rules.fire_morale_steps]), 1)
        harm: Floats = target.worth * (lost + (1 - np.exp(hits * -shake)) * fails * step)
        return harm

    def melee(self, attacker: TeamEstimate, defender: TeamEstimate, *, roughly: bool = False) -> float:
        """What the attacker gains by a close combat, less what it loses.

        T14: worked out `roughly`, it leaves out saves and the rules that turn on who the enemy is.
        """
        kills = min(self._blows(attacker, defender, roughly), defender.size * 0.95)
        deaths = min(self._blows(defender, attacker, roughly), attacker.size * 0.95)
        wins = float(np.clip(0.4 + 0.25 * (kills - deaths), 0.05, 0.95))
        dealt, taken = kills / defender.size, deaths / attacker.size
        dealt += (1 - dealt) * wins * MORALE_STEP_LOSSES[defender.state]
        taken += (1 - taken) * (1 - wins) * MORALE_STEP_LOSSES[0]
        return dealt * defender.worth - taken * attacker.worth

    def _blows(self, team: TeamEstimate, enemy: TeamEstimate, roughly: bool) -> float:
        if not roughly and self.is_ruled(team) and self.is_ruled(enemy):
            return blows(self.view, team.name, enemy.name)
        return team.combat.expected_passes
