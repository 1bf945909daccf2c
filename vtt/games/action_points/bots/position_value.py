"""What a team can expect on each of many posts, in victory points: its fire, the enemy's, and the score."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vtt.games.action_points.bots.objectives import Stakes
from vtt.games.action_points.bots.sight_map import SightMap, ThreatMap
from vtt.games.action_points.bots.spot_graph import Indices
from vtt.games.action_points.bots.team_values import Force, Muster, punch
from vtt.games.action_points.rules.camouflage.spotting import spotting_chances, spotting_modifiers
from vtt.games.action_points.rules.d10 import d10_test
from vtt.geometry.points import Flags, Floats, Point

# The share of an enemy's PA that it is expected to spend firing: at the teams that it sees, and at each
# that it might move to see.
_FEARED, _LURKING = 0.65, 0.05
# The same, for this team's next activation, and for a charge at it.
_HOPED, _CHARGED = 0.3, 0.25
# The same, for each of the next turns, once it has closed with an enemy; and where there are
# objectives to take, unless it is one of the few who can pierce that enemy's armour.
_HUNTED, _DISTRACTED = 0.4, 0.1
# A watcher may be pinned first; and one whose tries are limited would have used them on somebody.
_UNRATIONED, _RATIONED = 0.75, 0.5
# A camouflaged team must still give itself away before it holds anything.
_UNDECLARED = 0.75
# What a marker is worth once lifted, to all who can then fire at it, in volleys.
UNMASKED = 1.0


class Terms(NamedTuple):
    """What a post is worth: this turn's score, later turns', the next activation's fire, and the enemy's."""

    held: Floats
    promise: Floats
    hope: Floats
    fear: Floats


class Outlook:
    """What it is worth to the team `own` to stand on each row of `places`.

    An array has a value for each post, or is (foe, post).
    """

    def __init__(self, muster: Muster, sight_map: SightMap, own: Force, places: Indices) -> None:
        self.muster, self.sight_map, self.own, self.places = muster, sight_map, own, places
        self.stakes = Stakes(muster, sight_map.board, own)
        self.foes = [
            foe if foe.hidden else replace(foe, worth=foe.worth + self.stakes.bounty(foe))
            for foe in muster.foes
        ]
        self.counts = self.stakes.counts(places)
        self.promise = self.stakes.later(places)
        self.hunt = self._hunt()
        shape = (len(self.foes), len(sight_map.board.spots))
        menaces = [sight_map.menace(foe.troop, own.troop.armour) for foe in self.foes]
        self._hits = np.reshape([menace.as_it_stands for menace in menaces], shape)
        turned = self._worst(np.reshape([menace.turned for menace in menaces], shape))
        unblocked = self._worst(np.reshape([menace.unblocked for menace in menaces], shape))
        volleys = (
            np.array([foe.real * foe.pa / (1 + foe.state) for foe in self.foes]) / muster.rules.fire_cost
        )
        self.fear = (
            volleys @ muster.harm(own, _FEARED * self._shares(menaces) * turned + _LURKING * unblocked)
            + self._charges()
        )
        seen = np.reshape([menace.seen for menace in menaces], shape).any(axis=0)
        # B14: whether a camouflaged team would stay so.
        self.covert: Flags = np.asarray((sight_map.hides | ~seen)[places].all(axis=1))
        self.shots = np.reshape([self._shot(foe) for foe in self.foes], (len(self.foes), len(places)))
        self.fire: Floats = self.shots.max(axis=0, initial=0)
        self.tries = np.array([0 if foe.state else foe.tries for foe in self.foes], dtype=float)

    def watched(self) -> Floats:
        """B16: (foe, spot): what one try at opportunity fire would cost the team there."""
        weights = [
            foe.real * foe.nerve * (_UNRATIONED if math.isinf(foe.tries) else _RATIONED) for foe in self.foes
        ]
        return np.asarray(self.muster.harm(self.own, self._hits) * np.reshape(weights, (-1, 1)))

    def standing(self, hidden: Flags | bool) -> Floats:
        """The worth of ending the activation there."""
        held, promise, hope, fear = self.terms(hidden)
        return held + promise + hope - fear

    def terms(self, hidden: Flags | bool) -> Terms:
        """The parts of each post's worth, for a team that is `hidden` there or not."""
        later = min(self.muster.turns_left, 1)
        hope = _HOPED * self.own.pa / self.muster.rules.fire_cost * self.fire * max(later, 0.3)
        promise = np.maximum(self.promise * np.where(hidden, _UNDECLARED, 1), self.hunt)
        held = np.where(hidden, 0, self.stakes.now(self.counts))
        return Terms(held, promise, hope, self.fear * np.where(hidden, self._found(), 1) * max(later, 0.5))

    def aim_point(self, post: int) -> Point:
        """What to face from there: the best target, or else where the enemy will come from."""
        if self.fire[post] > 0:
            return self.foes[int(self.shots[:, post].argmax())].at
        setup, here = self.muster.view.setup, self.sight_map.board.at(int(self.places[post, 0]))
        home = setup.side[setup.opponent(self.muster.side)].ground.centroid
        return min(
            (foe.at for foe in self.foes), key=lambda at: math.dist(at, here), default=(home.x, home.y)
        )

    def _shares(self, menaces: list[ThreatMap]) -> Floats:
        """(foe, 1): how much of its fire would be for this team, when it can see others too."""
        others = [
            force
            for force in self.muster.friends.values()
            if force.name != self.own.name and not force.hidden
        ]
        spots = [self.sight_map.board.nearest(force.at) for force in others]
        rivals = np.array([np.count_nonzero(menace.turned[spots]) for menace in menaces])
        return np.reshape(1 / (1 + np.minimum(rivals, 3) / 2), (-1, 1))

    def _worst(self, hits: Floats) -> Floats:
        """(foe, post): the hits on the team, mostly by its worst spot, since one figure exposes all (T7)."""
        each = hits[:, self.places.T]
        worst: Floats = 0.8 * each.max(axis=1) + 0.2 * each.mean(axis=1)
        return worst

    def _shot(self, foe: Force) -> Floats:
        """What one volley at the foe is worth from each post."""
        hits = self.sight_map.hits_on(foe.troop, self.own.troop.arms)[self.places.T].mean(axis=0)
        harm = self.muster.harm(foe, hits)
        if not foe.hidden:
            return harm
        sight, hubs = self.sight_map.sight(foe.troop.bases[0]), self.places[:, 0]
        found = spotting_chances(self.muster.rules, self.own.experience, sight.lengths[hubs], sight.own[hubs])
        return np.asarray(harm * found * foe.real * (1 + UNMASKED))

    def _found(self) -> float:
        """How much of the enemy's fire gets past camouflage."""
        rules = self.muster.rules
        typical = spotting_modifiers(rules, 2 * rules.spot_band, "light")
        return min(2.5 * d10_test(rules, rules.experience.trained, typical).chance, 1)

    def _charges(self) -> Floats:
        """What the team can expect to lose to a charge on each post."""
        fear, board = np.zeros(len(self.places)), self.sight_map.board
        for foe in self.foes if self.own.on_foot else ():
            if foe.on_foot and not foe.state and (gain := self.muster.melee(foe, self.own)) > 0:
                pa = board.walk(foe.troop.bases[0].at, board.radius).costs[self.places[:, 0]]
                fear = np.maximum(fear, _CHARGED * foe.real * gain * np.clip(foe.pa + 0.5 - pa, 0, 1))
        return fear

    def _hunt(self) -> Floats:
        """What each post is worth for closing with the enemy that the team can soonest harm most."""
        own, board, left = self.own, self.sight_map.board, self.muster.turns_left
        stride = own.pa / board.movement_terrain.ground.rate * max(left, 1)

        def volley(foe: Force) -> float:
            hits = sum(
                punch([a for a in arms if a.weapon.pierces(foe.troop.armour)]) for arms in own.troop.arms
            )
            return float(self.muster.harm(foe, hits)) * foe.real

        if not self.foes or not left:
            return np.zeros(len(self.places))
        foe = max(self.foes, key=lambda foe: volley(foe) * math.exp(-3 * math.dist(foe.at, own.at) / stride))
        reach = min((arm.range for arms in own.troop.arms for arm in arms), default=0) / 2
        hubs = self.places[:, 0]
        pa = board.towards(board.at(board.nearest(foe.at)), board.spacing)[hubs]
        # With a shot at short range, it is near enough.
        pa = np.where(
            (self.sight_map.hits_on(foe.troop, own.troop.arms) * (board.gaps(foe.at) <= reach))[hubs], 0, pa
        )
        keen = _DISTRACTED if self.muster.view.setup.objectives and not foe.troop.armour else _HUNTED
        hunt: Floats = keen * volley(foe) * own.pa * min(left, 3) * np.exp(-pa / own.pa / left)
        return hunt
