"""The search for the way that is least likely to stop a team. It only proposes.

Fire comes by the bound: a watcher gets one chance at a PA or a move, however little of it is exposed. So a
state of the search is a place, how much of the bound is spent, and the chances that it has given so far.
"""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple, Self

import numpy as np

from vtt.analysis.routes.danger_estimate import Fire
from vtt.analysis.routes.step_graph import Going, StepGraph
from vtt.analysis.stepwise import Steps
from vtt.geometry.points import Flags, Floats, Indices

# Beside the harm of fire: what a bound costs, a halt, a climb that may fail, and running on into a new turn.
_TIME, _HALT, _CLIMB, _OVERRUN = 0.002, 0.002, 0.01, 0.004
# The estimate is rough, so a halt on the brink of fire, or at a bound's very end, pays this share of it.
_RISK = 0.06
# How many states step on at once, and after how many such rounds the search trusts its estimate in full.
_BATCH, _PATIENCE, _MOST_ROUNDS = 450, 50, 400
_PHASES, _SLOTS = 4, 1 << 18


class Tries(NamedTuple):
    """How many chances each column of a `Fire` has: in the `first` turn, and anew in each `later` one.

    Where `later` is 0, what is left of the first is all that there is. A turn has so many `bounds`, of which
    the first turn has `spent` some.
    """

    first: Floats
    later: Floats
    bounds: int
    spent: int


class Leg(NamedTuple):
    """A part of a way: a `walk` over nodes up to a halt, and then the `passage` of that number, if any.

    One that `waits` sets off with a new turn.
    """

    walk: list[int]
    passage: int | None = None
    waits: bool = False


class _States(NamedTuple):
    """Many states, one to a row.

    `paid` is the cost of the bounds that are over. `guns` and `harm` are each watcher's best chance in this
    one, of which the share `spent` is gone. `came` is the number of the state before.
    """

    node: Indices
    spent: Floats
    bound: Indices
    paid: Floats
    guns: Floats
    harm: Floats
    left: Floats
    halted: Flags
    came: Indices

    def take(self, rows: Indices | Flags) -> Self:
        rows = np.flatnonzero(rows) if rows.dtype == bool else rows
        return type(self)._make(column.take(rows, axis=0) for column in self)

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    @property
    def owed(self) -> Floats:
        return np.asarray(self.harm @ np.ones(self.harm.shape[1], dtype=np.float32))

    def meeting(self, guns: Floats, harm: Floats) -> Self:
        """T8: a watcher fires at the first moment of the bound at which the most of its figures can."""
        better = (guns > self.guns) & (self.left > 0)
        return self._replace(guns=np.where(better, guns, self.guns), harm=np.where(better, harm, self.harm))


