"""B13, B17: morale tests, the steps of morale, rallying and falling back."""

from collections.abc import Sequence
from dataclasses import dataclass

from vtt.engine.events import Refusal
from vtt.engine.fire.casualties import lose
from vtt.engine.movement.retreat import retreat
from vtt.engine.orders import Action
from vtt.engine.rolls import DieTest
from vtt.engine.setup import TOWARDS
from vtt.engine.special.lookup import effects_in_any, number_of, number_under
from vtt.engine.special.occasions import attacker_of, happen
from vtt.engine.special.records import Situation
from vtt.engine.steps import Frames, Play, Step
from vtt.games.action_points.rules.camouflage.hiding import (
    detection_zones,
    put_down,
    reveal,
    reveal_if_in_the_open,
    reveal_those_near_enemies,
)
from vtt.games.action_points.rules.d10 import d10_test, effects_for_test, take_test
from vtt.games.action_points.rules.forces import STATES
from vtt.games.action_points.rules.movement.surprises import brushes_past
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import TeamAction, pay, require_pa, require_real
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.shooting.watchers import Leg
from vtt.games.action_points.rules.turn.leaders import aptitude
from vtt.geometry.points import step
from vtt.geometry.sweeps import Solid


@dataclass(frozen=True)
class Rally(Action):
    """The order to test morale, and recover on a pass."""

    do = "rally"


def morale_score(position: Skirmish, team: str, reason: str = "") -> int:
    return number_of(position, "morale", _testing(team, reason), _usual_morale(position, team))


def _usual_morale(position: Skirmish, team: str) -> int:
    own = position.unit_of(team).morale
    return position.rules.morale if own is None else own


def _testing(team: str, reason: str) -> Situation:
    return Situation(team, reaction=reason == "opportunity", test=reason)


def morale_test(
    position: Skirmish, team: str, losses: int = 0, reason: str = "shaken", attacks: Sequence[Situation] = ()
) -> DieTest:
    """B11, B17: the team's morale test for that `reason`, after a volley that cost it so many `losses`.

    T14: `attacks` are the situations of that volley's shots, for the weapons that hit.
    """
    rules = position.rules_of(team)
    modifiers = {**loss_modifier(rules, losses), "leader": -aptitude(position, team)}
    if not attacks:
        test = d10_test(rules, morale_score(position, team, reason), modifiers)
        return test.under(effects_for_test(position, "morale", _testing(team, reason)))
    suffered = [attack.flipped()._replace(test=reason) for attack in attacks]
    effects = [
        applied
        for key in ("roll", "characteristic")
        for applied in effects_in_any(position, key, "morale", suffered)
    ]
    score = number_under(position.vocabulary, "morale", effects, _usual_morale(position, team))
    return d10_test(rules, score, modifiers).under(effects)


def loss_modifier(rules: Rules, losses: int) -> dict[str, int]:
    """B11: what a volley's losses add to the die of the morale test that follows."""
    return {"losses": losses * rules.morale_per_loss}


def take_morale_test(
    play: Play[Skirmish], team: str, reason: str, losses: int = 0, attacks: Sequence[Situation] = ()
) -> bool:
    """Takes a morale test, and returns whether it passed.

    B14: the opponent learns of a hidden leader's help only if it turns the result.
    """
    position = play.position
    test, other = morale_test(position, team, losses, reason, attacks), attacks[0].team if attacks else ""
    if position.hidden(team):
        return take_test(play, team, "morale", reason, test, other=other)
    view = position.known([position.setup.opponent(position.teams[team].side)])
    return take_test(
        play, team, "morale", reason, test, morale_test(view, team, losses, reason, attacks), other
    )


