"""Planning fire on alert (A13)."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from vtt.analysis.planning.fire_model import FireModel, RangeBand, Threat
from vtt.engine.fire.aiming import Gun
from vtt.engine.special.lookup import fire_prohibition, prohibition
from vtt.engine.special.records import Situation
from vtt.engine.terrain import COVERS
from vtt.games.alternating.analysis.odds import wounds_after
from vtt.games.alternating.analysis.passengers import at_ports, with_ports_manned
from vtt.games.alternating.rules.damage.allocation import wounded_first
from vtt.games.alternating.rules.damage.expected import expected_wounds
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.forces import Profile
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.records import Status
from vtt.games.alternating.rules.shooting.volley import (
    Shot,
    ShotConditions,
    Stance,
    aimed_salvo,
    close_range,
    ranged_weapons,
    shooting,
)
from vtt.games.alternating.rules.turn.muster import worth
from vtt.geometry.points import Floats


class AlternatingFireModel(FireModel[Battle]):
    """What the planner needs to know of this game's weapons and wounds."""

    def arms(self, team: str, *, reaction: bool) -> list[tuple[Gun, Situation]]:
        position = self.position
        stance: Stance = "alert" if reaction else "action"
        if reaction and not position.status[team].alert and prohibition(position, "alert", Situation(team)):
            return []
        return [
            (
                Gun(position.vantage(figure), mode.range, mode.arc),
                shooting(position, figure, mode, "", stance),
            )
            for figure, _, mode in ranged_weapons(position, team, stance)
            if figure in position.poses
        ]

    def guns(self, team: str, *, reaction: bool = True) -> list[Gun]:
        position, figures = self.position, at_ports(self.position, team)
        carried = (
            Gun(position.vantage(figure), mode.range, mode.arc)
            for unit in dict.fromkeys(position.figures[name].unit for name in figures)
            for figure, _, mode in ranged_weapons(position, unit, "alert")
            if figure in figures
        )
        return [*super().guns(team, reaction=reaction), *dict.fromkeys(carried)]

    def prepared(self, teams: Collection[str]) -> Battle:
        position = super().prepared(teams)
        if (key := (at_ports, *teams)) not in position.cache:
            manned = with_ports_manned(position, list(teams))
            position.cache[key] = None if manned is position else manned
        return position.cache[key] or position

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
        position = self.position
        return position.status[team].alert and (not position.has_special_rules or bool(self.guns(team)))

    def on_watch(self, teams: Collection[str]) -> Battle:
        position = super().prepared(teams)
        for team in (team for team in teams if not (position.status[team].alert or position.engaged(team))):
            if not prohibition(position, "alert", Situation(team)):
                position = position.with_status(team, alert=True)
        return position

    def bands(self, team: str) -> list[RangeBand]:
        position, rules = self.position, self.position.rules_of(team)
        return [
            RangeBand(Gun(position.vantage(figure), close_range(rules, mode), mode.arc), "doubled")
            for figure, _, mode in ranged_weapons(position, team, "alert")
            if mode.type == "rapid-fire" and 0 < rules.rapid_fire_within < 1
        ]

    def threats(self, team: str, target: str, distance: float | None = None) -> list[Threat]:
        """A26, A27: each weapon's threat to the target.

        A figure of several wounds counts in part for each.
        """
        position, threats, grenades = self.position, [], 0
        # Figures of one profile fire alike.
        known: dict[tuple[str, int, str], Threat | None] = {}
        for figure, slot, mode in ranged_weapons(position, team, "alert"):
            shot = Shot(figure, slot, mode, target)
            grenades += shot.hand == "grenade"
            if shot.hand == "grenade" and grenades > position.rules_of(team).grenades_per_unit:
                continue
            alike = figure if figure in position.wounds else position.figures[figure].profile.id
            if (key := (alike, slot, mode.id)) not in known:
                known[key] = self._threat(shot, distance)
            if threat := known[key]:
                threats.append(threat._replace(gun=Gun(position.vantage(figure), mode.range, mode.arc)))
        # A18: each passenger fires from the hull, as one more of its weapons.
        for number, figure in enumerate(at_ports(position, team), 1):
            arms = (arm for arm in ranged_weapons(position, position.figures[figure].unit, "alert"))
            own = (self._threat(Shot(*arm, target), distance) for arm in arms if arm[0] == figure)
            threats += [threat._replace(hand="others", slot=-number) for threat in own if threat]
        return threats

    def _threat(self, shot: Shot, distance: float | None) -> Threat | None:
        """One weapon's threat. None if it may not fire at the target."""
        position, (figure, slot, mode, target) = self.position, shot
        if fire_prohibition(position, shooting(position, figure, mode, target, "alert")):
            return None
        wounds = position.figures[position.survivors[target][-1]].profile.wounds

        def salvo(close: bool, cover: bool) -> Salvo:
            conditions = ShotConditions("alert", close=close, cover=cover, distance=distance)
            return aimed_salvo(position, figure, mode, target, conditions)

        salvos = [[salvo(close, cover != "none") for cover in COVERS] for close in (True, False)]
        losses = [[expected_wounds(position, each) / wounds for each in row] for row in salvos]
        gun, rules = (
            Gun(position.vantage(figure), mode.range, mode.arc),
            position.rules_of(position.figures[figure].unit),
        )
        return Threat(gun, close_range(rules, mode), losses, salvos, shot.hand, slot)

    def losses(self, target: str) -> Floats:
        """The figures lost at each number of wounds. One of several wounds counts in part for each."""
        wounds = [self.position.wounds_left(name) for name in wounded_first(self.position, target)]
        return np.cumsum([0, *(1 / left for left in wounds for _wound in range(left))])

    def harm(self, attack: Salvo, target: str) -> Floats:
        return wounds_after(self.position, [attack], target, np.eye(len(self.losses(target))))
