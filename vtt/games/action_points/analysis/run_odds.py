"""B11, B16, B17: the odds of a team that goes past its watchers, one PA after another. No die is used."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

import shapely

from vtt.analysis.planning.fire_effects import fire_effects
from vtt.analysis.routes.danger_estimate import DangerEstimate
from vtt.analysis.routes.hazards import Hazard
from vtt.engine.amounts import Amount
from vtt.engine.fire.casualties import Casualties
from vtt.engine.fire.exposure import Span
from vtt.engine.rolls import DieTest
from vtt.engine.special.figures import bearers_first
from vtt.engine.special.records import Deed, mentions
from vtt.engine.special.tokens import marked
from vtt.games.action_points.analysis.odds import volley_losses
from vtt.games.action_points.rules.forces import STATES
from vtt.games.action_points.rules.morale import loss_modifier, morale_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.volley import Salvo, Volley, aim
from vtt.games.action_points.rules.shooting.watchers import Leg, at_moment, exposure_to
from vtt.games.action_points.rules.special.deeds import attack_salvo
from vtt.geometry.points import Floats

Figures = tuple[str, ...]

# Sight is slow, so what is less likely than this borrows the volley that the whole team would meet.
_LIKELY = 0.03
_NEGLIGIBLE = 1e-6
# In centimetres: far more than a field of fire is ever out by, under centre sight.
_FIELD_MARGIN = 0.2


class FireChance(NamedTuple):
    """One watcher's chance on one PA, and the `spans` over which it could fire."""

    watcher: str
    moment: float
    volley: Volley
    spans: Sequence[Span]


class _TeamState(NamedTuple):
    """Who is `left`, the `steps` of morale that they have dropped, and the share where they `halted`."""

    left: Figures
    steps: int = 0
    halted: float | None = None


