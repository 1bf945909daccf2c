"""One steady team's activation: where to end it, and what to do with the PA that the way leaves."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from vtt.analysis.action_points.odds import combat_odds
from vtt.bots.action_points.deeds import Deed, shots
from vtt.bots.action_points.lie import lie_for
from vtt.bots.action_points.marching import Marcher
from vtt.bots.action_points.outlook import Outlook
from vtt.bots.action_points.posts import WALKED, Reach
from vtt.bots.action_points.troops import Muster
from vtt.bots.bot import Choice, Reason
from vtt.geometry.points import Floats, bearing
from vtt.rulesets.action_points.camouflage import uncovered
from vtt.rulesets.action_points.d10 import experience_test
from vtt.rulesets.action_points.orders import Assault, Camouflage
from vtt.wording.language import N_

# In figures' worth: what a move must gain, what each of its PA must, and how far luck may sway a choice.
_INERTIA, _PER_PA, _WHIM = 0.12, 0.03, 0.06
_TRIES, _THOROUGH = 8, 3


class Plan:
    """`worths` has a value for each post. The first, where the team stands, is `idle` if it does nothing."""

    def __init__(self, muster: Muster, team: str, pa: int) -> None:
        self.muster, self.view, self.team, self.pa = muster, muster.view, team, pa
        self.own = muster.friends[team]
        self.lie = lie_for(self.view, list(self.view.standing[team]))
        self.reach = Reach(self.view, self.lie, team, pa)
        self.posts = self.reach.posts
        self.outlook = outlook = Outlook(muster, self.lie, self.own, self.posts.places)
        outlook.counts[:, 0] = outlook.stakes.present(self.own)
        outlook.covert[0] = True
        self._covert = outlook.covert & self.own.hidden
        self._shown = outlook.standing(False)
        self._quiet = (
            np.where(self._covert, outlook.standing(True), self._shown) if self.own.hidden else self._shown
        )
        self.idle = float(self._quiet[0])
        self._watched = outlook.watched()
        self._met = self._met_on_the_way()

    def weigh(
        self, deeds: Sequence[Deed], elsewhere: Floats | float = 0.0, liking: Floats | float = 0.0
    ) -> float:
        """The most that it gains, given `deeds` here, the worth of a quiet PA `elsewhere`, and a `liking`."""
        posts, rules, tries = self.posts, self.muster.rules, self.outlook.tries[:, None]
        nothing = Deed(0, Choice(Camouflage(), Reason("")))
        self._loud = max((deed for deed in deeds if deed.loud), key=lambda deed: deed.worth, default=nothing)
        self._soft = max(
            (deed for deed in deeds if not deed.loud), key=lambda deed: deed.worth, default=nothing
        )
        spare = self.pa - posts.pa
        volleys = spare // rules.fire_cost * ((posts.pa == 0) | (not rules.fire_forbids_move))
        there = self.outlook.fire.copy()
        there[0] = 0
        self._fire_first = self._loud.worth * rules.fire_cost >= there
        self._soft_first = self._soft.worth >= np.add(elsewhere, np.zeros(len(spare)))
        fire = volleys * np.maximum(there, self._loud.worth * rules.fire_cost)
        # B16: each PA that a watcher sees is a try, and about half of a move's are seen.
        walking = self._met * ((1 + posts.pa) / 2 * (posts.pa > 0))
        answer = self._watched[:, np.where(self._fire_first[:, None], posts.places[0], posts.places).T].max(
            axis=1
        )
        most = np.minimum(tries, 2 * self.pa)
        quiet = self._quiet + spare * np.maximum(elsewhere, self._soft.worth)
        quiet -= np.minimum(walking, self._met * most).sum(axis=0) * ~self._covert
        answers = answer * np.maximum(volleys - self.own.hidden, 0)
        loud = (
            self._shown
            + fire
            - np.minimum(walking + answers, np.maximum(self._met, answer) * most).sum(axis=0)
        )
        self._fires = (fire > 0) & (loud > quiet)
        drag = _INERTIA * (posts.pa > 0) + _PER_PA * posts.pa + ~posts.roomy
        self.worths = np.where(self._fires, loud, quiet) + liking - drag * self.muster.figure
        return float(self.worths.max() - self.idle)

    def choices(self, rng: Random) -> Iterator[Choice]:
        """After `weigh`, best first. It ends when nothing is better than to stand still."""
        whims = np.random.default_rng(rng.getrandbits(32)).random(len(self.worths)) * (self.posts.pa > 0)
        worths = self.worths + whims * _WHIM * self.muster.figure
        marcher = Marcher(self.view, self.lie, self.team, self.reach)
        others = sorted(
            [*self._charges(), *self._hiding(), *self._turning(marcher)], key=lambda deed: -deed.worth
        )
        better = [
            post for post in np.argsort(-worths, kind="stable")[:_TRIES].tolist() if worths[post] > worths[0]
        ]
        for rank, post in enumerate([*better, 0]):
            while others and others[0].worth > worths[post]:
                yield others.pop(0).choice
            spare = self.pa - int(self.posts.pa[post])
            if self._fires[post] and self._fire_first[post]:
                yield self._loud.choice
            elif spare and self._soft.worth and self._soft_first[post] and not self._fires[post]:
                yield self.paying(self._soft.choice, spare)
            if post:
                yield from self.steps_to(post, marcher, rank)

    def steps_to(self, post: int, marcher: Marcher, rank: int = 0) -> Iterator[Choice]:
        """`rank`: how many better posts could not be reached."""
        awkward = not self.posts.roomy[post] or self.own.troop.bases[0].base.shape != "round"
        thorough = rank % _THOROUGH == (0 if awkward else _THOROUGH - 1)
        for order in marcher.orders(post, self.outlook.aim_point(post), thorough=thorough):
            yield Choice(order, self._why(post))

    def paying(self, choice: Choice, spare: int) -> Choice:
        """The same choice, where it can be cut down to `spare` PA."""
        return choice

    def deeds(self) -> list[Deed]:
        return list(shots(self.outlook, self.pa))

    def _met_on_the_way(self) -> Floats:
        """(foe, post): the worst of each watcher's tries on the way there."""
        posts, watched = self.posts, self._watched
        if not watched[self.outlook.tries > 0].any():
            return np.zeros((len(watched), len(posts.hubs)))
        walked = posts.gates == WALKED
        met = self.reach.guide.worst(watched)[:, np.where(walked, posts.hubs, posts.gates)]
        landed = watched[:, np.where(walked, posts.hubs, self.lie.board.beyond[posts.gates])]
        worst: Floats = np.maximum(np.maximum(met, landed), watched[:, posts.places.T].max(axis=1))
        worst[:, 0] = 0
        return worst

    def _charges(self) -> Iterator[Deed]:
        """B10. It is valued from the post nearest to the foe."""
        own, board, posts = self.own, self.lie.board, self.posts
        walked = np.flatnonzero(posts.gates == WALKED)
        for foe in self.outlook.foes if own.on_foot else ():
            if foe.hidden or not foe.on_foot or (gain := self.muster.melee(own, foe)) <= 0:
                continue
            spots = [board.nearest(base.at) for base in foe.troop.bases]
            cost = (
                min(walk.costs[spots].min() for walk in self.reach.walks)
                - 2 * board.radius * board.going.ground.rate
            )
            if cost <= self.pa:
                post = walked[board.gaps(foe.at)[posts.hubs[walked]].argmin()]
                tries = np.minimum(self.outlook.tries, max(math.ceil(cost), 1))
                risk = float(tries @ np.maximum(self._met[:, post], self._watched[:, posts.hubs[post]]))
                odds = {"chance": combat_odds(self.view, self.team, foe.name)}
                message = N_("{team} charges {target}: {chance} to win the fight.")
                reason = Reason(message, {"team": self.team, "target": foe.name}, odds)
                worth = float(self._shown[post]) + gain - 1.5 * risk
                yield Deed(worth, Choice(Assault(foe.name, unit=self.team), reason))

    def _hiding(self) -> Iterator[Deed]:
        """B14."""
        view, tries = self.view, self.pa // self.muster.rules.camouflage_cost
        if self.own.hidden or view.teams[self.team].fired or not tries:
            return
        gain = float(self.outlook.standing(True)[0]) - self.idle
        if gain > 0 and not uncovered(view, self.team):
            chance = experience_test(view, self.team, {}).chance(view.rules)
            reason = Reason(
                N_("{team} goes to ground: {chance} to be camouflaged."),
                {"team": self.team},
                {"chance": chance},
            )
            yield Deed(
                self.idle + gain * (1 - (1 - chance) ** tries), Choice(Camouflage(unit=self.team), reason)
            )

    def _turning(self, marcher: Marcher) -> Iterator[Deed]:
        """T5: a turn on the spot, when what it should be facing is outside an arc."""
        rules, troop, facing = self.muster.rules, self.own.troop, self.outlook.aim_point(0)
        if any(
            arm.arc is not None
            and abs((bearing(base.at, facing) - base.pose.facing + 180) % 360 - 180) > arm.arc / 2
            for base, arms in zip(troop.bases, troop.arms, strict=True)
            for arm in arms
        ):
            volleys = (self.pa - rules.least_move_cost) // rules.fire_cost * (not rules.fire_forbids_move)
            fire = float(self.outlook.fire[0])
            worth = self.idle + (volleys + 0.5) * fire + _WHIM * self.muster.figure / 2
            reason = Reason(N_("{team} turns to face the enemy."), {"team": self.team})
            yield Deed(worth, Choice(marcher.turn(facing), reason))

    def _why(self, post: int) -> Reason:
        """By what the move gains most."""
        outlook, names = self.outlook, {"team": self.team}
        held = outlook.stakes.now(outlook.counts[:, [0, post]]) * (not self._covert[post])
        gains = {
            N_("{team} moves to hold an objective."): held[1] - held[0],
            N_("{team} heads for an objective."): outlook.promise[post] - outlook.promise[0],
            N_("{team} moves to safer ground."): outlook.fear[0] - outlook.fear[post],
            N_("{team} moves for a better shot."): (outlook.fire[post] - outlook.fire[0]) * 2,
            N_("{team} closes with the enemy."): outlook.hunt[post] - outlook.hunt[0],
            N_("{team} takes up a new position."): 1e-6,
        }
        return Reason(max(gains, key=gains.__getitem__), names)
