"""The `tactical` bot, which plays to win."""

from collections.abc import Iterator
from random import Random
from typing import Any

from vtt.bots.bot import Bot, Choice, Reason, is_legal
from vtt.engine.fire.casualties import Casualties
from vtt.engine.orders import Default, End, Remove
from vtt.engine.steps import Question
from vtt.games.action_points.bots.actions_in_place import shots
from vtt.games.action_points.bots.bluffing import bluffs, disguised, model_for
from vtt.games.action_points.bots.deploying import deployments
from vtt.games.action_points.bots.leading import leaders_plan
from vtt.games.action_points.bots.move_options import MoveOptions
from vtt.games.action_points.bots.plans import Plan
from vtt.games.action_points.bots.reacting import reaction
from vtt.games.action_points.bots.riding import boardings, entrances
from vtt.games.action_points.bots.special.using import affordable, uses_at_once, with_uses
from vtt.games.action_points.bots.storeys import going_up, upstairs
from vtt.games.action_points.bots.team_values import Estimates
from vtt.games.action_points.bots.weapon_estimates import best_hits
from vtt.games.action_points.rules.morale import Rally, morale_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.opportunity import Reaction
from vtt.games.action_points.rules.turn.activation import Acting
from vtt.games.action_points.rules.turn.leaders import command_radius
from vtt.wording.language import N_


class TacticalBot(Bot[Skirmish]):
    """Gives the legal order that it values most, in victory points."""

    def choose(self, view: Skirmish, question: Question[Skirmish], rng: Random) -> Choice:
        legal = (choice for choice in _choices(view, question, rng) if is_legal(view, question, choice.order))
        return next(legal, Choice(Default(), Reason(N_("There is no other choice."))))


def _choices(view: Skirmish, question: Question[Any], rng: Random) -> Iterator[Choice]:
    """Answers to the question, best first. Some may be illegal."""
    if isinstance(question, Acting):
        yield from _actions(view, question.unit, rng)
    elif isinstance(question, Reaction):
        yield reaction(view, question)
    elif isinstance(question, Casualties):
        reason = Reason(N_("{team}: losing the figures least needed."), {"team": question.team})
        yield Choice(Remove(question.proposal(view)), reason)
    else:
        yield from deployments(view, question.decision(view).units, rng)


def _actions(view: Skirmish, unit: str, rng: Random) -> Iterator[Choice]:
    for team in view.acting_teams(unit):
        yield from entrances(view, team) if team not in view.standing else ()
    teams = [team for team in view.teams_in(unit) if view.teams[team].pa]
    if not teams:
        yield from _free_uses(view, unit)
        yield Choice(End(), Reason(N_("{team}: no PA left, so the activation ends."), {"team": unit}))
        return
    estimates = Estimates(view, view.units[unit].side)
    # B4: the team with the heaviest weapons goes first, to pin whoever watches the others.
    teams.sort(key=lambda team: -max(map(best_hits, estimates.friends[team].profile.weapons)))
    for team in teams:
        yield from _team_actions(estimates, team, rng)
    yield from _free_uses(view, unit)
    yield Choice(
        End(), Reason(N_("{team}: nothing more worth doing, so the activation ends."), {"team": unit})
    )


def _free_uses(view: Skirmish, unit: str) -> Iterator[Choice]:
    """T14: the actions that are worth taking for the unit's teams that have no PA left."""
    for team in view.teams_in(unit):
        if not view.teams[team].pa and affordable(view, team):
            yield from uses_at_once(Estimates(view, view.units[unit].side), team)


def _team_actions(estimates: Estimates, team: str, rng: Random) -> Iterator[Choice]:
    view = estimates.view
    if not view.steady(team):
        yield from uses_at_once(estimates, team) if affordable(view, team) else ()
        if estimates.friends[team].acts_unsteady and view.teams[team].state == "pinned":
            yield from _plan(estimates, team, command_radius(view, team)).choices(rng)
        odds = {"chance": morale_test(view, team, reason="rally").chance}
        yield Choice(
            Rally(unit=team), Reason(N_("{team}: trying to rally, with {chance}."), {"team": team}, odds)
        )
        return
    if not view.unit_of(team).dummy:
        yield from boardings(estimates, team)

        def planned(then: Estimates) -> Plan:
            return _plan(then, team, command_radius(then.view, team))

        if estimates.friends[team].profile.level:
            yield from uses_at_once(estimates, team) if affordable(view, team) else ()
            yield from upstairs(estimates, team, planned)
            return
        plan = planned(estimates)
        yield from going_up(estimates, team, plan, planned)
        yield from with_uses(plan, planned, rng) if affordable(view, team) else plan.choices(rng)
        return
    model = model_for(estimates, team)
    estimates.friends[team] = disguised(estimates.friends[team], model)
    plan = _plan(estimates, team, command_radius(view, model.name))
    # A marker that walked to a firing position and did not fire would be known for a dummy.
    if not plan.opens_fire:
        yield from bluffs(view, team, plan.choices(rng))


def _plan(estimates: Estimates, team: str, radius: float | None) -> Plan:
    """The team's plan; a leader's, if it has a command `radius`."""
    options = MoveOptions(estimates, team, estimates.view.teams[team].pa)
    if radius is not None:
        return leaders_plan(options, radius)
    return Plan(options, list(shots(options.values, options.pa)))