class RunOdds:
    """The odds of a run so far: the chance of each set of survivors still `going`, and the `losses`.

    Casualties are the default ones.
    """

    def __init__(self, view: Skirmish, team: str, danger: DangerEstimate) -> None:
        self._view, self._team, self._danger = view, team, danger
        self._whole = tuple(view.standing[team])
        self.going: dict[Figures, float] = {self._whole: 1.0}
        self.losses = 0.0
        self._falls = cache(self._next_to_fall)
        self._at = lru_cache(maxsize=256)(self._standing)
        self._usual_nerve = cache(partial(_nerve, view))
        # T14: whether some effect turns on how many of a team are left.
        self._counted = any(
            mentions(effect, ("figures", "lost", "half_strength")) for effect in fire_effects(view)
        )
        self._loss_odds: dict[object, tuple[Floats, float]] = {}
        self._leg = Leg({}, 0, 1)

    def chances(self, leg: Leg, watchers: Sequence[str]) -> list[FireChance]:
        """Starts a leg, and returns the watchers' chances at the whole team, in path order.

        T8: a leg of no length is judged where it ends.
        """
        self._leg = leg
        self._at.cache_clear()
        found = (self._chance(watcher, self._whole) for watcher in watchers)
        return sorted(filter(None, found), key=lambda chance: chance.moment)

    def take_fire(self, chances: Sequence[FireChance], hazards: Sequence[Hazard] = ()) -> tuple[float, float]:
        """Applies the leg's fire and hazards.

        Returns the chance that they stop a team that is going, and its losses.
        """
        reached, lost, states = sum(self.going.values()), 0.0, defaultdict[_TeamState, float](float)
        for left, share in self.going.items():
            own = {_TeamState(left): share}
            for chance in self._facing(chances, left, share):
                own = self._fire(chance, own)
            for hazard in hazards:
                own = self._meet(hazard, own)
            for state, part in own.items():
                states[state] += part
                lost += part * (len(left) - len(state.left))
        self.going = {
            state.left: part for state, part in _pooled(states).items() if state.left and not state.steps
        }
        self.losses += lost
        if not reached:
            return 1.0, 0.0
        return max(1 - sum(self.going.values()) / reached, 0), lost / reached

    def _facing(self, chances: Sequence[FireChance], left: Figures, share: float) -> list[FireChance]:
        """The chances at those `left`, who may come into sight later than the whole team, or never."""
        if left == self._whole or share < _LIKELY:
            return list(chances)
        found = (c if self._holds(c.volley, left) else self._chance(c.watcher, left) for c in chances)
        return sorted(filter(None, found), key=lambda chance: chance.moment)

    def _holds(self, volley: Volley, left: Figures) -> bool:
        """Whether the volley is much the same without those who have fallen."""
        sees_all = all(len(salvo.victims) in (0, len(self._whole)) for salvo in volley.salvos)
        return not self._counted and (sees_all or all(shot.aim in left for shot in volley.shots))

    def _chance(self, watcher: str, left: Figures) -> FireChance | None:
        """The watcher's chance at those `left` on this leg, if it has one."""
        leg = self._leg
        if leg.start == leg.end:
            volley = self._volley(watcher, left, leg.end)
            return FireChance(watcher, leg.end, volley, [(0, 1)]) if volley else None
        if self._view.rules.sight == "centre":
            # Exact exposure is slow, and most watchers either see nothing or can all fire from the start.
            field, tracks = self._danger.field(watcher), [leg.tracks[name] for name in left]
            ways = [shapely.LineString(track.points(leg.start, leg.end)) for track in tracks]
            if not shapely.dwithin(field, ways, _FIELD_MARGIN).any():
                return None
            # The engine's own earliest moment, so that the watchers fire in its order.
            first = leg.start + self._view.rules.tolerance / max(1e-9, *(track.length for track in tracks))
            in_view = first < leg.end and shapely.covers(field, ways).any()
            volley = self._volley(watcher, left, first) if in_view else None
            if volley and len(volley.shots) == len({gun.eye.id for gun in self._danger.guns(watcher)}):
                return FireChance(watcher, first, volley, [(leg.start, leg.end)])
        exposure = exposure_to(self._at(left, leg.start)[0], self._danger.guns(watcher), leg)
        moment = exposure.moment(lambda share: self._volley(watcher, left, share) is not None)
        if moment is None or (volley := self._volley(watcher, left, moment)) is None:
            return None
        return FireChance(watcher, moment, volley, exposure.spans())

    def _volley(self, watcher: str, left: Figures, share: float) -> Volley | None:
        position, _, volleys = self._at(left, share)
        if watcher not in volleys:
            volleys[watcher] = aim(position, watcher, self._team, reaction=True)
        return volleys[watcher]

    def _standing(self, left: Figures, share: float) -> tuple[Skirmish, DieTest, dict[str, Volley | None]]:
        """The position at that share, the team's morale test there, and the volleys worked out so far."""
        position = at_moment(self._with(left), self._leg, share)
        return position, morale_test(position, self._team), {}

    def _with(self, left: Figures) -> Skirmish:
        """The view with only those `left` of the team."""
        poses = {n: pose for n, pose in self._view.poses.items() if n in left or n not in self._whole}
        if not self._view.has_special_rules:
            return replace(self._view, poses=poses)
        return replace(
            self._view, poses=poses, lost=(*self._view.lost, *(n for n in self._whole if n not in left))
        )

    def _nerve(self, chance: FireChance) -> float:
        """B17: the chance that the watcher fires. T14: it tests with the team at the leg's start."""
        if not self._view.has_special_rules:
            return self._usual_nerve(chance.watcher)
        return _nerve(self._at(self._whole, self._leg.start)[0], chance.watcher)

    def _holds_after(self, left: Figures, share: float, losses: int, volley: Volley | None = None) -> float:
        """B11: the chance that those `left` pass their morale test at that share, after so many losses."""
        if not (left and self._view.has_special_rules):
            test = self._at(self._whole, share)[1]
            return test.modified(loss_modifier(self._view.rules_of(self._team), losses)).chance
        position = self._at(left, share)[0]
        if attacks := volley.attacks(position) if volley else ():
            position = marked(marked(position, self._team, "was_attacked"), attacks[0].team, "fired")
        return morale_test(position, self._team, losses, attacks=attacks).chance

    def _meet(self, hazard: Hazard, states: dict[_TeamState, float]) -> dict[_TeamState, float]:
        """T14: the chance of each state after a hazard, which spares a team that halted short of it."""
        after = defaultdict[_TeamState, float](float)
        for state, share in states.items():
            spared = share < _NEGLIGIBLE or (state.halted is not None and state.halted < hazard.share)
            cases = () if spared else hazard.cases
            after[state] += share * (1 - sum(chance for chance, _ in cases))
            for chance, deeds in cases:
                own = [(state, share * chance)]
                for deed in deeds:
                    own = [(then, part * more) for now, part in own for then, more in self._done(deed, now)]
                for then, part in own:
                    after[then] += part
        return _pooled(after)

    def _done(self, deed: Deed, state: _TeamState) -> Iterator[tuple[_TeamState, float]]:
        """T14: the states that one harmful deed may leave the team in, with their chances."""
        left, end, steps = state.left, self._leg.end, self._view.rules_of(self._team).fire_morale_steps
        suffered: list[tuple[Figures, float, float]] = []
        if not left:
            suffered = [(left, 1, 0)]
        elif deed.key == "attack":
            salvo = attack_salvo(self._at(left, end)[0], deed.value, deed.source, self._team)
            suffered = self._suffered([salvo], left, end) if salvo.victims else [(left, 1, 0)]
        elif deed.key == "slay":
            victims = tuple(bearers_first(self._with(left), deed))
            for count, chance in Amount.of(deed.value).chances().items():
                suffered.append((self._less(left, victims, min(count, len(victims))), chance, 0))
        elif deed.key == "morale":
            suffered, steps = [(left, 0, 1)], -deed.value
        else:
            holds = self._holds_after(left, end, 0)
            suffered = [(left, holds, 1 - holds)]
        steps, halted = state.steps + steps, end if state.halted is None else state.halted
        for rest, holds, drops in suffered:
            yield state._replace(left=rest), holds
            yield _TeamState(rest if steps < len(STATES) else (), steps, halted), drops

    def _fire(self, chance: FireChance, states: dict[_TeamState, float]) -> dict[_TeamState, float]:
        """The chance of each state of the team, after one watcher's try."""
        after, rules, nerve = (
            defaultdict[_TeamState, float](float),
            self._view.rules_of(self._team),
            self._nerve(chance),
        )
        halts = defaultdict[float | None, float](float)
        for state, share in states.items():
            halts[state.halted] += share
        # Many states differ only in morale, and so suffer alike.
        outcomes = cache(partial(self._outcomes, chance))
        for state, share in states.items():
            # T8: a team that has stopped is fired at where it stands, by those who can hit it there.
            here = state.halted if state.halted is not None and halts[state.halted] >= _LIKELY / 3 else None
            if share < _NEGLIGIBLE or not (suffered := outcomes(state.left, here)):
                after[state] += share
                continue
            after[state] += share * (1 - nerve)
            steps = state.steps + rules.fire_morale_steps
            halted = chance.moment if state.halted is None else state.halted
            for left, holds, drops in suffered:
                after[_TeamState(left, state.steps, state.halted)] += share * nerve * holds
                # B13: one step beyond routed, the team is lost.
                after[_TeamState(left if steps < len(STATES) else (), steps, halted)] += share * nerve * drops
        return _pooled(after)

    def _outcomes(
        self, chance: FireChance, whole: Figures, here: float | None
    ) -> list[tuple[Figures, float, float]]:
        """Who a volley may leave, with the chance of that and their morale holding, and of it dropping."""
        volley = chance.volley if here is None else self._volley(chance.watcher, self._whole, here)
        if not (salvos := self._salvos(volley, whole) if volley else []):
            return []
        return self._suffered(salvos, whole, chance.moment if here is None else here, volley)

    def _suffered(
        self, salvos: Sequence[Salvo], whole: Figures, share: float, volley: Volley | None = None
    ) -> list[tuple[Figures, float, float]]:
        """The `_outcomes` of salvos that are rolled at that share, as part of a `volley` or not."""
        key = tuple(
            (*s.test.successes, s.test.dice, len(s.victims), s.effect.kill_chance, s.effect.shakes.chance)
            for s in salvos
        )
        if key not in self._loss_odds:
            self._loss_odds[key] = volley_losses(salvos)
        spread, untouched = self._loss_odds[key]
        victims, left = max((salvo.victims for salvo in salvos), key=len), whole
        outcomes = [(whole, untouched, 0.0)]
        for losses, part in enumerate(spread.tolist()):
            if not losses:
                part -= untouched
            elif part < _NEGLIGIBLE:
                outcomes.append((left, part, 0))
                continue
            left = self._less(left, victims, losses - len(whole) + len(left))
            holds = self._holds_after(left, share, losses, volley)
            outcomes.append((left, part * holds, part * (1 - holds)))
        return outcomes

    def _salvos(self, volley: Volley, left: Figures) -> list[Salvo]:
        """The volley's salvos that can hurt somebody who is `left`."""
        salvos = (s._replace(victims=tuple(n for n in s.victims if n in left)) for s in volley.salvos)
        return [salvo for salvo in salvos if salvo.victims]

    def _less(self, left: Figures, victims: Figures, count: int) -> Figures:
        """Who is left once so many more of the `victims` have fallen."""
        for _ in range(count):
            left = self._falls(left, tuple(name for name in victims if name in left))
        return left

    def _next_to_fall(self, left: Figures, victims: Figures) -> Figures:
        """Who is left once the next of `victims` has fallen."""
        fallen = (
            victims
            if len(victims) == 1
            else Casualties(self._team, (victims,), "").proposal(self._with(left))
        )
        return tuple(name for name in left if name not in fallen)


def _nerve(position: Skirmish, watcher: str) -> float:
    return morale_test(position, watcher, reason="opportunity").chance


def _pooled(states: dict[_TeamState, float]) -> dict[_TeamState, float]:
    """The states, with those that differ only in who fell counted as the likeliest of them."""
    likeliest: dict[tuple[int, int, float | None], _TeamState] = {}
    pooled = defaultdict[_TeamState, float](float)
    for state in sorted(states, key=states.__getitem__, reverse=True):
        if states[state] > 0:
            pooled[likeliest.setdefault((len(state.left), state.steps, state.halted), state)] += states[state]
    return pooled
