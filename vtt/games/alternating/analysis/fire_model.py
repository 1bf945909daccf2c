"""Planning fire on alert (A13)."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from vtt.analysis.planning.fire_model import FireModel, RangeBand, Threat
from vtt.engine.fire.aiming import Gun
from vtt.engine.terrain import COVERS
from vtt.games.alternating.analysis.odds import wounds_after
from vtt.games.alternating.rules.damage.allocation import wounded_first
from vtt.games.alternating.rules.damage.expected import expected_wounds
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.forces import Profile
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.records import Status
from vtt.games.alternating.rules.shooting.volley import (
    Shot,
    ShotConditions,
    aimed_salvo,
    close_range,
    ranged_weapons,
)
from vtt.games.alternating.rules.turn.muster import worth
from vtt.geometry.points import Floats


class AlternatingFireModel(FireModel[Battle]):
    """What the planner needs to know of this game's weapons and wounds."""

    def enlisted(self, unit: Any, figures: Mapping[str, Any]) -> Battle:
        """The position with one more unit. Both points limits rise as far as the lists need (A22)."""
        before = self.position
        position = replace(
            before,
            units={**before.units, unit.id: unit},
            figures={**before.figures, **figures},
            status={**before.status, unit.id: Status()},
        )
        least = max(
            worth(position, position.units_of(unit.side)),
            unit.points * 100 / position.rules.activation_cap_percent,
        )
        limits = {side: max(agreed, math.ceil(least)) for side, agreed in before.setup.army_points.items()}
        if limits == before.setup.army_points:
            return position
        return replace(position, setup=replace(before.setup, army_points=limits))

    def refitted(self, profile: Profile, reach: float, arc: float | None) -> Profile:
        longest = max((mode.range for weapon in profile.weapons for mode in weapon.modes), default=0)
        weapons = (
            replace(
                weapon,
                modes=tuple(
                    replace(mode, range=reach, arc=arc) if 0 < mode.range == longest else mode
                    for mode in weapon.modes
                ),
            )
            for weapon in profile.weapons
        )
        return replace(profile, weapons=tuple(weapons))

    def brought_on(self, unit: str) -> Battle:
        return self.position.with_status(unit, reserve=None, embarked_in=None)

    def watching(self, team: str) -> bool:
        return self.position.status[team].alert

    def on_watch(self, teams: Collection[str]) -> Battle:
        position = self.position
        for team in (team for team in teams if not self.watching(team) and not position.engaged(team)):
            position = position.with_status(team, alert=True)
        return position

    def bands(self, team: str) -> list[RangeBand]:
        position, share = self.position, self.position.rules.rapid_fire_within
        return [
            RangeBand(Gun(position.vantage(figure), close_range(position.rules, mode), mode.arc), "doubled")
            for figure, _, mode in ranged_weapons(position, team)
            if mode.type == "rapid-fire" and 0 < share < 1
        ]

    def threats(self, team: str, target: str) -> list[Threat]:
        """A26, A27: each weapon's threat to the target.

        A figure of several wounds counts in part for each.
        """
        position, rules = self.position, self.position.rules
        wounds = position.figures[position.survivors[target][-1]].profile.wounds
        threats, grenades = [], 0
        for figure, slot, mode in ranged_weapons(position, team):
            shot = Shot(figure, slot, mode, target)
            grenades += shot.hand == "grenade"
            if shot.hand == "grenade" and grenades > rules.grenades_per_unit:
                continue
            salvos = [
                [
                    aimed_salvo(
                        position,
                        figure,
                        mode,
                        target,
                        ShotConditions("alert", close=close, cover=cover != "none"),
                    )
                    for cover in COVERS
                ]
                for close in (True, False)
            ]
            losses = [[expected_wounds(position, each) / wounds for each in row] for row in salvos]
            gun = Gun(position.vantage(figure), mode.range, mode.arc)
            threats.append(Threat(gun, close_range(rules, mode), losses, salvos, shot.hand, slot))
        return threats

    def losses(self, target: str) -> Floats:
        """The figures lost at each number of wounds. One of several wounds counts in part for each."""
        wounds = [self.position.wounds_left(name) for name in wounded_first(self.position, target)]
        return np.cumsum([0, *(1 / left for left in wounds for _wound in range(left))])

    def harm(self, attack: Salvo, target: str) -> Floats:
        return wounds_after(self.position, [attack], target, np.eye(len(self.losses(target))))
