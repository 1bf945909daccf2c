"""B16: opportunity fire, as the planner sees it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from vtt.analysis.planning.fire_model import FireModel, RangeBand, Threat
from vtt.engine.fire.aiming import Gun
from vtt.engine.rolls import DieTest
from vtt.engine.special.lookup import fire_prohibition
from vtt.engine.special.records import Situation
from vtt.engine.terrain import COVERS, Cover
from vtt.games.action_points.analysis.odds import volley_losses
from vtt.games.action_points.rules.forces import Profile, Team, Weapon
from vtt.games.action_points.rules.morale import morale_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.effects import EffectRoll, effect_roll
from vtt.games.action_points.rules.shooting.volley import (
    Salvo,
    accuracy_test,
    can_hurt,
    short_range,
    shot_effects,
    team_weapons,
)
from vtt.games.action_points.rules.shooting.watchers import on_watch
from vtt.geometry.points import Floats


class ActionPointsFireModel(FireModel[Skirmish]):
    """Tells the planner who is watching, and what their fire would do."""

    nerve_subjects = (("roll", "morale"), ("characteristic", "morale"))

    def arms(self, team: str, *, reaction: bool) -> list[tuple[Gun, Situation]]:
        return [
            (gun, self.position.firing(gun.eye.id, weapon, reaction=reaction))
            for gun, weapon in team_weapons(self.position, team, reaction=reaction)
        ]

    def enlisted(self, unit: Any, figures: Mapping[str, Any]) -> Skirmish:
        position, team = self.position, Team(id=unit.id, unit=unit.id, side=unit.side)
        return replace(
            position,
            units={**position.units, unit.id: unit},
            figures={**position.figures, **figures},
            teams={**position.teams, unit.id: team},
        )

    def refitted(self, profile: Profile, reach: float, arc: float | None) -> Profile:
        longest = max(profile.weapons, key=lambda weapon: weapon.range, default=None)
        weapons = (replace(w, range=reach, arc=arc) if w is longest else w for w in profile.weapons)
        return replace(profile, weapons=tuple(weapons))

    def brought_on(self, unit: str) -> Skirmish:
        return self.position

    def watching(self, team: str) -> bool:
        return on_watch(self.position, team)

    def on_watch(self, teams: Collection[str]) -> Skirmish:
        position = self.position
        for team in (team for team in teams if not self.watching(team)):
            position = position.with_team(team, state="steady", tries=0)
        return type(self)(position).prepared(teams)

    def bands(self, team: str) -> list[RangeBand]:
        rules = self.position.rules_of(team)
        if not (rules.long_range and 0 < rules.long_range_from < 1):
            return []
        arms = team_weapons(self.position, team, reaction=True)
        return [RangeBand(gun._replace(range=short_range(rules, weapon)), "long") for gun, weapon in arms]

    def threats(self, team: str, target: str, distance: float | None = None) -> list[Threat]:
        """B17, B11: each weapon's expected losses: the watcher passes for morale, hits, and kills."""
        position, threats = self.position, []
        # Figures of one profile fire alike.
        known: dict[tuple[str, str], Threat | None] = {}
        for gun, weapon in team_weapons(position, team, reaction=True):
            if (key := (position.figures[gun.eye.id].profile.id, weapon.id)) not in known:
                known[key] = self._threat(gun, weapon, target, weapon.range if distance is None else distance)
            if threat := known[key]:
                threats.append(threat._replace(gun=gun))
        return threats

    def _threat(self, gun: Gun, weapon: Weapon, target: str, distance: float) -> Threat | None:
        """One weapon's threat. None if it cannot hurt the target, or may not fire at it."""
        position, figure = self.position, gun.eye.id
        team = position.figures[figure].team
        if fire_prohibition(position, position.firing(figure, weapon, target, reaction=True)):
            return None
        rules, nerve = position.rules_of(team), self.nerve(team)
        victims = [position.figures[name].profile for name in position.standing[target]]

        def attack(long: bool, cover: Cover) -> tuple[DieTest, EffectRoll]:
            effects = shot_effects(position, figure, weapon, target, distance, cover, reaction=True)
            hurts = any(can_hurt(weapon, victim, effects) for victim in victims)
            return accuracy_test(rules, weapon, long, cover, int(hurts), effects), effect_roll(rules, effects)

        attacks = [[attack(long, cover) for cover in COVERS] for long in (False, True)]
        losses = [
            [nerve * effect.kill_chance * test.expected_passes for test, effect in row] for row in attacks
        ]
        if not any(test.dice for row in attacks for test, _ in row):
            return None
        return Threat(gun, short_range(rules, weapon), losses, attacks, weapon.id)

    def nerve(self, team: str) -> float:
        """B17: the chance that the watcher passes its morale test, and so fires."""
        return morale_test(self.position, team, reason="opportunity").chance

    def losses(self, target: str) -> Floats:
        return np.arange(len(self.position.standing[target]) + 1, dtype=np.float64)

    def harm(self, attack: tuple[DieTest, EffectRoll], target: str) -> Floats:
        figures = tuple(self.position.standing[target])
        harm, (test, effect) = np.eye(len(figures) + 1), attack
        for before in range(len(figures)):
            spread, _untouched = volley_losses([Salvo(test, figures[before:], effect)])
            harm[before, before : before + len(spread)] = spread
        return harm
