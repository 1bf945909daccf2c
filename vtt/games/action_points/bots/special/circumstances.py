"""T14: all that special rules can know of a team, as a key to what has been worked out about it.

An estimate is kept under the circumstances of its teams, so none outlives a token, an aura or a rule.
"""

import math
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import starmap
from typing import TypeVar

from vtt.engine.special.conditions import gap, holds, in_sight, is_among, pieces_under
from vtt.engine.special.records import Condition, Effect, Situation, subject_of
from vtt.games.action_points.bots.special.clauses import OF_A_PAIR, OF_THE_GROUND, Clause, clauses_of
from vtt.games.action_points.bots.special.memo import Aura, Bearing, Memo, memo_of
from vtt.games.action_points.rules.position import Skirmish

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Circumstances:
    """A team as special rules find it. Equal ones are the same object.

    Besides the effects of its `bearing`, it has `received` some from tokens, auras and terrain. `met` names
    the conditions that hold of it, and `sources` those that hold of whoever gives it an aura, with
    any uses spent.
    """

    bearing: Bearing
    received: tuple[Effect, ...]
    met: frozenset[str]
    sources: Hashable

    @property
    def effects(self) -> tuple[Effect, ...]:
        """All the standing effects that it may have, before their conditions are judged."""
        return (*self.bearing.effects, *self.received)

    @cached_property
    def of_a_pair(self) -> list[Clause]:
        """The conditions of its effects that hold between two teams."""
        asking = (
            effect for effect in self.effects if "if" in effect or "unless" in effect or "while" in effect
        )
        return [clause for effect in asking for clause in clauses_of(effect) if clause.key in OF_A_PAIR]

    @cached_property
    def subjects(self) -> set[tuple[str, str] | None]:
        return {subject_of(effect) for effect in self.effects}


def circumstances(view: Skirmish, team: str) -> Circumstances:
    """The circumstances of a team on the table."""
    found: Circumstances | None = view.cache.get((Circumstances, team))
    if found is None:
        found = view.cache[Circumstances, team] = _circumstances(view, team)
    return found


def _circumstances(view: Skirmish, team: str) -> Circumstances:
    memo = memo_of(view)
    bearing, laid = memo.bearing(view, team), [t.effect for t in view.tokens.get(team, ()) if t.effect]
    auras = auras_on(view, team)
    terrain = _on_ground(view, team, memo, lambda: _terrain_effects(view, team)) if memo.of_terrain else ()
    received = (*laid, *terrain, *[memo.auras[number].effect for number in auras])
    met = _met(view, team, [*bearing.asked, *(clause for effect in laid for clause in clauses_of(effect))])
    sources = tuple(
        (number, (giver := memo.bearing(view, s)).tag, view.hidden(s), _met(view, s, giver.asked))
        + (view.marks.get(s, ()) if giver.limited else ())
        for number, found in auras.items()
        if memo.auras[number].asks_of_source
        for s in found
    )
    if bearing.limited or any("uses" in effect for effect in (*laid, *terrain)):
        # Uses are counted by marks.
        sources += (view.marks.get(team, ()),)
    key = (team, bearing.tag, bearing.profiles, view.teams[team].state, met, sources, *map(id, received))
    return memo.lasting.kept(key, lambda: Circumstances(bearing, received, met, sources))


def share_circumstances(view: Skirmish, after: Skirmish) -> None:
    """Gives a scratch position the circumstances of the teams that are in it as they are in the view."""
    memo = memo_of(view)
    if any(aura.asks_of_source for aura in memo.auras) or after.setup is not view.setup:
        return
    if (after.counters, after.under) != (view.counters, view.under) or after.poses is not view.poses:
        return
    after.cache.update({key: view.cache[key] for key in (Memo, Aura, roster) if key in view.cache})
    for other in view.standing:
        was, now = (
            (each.teams[other], each.tokens.get(other), each.marks.get(other)) for each in (view, after)
        )
        if was == now and (known := view.cache.get((Circumstances, other))):
            after.cache[Circumstances, other] = known


def between(view: Skirmish, team: str, other: str) -> tuple[bool, ...]:
    """Whether each condition about a pair that either team's effects ask holds, one way and the other."""
    clauses = (*circumstances(view, team).of_a_pair, *circumstances(view, other).of_a_pair)
    ways = (Situation(team, other), Situation(other, team)) if clauses else ()
    return tuple([holds(view, {c.key: c.wanted}, way, way.team) for c in clauses for way in ways])


def _met(view: Skirmish, team: str, clauses: Iterable[Clause]) -> frozenset[str]:
    situation = Situation(team)
    return frozenset([clause.name for clause in clauses if _holds(view, situation, clause)])


def _holds(view: Skirmish, situation: Situation, clause: Clause) -> bool:
    key, wanted, team = clause.key, clause.wanted, situation.team
    if key == "hill":
        return _on_ground(
            view, team, key, lambda: any(p.traits.look == "hill" for p in pieces_under(view, team))
        )
    if key in OF_THE_GROUND:
        return _on_ground(view, team, clause.name, lambda: holds(view, {key: wanted}, situation, team))
    return holds(view, {key: wanted}, situation, team)


