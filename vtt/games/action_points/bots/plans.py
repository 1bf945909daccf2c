"""One steady team's activation: where to end it, and what to do with the PA that the way leaves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from vtt.bots.bot import Choice
from vtt.games.action_points.bots.actions_in_place import Deed
from vtt.games.action_points.bots.other_actions import gambits
from vtt.games.action_points.bots.prospects import Prospects
from vtt.games.action_points.bots.spot_graph import Indices
from vtt.games.action_points.rules.turn.activation import Command
from vtt.geometry.points import Floats
from vtt.wording.language import N_

# In figures' worth: what a move must gain, what each of its PA must, and how far luck may sway a choice.
_INERTIA, _PER_PA, _WHIM = 0.12, 0.03, 0.06
_TRIES = 8


class Plan:
    """Ranks a team's posts, each with the best use of its spare PA.

    `actions` can be done here. A leader's PA is worth `commands` on each post, and `company` is what it is
    worth to him to be near his men.
    """

    def __init__(
        self,
        prospects: Prospects,
        deeds: Sequence[Deed],
        commands: Floats | None = None,
        company: Floats | None = None,
    ) -> None:
        self._prospects, posts, rules = prospects, prospects.posts, prospects.view.rules
        self._company = np.zeros(len(posts.pa)) if company is None else company
        self._commands = np.zeros(len(posts.pa)) if commands is None else commands
        ranked = sorted(deeds, key=lambda deed: -deed.worth)
        self._shot = next((deed for deed in ranked if deed.loud), None)
        self._errand = next((deed for deed in ranked if not deed.loud), None)
        self._spare = prospects.pa - posts.pa
        volleys = self._spare // rules.fire_cost * ((posts.pa == 0) | (not rules.fire_forbids_move))
        here = self._shot.worth * rules.fire_cost if self._shot else 0.0
        there = prospects.outlook.fire * (posts.pa > 0)
        self._fires_first = here >= there
        fire = volleys * np.maximum(here, there)
        # B18: the shot that ends camouflage is not answered.
        loud = prospects.shown + fire - self._drawn(np.maximum(volleys - prospects.own.hidden, 0))
        errands = self._spare * np.maximum(self._commands, self._errand.worth if self._errand else 0)
        quiet = prospects.quiet + errands - self._drawn(0 * volleys) * ~prospects.covert
        self._fires = (fire > 0) & (loud > quiet)
        self._better_fire = volleys * np.maximum(there - here, 0) * self._fires
        drag = _INERTIA * (posts.pa > 0) + _PER_PA * posts.pa + (~posts.roomy & posts.roomy[1:].any())
        self._worths = np.where(self._fires, loud, quiet) + self._company - drag * prospects.muster.figure

    @property
    def gain(self) -> float:
        """What the best use of the activation gains over doing nothing."""
        return float(self._worths.max() - self._prospects.quiet[0])

    @property
    def opens_fire(self) -> bool:
        """Whether the best use of the activation includes a shot."""
        return bool(self._fires[self._worths.argmax()])

    def choices(self, rng: Random) -> Iterator[Choice]:
        """The team's next orders, best first, for as long as they are better than standing still."""
        prospects = self._prospects
        whims = np.random.default_rng(rng.getrandbits(32)).random(len(self._worths)) * (
            prospects.posts.pa > 0
        )
        worths = self._worths + whims * _WHIM * prospects.muster.figure
        others, best = gambits(prospects), np.argsort(-worths, kind="stable")[:_TRIES].tolist()
        for rank, post in enumerate([*(post for post in best if worths[post] > worths[0]), 0]):
            while others and others[0].worth > worths[post]:
                yield others.pop(0).choice
            yield from self._before_leaving(post)
            if post:
                follows = self._company[post] > max(prospects.quiet[post] - prospects.quiet[0], 0)
                why = (
                    N_("{team}: moving to stay in command.")
                    if follows or self._commands[post] > self._commands[0]
                    else prospects.why(post, self._better_fire[post])
                )
                yield from prospects.steps_to(post, rank, why)

    def _before_leaving(self, post: int) -> Iterator[Choice]:
        """What is better done here than there. Fire first may also pin a watcher."""
        spare = int(self._spare[post])
        if self._fires[post]:
            if self._shot and self._fires_first[post]:
                yield self._shot.choice
        elif spare and self._errand and self._errand.worth >= max(self._commands[post], 1e-9):
            order, reason = self._errand.choice
            yield Choice(replace(order, pa=spare) if isinstance(order, Command) else order, reason)

    def _drawn(self, volleys: Indices) -> Floats:
        """B16: the cost of the opportunity fire that the way and so many volleys draw."""
        prospects = self._prospects
        watched = np.where(self._fires_first, prospects.watched[:, :1], prospects.watched) * (volleys > 0)
        # About half of a move's PA are spent in a watcher's sight.
        every = prospects.met * (1 + prospects.posts.pa) / 2 + watched * volleys
        tries = np.minimum(prospects.outlook.tries[:, None], prospects.pa)
        drawn: Floats = np.minimum(every, np.maximum(prospects.met, watched) * tries).sum(axis=0)
        return drawn
