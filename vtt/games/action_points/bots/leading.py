"""B5: a leader gives his PA to the unit that will do most with them, and keeps up with his men."""

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.engine.special.lookup import prohibition
from vtt.engine.special.records import Situation
from vtt.games.action_points.bots.actions_in_place import ScoredChoice, shots
from vtt.games.action_points.bots.move_options import MoveOptions
from vtt.games.action_points.bots.plans import Plan
from vtt.games.action_points.bots.team_values import MORALE_STEP_LOSSES, Estimates
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.activation import Command
from vtt.wording.language import N_

# In figures' worth: having men about him next turn.
_COMPANY = 3.0
# A step of morale regained, against one lost: the team then has the rest of the PA to use.
_RALLIED = 1.5


def leaders_plan(options: MoveOptions, radius: float) -> Plan:
    """A leader's plan, which also values his commands and staying near his men."""
    estimates, view, leader, pa = options.estimates, options.view, options.team, options.pa
    graph, posts = options.sight_map.graph, options.posts
    actions = list(shots(options.values, pa))
    commands, company = np.zeros((2, len(posts.hubs)))
    for unit in view.survivors:
        teams, record = view.teams_in(unit), view.units[unit]
        if record.side != estimates.side or record.leader or record.dummy or not teams:
            continue
        bases = [base for team in teams for base in view.standing[team].values()]
        gaps = np.min([graph.gaps(base.at) for base in bases], axis=0)[posts.hubs]
        # They will have moved on by the time that he acts again.
        near = np.exp(-np.maximum(gaps - radius / 2, 0) / max(2 * radius, graph.spacing))
        # Cubed, so that he goes with one body of men rather than stand between two.
        company += (near * len(bases)) ** 3
        if prohibition(view, Command.do, Situation(leader, teams[0])):
            continue
        within = gaps <= radius
        within[0] = min(view.gap(leader, team) for team in teams) <= radius
        if (
            view.commanded.count(unit) < view.rules_of(teams[0]).commands_per_turn
            and within[posts.pa < pa].any()
        ):
            worth = sum(_gain(estimates, team, pa) for team in teams) / pa
            commands = np.maximum(commands, worth * within)
            if within[0] and worth > 0:
                actions.append(
                    ScoredChoice(worth, Choice(Command(unit, pa, unit=leader), _reason(view, leader, unit)))
                )
    company = (
        np.cbrt(company / (company.max() or 1))
        * _COMPANY
        * estimates.figure_worth
        * min(estimates.turns_left, 1)
    )
    return Plan(options, actions, commands, company - company[0])


def _gain(estimates: Estimates, team: str, pa: int) -> float:
    """What the team would gain from being given `pa`."""
    friend = estimates.friends[team]
    if friend.state and not friend.hidden:
        steps = min(friend.state, pa // friend.rules.rally_cost * friend.nerve)
        return friend.worth * MORALE_STEP_LOSSES[friend.state - 1] * steps * _RALLIED
    if friend.state:
        return 0
    options = MoveOptions(estimates, team, pa, roughly=True)
    plan = Plan(options, list(shots(options.values, pa)))
    # B14: commanding a marker shows that it is no dummy, so it is commanded only to open fire.
    return plan.gain if plan.opens_fire or not friend.hidden else 0


def _reason(view: Skirmish, leader: str, unit: str) -> Reason:
    teams = view.teams_in(unit)
    shown = [team for team in teams if not view.hidden(team)]
    names = {"team": leader, "unit": unit if shown else str(view.teams[teams[0]].marker)}
    if all(map(view.steady, shown)):
        return Reason(N_("{team}: giving orders to {unit}, where they count for most."), names)
    return Reason(N_("{team}: urging {unit} to rally."), names)