class WaySearch:
    """One search of a graph."""

    def __init__(self, graph: StepGraph, going: Going, tries: Tries) -> None:
        # A watcher with a chance for every bound has no limit to keep count of.
        ample = np.minimum(tries.first + tries.spent, tries.later) >= tries.bounds
        tries = tries._replace(first=np.where(ample & (tries.first > 0), math.inf, tries.first))
        self._graph, self._going, self._tries = graph, going, tries
        self._limited = bool(np.isfinite(tries.first).any())
        self._renews = (tries.later > 0) & np.isfinite(tries.first)
        self._salt = np.random.default_rng(0).integers(1, _SLOTS, (2, len(tries.first))).astype(float)
        self._best = np.full(_SLOTS, math.inf)
        # With no limits, nothing that costs more than a halt at a node has done can do better from there.
        self._halts = np.full(len(graph.nodes), math.inf)
        harm = going.standing.harm.sum(axis=1)
        self._brink = graph.most_beside(harm, going.grazing.harm.sum(axis=1), graph.cell) - harm
        self._trail: list[tuple[Indices, Indices, Flags, Flags, Indices]] = []
        self._count = self.rounds = 0

    def way(
        self, starts: Indices, fire: Fire, ends: Sequence[int], closed: Collection[int] = ()
    ) -> Steps[list[Leg]]:
        """The way from one of the `starts`, under that `fire`, to one of the `ends`, by no `closed` passage.

        It is empty if there is none.
        """
        graph, tries, goals = self._graph, self._tries, np.array(ends)
        tolls = np.array([p.bounds * _TIME + _CLIMB * (1 / p.chance - 1) for p in graph.passages])
        tolls[list(closed)] = math.inf
        # A watcher with few chances cannot fire at every bound.
        rates = self._going.passing.harm @ np.minimum(tries.later / tries.bounds, 1)
        harms = (rates[graph.tails] + rates[graph.heads]) / 2
        ahead = graph.costs_to(goals, self._going.bounds * (harms + _TIME), tolls)
        if np.isinf(ahead[starts]).all():
            return []
        first = _States(
            node=starts,
            spent=np.full(len(starts), self._going.slack, dtype=float),
            bound=np.full(len(starts), tries.spent),
            paid=np.zeros(len(starts)),
            guns=np.zeros_like(fire.guns),
            harm=np.zeros_like(fire.guns),
            left=np.tile(tries.first.astype(np.float32), (len(starts), 1)),
            halted=np.ones(len(starts), dtype=bool),
            came=np.full(len(starts), -1),
        )
        waiting, (least, last) = self._kept(first.meeting(*fire)), (math.inf, -1)
        while self.rounds < _MOST_ROUNDS:
            yield
            self.rounds += 1
            owed, trust = waiting.owed, 0.6 + 0.4 * (self.rounds / _PATIENCE) ** 2
            rest = np.maximum(ahead[waiting.node] - owed * (1 - waiting.spent), 0)
            hopes = waiting.paid + owed + trust * rest
            order = np.flatnonzero(hopes < least)
            if not len(order):
                break
            order = order[np.argpartition(hopes[order], min(_BATCH, len(order) - 1))]
            batch, waiting = waiting.take(order[:_BATCH]), waiting.take(order[_BATCH:])
            batch = batch.take(self._worth(batch) <= self._best[self._slots(batch)])
            halts = self._kept(self._halting(batch.take(~batch.halted)))
            if not self._limited:
                np.minimum.at(self._halts, halts.node, halts.paid + halts.owed)
            batch = _States.joined([batch, halts])
            done = batch.take(batch.halted & np.isin(batch.node, goals))
            if len(done.node) and done.paid.min() < least:
                least, last = float(done.paid.min()), int(done.came[done.paid.argmin()])
            onward = _States.joined([*self._stepping(batch), self._crossing(batch, tolls)])
            waiting = _States.joined([waiting, self._kept(onward)])
        return self._legs(last)

    def _next_bound(self, states: _States, new_turn: bool = False) -> _States:
        """The states once the fire of this bound is paid for."""
        bound, left = states.bound + 1, states.left
        over = (bound >= self._tries.bounds) | new_turn
        if self._limited:
            left = left - (states.guns > 0)
            left = np.where(over[:, None] & self._renews, self._tries.later, left).astype(np.float32)
        none = np.zeros_like(states.guns)
        paid = states.paid + states.owed
        return states._replace(bound=bound * ~over, paid=paid, guns=none, harm=none, left=left)

    def _standing(self, states: _States, nodes: Indices) -> _States:
        return states.meeting(*self._going.standing.at(nodes))

    def _set_off(self, states: _States) -> _States:
        spent, halted = np.full(len(states.node), self._going.slack), np.ones(len(states.node), dtype=bool)
        return self._standing(states._replace(spent=spent, halted=halted), states.node)

    def _halting(self, states: _States) -> _States:
        """The states after a halt, which wastes the rest of the bound; or of the turn, if that may pay."""
        paid = states.paid + _TIME * (1 - states.spent) + _HALT * (states.bound + 1 < self._tries.bounds)
        paid += _RISK * (self._brink[states.node] + states.owed * ((states.spent - 0.85) / 0.15).clip(0))
        states = self._standing(states._replace(paid=paid), states.node)
        found = [self._next_bound(states)]
        if self._limited and self._tries.bounds > 1:
            found.append(self._next_bound(states._replace(paid=paid + _TIME), new_turn=True))
        return self._set_off(_States.joined(found))

    def _stepping(self, states: _States) -> tuple[_States, _States]:
        """The states after one step: within the bound, and on into the next."""
        graph, at, on = self._graph, self._going.passing, self._going.grazing
        rows, steps = graph.steps_from(states.node)
        hopeful = (states.paid + states.owed).take(rows) < self._halts.take(graph.heads.take(steps))
        rows, steps = rows[hopeful], steps[hopeful]
        runs_on = states.spent[rows] + self._going.bounds[steps] > 1
        found = []
        for over in (False, True):
            own = steps[runs_on == over]
            now, heads, bounds = states.take(rows[runs_on == over]), graph.heads[own], self._going.bounds[own]
            now = now._replace(paid=now.paid + _TIME * bounds, spent=now.spent + bounds)
            now = now.meeting(*on.at(own))
            if over:
                nearest = np.where(now.spent - 1 < bounds / 2, heads, now.node)
                now = self._standing(self._next_bound(self._standing(now, nearest)), nearest)
                more, spent = np.divmod(now.spent - 1, 1)
                now = now._replace(paid=now.paid + _OVERRUN * (now.bound == 0) + more * now.owed, spent=spent)
            now = now._replace(node=heads, halted=np.zeros(len(heads), dtype=bool))
            # Out of sight a bound ends in a halt, so that the next begins where it was planned to.
            kept = now.owed > 0 if over else None
            now = now.meeting(*at.at(heads))
            found.append(now if kept is None else now.take(kept | (bounds > 0.8)))
        return found[0], found[1]

    def _crossing(self, states: _States, tolls: Floats) -> _States:
        """The states after a passage, for those that have halted at one. T8: it is judged where it lands."""
        states = states.take(states.halted & (states.node < 2 * len(tolls)) & (states.node % 2 == 0))
        none, paid = np.zeros_like(states.guns), states.paid + tolls[states.node // 2]
        states = states._replace(node=states.node + 1, paid=paid, guns=none, harm=none)
        return self._set_off(self._next_bound(self._standing(states, states.node)))

    def _slots(self, states: _States) -> Indices:
        """Where each state is filed. Those that are much alike share a slot, and only the best goes on."""
        kind = np.where(states.halted, _PHASES, states.spent * _PHASES // 1.001) + (states.guns > 0) @ (
            self._salt[0] * 8
        )
        if self._limited:
            kind += np.minimum(states.left, 9) @ (self._salt[1] * 8) + 7919 * 8 * states.bound
        return np.asarray((kind.astype(np.intp) * 7717 + states.node) % (_SLOTS - 5))

    def _worth(self, states: _States) -> Floats:
        return states.paid + states.owed + _TIME * states.spent

    def _kept(self, states: _States) -> _States:
        """The states that are the best yet of their kind. From here on, `came` is their own number."""
        slots, worth = self._slots(states), self._worth(states)
        rows = np.flatnonzero(worth < self._best[slots] * 0.995)
        np.minimum.at(self._best, slots[rows], worth[rows])
        rows = rows[worth[rows] == self._best[slots[rows]]]
        states = states.take(rows[np.unique(slots[rows], return_index=True)[1]])
        self._trail.append((states.came, states.node, states.halted, states.owed > 0, states.bound))
        self._count += len(states.node)
        return states._replace(came=np.arange(self._count - len(states.node), self._count))

    def _legs(self, last: int) -> list[Leg]:
        """The way to a state. A halt is left out where the walk after it is out of sight."""
        came, nodes, halted, exposed, bounds = map(np.concatenate, zip(*self._trail, strict=True))
        trail = []
        while last >= 0:
            trail.append(last)
            last = int(came[last])
        legs, walk, seen = list[Leg](), list[int](), False
        waits = False
        for state in reversed(trail):
            node, seen = int(nodes[state]), seen or bool(exposed[state])
            if not (walk and halted[state]):
                walk.append(node)
                continue
            walking = bool(legs) and legs[-1].passage is None
            if node != walk[-1]:
                legs.append(
                    (legs.pop() if walking and not waits else Leg(walk, None, waits))._replace(
                        passage=node // 2
                    )
                )
            elif walking and not seen:
                legs[-1].walk.extend(walk[1:])
            else:
                legs.append(Leg(walk, None, waits and seen))
            waits = self._limited and self._tries.bounds > 1 and not bounds[state]
            walk, seen = [node], bool(exposed[state])
        return legs