def shift_morale(play: Play[Skirmish], team: str, steps_down: int) -> None:
    """B13: lowers the team's morale by so many steps, or raises it. Below routed, the team is lost."""
    was = play.position.teams[team].state
    index = max(STATES.index(was) + steps_down, 0)
    if index >= len(STATES):
        lose(play, team, list(play.position.standing[team]), "morale")
        return
    play.position = play.position.with_team(team, state=STATES[index])
    play.tell("state", play.position.secret(team), unit=team, state=STATES[index], was=was)
    if steps_down > 0:
        happen(play, "morale-drop", Situation(team, attacker_of(play.position, team)))


@dataclass(frozen=True)
class Shaken(Step[Skirmish]):
    """B11: the one morale test after a volley. T14: `attacks` are the situations of its shots.

    B20: under a template, a failure `reveals` a hidden team.
    """

    tag = "Shaken"
    team: str
    losses: int
    attacks: tuple[Situation, ...] = ()
    reveals: bool = False

    def run(self, play: Play[Skirmish]) -> None:
        if self.team not in play.position.standing:
            return
        if take_morale_test(play, self.team, "shaken", self.losses, self.attacks):
            return
        if self.reveals:
            reveal(play, self.team, "special")
        if self.team in play.position.standing:
            shift_morale(play, self.team, play.position.rules_of(self.team).fire_morale_steps)


@dataclass(frozen=True)
class Rallying(Step[Skirmish]):
    """B13: pays for a rally, and takes its test."""

    tag = "Rallying"
    team: str

    def run(self, play: Play[Skirmish]) -> None:
        pay(play, self.team, play.position.rules_of(self.team).rally_cost)
        if take_morale_test(play, self.team, "rally"):
            shift_morale(play, self.team, -play.position.rules_of(self.team).rally_morale_steps)
            happen(play, "rally", Situation(self.team))


def fall_back(play: Play[Skirmish], team: str, heading: float, pa: int) -> None:
    """Moves the team `pa` PA towards `heading`, or as far as it can go."""
    position = play.position
    enemies = position.enemies_of(position.teams[team].side)
    seen = [Solid.base(name, base) for name, base in enemies.items()]
    places = retreat(position, team, heading, pa, [*seen, *detection_zones(position, team)])
    ways = {
        name: position.movement_terrain(name).ground.track([position.poses[name], place.pose])
        for name, place in places.items()
    }
    farthest = max(ways.values(), key=lambda way: way.cost)
    blocked = farthest.cost < pa * (1 - position.rules.tolerance)
    play.tell("falls-back", position.secret(team), unit=team, length=farthest.length, blocked=blocked)
    put_down(play, team, places)
    happen(play, "move", Situation(team))
    if brushes_past(position, team, Leg(ways, 0, 1)):
        reveal(play, team, "near")
    reveal_those_near_enemies(play)
    reveal_if_in_the_open(play, team)


def flee(play: Play[Skirmish], team: str) -> None:
    """B13: a routed team falls back towards its own edge, and is lost if it gets there."""
    rules = play.position.rules
    heading = TOWARDS[play.position.setup.side[play.position.teams[team].side].edge]
    fall_back(play, team, heading, rules.rout_fall_back)
    figures = play.position.standing.get(team, {})
    beyond = {
        name: base.moved_to(step(base.at, heading, 2 * rules.tolerance)) for name, base in figures.items()
    }
    if not all(play.position.movement_terrain(name).solids.on_table(base) for name, base in beyond.items()):
        reveal(play, team, "fled")
        if team in play.position.standing:
            lose(play, team, list(figures), "fled")


class RallyRule(TeamAction):
    """The action of rallying, the only one that is left to a team that is not steady."""

    rule = "B13"
    order = Rally
    frames = (Rallying,)

    def judge(self, view: Skirmish, actor: str, order: Rally) -> Frames[Skirmish]:
        require_real(view, actor)
        if view.steady(actor):
            raise Refusal("B13", "already-steady", unit=actor)
        require_pa(view, actor, view.rules_of(actor).rally_cost)
        return (Rallying(actor),)
