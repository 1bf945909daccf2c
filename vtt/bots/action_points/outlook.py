"""What a team can expect on each of many posts, in victory points: its fire, the enemy's, and the score."""

import math
from dataclasses import replace

import numpy as np

from vtt.bots.action_points.board import Indices
from vtt.bots.action_points.lie import Lie
from vtt.bots.action_points.stakes import Stakes
from vtt.bots.action_points.troops import Force, Muster, punch
from vtt.engine.terrain import COVERS
from vtt.geometry.points import Flags, Floats, Point
from vtt.rulesets.action_points.d10 import D10

# The share of an enemy's PA that it is expected to spend firing at this team: if it sees it, or could.
_FEARED, _LURKING = 0.3, 0.08
# The same, for this team's next activation, and for a charge at it.
_HOPED, _CHARGED = 0.3, 0.25
# A watcher whose tries are limited would have used them on somebody.
_RATIONED = 0.6
# A camouflaged team must still give itself away before it holds anything.
_UNDECLARED = 0.75
# What a marker is worth once lifted, to all who can then fire at it, in volleys.
UNMASKED = 1.5


class Outlook:
    """For `own` on each row of `places`. An array has a value for each post, or is (foe, post)."""

    def __init__(self, muster: Muster, lie: Lie, own: Force, places: Indices) -> None:
        self.muster, self.lie, self.own, self.places = muster, lie, own, places
        self.stakes = Stakes(muster, lie.board, own)
        self.foes = [
            foe if foe.hidden else replace(foe, worth=foe.worth + self.stakes.bounty(foe))
            for foe in muster.foes
        ]
        self.counts = self.stakes.counts(places)
        self.promise = self.stakes.later(places)
        self.hunt = self._hunt()
        shape = (len(self.foes), len(lie.board.spots))
        menaces = [lie.menace(foe.troop, own.troop.armour) for foe in self.foes]
        self._hits = np.reshape([menace.as_it_stands for menace in menaces], shape)
        turned = self._worst(np.reshape([menace.turned for menace in menaces], shape))
        unblocked = self._worst(np.reshape([menace.unblocked for menace in menaces], shape))
        volleys = (
            np.array([foe.real * foe.pa / (1 + foe.state) for foe in self.foes]) / muster.rules.fire_cost
        )
        self.fear = volleys @ muster.harm(own, _FEARED * turned + _LURKING * unblocked) + self._charges()
        seen = np.reshape([menace.seen for menace in menaces], shape).any(axis=0)
        # B14: whether a camouflaged team would stay so.
        self.covert: Flags = np.asarray((lie.hides | ~seen)[places].all(axis=1))
        self.shots = np.reshape([self._shot(foe) for foe in self.foes], (len(self.foes), len(places)))
        self.fire: Floats = self.shots.max(axis=0, initial=0)
        self.tries = np.array([0 if foe.state else foe.tries for foe in self.foes], dtype=float)

    def watched(self) -> Floats:
        """B16: (foe, spot): what one try at opportunity fire would cost the team there."""
        weights = [foe.real * foe.nerve * (1 if math.isinf(foe.tries) else _RATIONED) for foe in self.foes]
        return np.asarray(self.muster.harm(self.own, self._hits) * np.reshape(weights, (-1, 1)))

    def standing(self, hidden: Flags | bool) -> Floats:
        """The worth of ending the activation there."""
        later = min(self.muster.turns_left, 1)
        hope = _HOPED * self.own.pa / self.muster.rules.fire_cost * self.fire * max(later, 0.3)
        promise = np.maximum(self.promise * np.where(hidden, _UNDECLARED, 1), self.hunt)
        held = np.where(hidden, 0, self.stakes.now(self.counts))
        worth: Floats = (
            held + promise + hope - self.fear * np.where(hidden, self._found(), 1) * max(later, 0.5)
        )
        return worth

    def aim_point(self, post: int) -> Point:
        """What to face from there: the best target, or else where the enemy will come from."""
        if self.fire[post] > 0:
            return self.foes[int(self.shots[:, post].argmax())].at
        setup, here = self.muster.view.setup, self.lie.board.at(int(self.places[post, 0]))
        home = setup.side[setup.opponent(self.muster.side)].ground.centroid
        return min(
            (foe.at for foe in self.foes), key=lambda at: math.dist(at, here), default=(home.x, home.y)
        )

    def _worst(self, hits: Floats) -> Floats:
        """T7: one figure that is seen, or out of cover, exposes the whole team."""
        each = hits[:, self.places.T]
        worst: Floats = 0.8 * each.max(axis=1) + 0.2 * each.mean(axis=1)
        return worst

    def _shot(self, foe: Force) -> Floats:
        hits = self.lie.hits_on(foe.troop, self.own.troop.arms)[self.places.T].mean(axis=0)
        harm = self.muster.harm(foe, hits)
        if not foe.hidden:
            return harm
        rules, sight = self.muster.rules, self.lie.sight(foe.troop.bases[0])
        hubs = self.places[:, 0]
        cover = np.array([getattr(rules.spot_cover, cover, 0) for cover in COVERS])[sight.own[hubs]]
        needs = self.own.blow * D10 - cover - sight.lengths[hubs] // rules.spot_band * rules.spot_per_band
        found: Floats = np.clip(needs, rules.always_passes, D10) / D10
        return harm * found * foe.real * (1 + UNMASKED)

    def _found(self) -> float:
        """How much of the enemy's fire gets past camouflage."""
        rules = self.muster.rules
        needs = rules.experience.trained - rules.spot_cover.light - rules.spot_per_band * 2
        return min(2.5 * max(needs, rules.always_passes) / D10, 1)

    def _charges(self) -> Floats:
        fear, board = np.zeros(len(self.places)), self.lie.board
        for foe in self.foes if self.own.on_foot else ():
            if foe.on_foot and not foe.state and (gain := self.muster.melee(foe, self.own)) > 0:
                pa = board.walk(foe.troop.bases[0].at, board.radius).costs[self.places[:, 0]]
                fear = np.maximum(fear, _CHARGED * foe.real * gain * np.clip(foe.pa + 0.5 - pa, 0, 1))
        return fear

    def _hunt(self) -> Floats:
        """With no objective to go for, it closes with the nearest enemy that it can hurt."""
        own, board = self.own, self.lie.board
        piercing = max((arm.penetration for arms in own.troop.arms for arm in arms), default=-1)
        prey = [foe for foe in self.foes if foe.troop.armour <= piercing]
        if not prey:
            return np.zeros(len(self.places))
        foe = min(prey, key=lambda foe: math.dist(foe.at, own.at))
        volley = float(self.muster.harm(foe, sum(map(punch, own.troop.arms))))
        pa = board.towards(board.at(board.nearest(foe.at)), 4 * board.spacing)[self.places[:, 0]]
        left = self.muster.turns_left
        hunt: Floats = 0.4 * volley * own.pa * min(left, 3) * np.exp(-pa / own.pa / max(left, 1))
        return hunt
