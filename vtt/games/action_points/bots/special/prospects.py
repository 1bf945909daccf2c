"""T14: what a change to tokens, auras or terrain is worth, by what each team could do before and after it."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import shapely

from vtt.bots.trials import Trial, trial_of
from vtt.engine.dice import Dice
from vtt.engine.special.consequences import Consequence
from vtt.engine.special.occasions import consequences
from vtt.engine.special.records import Situation
from vtt.engine.special.tokens import end_activation, end_turn, start_activation
from vtt.engine.steps import Play
from vtt.engine.terrain import COVERS, Piece
from vtt.games.action_points.bots.sight_map import SightMap, sight_map_for
from vtt.games.action_points.bots.special.circumstances import circumstances
from vtt.games.action_points.bots.special.clauses import ROUTINE
from vtt.games.action_points.bots.special.deed_values import PA_SHARE, deeds_worth, morale_gain, tallies_worth
from vtt.games.action_points.bots.special.memo import memo_of
from vtt.games.action_points.bots.team_values import Estimates, TeamEstimate
from vtt.games.action_points.bots.weapon_estimates import Arms
from vtt.games.action_points.rules.position import Skirmish

# How much of a team's dealings are with the nearest enemy, and with the next. One in sight seems nearer.
_RIVALS, _IN_SIGHT = (0.65, 0.35), 0.5
# The share of its PA that a team spends firing, and the share of an enemy's fire that is for this team.
_FIRING, _SINGLED_OUT = 0.5, 0.6
# The tries at opportunity fire that a watcher gets in a turn.
_TRIES = 1.5
# What counts of a shot that needs a move first, and of one that needs several.
_AFTER_A_MOVE, _FAR_OFF = 0.4, 0.08
# The share of a close combat that counts, with an enemy that is an activation away.
_MELEE = 0.2
# What each turn to come counts for, up to so many of them.
_LATER, _TURNS = 0.5, 2


class _Line(NamedTuple):
    """Sight, range and cover between a team and a `rival`, which has that `share` of its dealings."""

    rival: TeamEstimate
    share: float
    seen: bool
    length: float
    rival_cover: int
    own_cover: int


class Prospects:
    """Values scratch positions against that of the `estimates`, for their side, while `team` acts.

    A team is taken to stand where it does now, so only special rules and new terrain make a difference.
    """

    def __init__(self, estimates: Estimates, team: str) -> None:
        self.estimates, self.view, self._figures = (
            estimates,
            estimates.view,
            list(estimates.view.standing[team]),
        )
        self._rivals: dict[str, list[TeamEstimate]] = {}
        self._moments: dict[int, Estimates] = {}
        self._outlooks: dict[tuple[object, ...], float] = {}

    def of_trial(self, trial: Trial[Skirmish], teams: Sequence[str] = ()) -> float:
        """What the trial gains. It is looked for in `teams`, and in those whose tokens it changes."""
        sure = self.of_position(trial.position, teams)
        gambles = sum(chance * (self.of_position(after, teams) - sure) for chance, after in trial.gambles)
        return sure + gambles + deeds_worth(self.estimates, trial.deeds)

    def of_consequences(self, frames: Sequence[Consequence]) -> float:
        """What rules that have been set off gain."""
        return self.of_trial(trial_of(self.view, frames)) if frames else 0

    def of_position(self, after: Skirmish, teams: Sequence[str] = ()) -> float:
        """What that position gains over the present one, apart from the activation under way."""
        view, gain = self.view, tallies_worth(self.estimates, after)
        touched = [t for t in view.standing if t in teams or after.tokens.get(t) != view.tokens.get(t)]
        passed_on = touched and any(aura.asks_of_source for aura in memo_of(view).auras)
        if passed_on or after.setup is not view.setup or after.counters != view.counters:
            touched = list(view.standing)
        # Marks are gone by the next turn.
        kept = (after.tokens, after.counters, after.poses) == (view.tokens, view.counters, view.poses)
        lasts = self.estimates.turns_left and not (kept and after.setup is view.setup)
        for turn in range(2 if lasts else 1) if touched else ():
            old, new = self._present(turn), self._moment(after, turn)
            weight = _LATER * min(self.estimates.turns_left, _TURNS) if turn else 1
            for team in touched:
                friendly = view.teams[team].side == self.estimates.side
                changed = circumstances(old.view, team) is not circumstances(new.view, team)
                if view.unit_of(team).dummy or not (changed or (friendly and added_pieces(view, new.view))):
                    continue
                change = self._outlook(new, team, bool(turn)) - self._outlook(old, team, bool(turn))
                gain += weight * (change if friendly else -change)
        return gain

    def _present(self, turn: int) -> Estimates:
        if turn not in self._moments:
            self._moments[turn] = self._moment(self.view, turn)
        return self._moments[turn]

    def _moment(self, position: Skirmish, turn: int) -> Estimates:
        """The position once the activation is over: for the rest of this turn, or with 1 for the next."""
        passing = (
            *(token for held in position.tokens.values() for token in held),
            *position.passing.values(),
        )
        if not (turn or any(token.until == "activation-end" for token in passing)):
            return self.estimates.on(position)
        active = [name for name, team in position.teams.items() if team.unit in position.active]
        play = Play(replace(position, active=(), turn=position.turn + turn), (), Dice(0))
        end_activation(play, active)
        if turn:
            end_turn(play)
            start_activation(play, active)
        return self.estimates.on(play.position)

    def _outlook(self, then: Estimates, name: str, next_turn: bool) -> float:
        """What the team can expect to do in the next turn or the rest of this one, less what it suffers."""
        key = (name, next_turn, circumstances(then.view, name), *added_pieces(self.view, then.view))
        if key not in self._outlooks:
            self._outlooks[key] = self._worked_out(then, name, next_turn)
        return self._outlooks[key]

    def _worked_out(self, then: Estimates, name: str, next_turn: bool) -> float:
        view, own, was = self.view, then.team(name), self.estimates.team(name)
        acts = next_turn or view.teams[name].unit in view.pile
        moves = "move" not in own.forbidden
        worth = acts * moves * (1 - _FIRING) * PA_SHARE * was.worth * own.pa * own.pace / (1 + own.state)
        if own.state and "rally" not in own.forbidden:
            rallies = 1 - (1 - own.nerve) ** (own.pa / own.rules.rally_cost)
            worth += acts * rallies * morale_gain(was, own.rules.rally_morale_steps)
        flags = [view.setup.probe(objective.at) for objective in view.setup.objectives]
        for objective, flag in zip(view.setup.objectives, flags, strict=True):
            if not own.hidden and math.dist(flag.at, was.at) <= view.rules.objective_reach + own.size:
                worth += objective.points * own.grip / (1 + own.grip)
        for line in self._lines(then, was):
            rival = then.team(line.rival.name) if line.rival.name in view.standing else line.rival
            rival_acts = next_turn or rival.hidden or view.teams[rival.name].unit in view.pile
            dealt = self._fire(then, own, rival, line, line.rival_cover, acts, next_turn or rival_acts)
            taken = self._fire(then, rival, own, line, line.own_cover, rival_acts, acts)
            dealings = dealt - _SINGLED_OUT * taken
            if own.on_foot and rival.on_foot and line.length <= own.pa * view.rules.speeds.foot.clear:
                dealings += _MELEE * then.melee(own, rival, roughly=True)
            worth += line.share * rival.real_chance * dealings
        return worth + self._routine(then, name, acts, next_turn)

    def _fire(
        self,
        then: Estimates,
        team: TeamEstimate,
        target: TeamEstimate,
        line: _Line,
        cover: int,
        acts: bool,
        watches: bool,
    ) -> float:
        """The harm that the team does to the target in a turn: when it `acts`, and as it `watches`."""
        volleys = acts * _FIRING * team.pa / team.rules.fire_cost / (1 + team.state)
        tries = min(team.tries_left, _TRIES) * team.alertness * (1 if watches else _AFTER_A_MOVE)
        harm = 0.0
        for count, reaction in ((volleys, False), (tries, True)):
            if count:
                arms, armour = then.arms(team, target, reaction=reaction), target.profile.armour
                stride = self.view.rules.speeds.foot.clear
                hits = max(
                    line.seen * _hits(arms, armour, line.length, cover),
                    _AFTER_A_MOVE * _hits(arms, armour, line.length - stride, cover),
                    _FAR_OFF * _hits(arms, armour, 0, cover),
                )
                harm += count * float(then.harm(target, hits)) if hits else 0
        return harm

    def _routine(self, then: Estimates, name: str, acts: bool, next_turn: bool) -> float:
        """What the team's own rules will do for its side as its activation and the turn begin and end."""
        view, comes = then.view, (acts, acts or not next_turn, next_turn, True)
        heeded = {effect.get("on") for effect in circumstances(view, name).effects}
        occasions = [each for each, due in zip(ROUTINE, comes, strict=True) if due and each in heeded]
        frames = [frame for each in occasions for frame in consequences(view, each, [Situation(name)])]
        if not frames:
            return 0
        trial = trial_of(view, frames)
        sure = tallies_worth(then, trial.position)
        worth = sure + sum(chance * (tallies_worth(then, after) - sure) for chance, after in trial.gambles)
        worth += deeds_worth(then, trial.deeds)
        return worth if view.teams[name].side == then.side else -worth

    def _lines(self, then: Estimates, own: TeamEstimate) -> list[_Line]:
        """The lines from the team to its chief rivals, over the terrain of `then`."""
        if own.name not in self._rivals:
            friendly = self.view.teams[own.name].side == self.estimates.side
            others = self.estimates.foes if friendly else self.estimates.friends.values()
            real = [o for o in others if o.name not in self.view.teams or not self.view.unit_of(o.name).dummy]
            lines = self._lines_to(self.view, own, real, [0] * len(real))
            lines.sort(key=lambda line: line.length * (_IN_SIGHT if line.seen else 1))
            self._rivals[own.name] = [line.rival for line in lines[: len(_RIVALS)]]
        rivals = self._rivals[own.name]
        return self._lines_to(then.view, own, rivals, _RIVALS if len(rivals) > 1 else [1] * len(rivals))

    def _lines_to(
        self, position: Skirmish, own: TeamEstimate, rivals: Sequence[TeamEstimate], shares: Sequence[float]
    ) -> list[_Line]:
        """A piece that is only being tried out counts as a screen and as cover, without a map of its own."""
        added = added_pieces(self.view, position)
        screens = tuple(piece for piece in added if piece.traits.sight != "none" and piece.shape.area)
        sight_map = self._map.behind(screens) if screens else self._map
        spots, lines = [sight_map.graph.nearest(base.at) for base in own.profile.bases], []
        for rival, share in zip(rivals, shares, strict=True):
            sight, spot = sight_map.first_sight(rival.profile), spots[0]
            covers = _cover(added, rival, sight.own[spot]), _cover(added, own, sight.cover[spot])
            lines.append(
                _Line(rival, share, bool(sight.seen[spots].any()), float(sight.lengths[spot]), *covers)
            )
        return lines

    @cached_property
    def _map(self) -> SightMap:
        return sight_map_for(self.view, self._figures)


def added_pieces(view: Skirmish, after: Skirmish) -> list[Piece]:
    """The pieces that a scratch position has, and the view has not."""
    pieces = () if after.setup is view.setup else after.setup.table.pieces
    return [piece for piece in pieces if piece.id not in view.setup.table.piece]


def _cover(added: Sequence[Piece], team: TeamEstimate, usual: int) -> int:
    """The team's cover, as an index into `COVERS`, if it is inside one of the `added` pieces."""
    around = (piece for piece in added if shapely.intersects_xy(piece.shape.convex_hull, *team.at))
    return max([int(usual), *(COVERS.index(piece.traits.cover) for piece in around)])


def _hits(arms: Arms, armour: int, length: float, cover: int) -> float:
    """The hits of one volley at that range."""
    return sum(
        max(
            (
                weapon.hits[bisect_left(weapon.limits, length)][cover]
                for weapon in weapons
                if length <= weapon.range and weapon.stats.pierces(armour)
            ),
            default=0,
        )
        for weapons in arms
    )
