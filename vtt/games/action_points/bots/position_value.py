"""What a team can expect on each of many posts, in victory points: its fire, the enemy's, and the score."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vtt.games.action_points.bots.objectives import ObjectiveValues
from vtt.games.action_points.bots.sight_map import SightMap, ThreatMap
from vtt.games.action_points.bots.spot_graph import SpotGraph
from vtt.games.action_points.bots.team_values import Estimates, TeamEstimate
from vtt.games.action_points.bots.weapon_estimates import Arms, best_hits
from vtt.games.action_points.rules.camouflage.spotting import spotting_chances, spotting_modifiers
from vtt.games.action_points.rules.d10 import d10_test
from vtt.geometry.points import Flags, Floats, Indices, Point

# The share of an enemy's PA that it is expected to spend firing: at the teams that it sees, and at each
# that it might move to see.
_ENEMY_FIRE, _ENEMY_MOVE_AND_FIRE = 0.65, 0.05
# The same, for this team's next activation, and for a charge at it.
_OWN_FIRE, _ENEMY_CHARGE = 0.3, 0.25
# The same, for each of the next turns, once it has closed with an enemy. The second is used
# where there are objectives to take, unless that enemy is armoured.
_PURSUIT, _PURSUIT_WITH_OBJECTIVES = 0.4, 0.1
# The share of a watcher's fire that counts: it may be pinned first, or spend limited tries on others.
_UNLIMITED_TRIES, _LIMITED_TRIES = 0.75, 0.5
# The share of an objective's later worth that a camouflaged team gets: it must show itself to hold one.
_HIDDEN_SHARE = 0.75
# What a marker is worth once lifted, to all who can then fire at it, in volleys.
SPOTTED_BONUS = 1.0


class WorthTerms(NamedTuple):
    """What a post is worth: this turn's score, later turns', the next activation's fire, and the enemy's."""

    score_now: Floats
    score_later: Floats
    next_fire: Floats
    danger: Floats


class PostValues:
    """What it is worth to the team `own` to stand on each row of `places`.

    An array has a value for each post, or is (foe, post). Distances are walked over `ways`, if it is given.
    T14: worked out `roughly`, it counts only the team's own rules that hold against any target.
    """

    def __init__(
        self,
        estimates: Estimates,
        sight_map: SightMap,
        own: TeamEstimate,
        places: Indices,
        ways: SpotGraph | None = None,
        *,
        roughly: bool = False,
    ) -> None:
        self.estimates, self.sight_map, self.own, self.places = estimates, sight_map, own, places
        self._ways = ways or sight_map.graph
        self.objectives = ObjectiveValues(estimates, self._ways, own)
        self.foes = [
            foe if foe.hidden else replace(foe, worth=foe.worth + self.objectives.bounty(foe))
            for foe in estimates.foes
        ]
        # T14: rules that turn on the target are slow to ask about, so only foes in sight of a post are.
        ruled = estimates.view.has_special_rules and not roughly
        self._in_sight = {foe.name for foe in self.foes if ruled and self._sees_a_post(foe)}
        self._own_arms: dict[tuple[str | None, Estimates], Arms] = {}
        self.counts = self.objectives.counts(places)
        self.errands = self.objectives.errands(places)
        self.score_later = np.max([self.objectives.later(places), *self.errands.values()], axis=0)
        self.pursuit = self._pursuit()
        shape = (len(self.foes), len(sight_map.graph.spots))
        threats = [self._threat(foe, estimates) for foe in self.foes]
        self._hits = np.reshape([threat.as_it_stands for threat in threats], shape)
        turned = self._worst(np.reshape([threat.turned for threat in threats], shape))
        unblocked = self._worst(np.reshape([threat.unblocked for threat in threats], shape))
        pa = np.array([foe.real_chance * foe.pa / (1 + foe.state) for foe in self.foes])
        volleys = pa / [foe.rules.fire_cost for foe in self.foes]
        hits = _ENEMY_FIRE * self._shares(threats) * turned + _ENEMY_MOVE_AND_FIRE * unblocked
        self.fire_taken = estimates.harm(own, hits)
        self.danger = volleys @ self.fire_taken + self._charges()
        seen = np.reshape([threat.seen for threat in threats], shape).any(axis=0)
        # B14: whether a camouflaged team would stay so.
        self.stays_hidden: Flags = np.asarray((sight_map.hides | ~seen)[places].all(axis=1))
        self.shots = np.reshape(
            [self._shot(foe, estimates) for foe in self.foes], (len(self.foes), len(places))
        )
        self.fire: Floats = self.shots.max(axis=0, initial=0)
        self.tries = np.array([foe.tries_left for foe in self.foes], dtype=float)

    def fire_under(self, then: Estimates) -> Floats:
        """T14: `fire`, by the estimates of a scratch position."""
        if then is self.estimates:
            return self.fire
        shots = [
            usual if self._arms(foe, then) == self._arms(foe, self.estimates) else self._shot(foe, then)
            for foe, usual in zip(self.foes, self.shots, strict=True)
        ]
        fire: Floats = np.reshape(shots, self.shots.shape).max(axis=0, initial=0)
        return fire

    def opportunity_fire(self, then: Estimates) -> Floats:
        """B16: (foe, spot): what one try at opportunity fire would cost the team there, `then`."""
        hits = self._hits
        if self._in_sight:
            hits = hits.copy()
            for rank, foe in enumerate(self.foes):
                if foe.name in self._in_sight:
                    hits[rank] = self._threat(foe, then, reaction=True).as_it_stands
        weights = [
            foe.real_chance * foe.alertness * (_UNLIMITED_TRIES if math.isinf(foe.tries) else _LIMITED_TRIES)
            for foe in self.foes
        ]
        return np.asarray(self.estimates.harm(self.own, hits) * np.reshape(weights, (-1, 1)))

    def worth(self, hidden: Flags | bool) -> Floats:
        """The worth of ending the activation there."""
        score_now, score_later, next_fire, danger = self.terms(hidden)
        return score_now + score_later + next_fire - danger

    def terms(self, hidden: Flags | bool) -> WorthTerms:
        """The parts of each post's worth, for a team that is `hidden` there or not."""
        later = min(self.estimates.turns_left, 1)
        next_fire = _OWN_FIRE * self.own.pa / self.own.rules.fire_cost * self.fire * max(later, 0.3)
        score_later = np.maximum(self.score_later * np.where(hidden, _HIDDEN_SHARE, 1), self.pursuit)
        score_now = np.where(hidden, 0, self.objectives.now(self.counts))
        return WorthTerms(
            score_now,
            score_later,
            next_fire,
            self.danger * np.where(hidden, self._share_past_camouflage(), 1) * max(later, 0.5),
        )

    def aim_point(self, post: int) -> Point:
        """What to face from there: the best target, or else where the enemy will come from."""
        if self.fire[post] > 0:
            return self.foes[int(self.shots[:, post].argmax())].at
        setup, here = self.estimates.view.setup, self.sight_map.graph.at(int(self.places[post, 0]))
        home = setup.side[setup.opponent(self.estimates.side)].ground.centroid
        return min(
            (foe.at for foe in self.foes), key=lambda at: math.dist(at, here), default=(home.x, home.y)
        )

    def _sees_a_post(self, foe: TeamEstimate) -> bool:
        return any(
            self.sight_map.sight_of(base, foe.profile.level).seen[self.places].any()
            for base in foe.profile.bases
        )

    def _arms(self, foe: TeamEstimate, then: Estimates) -> Arms:
        target = foe if foe.name in self._in_sight else None
        if (key := (target.name if target else None, then)) not in self._own_arms:
            self._own_arms[key] = then.arms(self.own, target)
        return self._own_arms[key]

    def _threat(self, foe: TeamEstimate, then: Estimates, *, reaction: bool = False) -> ThreatMap:
        profile = then.armed(foe, self.own, reaction=reaction) if foe.name in self._in_sight else foe.profile
        return self.sight_map.threat(profile, self.own.profile.armour)

    def _shares(self, threats: list[ThreatMap]) -> Floats:
        """(foe, 1): how much of its fire would be for this team, when it can see others too."""
        others = [
            friend
            for friend in self.estimates.friends.values()
            if friend.name != self.own.name and not friend.hidden
        ]
        spots = [self.sight_map.graph.nearest(friend.at) for friend in others]
        rivals = np.array([np.count_nonzero(threat.turned[spots]) for threat in threats])
        return np.reshape(1 / (1 + np.minimum(rivals, 3) / 2), (-1, 1))

    def _worst(self, hits: Floats) -> Floats:
        """(foe, post): the hits on the team, mostly by its worst spot, since one figure exposes all (T7)."""
        each = hits[:, self.places.T]
        worst: Floats = 0.8 * each.max(axis=1) + 0.2 * each.mean(axis=1)
        return worst

    def _shot(self, foe: TeamEstimate, then: Estimates) -> Floats:
        """What one volley at the foe is worth from each post."""
        hits = self.sight_map.hits_on(foe.profile, self._arms(foe, then))[self.places.T].mean(axis=0)
        harm = self.estimates.harm(foe, hits)
        if not foe.hidden:
            return harm
        if not hits.any():
            return harm
        sight, hubs = self.sight_map.first_sight(foe.profile), self.places[:, 0]
        found = spotting_chances(self.own.rules, self.own.experience, sight.lengths[hubs], sight.own[hubs])
        return np.asarray(harm * found * foe.real_chance * (1 + SPOTTED_BONUS))

    def _share_past_camouflage(self) -> float:
        """How much of the enemy's fire gets past camouflage."""
        rules = self.estimates.rules
        typical = spotting_modifiers(rules, 2 * rules.spot_band, "light")
        return min(2.5 * d10_test(rules, rules.experience.trained, typical).chance, 1)

    def _charges(self) -> Floats:
        """What the team can expect to lose to a charge on each post."""
        danger, graph = np.zeros(len(self.places)), self.sight_map.graph
        stride = max(vars(self.estimates.rules.speeds.foot).values())
        for foe in self.foes if self.own.on_foot else ():
            if (
                graph.gaps(foe.profile.bases[0].at)[self.places[:, 0]].min()
                > (foe.pa + 0.5) * foe.pace * stride
            ):
                continue
            if (
                foe.on_foot
                and foe.profile.level == self.own.profile.level
                and not (foe.state or {"assault", "move"} & foe.forbidden)
                and (gain := self.estimates.melee(foe, self.own, roughly=True)) > 0
            ):
                pa = graph.walk(foe.profile.bases[0].at, graph.radius).costs[self.places[:, 0]] / foe.pace
                danger = np.maximum(
                    danger, _ENEMY_CHARGE * foe.real_chance * gain * np.clip(foe.pa + 0.5 - pa, 0, 1)
                )
        return danger

    def _pursuit(self) -> Floats:
        """What each post is worth for closing with the enemy that the team can soonest harm most."""
        own, graph, left = self.own, self._ways, self.estimates.turns_left
        stride = own.pa / graph.movement_terrain.ground.rate * max(left, 1)

        def volley(foe: TeamEstimate) -> float:
            hits = sum(
                best_hits([a for a in weapons if a.stats.pierces(foe.profile.armour)])
                for weapons in self._arms(foe, self.estimates)
            )
            return float(self.estimates.harm(foe, hits)) * foe.real_chance

        if not self.foes or not left:
            return np.zeros(len(self.places))
        foe = max(self.foes, key=lambda foe: volley(foe) * math.exp(-3 * math.dist(foe.at, own.at) / stride))
        reach = min((weapon.range for weapons in own.profile.weapons for weapon in weapons), default=0) / 2
        hubs = self.places[:, 0]
        pa = graph.towards(graph.at(graph.nearest(foe.at)), graph.spacing)[hubs] / own.pace
        # With a shot at short range, it is near enough.
        close_hits = self.sight_map.hits_on(foe.profile, self._arms(foe, self.estimates)) * (
            graph.gaps(foe.at) <= reach
        )
        pa = np.where(close_hits[hubs], 0, pa)
        share = (
            _PURSUIT_WITH_OBJECTIVES
            if (self.estimates.view.setup.objectives and not foe.profile.armour) or self.errands
            else _PURSUIT
        )
        pursuit: Floats = share * volley(foe) * own.pa * min(left, 3) * np.exp(-pa / own.pa / left)
        return pursuit
