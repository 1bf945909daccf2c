"""The odds of the rule editor's sample attack."""

from collections.abc import Iterable
from dataclasses import replace

from vtt.analysis.sample_attack import LOSSES_TESTED, Outcome, Sample, SampleAttack
from vtt.games.alternating.analysis.odds import expected_losses
from vtt.games.alternating.rules.damage.salvos import Salvo, merged
from vtt.games.alternating.rules.melee.blows import best_blows
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.records import Status
from vtt.games.alternating.rules.shooting.volley import (
    Shot,
    ShotConditions,
    Stance,
    aimed_salvo,
    best_shots,
    close_range,
    possible_shots,
)
from vtt.games.alternating.rules.totals import morale_test


class AlternatingSampleAttack(SampleAttack[Battle]):
    """A26, A29: a unit's shots, or the blows of all its figures."""

    circumstances = ("cover", "far", "moved")

    def readied(self, position: Battle, team: str) -> Battle:
        return replace(position, status={**position.status, team: Status()})

    def shooting(self, position: Battle, sample: Sample) -> dict[Outcome, float]:
        attacker, target = sample.attacker, sample.target
        stance: Stance = "alert" if sample.manner == "reaction" else "action"
        length, rules = position.gap(attacker, target), position.rules_of(attacker)

        def salvo(shot: Shot) -> Salvo:
            conditions = ShotConditions(
                stance,
                moved="moved" in sample.circumstances,
                close=length <= close_range(rules, shot.mode),
                cover="cover" in sample.circumstances,
                distance=length,
            )
            return aimed_salvo(position, shot.figure, shot.mode, target, conditions)

        shots = best_shots(position, possible_shots(position, attacker, target, stance), stance)
        return _outcomes(position, map(salvo, shots), target)

    def melee(self, position: Battle, sample: Sample) -> dict[Outcome, float]:
        figures = position.survivors[sample.attacker]
        blows = (blow for figure in figures for blow in best_blows(position, figure, sample.target))
        return _outcomes(position, blows, sample.target)


def _outcomes(position: Battle, each: Iterable[Salvo], target: str) -> dict[Outcome, float]:
    salvos = merged(each)
    odds = expected_losses(position, salvos, target)
    dice = sum(salvo.mean_dice for salvo in salvos)
    routs = 1 - morale_test(position, target, LOSSES_TESTED).chance
    return {
        "dice": dice,
        "wounds": odds.wounds,
        "losses": odds.losses,
        "destroyed": odds.destroyed,
        "routs": routs,
    }
