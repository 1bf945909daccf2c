"""Every post that a steady team can reach, with what it is worth to stand there and what the way may cost."""

from collections.abc import Iterator, Sequence

import numpy as np

from vtt.bots.bot import Choice, Reason
from vtt.bots.missions import REASONS
from vtt.engine.terrain import Piece
from vtt.games.action_points.bots.lookouts import lookout_draws
from vtt.games.action_points.bots.moving import MoveProposer
from vtt.games.action_points.bots.position_value import PostValues
from vtt.games.action_points.bots.posts import WALKED, Reach
from vtt.games.action_points.bots.sight_map import sight_map_for
from vtt.games.action_points.bots.special.hazards import Hazards
from vtt.games.action_points.bots.special.prospects import Prospects
from vtt.games.action_points.bots.special.zones import Zones, after_moving
from vtt.games.action_points.bots.team_values import Estimates
from vtt.geometry.points import Floats
from vtt.wording.language import N_

# The engine's pathfinder is slow, so it is asked about one post in this many.
_THOROUGH = 3


class MoveOptions:
    """A team's posts, with the worth of each and the opportunity fire on the way to it.

    An array has a value for each post, or is (foe, post). The first post is where the team stands.
    `worth_fired` is for a team that has fired, and `worth_quiet` for one that has not: they differ where it
    `stays_hidden`. T14: `prospects` and `hazards` are None where there is no special rule, or where the
    posts are wanted only `roughly`. `moved` are the estimates once the team has moved.
    """

    def __init__(self, estimates: Estimates, team: str, pa: int, *, roughly: bool = False) -> None:
        self.estimates, self.view, self.team, self.pa = estimates, estimates.view, team, pa
        self.own = estimates.friends[team]
        self.sight_map = sight_map_for(self.view, list(self.view.standing[team]))
        self.prospects = Prospects(estimates, team) if estimates.is_ruled(self.own) and not roughly else None
        self.hazards = Hazards(self.prospects, team, self.sight_map.graph) if self.prospects else None
        ways = self.hazards.graph if self.hazards else self.sight_map.graph
        self.reach = Reach(self.view, self.sight_map, self.own, pa, ways)
        self.posts = self.reach.posts
        self.values = values = PostValues(
            estimates, self.sight_map, self.own, self.posts.places, ways, roughly=roughly
        )
        values.counts[:, 0] = values.objectives.present(self.own)
        self.stays_hidden = (values.stays_hidden | (self.posts.pa == 0)) & self.own.hidden
        self.worth_fired = values.worth(False)
        self.worth_quiet = values.worth(self.stays_hidden) if self.own.hidden else self.worth_fired
        if self.view.setup.table.floors and not roughly:
            draws = lookout_draws(values)
            # Where it stands, the climb itself is weighed.
            draws[0] = 0
            self.worth_fired, self.worth_quiet = self.worth_fired + draws, self.worth_quiet + draws
        self.moved = estimates.on(after_moving(self.view, team)) if self.prospects else estimates
        self.fire_after_move = values.fire_under(self.moved)
        self._by_rules, self._other_zone = np.zeros(len(self.posts.pa)), np.zeros(len(self.posts.pa), bool)
        if self.prospects and self.hazards and len(self.posts.pa) > 1:
            entered = self.hazards.on_the_way(self.reach)
            self._by_rules, self._other_zone = Zones(self.prospects, team, self.sight_map).worths(
                self.posts, self.worth_quiet + entered, self.moved.view
            )
            self.worth_fired = self.worth_fired + self._by_rules + entered
            self.worth_quiet = self.worth_quiet + self._by_rules + entered
        self._opportunity_fire = values.opportunity_fire(self.moved)
        # B16: what one try of each watcher would cost the team on the post, and at worst on the way.
        self.fire_on_post: Floats = self._opportunity_fire[:, self.posts.places.T].max(axis=1)
        self.fire_on_way = self._met_on_the_way()

    def proposer(self, avoided: Sequence[Piece] = ()) -> MoveProposer:
        return MoveProposer(self.view, self.sight_map, self.team, self.reach, avoided)

    def steps_to(self, post: int, rank: int = 0, why: str | None = None) -> Iterator[Choice]:
        """Candidates for the first order towards the post. `rank` better posts could not be reached."""
        awkward = not self.posts.roomy[post] or self.own.profile.bases[0].base.shape != "round"
        thorough = rank % _THOROUGH == (0 if awkward else _THOROUGH - 1)
        avoided = self.hazards.to_avoid(post) if self.hazards else ()
        for order in self.proposer(avoided).orders(post, self.values.aim_point(post), thorough=thorough):
            yield Choice(order, Reason(why or self.why(post), {"team": self.team}))

    def _met_on_the_way(self) -> Floats:
        posts, opportunity_fire = self.posts, self._opportunity_fire
        if not opportunity_fire[self.values.tries > 0].any():
            return np.zeros_like(self.fire_on_post)
        walked = posts.gates == WALKED
        met = self.reach.guide.worst(opportunity_fire)[:, np.where(walked, posts.hubs, posts.gates)]
        landed = opportunity_fire[:, np.where(walked, posts.hubs, self.sight_map.graph.beyond[posts.gates])]
        worst: Floats = np.maximum(np.maximum(met, landed), self.fire_on_post) * (posts.pa > 0)
        return worst

    def why(self, post: int, fire: float = 0) -> str:
        """The message for what a move to the post gains most. `fire` is what it adds to this activation."""
        values = self.values
        here, there = values.terms(self.stays_hidden), values.terms(self.stays_hidden & (not fire))
        score_now, score_later, next_fire, danger = (
            new[post] - old[0] for old, new in zip(here, there, strict=True)
        )
        pursuing = values.pursuit[post] > values.score_later[post]
        objective = (
            N_("{team}: moving to hold an objective.")
            if score_now > 0
            else N_("{team}: heading for an objective.")
        )
        for purpose, worths in values.errands.items():
            if worths[post] == values.score_later[post] > 0:
                objective = REASONS[purpose]
        shot = (
            N_("{team}: moving for a better shot.") if fire else N_("{team}: moving for a better shot later.")
        )
        gains = {
            objective: score_now + score_later * (not pursuing),
            N_("{team}: moving to safer ground."): -danger,
            shot: fire + next_fire,
            N_("{team}: closing with the enemy."): score_later * pursuing,
            N_("{team}: moving to where special rules favour it."): self._by_rules[post]
            * self._other_zone[post],
            N_("{team}: taking up a new position."): 1e-6,
        }
        return max(gains, key=gains.__getitem__)
