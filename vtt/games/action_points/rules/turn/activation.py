"""B3-B5: an activation, from its dice to its end."""

from dataclasses import dataclass

from vtt.engine.events import Event, Refusal
from vtt.engine.orders import Action, End, Move, Order, Shoot
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.games.action_points.rules.camouflage.hiding import judge_camouflage
from vtt.games.action_points.rules.camouflage.spotting import judge_spot
from vtt.games.action_points.rules.forces import Unit
from vtt.games.action_points.rules.melee.assault import judge_assault
from vtt.games.action_points.rules.morale import flee, judge_rally
from vtt.games.action_points.rules.movement.crossing import judge_crossing
from vtt.games.action_points.rules.movement.moving import LaterMove, judge_move
from vtt.games.action_points.rules.orders import Assault, Camouflage, Command, Cross, Rally, Spot
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import actor, pay
from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.rules.shooting.order import judge_shot
from vtt.games.action_points.rules.turn.leaders import judge_command

D6 = 6


def fixed_pa(rules: Rules, unit: Unit) -> int:
    return unit.pa or (rules.leader_pa if unit.leader else getattr(rules.fixed_pa, unit.experience))


def mean_pa(rules: Rules, unit: Unit) -> float:
    """B3: the PA that each of the unit's teams can expect when its card is drawn."""
    return (D6 + 1) / 2 if rules.action_points == "rolled" else fixed_pa(rules, unit)


def tell_of_unit(play: Play[Skirmish], kind: str, unit: str) -> None:
    """B14: a wholly camouflaged unit shows only its markers."""
    position = play.position
    side = position.units[unit].side
    markers = [name for name in position.markers if position.teams[position.under[name]].unit == unit]
    secret = side if len(markers) == len(position.teams_in(unit)) else None
    play.tell(kind, secret, Event(kind, {"side": side, "markers": markers}), side=side, unit=unit)


@dataclass(frozen=True)
class Activation(Step[Skirmish]):
    """`given` is the PA from a leader, whose unit is `resumed` afterwards."""

    tag = "Activation"
    unit: str
    given: int | None = None
    resumed: tuple[str, ...] = ()

    def run(self, play: Play[Skirmish]) -> None:
        play.update(active=(self.unit,))
        rules = play.position.rules
        for team in play.position.teams_in(self.unit):
            secret = play.position.secret(team)
            pa = self.given or fixed_pa(rules, play.position.units[self.unit])
            if rolled := self.given is None and rules.action_points == "rolled":
                (pa,) = play.roll("pa", 1, D6, secret, by=team)
                play.tell("roll", secret, purpose="pa", unit=team, dice=[pa])
            play.position = play.position.with_team(team, pa=pa, granted=pa)
            play.tell("activated", secret, unit=team, pa=pa, rolled=rolled)
        play.then(Acting(self.unit), ActivationEnd(self.unit, self.resumed))


@dataclass(frozen=True)
class Acting(Question[Skirmish]):
    tag = "Acting"
    at_rest = True
    unit: str

    def applies(self, position: Skirmish) -> bool:
        return bool(position.teams_in(self.unit))

    def decision(self, position: Skirmish) -> Decision:
        return Decision(position.units[self.unit].side, "action", tuple(position.teams_in(self.unit)))

    def default(self, view: Skirmish) -> Frames[Skirmish]:
        return ()

    def judge(self, view: Skirmish, order: Order) -> Frames[Skirmish]:
        if not isinstance(order, Action):
            raise self.out_of_place(view, order)
        if isinstance(order, End):
            if order.unit not in (None, self.unit):
                actor(view, self.unit, order.unit)
            return ()
        if isinstance(order, Move) and order.unit in (None, self.unit) and order.paths:
            return (*self._moves(view, order), self)
        return (self._action(view, actor(view, self.unit, order.unit), order), self)

    def _action(self, view: Skirmish, team: str, order: Action) -> Step[Skirmish]:
        match order:
            case Move():
                return judge_move(view, team, order.paths)
            case Cross():
                return judge_crossing(view, team, order.terrain, order.at)
            case Assault():
                return judge_assault(view, team, order.target, order.paths)
            case Shoot():
                return judge_shot(view, team, order.target)
            case Spot():
                return judge_spot(view, team, order.target, order.pa)
            case Rally():
                return judge_rally(view, team)
            case Camouflage():
                return judge_camouflage(view, team)
            case Command():
                return Commanding(team, judge_command(view, team, order.target, order.pa), order.pa)
        raise self.out_of_place(view, order)

    def _moves(self, view: Skirmish, order: Move) -> Frames[Skirmish]:
        """One order may move several teams, which go one after the other."""
        parts: dict[str, dict[str, tuple[tuple[float, ...], ...]]] = {}
        for name, path in order.paths.items():
            if name not in view.poses or view.figures[name].unit != self.unit:
                raise Refusal("T11", "not-its-figure", name=name, unit=self.unit)
            parts.setdefault(view.figures[name].team, {})[name] = tuple(tuple(place) for place in path)
        marches = []
        for team, paths in parts.items():
            marches.append(judge_move(view, team, paths))
            view = view.placed({name: track.at(1) for name, track in marches[-1].tracks.items()})
        return (marches[0], *(LaterMove(team, paths) for team, paths in list(parts.items())[1:]))


@dataclass(frozen=True)
class Commanding(Step[Skirmish]):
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
    tag = "ActivationEnd"
    unit: str
    resumed: tuple[str, ...]

    def run(self, play: Play[Skirmish]) -> None:
        for team in play.position.teams.values():
            if team.unit == self.unit:
                play.position = play.position.with_team(team.id, pa=0, granted=0, fired=False, moved=False)
                if team.state == "routed" and team.id in play.position.standing:
                    flee(play, team.id)
        play.update(active=self.resumed)
