"""B10: the blows of a close combat, and who gives way."""

from dataclasses import dataclass

from vtt.engine.fire.casualties import Casualties, takeable_losses
from vtt.engine.rolls import DieTest
from vtt.engine.steps import Play, Step
from vtt.games.action_points.rules.d10 import experience_test, take_tests
from vtt.games.action_points.rules.morale import fall_back, shift_morale
from vtt.games.action_points.rules.position import Skirmish
from vtt.geometry.points import bearing


def combat_test(position: Skirmish, team: str) -> DieTest:
    """B10: the team's roll in close combat, a die for each figure."""
    modifiers = {"not-steady": 0 if position.steady(team) else position.rules.unsteady_in_combat}
    return experience_test(position, team, modifiers, dice=len(position.standing[team]))


@dataclass(frozen=True)
class CloseCombat(Step[Skirmish]):
    """Rolls both sides' blows. The attacker wins only by causing more losses."""

    tag = "CloseCombat"
    attacker: str
    defender: str

    def run(self, play: Play[Skirmish]) -> None:
        play.position = position = play.position.with_team(self.attacker, pa=0)
        play.tell("combat", unit=self.attacker, target=self.defender)
        on_defender = self._blows(play, self.attacker, self.defender)
        on_attacker = self._blows(play, self.defender, self.attacker)
        winner, loser = self.defender, self.attacker
        if len(on_defender.losses) > len(on_attacker.losses):
            winner, loser = loser, winner
        away = bearing(position.centre(winner), position.centre(loser))
        play.then(*on_defender.frames(), *on_attacker.frames(), Beaten(loser, away))

    def _blows(self, play: Play[Skirmish], team: str, enemy: str) -> Casualties:
        position = play.position
        (kills,) = take_tests(play, team, "experience", "combat", [combat_test(position, team)])
        return Casualties(enemy, takeable_losses([tuple(position.standing[enemy])] * kills), "combat")


@dataclass(frozen=True)
class Beaten(Step[Skirmish]):
    """The loser of a close combat drops in morale, and falls back towards `heading`."""

    tag = "Beaten"
    team: str
    heading: float

    def run(self, play: Play[Skirmish]) -> None:
        if self.team in play.position.standing:
            play.tell("beaten", unit=self.team)
            shift_morale(play, self.team, play.position.rules.combat_morale_steps)
        if self.team in play.position.standing:
            fall_back(play, self.team, self.heading, play.position.rules.combat_fall_back)
