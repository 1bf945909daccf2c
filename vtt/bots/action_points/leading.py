"""B5: a leader gives his PA to the unit that will do most with them, and keeps up with his men."""

from dataclasses import replace

import numpy as np

from vtt.bots.action_points.deeds import Deed
from vtt.bots.action_points.plans import Plan
from vtt.bots.action_points.troops import STEPS, Muster
from vtt.bots.bot import Choice, Reason
from vtt.geometry.points import Floats
from vtt.rulesets.action_points.orders import Command
from vtt.wording.language import N_

# In figures' worth: having men about him next turn.
_COMPANY = 2.5


class LeadersPlan(Plan):
    def lead(self, radius: float) -> None:
        """Instead of `weigh`."""
        muster, view, board = self.muster, self.view, self.lie.board
        deeds, count = self.deeds(), len(self.posts.hubs)
        elsewhere, company = np.zeros(count), np.zeros(count)
        for unit in view.survivors:
            teams, record = view.teams_in(unit), view.units[unit]
            if record.side != muster.side or record.leader or record.dummy or not teams:
                continue
            bases = [base for team in teams for base in view.standing[team].values()]
            gaps: Floats = np.min([board.gaps(base.at) for base in bases], axis=0)[self.posts.hubs]
            # They will have moved on by the time that he acts again.
            near = np.exp(-np.maximum(gaps - radius / 2, 0) / max(2 * radius, board.spacing))
            company += (near * len(bases)) ** 3
            within = gaps <= radius
            within[0] = min(view.gap(self.team, team) for team in teams) <= radius
            if (
                view.commanded.count(unit) >= view.rules.commands_per_turn
                or not within[self.posts.pa < self.pa].any()
            ):
                continue
            worth = sum(_gain(muster, team, self.pa) for team in teams) / self.pa
            elsewhere = np.maximum(elsewhere, worth * within)
            if within[0] and worth > 0:
                deeds.append(Deed(worth, Choice(Command(unit, self.pa, unit=self.team), self._reason(unit))))
        elsewhere[0] = 0
        liking = (
            np.cbrt(company / (company.max() or 1)) * _COMPANY * muster.figure * min(muster.turns_left, 1)
        )
        self._liking = liking - liking[0]
        self.weigh(deeds, elsewhere, self._liking)

    def paying(self, choice: Choice, spare: int) -> Choice:
        order = choice.order
        return choice._replace(order=replace(order, pa=spare)) if isinstance(order, Command) else choice

    def _reason(self, unit: str) -> Reason:
        view = self.view
        teams = view.teams_in(unit)
        if all(map(view.hidden, teams)):
            marker = str(view.teams[teams[0]].marker)
            return Reason(N_("{team} gives orders to {unit}."), {"team": self.team, "unit": marker})
        if any(not view.steady(team) and not view.hidden(team) for team in teams):
            return Reason(N_("{team} urges {unit} to rally."), {"team": self.team, "unit": unit})
        return Reason(N_("{team} gives orders to {unit}."), {"team": self.team, "unit": unit})

    def _why(self, post: int) -> Reason:
        if self._liking[post] > 0:
            return Reason(N_("{team} keeps up with the troops."), {"team": self.team})
        return super()._why(post)


def _gain(muster: Muster, team: str, pa: int) -> float:
    force = muster.friends[team]
    if force.state:
        steps = min(force.state, pa // muster.rules.rally_cost * force.nerve)
        return force.worth * STEPS[force.state - 1] * steps * 1.5
    plan = Plan(muster, team, pa)
    return plan.weigh(plan.deeds())
