"""B10: the blows of a close combat, and who gives way."""

from dataclasses import dataclass

from vtt.engine.fire.casualties import Casualties, takeable_losses
from vtt.engine.rolls import DieTest
from vtt.engine.special.limits import begin_attack
from vtt.engine.special.lookup import allows, attack_effects, number_of
from vtt.engine.special.occasions import happen
from vtt.engine.special.records import Situation
from vtt.engine.special.tokens import spend
from vtt.engine.steps import Play, Step
from vtt.games.action_points.rules.d10 import experience_test, take_tests
from vtt.games.action_points.rules.morale import fall_back, shift_morale
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.special.saves import saves_of, unsaved
from vtt.geometry.points import bearing


def fighting(team: str, enemy: str) -> Situation:
    """T14: the situation of a team that strikes in close combat."""
    return Situation(team, enemy, attacker=team, attack="melee", test="combat")


def combat_test(position: Skirmish, team: str, enemy: str = "", fallen: int = 0) -> DieTest:
    """B10: the team's roll in close combat, a die for each figure.

    Those that have `fallen` to a first strike roll none.
    """
    situation = fighting(team, enemy)
    modifiers = {"not-steady": 0 if position.steady(team) else position.rules_of(team).unsteady_in_combat}
    figures = list(position.standing[team])[: max(len(position.standing[team]) - fallen, 0)]
    dice = sum(number_of(position, "attacks", situation._replace(figure=name), 1) for name in figures)
    return experience_test(position, team, modifiers, dice, situation)


def first_to_strike(position: Skirmish, attacker: str, defender: str) -> str | None:
    """T14: the team whose blows land before the other's, if only one strikes first."""
    first = [team for team in (attacker, defender) if allows(position, team, "strike-first")]
    return first[0] if len(first) == 1 else None


@dataclass(frozen=True)
class CloseCombat(Step[Skirmish]):
    """Rolls both sides' blows. The attacker wins only by causing more losses."""

    tag = "CloseCombat"
    attacker: str
    defender: str

    def run(self, play: Play[Skirmish]) -> None:
        if not {self.attacker, self.defender} <= play.position.standing.keys():
            return
        play.position = position = play.position.with_team(self.attacker, pa=0)
        play.tell("combat", unit=self.attacker, target=self.defender)
        blows = fighting(self.attacker, self.defender), fighting(self.defender, self.attacker)
        happen(play, "attacked", *(situation.flipped() for situation in blows))
        first = first_to_strike(position, self.attacker, self.defender)
        if first == self.defender:
            on_attacker = self._blows(play, position, self.defender, self.attacker)
            on_defender = self._blows(play, position, self.attacker, self.defender, len(on_attacker.losses))
        else:
            on_defender = self._blows(play, position, self.attacker, self.defender)
            fallen = len(on_defender.losses) if first else 0
            on_attacker = self._blows(play, position, self.defender, self.attacker, fallen)
        winner, loser = self.defender, self.attacker
        if len(on_defender.losses) > len(on_attacker.losses):
            winner, loser = loser, winner
        away = bearing(position.centre(winner), position.centre(loser))
        play.then(*on_defender.frames(), *on_attacker.frames(), Beaten(loser, away, winner))

    def _blows(
        self, play: Play[Skirmish], position: Skirmish, team: str, enemy: str, fallen: int = 0
    ) -> Casualties:
        """Rolls one side's blows, as they stood in `position` before any was struck."""
        situation, test = fighting(team, enemy), combat_test(position, team, enemy, fallen)
        begin_attack(play)
        (kills,) = take_tests(play, team, "experience", "combat", [test], situations=[situation])
        effects = attack_effects(position, situation)
        kills = unsaved(play, situation, saves_of(position.rules, effects), kills, "combat")
        spend(play, situation, effects)
        return Casualties(enemy, takeable_losses([tuple(position.standing[enemy])] * kills), "combat")


@dataclass(frozen=True)
class Beaten(Step[Skirmish]):
    """The loser of a close combat drops in morale, and falls back towards `heading`."""

    tag = "Beaten"
    team: str
    heading: float
    winner: str = ""

    def run(self, play: Play[Skirmish]) -> None:
        if self.winner in play.position.standing:
            happen(play, "combat-won", Situation(self.winner, self.team))
        if self.team in play.position.standing:
            play.tell("beaten", unit=self.team)
            shift_morale(play, self.team, play.position.rules_of(self.team).combat_morale_steps)
        if self.team in play.position.standing:
            fall_back(play, self.team, self.heading, play.position.rules_of(self.team).combat_fall_back)
