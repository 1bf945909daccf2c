"""A5: the orders of an activation."""

from dataclasses import dataclass

from vtt.engine.events import Refusal
from vtt.engine.orders import Action, End, Order
from vtt.engine.steps import Decision, Frames, Play, Question, Step
from vtt.games.alternating.rules.actions import ACTIONS
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.turn.chains import current_activation, record_action


def actors(position: Battle) -> tuple[str, ...]:
    """The active units that are not lost, and have not embarked."""
    deeds = position.activation.deeds if position.activation else {}
    return tuple(unit for unit in deeds if unit in position.survivors and not deeds[unit].embarked)


@dataclass(frozen=True)
class Acting(Question[Battle]):
    """Asks for the active units' next action."""

    tag = "Acting"
    at_rest = True

    def applies(self, position: Battle) -> bool:
        """A13: the activation ends once all its units are on alert."""
        return any("alert" not in position.deeds(unit).links for unit in actors(position))

    def is_foregone(self, view: Battle) -> bool:
        """Whether nothing is left to do. One that has done nothing is not ended, which would put it back."""
        if current_activation(view).untouched:
            return False
        return not any(ACTIONS.any_open(view, unit) for unit in actors(view))

    def decision(self, position: Battle) -> Decision:
        return Decision(current_activation(position).side, "action", actors(position))

    def default(self, view: Battle) -> Frames[Battle]:
        # A24: a part that waits can neither pass nor be passed over, so taking it back would never end.
        return (Idling(),) if current_activation(view).coordinated else ()

    def judge(self, view: Battle, order: Order) -> Frames[Battle]:
        if not isinstance(order, Action):
            raise self.out_of_place(view, order)
        if order.unit is not None and order.unit not in actors(view):
            raise Refusal("T11", "not-active", name=order.unit, unit=actors(view)[0])
        if isinstance(order, End):
            return ()
        if (action := ACTIONS.rule_for(order)) is None:
            raise self.out_of_place(view, order)
        frames = action.frames_for(
            view, [order.unit] if order.unit else list(actors(view)), order, named=bool(order.unit)
        )
        return frames if action.ends_activation else (*frames, self)


@dataclass(frozen=True)
class Idling(Step[Battle]):
    """Spends the activation, although nothing is done."""

    tag = "Idling"

    def run(self, play: Play[Battle]) -> None:
        for unit in actors(play.position):
            record_action(play, unit, idled=True)
