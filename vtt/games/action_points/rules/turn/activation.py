"""B3-B5: an activation, from its dice to its end."""

from dataclasses import dataclass, replace

from vtt.engine.amounts import Amount
from vtt.engine.events import Event, Refusal
from vtt.engine.offers import Offer
from vtt.engine.orders import Action, Arrive, Disembark, End, Order
from vtt.engine.rolls import DiceSum
from vtt.engine.special.lookup import effects_on
from vtt.engine.special.occasions import happenings
from vtt.engine.special.records import UNKNOWN_RULE, Situation, naming
from vtt.engine.special.tokens import end_activation, spend, start_activation
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.engine.throwing import roll_sums
from vtt.games.action_points.rules.actions import TEAM_ACTIONS
from vtt.games.action_points.rules.forces import Unit
from vtt.games.action_points.rules.morale import flee
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import MOST_PA, TeamAction, TeamActions, pay, require_on_table
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.turn.leaders import judge_command, require_commander


@dataclass(frozen=True)
class Command(Action):
    """A leader's order to give `pa` to the unit `target`, which acts at once."""

    do = "command"
    target: str
    pa: int


def fixed_pa(rules: Rules, unit: Unit) -> int:
    """B3, B5: the PA of each of the unit's teams, when they are not rolled."""
    return unit.pa or (rules.leader_pa if unit.leader else getattr(rules.fixed_pa, unit.experience))


def pa_roll(position: Skirmish, team: str) -> DiceSum:
    """B3, T14: the PA that the team gets when its card is drawn, as a die or as a fixed number."""
    rules, situation = position.rules, Situation(team)
    effects = effects_on(position, "characteristic", "pa", situation)
    if rules.action_points == "rolled":
        return Amount(0, 1).under(effects + effects_on(position, "roll", "pa", situation))
    return Amount(fixed_pa(rules, position.unit_of(team))).under(effects)


def mean_pa(position: Skirmish, team: str) -> float:
    """B3: the PA that the team can expect when its card is drawn."""
    return pa_roll(position, team).mean


def tell_of_unit(play: Play[Skirmish], kind: str, unit: str) -> None:
    """Tells an event about a unit. B14: of a wholly camouflaged one, the opponent sees only the markers."""
    position = play.position
    side = position.units[unit].side
    markers = [name for name in position.markers if position.teams[position.under[name]].unit == unit]
    secret = side if markers and len(markers) == len(position.acting_teams(unit)) else None
    play.tell(kind, secret, Event(kind, {"side": side, "markers": markers}), side=side, unit=unit)


@dataclass(frozen=True)
class Activation(Step[Skirmish]):
    """Gives a unit's teams their PA. `given` is the PA from a leader, whose unit is `resumed` afterwards."""

    tag = "Activation"
    unit: str
    given: int | None = None
    resumed: tuple[str, ...] = ()

    def run(self, play: Play[Skirmish]) -> None:
        play.update(active=(self.unit,))
        start_activation(play, play.position.acting_teams(self.unit))
        for team in play.position.acting_teams(self.unit):
            secret, roll = (
                play.position.secret(team),
                DiceSum(0, plus=self.given) if self.given else pa_roll(play.position, team),
            )
            roll = replace(
                roll, effects=tuple(a._replace(rule=UNKNOWN_RULE) if a.secret else a for a in roll.effects)
            )
            (pa,) = roll_sums(play, "pa", team, roll, secret=secret)
            pa = min(pa, MOST_PA)
            play.position = play.position.with_team(team, pa=pa, granted=pa)
            rolled = bool(roll.dice) and not roll.has("automatic")
            play.tell(
                "activated", secret, unit=team, pa=pa, rolled=rolled, **naming(() if rolled else roll.effects)
            )
            spend(play, Situation(team), roll.effects)
        begins, ends = (
            happenings(play.position, f"activation-{end}", units=(self.unit,)) for end in ("start", "end")
        )
        play.then(*begins, Acting(self.unit), *ends, ActivationEnd(self.unit, self.resumed))


