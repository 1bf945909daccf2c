"""What every action asks of a team: that it is active (T11), steady (B13), real (B14) and has the PA (B3)."""

from functools import partial
from typing import Any

from vtt.engine.actions import ActionRule, Actions
from vtt.engine.events import Refusal
from vtt.engine.offers import Offer, refusal_of
from vtt.engine.orders import Arrive, Disembark
from vtt.engine.special.lookup import allows, require_allowed
from vtt.engine.steps import Frames, Play
from vtt.games.action_points.rules.position import Skirmish

_WAIVED_PA = 4
MOST_PA = 20


class TeamAction(ActionRule[Skirmish]):
    """An action that one team takes. B4: in a unit of several, the order must name it."""

    def judge_for_any(self, view: Skirmish, actors: list[str], order: Any) -> Frames[Skirmish]:
        if len(actors) > 1:
            raise Refusal("B4", "which-team", unit=view.teams[actors[0]].unit, choices=actors)
        return self.judge(view, actors[0], order)


class TeamActions(Actions[Skirmish]):
    """All the actions. A team that is off the table is offered only those that put it on."""

    def offers_of(self, rule: ActionRule[Skirmish], view: Skirmish, actor: str) -> list[Offer]:
        if actor in view.standing or rule.order in (Arrive, Disembark):
            return rule.offers(view, actor)
        refusal = refusal_of(partial(require_on_table, view, actor))
        return [Offer(name, refusal) for name in rule.offer_names]


def require_on_table(view: Skirmish, team: str) -> None:
    """B19, T15: refuses a team that rides, or has not come on yet."""
    if view.carrier_of(team):
        raise Refusal("B19", "is-embarked", unit=team)
    if team not in view.standing:
        raise Refusal("T15", "must-arrive", unit=team)


def require_steady(view: Skirmish, team: str, rule: str = "B13") -> None:
    if not (view.steady(team) or allows(view, team, "act-unsteady")):
        view.forbid(Refusal(rule, "not-steady", unit=team, state=view.teams[team].state))


def require_real(view: Skirmish, team: str) -> None:
    """B14: refuses a dummy."""
    if view.unit_of(team).dummy:
        raise Refusal("B14", "dummy-only-moves")


def require_pa(view: Skirmish, team: str, cost: int, rule: str = "B3") -> None:
    left = view.teams[team].pa
    if cost > left:
        view.forbid(Refusal(rule, "short-of-pa" if left else "no-pa", unit=team, cost=cost, pa=left))


def pa_budget(view: Skirmish, team: str) -> int:
    """The PA within which a way is looked for: a few more than it has, once their price is waived."""
    return view.teams[team].pa + _WAIVED_PA * ("too-far" in view.waived)


def require_able(view: Skirmish, team: str, cost: int) -> None:
    """Refuses a team that is a dummy, is not steady, or lacks `cost` PA."""
    require_real(view, team)
    require_steady(view, team)
    require_pa(view, team, cost)


def require_free_to_move(view: Skirmish, team: str) -> None:
    require_steady(view, team)
    require_allowed(view, team, "move")
    if view.rules_of(team).fire_forbids_move and view.teams[team].fired:
        view.forbid(Refusal("B11", "fired-so-stays", unit=team))


def pay(play: Play[Skirmish], team: str, cost: int, **marks: bool) -> None:
    """Takes `cost` PA from the team, and sets its `marks`, such as `moved`."""
    play.position = play.position.with_team(team, pa=max(play.position.teams[team].pa - cost, 0), **marks)
