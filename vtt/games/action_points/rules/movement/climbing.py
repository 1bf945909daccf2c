"""T13: going up or down, one storey at a time."""

from dataclasses import dataclass

from vtt.engine.events import Event, Refusal
from vtt.engine.movement.storeys import STOREYS, climb_orders, judge_storeys, levels_after
from vtt.engine.offers import Offer
from vtt.engine.orders import Climb
from vtt.engine.special.occasions import happen
from vtt.engine.special.records import Situation
from vtt.engine.steps import Frames, Play, Step
from vtt.games.action_points.rules.camouflage.hiding import reveal_if_in_the_open
from vtt.games.action_points.rules.forces import State
from vtt.games.action_points.rules.movement.moving import require_no_contact
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.requirements import TeamAction, pay, require_free_to_move, require_pa
from vtt.games.action_points.rules.shooting.opportunity import Provocation


def flights(position: Skirmish, team: str, level: int) -> list[Skirmish]:
    """The position after each storey of a climb to `level`."""
    found = []
    while ends := levels_after(position, team, level):
        steps = {
            name: position.level(name) + (1 if end > position.level(name) else -1)
            for name, end in ends.items()
        }
        found.append(position := position.at_levels(steps))
    return found


def judge_climb(view: Skirmish, team: str, level: int) -> "Climbing":
    require_free_to_move(view, team)
    judge_storeys(view, team, level)
    stops = flights(view, team, level)
    require_pa(view, team, len(stops) * view.rules_of(team).storey_cost, "T13")
    # It may be stopped on any storey that it passes.
    for then in stops:
        require_no_contact(then, team, then.standing[team])
    return Climbing(team, level, view.teams[team].state)


@dataclass(frozen=True)
class Climbing(Step[Skirmish]):
    """Takes the team one storey towards `level`, and goes on unless its `state` has changed (B13)."""

    tag = "Climbing"
    team: str
    level: int
    state: State

    def run(self, play: Play[Skirmish]) -> None:
        before, team = play.position, self.team
        if team not in before.standing or before.teams[team].state != self.state:
            return
        if not (stops := flights(before, team, self.level)):
            return
        play.position = after = stops[0]
        pay(play, team, before.rules_of(team).storey_cost, moved=True)
        level = max(
            after.level(name) for name in after.standing[team] if after.level(name) != before.level(name)
        )
        marker = before.teams[team].marker
        public = (
            Event(
                "marker-climbed",
                {"marker": marker, "side": before.teams[team].side, "level": after.markers[marker].level},
            )
            if marker
            else None
        )
        play.tell("climbs", before.secret(team), public, unit=team, level=level)
        # B18: the PA that costs a team its camouflage draws no fire.
        play.then(*[Provocation(team, "move")] * (not marker), self)
        happen(play, "move", Situation(team))
        reveal_if_in_the_open(play, team)


class ClimbRule(TeamAction):
    """The action of changing storey."""

    rule = "T13"
    order = Climb
    offer_names = (STOREYS,)
    frames = (Climbing,)

    def judge(self, view: Skirmish, actor: str, order: Climb) -> Frames[Skirmish]:
        return (judge_climb(view, actor, order.level),)

    def offers(self, view: Skirmish, actor: str) -> list[Offer]:
        orders = climb_orders(view, actor)
        return [self.offer(view, actor, orders, if_none=Refusal("T13", "no-floor", unit=actor), name=STOREYS)]
