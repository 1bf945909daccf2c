"""B16: opportunity fire, as the planner sees it."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from vtt.analysis.planning.fire_model import FireModel, RangeBand, Threat
from vtt.engine.rolls import DieTest
from vtt.engine.terrain import COVERS
from vtt.games.action_points.analysis.odds import volley_losses
from vtt.games.action_points.rules.forces import Profile, Team
from vtt.games.action_points.rules.morale import morale_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.effects import effect_roll
from vtt.games.action_points.rules.shooting.volley import Salvo, accuracy_test, short_range, team_weapons
from vtt.games.action_points.rules.shooting.watchers import on_watch
from vtt.geometry.points import Floats


class ActionPointsFireModel(FireModel[Skirmish]):
    """Tells the planner who is watching, and what their fire would do."""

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
        return position

    def bands(self, team: str) -> list[RangeBand]:
        rules = self.position.rules
        if not (rules.long_range and 0 < rules.long_range_from < 1):
            return []
        arms = team_weapons(self.position, team)
        return [RangeBand(gun._replace(range=short_range(rules, weapon)), "long") for gun, weapon in arms]

    def threats(self, team: str, target: str) -> list[Threat]:
        """B17, B11: each weapon's expected losses: the watcher passes for morale, hits, and kills."""
        position, rules = self.position, self.position.rules
        armour = min(position.figures[name].profile.armour for name in position.standing[target])
        fatal = self.nerve(team) * effect_roll(rules).kills.chance
        threats = []
        for gun, weapon in team_weapons(position, team):
            tests = [[accuracy_test(rules, weapon, long, c, 1) for c in COVERS] for long in (False, True)]
            losses = [[fatal * test.expected_passes for test in row] for row in tests]
            if weapon.pierces(armour):
                threats.append(Threat(gun, short_range(rules, weapon), losses, tests, weapon.id))
        return threats

    def nerve(self, team: str) -> float:
        """B17: the chance that the watcher passes its morale test, and so fires."""
        return morale_test(self.position, team).chance

    def losses(self, target: str) -> Floats:
        return np.arange(len(self.position.standing[target]) + 1, dtype=np.float64)

    def harm(self, attack: DieTest, target: str) -> Floats:
        figures = tuple(self.position.standing[target])
        harm = np.eye(len(figures) + 1)
        for before in range(len(figures)):
            spread, _untouched = volley_losses(
                [Salvo(attack, figures[before:], effect_roll(self.position.rules))]
            )
            harm[before, before : before + len(spread)] = spread
        return harm
