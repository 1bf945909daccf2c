"""T15: leaving the table, in place of a move."""

from dataclasses import dataclass

from vtt.engine.actions import ActionRule
from vtt.engine.missions.exits import exit_of, leave, way_out
from vtt.engine.orders import Leave
from vtt.engine.steps import Frames, Play, Step
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.shooting.alert import ReactionCheck
from vtt.games.alternating.rules.turn.chains import require_step, take_step


@dataclass(frozen=True)
class Leaving(Step[Battle]):
    """Lets units on alert fire at the unit, and once they have `reacted` takes what is left of it off."""

    tag = "Leaving"
    unit: str
    reacted: bool = False

    def run(self, play: Play[Battle]) -> None:
        if not self.reacted:
            take_step(play, self.unit, "move")
            play.then(ReactionCheck((self.unit,), "move"), Leaving(self.unit, reacted=True))
        elif self.unit in play.position.standing:
            leave(play, self.unit)


class LeaveRule(ActionRule[Battle]):
    """The action of leaving by the side's exit, for a unit with a figure within its Move of that edge."""

    rule = "T15"
    order = Leave
    frames = (Leaving,)

    def judge(self, view: Battle, actor: str, order: Leave) -> Frames[Battle]:
        exit_of(view, actor)
        require_step(view, actor, "move")
        way_out(view, actor, view.move_of)
        return (Leaving(actor),)
