"""Every post that a steady team can reach, with what it is worth to stand there and what the way may cost."""

from collections.abc import Iterator

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.games.action_points.bots.moving import Marcher
from vtt.games.action_points.bots.position_value import Outlook
from vtt.games.action_points.bots.posts import WALKED, Reach
from vtt.games.action_points.bots.sight_map import sight_map_for
from vtt.games.action_points.bots.team_values import Muster
from vtt.geometry.points import Floats
from vtt.wording.language import N_

# The engine's pathfinder is slow, so it is asked about one post in this many.
_THOROUGH = 3


class Prospects:
    """A team's posts, with the worth of each and the opportunity fire on the way to it.

    An array has a value for each post, or is (foe, post). The first post is where the team stands.
    `worth_fired` is for a team that has fired, and `worth_quiet` for one that has not: they differ where it
    `stays_hidden`.
    """

    def __init__(self, muster: Muster, team: str, pa: int) -> None:
        self.muster, self.view, self.team, self.pa = muster, muster.view, team, pa
        self.own = muster.friends[team]
        self.sight_map = sight_map_for(self.view, list(self.view.standing[team]))
        self.reach = Reach(self.view, self.sight_map, team, pa)
        self.posts = self.reach.posts
        self.outlook = outlook = Outlook(muster, self.sight_map, self.own, self.posts.places)
        outlook.counts[:, 0] = outlook.stakes.present(self.own)
        self.covert = (outlook.covert | (self.posts.pa == 0)) & self.own.hidden
        self.shown = outlook.standing(False)
        self.quiet = outlook.standing(self.covert) if self.own.hidden else self.shown
        self._watched = outlook.watched()
        # B16: what one try of each watcher would cost the team on the post, and at worst on the way.
        self.watched: Floats = self._watched[:, self.posts.places.T].max(axis=1)
        self.met = self._met_on_the_way()

    def marcher(self) -> Marcher:
        return Marcher(self.view, self.sight_map, self.team, self.reach)

    def steps_to(self, post: int, rank: int = 0, why: str | None = None) -> Iterator[Choice]:
        """Candidates for the first order towards the post. `rank` better posts could not be reached."""
        awkward = not self.posts.roomy[post] or self.own.troop.bases[0].base.shape != "round"
        thorough = rank % _THOROUGH == (0 if awkward else _THOROUGH - 1)
        for order in self.marcher().orders(post, self.outlook.aim_point(post), thorough=thorough):
            yield Choice(order, Reason(why or self.why(post), {"team": self.team}))

    def _met_on_the_way(self) -> Floats:
        posts, watched = self.posts, self._watched
        if not watched[self.outlook.tries > 0].any():
            return np.zeros_like(self.watched)
        walked = posts.gates == WALKED
        met = self.reach.guide.worst(watched)[:, np.where(walked, posts.hubs, posts.gates)]
        landed = watched[:, np.where(walked, posts.hubs, self.sight_map.board.beyond[posts.gates])]
        worst: Floats = np.maximum(np.maximum(met, landed), self.watched) * (posts.pa > 0)
        return worst

    def why(self, post: int, fire: float = 0) -> str:
        """The message for what a move to the post gains most. `fire` is what it adds to this activation."""
        outlook = self.outlook
        here, there = outlook.terms(self.covert), outlook.terms(self.covert & (not fire))
        held, promise, hope, fear = (new[post] - old[0] for old, new in zip(here, there, strict=True))
        hunting = outlook.hunt[post] > outlook.promise[post]
        objective = (
            N_("{team}: moving to hold an objective.")
            if held > 0
            else N_("{team}: heading for an objective.")
        )
        shot = (
            N_("{team}: moving for a better shot.") if fire else N_("{team}: moving for a better shot later.")
        )
        gains = {
            objective: held + promise * (not hunting),
            N_("{team}: moving to safer ground."): -fear,
            shot: fire + hope,
            N_("{team}: closing with the enemy."): promise * hunting,
            N_("{team}: taking up a new position."): 1e-6,
        }
        return max(gains, key=gains.__getitem__)
