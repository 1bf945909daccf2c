"""A3, A4, A10: whose go it is, and an activation from its choice to its end."""

from dataclasses import dataclass, replace

from vtt.engine.events import Refusal
from vtt.engine.missions.victory import end_if_decided
from vtt.engine.orders import Order
from vtt.engine.special.occasions import Happening, consequences, listens
from vtt.engine.special.records import Situation
from vtt.engine.special.tokens import end_activation, start_activation
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.games.alternating.rules.melee.fight import Fighting
from vtt.games.alternating.rules.movement.aircraft import fly_on, owing_a_flight
from vtt.games.alternating.rules.movement.group_moves import record_formation, release, spend_activation
from vtt.games.alternating.rules.movement.transports import Disembarking
from vtt.games.alternating.rules.orders import Activate, Pass
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.records import ActionsTaken, Activation
from vtt.games.alternating.rules.turn.acting import Acting
from vtt.games.alternating.rules.turn.chains import record_action
from vtt.games.alternating.rules.turn.coordination import cancel_broken_coordination
from vtt.games.alternating.rules.turn.groups import SPECIAL_ARRIVALS, Group, judge_group, ready, waiting


@dataclass(frozen=True)
class NextGo(Step[Battle]):
    """A3: gives the go to `side`, or to its opponent if it has no unit left to activate."""

    tag = "NextGo"
    at_rest = True
    side: str

    def run(self, play: Play[Battle]) -> None:
        end_if_decided(play)
        sides = (self.side, play.position.setup.opponent(self.side))
        if not play.position.result:
            for side in sides:
                cancel_broken_coordination(play, side)
        able = [side for side in sides if ready(play.position, side)]
        if able:
            play.then(Choosing(able[0]))


@dataclass(frozen=True)
class Choosing(Question[Battle]):
    """Asks a side which units to activate, or whether it passes."""

    tag = "Choosing"
    at_rest = True
    side: str

    def decision(self, position: Battle) -> Decision:
        return Decision(self.side, "activation", tuple(ready(position, self.side)))

    def default(self, view: Battle) -> Frames[Battle]:
        part = waiting(view, self.side)
        return self.judge(view, Activate(part) if part else Pass())

    def judge(self, view: Battle, order: Order) -> Frames[Battle]:
        if isinstance(order, Activate):
            return (
                Opening(judge_group(view, self.side, order.units)),
                Acting(),
                CompulsoryActions(),
                Ending(self.side),
            )
        if not isinstance(order, Pass):
            raise self.out_of_place(view, order)
        if part := waiting(view, self.side):
            raise Refusal("A24", "part-waits", unit=part[0])
        return Passing(self.side), NextGo(view.setup.opponent(self.side))


@dataclass(frozen=True)
class Passing(Step[Battle]):
    """A4: records a side's pass, which is final for the turn."""

    tag = "Passing"
    side: str

    def run(self, play: Play[Battle]) -> None:
        play.update(passed=(*play.position.passed, self.side))
        play.tell("passes", side=self.side)


@dataclass(frozen=True)
class Opening(Step[Battle]):
    """Starts an activation. An engaged unit's is `forced` at the end of the turn (A10)."""

    tag = "Opening"
    group: Group
    forced: bool = False

    def run(self, play: Play[Battle]) -> None:
        position, (units, joined, dropping) = play.position, self.group
        side, in_melee = position.units[units[0]].side, position.engaged(units[0])
        activation = Activation(
            side=side,
            deeds=dict.fromkeys(units, ActionsTaken(owes_melee=in_melee)),
            joined=joined,
            dropping=dropping,
            coordinated=bool(waiting(position, side)),
            in_melee=in_melee,
            before={unit: position.status[unit] for unit in units},
            lapsed=tuple(spell for spell in position.spells if spell.caster in units),
        )
        play.update(activation=activation, active=units)
        for unit in units:
            spend_activation(play, unit)
        play.tell("activated", side=side, unit=units[0], units=list(units), forced=self.forced)
        told = len(play.events)
        start_activation(play, units)
        set_off = consequences(play.position, "activation-start", map(Situation, units))
        play.then(*set_off)
        # T14: what a special rule has done cannot be taken back with the choice (A4).
        if set_off or len(play.events) > told:
            record_action(play, units[0], idled=True)


@dataclass(frozen=True)
class CompulsoryActions(Step[Battle]):
    """Does what must happen even unordered: a flight (T14), a pod's emptying (A19) and a melee (A9)."""

    tag = "LooseEnds"
    at_rest = True

    def run(self, play: Play[Battle]) -> None:
        if activation := play.position.activation:
            if not activation.untouched and (flyer := owing_a_flight(play.position, activation.deeds)):
                play.then(self)
                fly_on(play, flyer)
                return
            landed = activation.dropping and not any(
                play.position.status[u].reserve for u in activation.deeds
            )
            play.then(*(Disembarking(unit) for unit in activation.deeds if landed), Fighting())


@dataclass(frozen=True)
class Ending(Step[Battle]):
    """Ends an activation, or takes it back if nothing was done. With no `side`, nobody's go follows."""

    tag = "Ending"
    at_rest = True
    side: str | None = None
    # Whether the special rules that the end of an activation sets off have had their turn.
    ruled: bool = False

    def run(self, play: Play[Battle]) -> None:
        activation, again = play.position.activation, False
        if (
            activation
            and not (activation.untouched or self.ruled)
            and listens(play.position, "activation-end")
        ):
            play.then(Happening("activation-end", tuple(activation.deeds)), replace(self, ruled=True))
            return
        if activation and activation.untouched:
            # A4: only the choice is taken back.
            release(play, list(activation.deeds))
            # A unit that a referee has taken away has no activation left.
            if units := [unit for unit in activation.deeds if unit in play.position.survivors]:
                play.tell("taken-back", side=activation.side, units=units)
            again = True
        elif activation:
            record_formation(play)
            if not any(status.reserve in SPECIAL_ARRIVALS for status in activation.before.values()):
                play.update(begun=tuple(dict.fromkeys([*play.position.begun, activation.side])))
        play.update(activation=None, active=())
        if activation and not again:
            end_activation(play, list(activation.deeds))
        if self.side:
            play.then(NextGo(self.side if again else play.position.setup.opponent(self.side)))


@dataclass(frozen=True)
class ForcedMelees(Step[Battle]):
    """A10: makes the engaged units that were not activated fight, by turns from `side`.

    T14: then any aircraft that has not moved flies on.
    """

    tag = "ForcedMelees"
    at_rest = True
    side: str

    def run(self, play: Play[Battle]) -> None:
        position = play.position
        end_if_decided(play)
        idle = [
            unit
            for unit in position.standing
            if position.engaged(unit) and not position.status[unit].activated
        ]
        if idle:
            unit = min(idle, key=lambda unit: position.units[unit].side != self.side)
            following = ForcedMelees(position.setup.opponent(position.units[unit].side))
            play.then(Opening(Group((unit,)), forced=True), Fighting(), Ending(), following)
        elif not play.position.result and (flyer := owing_a_flight(position, position.standing)):
            play.then(self)
            fly_on(play, flyer)
