"""One steady team's activation: where to end it, and what to do with the PA that the way leaves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from random import Random

import numpy as np

from vtt.bots.bot import Choice
from vtt.games.action_points.bots.actions_in_place import ScoredChoice
from vtt.games.action_points.bots.move_options import MoveOptions
from vtt.games.action_points.bots.other_actions import other_actions
from vtt.games.action_points.rules.turn.activation import Command
from vtt.geometry.points import Floats, Indices
from vtt.wording.language import N_

# In figures' worth: what a move must gain, what each of its PA must, and how far luck may sway a choice.
_INERTIA, _PER_PA, _NOISE = 0.12, 0.03, 0.06
_TRIES = 8


class Plan:
    """Ranks a team's posts, each with the best use of its spare PA.

    `actions` can be done here. A leader's PA is worth `commands` on each post, and `company` is what it is
    worth to him to be near his men. T14: `kept` PA are set aside for an action, which adds its `bonus`.
    """

    def __init__(
        self,
        options: MoveOptions,
        actions: Sequence[ScoredChoice],
        commands: Floats | None = None,
        company: Floats | None = None,
        kept: int = 0,
        bonus: Floats | None = None,
    ) -> None:
        self.options, self._actions, posts, rules = options, actions, options.posts, options.own.rules
        self._company = np.zeros(len(posts.pa)) if company is None else company
        self._commands = np.zeros(len(posts.pa)) if commands is None else commands
        ranked = sorted(actions, key=lambda action: -action.worth)
        self._shot = next((action for action in ranked if action.is_shot), None)
        self._best_other = next((action for action in ranked if not action.is_shot), None)
        self._spare = np.maximum(options.pa - kept - posts.pa, 0)
        volleys = self._spare // rules.fire_cost * ((posts.pa == 0) | (not rules.fire_forbids_move))
        here = self._shot.worth * rules.fire_cost if self._shot else 0.0
        there = options.fire_after_move * (posts.pa > 0)
        self._fires_first = here >= there
        fire = volleys * np.maximum(here, there)
        # B18: the shot that ends camouflage is not answered.
        firing = options.worth_fired + fire - self._fire_drawn(np.maximum(volleys - options.own.hidden, 0))
        other_worth = self._spare * np.maximum(
            self._commands, self._best_other.worth if self._best_other else 0
        )
        quiet = options.worth_quiet + other_worth - self._fire_drawn(0 * volleys) * ~options.stays_hidden
        self._fires = (fire > 0) & (firing > quiet)
        self._better_fire = volleys * np.maximum(there - here, 0) * self._fires
        penalty = _INERTIA * (posts.pa > 0) + _PER_PA * posts.pa + (~posts.roomy & posts.roomy[1:].any())
        self._worths = (
            np.where(self._fires, firing, quiet) + self._company - penalty * options.estimates.figure_worth
        )
        if bonus is not None:
            self._worths = np.where(posts.pa + kept <= options.pa, self._worths + bonus, -np.inf)

    def keeping(self, pa: int, bonus: Floats) -> "Plan":
        """T14: the plan with `pa` set aside for an action, which is worth `bonus` on each post."""
        return Plan(self.options, self._actions, self._commands, self._company, pa, bonus)

    @cached_property
    def _others(self) -> list[ScoredChoice]:
        return other_actions(self.options)

    @property
    def best(self) -> float:
        """`gain`, or that of a charge or of camouflage if it is more."""
        return max([self.gain, *(other.worth - self.options.worth_quiet[0] for other in self._others)])

    @property
    def gain(self) -> float:
        """What the best use of the activation gains over doing nothing."""
        return float(self._worths.max() - self.options.worth_quiet[0])

    @property
    def opens_fire(self) -> bool:
        """Whether the best use of the activation includes a shot."""
        return bool(self._fires[self._worths.argmax()])

    def choices(self, rng: Random) -> Iterator[Choice]:
        """The team's next orders, best first, for as long as they are better than standing still."""
        options = self.options
        noise = np.random.default_rng(rng.getrandbits(32)).random(len(self._worths))
        worths = self._worths + noise * (options.posts.pa > 0) * _NOISE * options.estimates.figure_worth
        others, best = list(self._others), np.argsort(-worths, kind="stable")[:_TRIES].tolist()
        better = [post for post in best if worths[post] > worths[0]]
        for rank, post in enumerate([*better, 0]):
            while others and others[0].worth > worths[post]:
                yield others.pop(0).choice
            yield from self._before_leaving(post)
            if post:
                follows = self._company[post] > max(options.worth_quiet[post] - options.worth_quiet[0], 0)
                why = (
                    N_("{team}: moving to stay in command.")
                    if follows or self._commands[post] > self._commands[0]
                    else options.why(post, self._better_fire[post])
                )
                yield from options.steps_to(post, rank, why)

    def _before_leaving(self, post: int) -> Iterator[Choice]:
        """What is better done here than there. Fire first may also pin a watcher."""
        spare = int(self._spare[post])
        if self._fires[post]:
            if self._shot and self._fires_first[post]:
                yield self._shot.choice
        elif spare and self._best_other and self._best_other.worth >= max(self._commands[post], 1e-9):
            order, reason = self._best_other.choice
            yield Choice(replace(order, pa=spare) if isinstance(order, Command) else order, reason)

    def _fire_drawn(self, volleys: Indices) -> Floats:
        """B16: the cost of the opportunity fire that the way and so many volleys draw."""
        options = self.options
        opportunity_fire = np.where(self._fires_first, options.fire_on_post[:, :1], options.fire_on_post) * (
            volleys > 0
        )
        # About half of a move's PA are spent in a watcher's sight.
        every = options.fire_on_way * (1 + options.posts.pa) / 2 + opportunity_fire * volleys
        tries = np.minimum(options.values.tries[:, None], options.pa)
        drawn: Floats = np.minimum(every, np.maximum(options.fire_on_way, opportunity_fire) * tries).sum(
            axis=0
        )
        return drawn
