"""B13, B17: morale tests, the steps of morale, rallying and falling back."""

from dataclasses import dataclass

from vtt.engine.casualties import lose
from vtt.engine.events import Refusal
from vtt.engine.retreat import retreat
from vtt.engine.setup import TOWARDS
from vtt.engine.steps import Play, Step
from vtt.geometry.points import step
from vtt.geometry.sweeps import Solid
from vtt.rulesets.action_points.acting import pay, require_pa
from vtt.rulesets.action_points.camouflage import (
    ambushes,
    put_down,
    reveal,
    reveal_if_in_the_open,
    reveal_those_near_enemies,
)
from vtt.rulesets.action_points.d10 import DieTest, passes
from vtt.rulesets.action_points.forces import STATES
from vtt.rulesets.action_points.leaders import aptitude
from vtt.rulesets.action_points.skirmish import Skirmish


def morale_score(position: Skirmish, team: str) -> int:
    own = position.unit_of(team).morale
    return position.rules.morale if own is None else own


def morale_test(position: Skirmish, team: str, losses: int = 0) -> DieTest:
    modifiers = {"losses": losses * position.rules.morale_per_loss, "leader": -aptitude(position, team)}
    return DieTest(morale_score(position, team), modifiers)


def shift_morale(play: Play[Skirmish], team: str, steps_down: int) -> None:
    index = STATES.index(play.position.teams[team].state) + steps_down
    if index >= len(STATES):
        lose(play, team, list(play.position.standing[team]), "morale")
        return
    play.position = play.position.with_team(team, state=STATES[index])
    play.tell("state", play.position.secret(team), unit=team, state=STATES[index])


@dataclass(frozen=True)
class Shaken(Step[Skirmish]):
    """B11: the one morale test after a volley."""

    team: str
    losses: int

    def run(self, play: Play[Skirmish]) -> None:
        if self.team not in play.position.standing:
            return
        if not passes(
            play, self.team, "morale", "shaken", morale_test(play.position, self.team, self.losses)
        ):
            shift_morale(play, self.team, 1)


def judge_rally(view: Skirmish, team: str) -> "Rallying":
    if view.steady(team):
        raise Refusal("B13", "already-steady", unit=team)
    require_pa(view, team, view.rules.rally_cost)
    return Rallying(team)


@dataclass(frozen=True)
class Rallying(Step[Skirmish]):
    team: str

    def run(self, play: Play[Skirmish]) -> None:
        pay(play, self.team, play.position.rules.rally_cost)
        if passes(play, self.team, "morale", "rally", morale_test(play.position, self.team)):
            shift_morale(play, self.team, -1)


def fall_back(play: Play[Skirmish], team: str, heading: float, pa: int) -> None:
    position = play.position
    enemies = position.enemies_of(position.teams[team].side)
    seen = [Solid.base(name, base) for name, base in enemies.items()]
    play.tell("falls-back", position.secret(team), unit=team)
    put_down(play, team, retreat(position, team, heading, pa, [*seen, *ambushes(position, team)]))
    reveal_those_near_enemies(play)
    reveal_if_in_the_open(play, team)


def flee(play: Play[Skirmish], team: str) -> None:
    """A team still routed when its activation ends."""
    rules = play.position.rules
    heading = TOWARDS[play.position.setup.side[play.position.teams[team].side].edge]
    fall_back(play, team, heading, rules.rout_fall_back)
    figures = play.position.standing.get(team, {})
    beyond = {
        name: base.moved_to(step(base.at, heading, 2 * rules.tolerance)) for name, base in figures.items()
    }
    if not all(play.position.going(name).solids.on_table(base) for name, base in beyond.items()):
        reveal(play, team, "fled")
        if team in play.position.standing:
            lose(play, team, list(figures), "fled")