@dataclass(frozen=True)
class Acting(Question[Skirmish]):
    """Asks for the active unit's next action."""

    tag = "Acting"
    at_rest = True
    unit: str

    def applies(self, position: Skirmish) -> bool:
        return bool(position.acting_teams(self.unit))

    def is_foregone(self, view: Skirmish) -> bool:
        return not any(ACTIONS.any_open(view, team) for team in view.acting_teams(self.unit))

    def decision(self, position: Skirmish) -> Decision:
        return Decision(position.units[self.unit].side, "action", tuple(position.acting_teams(self.unit)))

    def default(self, view: Skirmish) -> Frames[Skirmish]:
        return ()

    def judge(self, view: Skirmish, order: Order) -> Frames[Skirmish]:
        if not isinstance(order, Action):
            raise self.out_of_place(view, order)
        teams = view.acting_teams(self.unit)
        named = None
        if order.unit is not None and order.unit != self.unit:
            named = view.under.get(order.unit, order.unit)
        if named is not None and named not in teams:
            raise Refusal("T11", "not-active", name=order.unit, unit=self.unit)
        if isinstance(order, End):
            return ()
        if (action := ACTIONS.rule_for(order)) is None:
            raise self.out_of_place(view, order)
        if not isinstance(order, Arrive | Disembark):
            teams = [team for team in teams if team in view.standing] or teams
            require_on_table(view, named or teams[0])
        if not named and isinstance(order, Arrive | Disembark):
            teams = [team for team in teams if team not in view.standing] or teams
        frames = action.frames_for(view, [named] if named else teams, order, named=bool(named))
        return frames if action.ends_activation else (*frames, self)


@dataclass(frozen=True)
class Commanding(Step[Skirmish]):
    """B5: takes `pa` from the leader, and activates the unit with them."""

    tag = "Commanding"
    leader: str
    unit: str
    pa: int

    def run(self, play: Play[Skirmish]) -> None:
        pay(play, self.leader, self.pa)
        play.update(commanded=(*play.position.commanded, self.unit))
        play.tell("commands", play.position.secret(self.leader), unit=self.leader, pa=self.pa)
        tell_of_unit(play, "commanded", self.unit)
        play.then(Activation(self.unit, self.pa, play.position.active))


@dataclass(frozen=True)
class ActivationEnd(Step[Skirmish]):
    """Clears the unit's PA, makes its routed teams flee, and goes back to the `resumed` unit."""

    tag = "ActivationEnd"
    at_rest = True
    unit: str
    resumed: tuple[str, ...]

    def run(self, play: Play[Skirmish]) -> None:
        for team in play.position.teams.values():
            if team.unit == self.unit:
                play.position = play.position.with_team(team.id, pa=0, granted=0, fired=False, moved=False)
                if team.state == "routed" and team.id in play.position.standing:
                    flee(play, team.id)
        play.update(active=self.resumed)
        end_activation(play, [team.id for team in play.position.teams.values() if team.unit == self.unit])


class CommandRule(TeamAction):
    """A leader's action of giving PA to a unit. It is declared here because it starts an activation."""

    rule = "B5"
    order = Command
    frames = (Commanding,)

    def judge(self, view: Skirmish, actor: str, order: Command) -> Frames[Skirmish]:
        return (Commanding(actor, judge_command(view, actor, order.target, order.pa), order.pa),)

    def offers(self, view: Skirmish, actor: str) -> list[Offer]:
        side = view.teams[actor].side
        friends = [u for u in view.survivors if view.units[u].side == side and not view.units[u].leader]
        orders = {unit: Command(unit, 1, unit=actor) for unit in friends}
        if_none = Refusal("B5", "nobody-to-command")
        return [self.offer(view, actor, orders, require=require_commander, if_none=if_none)]


ACTIONS = TeamActions([*TEAM_ACTIONS, CommandRule()])