def _on_ground(view: Skirmish, team: str, what: Hashable, work: Callable[[], T]) -> T:
    """Something that lasts for as long as the team does not move, and the terrain does not change."""
    setup, memo = view.setup, memo_of(view)
    key = what, id(setup), view.teams[team].side, _place(view, team)
    return (memo if what is memo else memo.lasting).kept(key, lambda: (work(), setup))[0]


def _place(view: Skirmish, team: str) -> object:
    """A key to where the team's bases stand, which is quicker to hash than they are."""
    found = view.cache.get((_place, team))
    if found is None:
        found = view.cache[_place, team] = memo_of(view).lasting.tag(tuple(view.standing[team].values()))
    return found


def roster(view: Skirmish) -> object:
    """A key to which kinds of figure each team has on the table, and which teams are hidden."""
    if roster not in view.cache:
        memo = memo_of(view)

        def work() -> object:
            kinds = ((team, memo.bearing(view, team).tag) for team in view.standing)
            return memo.tag((*kinds, *view.under.values()))

        view.cache[roster] = memo.kept((roster, *view.poses, *view.under.values()), work)
    return view.cache[roster]


def _terrain_effects(view: Skirmish, team: str) -> list[Effect]:
    """The effects of the pieces that the team is in, or that reach it."""
    under, bases, found = pieces_under(view, team), view.standing[team].values(), []
    for (kind, name), effect in memo_of(view).of_terrain:
        reach = effect.get("for", {}).get("within", 0) + view.rules.tolerance
        for piece in view.setup.table.pieces if "for" in effect else under:
            if name == (piece.kind if kind == "kinds" else piece.id) and (
                piece in under or any(base.distance_to(piece.shape) <= reach for base in bases)
            ):
                found.append(effect)
                break
    return found


def givers(view: Skirmish) -> list[list[str]]:
    """For each aura, the teams on the table that give it."""
    memo = memo_of(view)

    def work() -> list[list[str]]:
        given = {team: memo.bearing(view, team).auras for team in view.standing}
        return [[team for team in given if n in given[team]] for n in range(len(memo.auras))]

    return memo.kept((Aura, roster(view)), work)


def auras_on(view: Skirmish, team: str) -> dict[int, list[str]]:
    """The numbers of the auras that reach the team, each with the teams that it comes from."""
    memo = memo_of(view)
    if not memo.auras:
        return {}
    if Aura not in view.cache:
        key = roster(view), id(view.setup), *view.poses.values()
        view.cache[Aura] = memo.kept(key, lambda: ({}, view.setup))[0]
    known: dict[str, dict[int, list[str]]] = view.cache[Aura]
    if team not in known:
        known[team] = _auras_on(view, team)
    return known[team]


def _auras_on(view: Skirmish, team: str) -> dict[int, list[str]]:
    memo, place, tolerance = memo_of(view), _place(view, team), view.rules.tolerance

    def way_of(number: int, source: str, reach: float) -> tuple[str, float, bool]:
        return source, reach, memo.auras[number].needs_sight

    def reaches(source: str, reach: float, needs_sight: bool) -> bool:
        if source == team:
            return True
        length = memo.kept((_place(view, source), place), lambda: gap(view, source, team))
        return length <= reach + tolerance and (not needs_sight or in_sight(view, source, team))

    def work() -> dict[int, list[str]]:
        found = dict[int, list[str]]()
        for number, source, reach in open_to(view, team):
            if way_of(number, source, reach) in reached:
                found.setdefault(number, []).append(source)
        return found

    # Many auras come from one source in one way.
    key = _auras_on, team, roster(view)
    ways = memo.kept(key, lambda: list(dict.fromkeys(starmap(way_of, open_to(view, team)))))
    reached = tuple([way for way in ways if reaches(*way)])
    return memo.kept((key, reached), work)


def open_to(view: Skirmish, team: str) -> list[tuple[int, str, float]]:
    """The auras that the team would have if it were near enough, each as (number, source, reach)."""
    memo, own = memo_of(view), view.teams[team]

    def is_for(source: str, group: Condition | None) -> bool:
        giver = view.teams[source]
        if group is None:
            return giver.unit == own.unit
        seen = giver.side == own.side or not view.hidden(source)
        return (
            seen and not (source == team and group.get("others")) and is_among(view, giver.side, team, group)
        )

    def work() -> list[tuple[int, str, float]]:
        found, judged = [], dict[tuple[str, str], bool]()
        for number, (aura, sources) in enumerate(zip(memo.auras, givers(view), strict=True)):
            group = aura.effect.get("for")
            for source in sources:
                if (key := (source, aura.group)) not in judged:
                    judged[key] = is_for(source, group)
                if judged[key]:
                    found.append((number, source, group.get("within", math.inf) if group else math.inf))
        return found

    return memo.kept((open_to, team, roster(view)), work)
