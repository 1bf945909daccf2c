"""T14: where the bot keeps what it has worked out about special rules."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, TypeVar

from vtt.engine.figure_index import IdentityCache
from vtt.engine.special.bearers import Bearer, as_a_whole, borne_by, equipment, index_of
from vtt.engine.special.records import Effect, mentions
from vtt.games.action_points.bots.special.clauses import SETTLED, Clause, clauses_of, is_routine
from vtt.games.action_points.rules.position import Skirmish

T = TypeVar("T")

_MOST_KEPT = 60_000
_MISSING: Any = object()


class Shelf:
    """Results by key. When it is full, it starts again."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}

    def kept(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result kept under the key, or else that of `work`."""
        found: T = self._kept.get(key, _MISSING)
        if found is _MISSING:
            if len(self._kept) > _MOST_KEPT:
                self._kept = {}
            found = self._kept[key] = work()
        return found

    def tag(self, key: Hashable, held: object = None) -> object:
        """One object for all equal keys, which is quick to hash. It keeps alive what the key has ids of."""
        return self.kept((Shelf, key), lambda: _Tag(held))


class _Tag:
    def __init__(self, held: object) -> None:
        self._held = held


class Aura(NamedTuple):
    """A standing effect of a `rule` that reaches other teams from its `bearers`. It may ask of its source.

    Those that are for the same teams have the same `group`.
    """

    rule: str
    effect: Effect
    bearers: frozenset[Bearer]
    asks_of_source: bool
    needs_sight: bool
    group: str


class Bearing(NamedTuple):
    """What a team's figures settle: its own `effects`, the `asked` conditions, and the `auras` it gives.

    Its `tag` is the same in any view, for as long as its kinds of figure and their rules are.
    `profiles` has the id of each figure's. It is `limited` if one of its effects has only so many uses.
    """

    tag: object
    profiles: tuple[str, ...]
    effects: tuple[Effect, ...]
    asked: tuple[Clause, ...]
    auras: frozenset[int]
    limited: bool


class Memo(Shelf):
    """What has been worked out about one view's rules and troops.

    What is on its `lasting` shelf outlives it, so the keys there must hold all but the house rules.
    """

    def __init__(self, view: Skirmish, lasting: Shelf) -> None:
        super().__init__()
        index, self.lasting = index_of(view), lasting
        bearers: dict[int, tuple[str, Effect, set[Bearer]]] = {}
        for by_bearer in index.auras.values():
            for bearer, entries in by_bearer.items():
                for rule, effect, _ in entries:
                    bearers.setdefault(id(effect), (rule.id, effect, set()))[2].add(bearer)
        self.auras = [
            Aura(
                rule,
                effect,
                frozenset(own),
                _asks_of_source(effect),
                bool(effect.get("for", {}).get("sight")),
                str(effect.get("for")),
            )
            for rule, effect, own in bearers.values()
        ]
        self.of_terrain = [
            (bearer, effect)
            for bearer, rules in index.borne.items()
            if bearer[0] in ("kinds", "pieces")
            for rule in rules
            for effect in filter(is_routine, rule.effects)
        ]
        every = [effect for rule in view.special_rules for effect in rule.effects]
        # Any team may be the other party, or be reached by an aura or by terrain.
        travelling = [*(aura.effect for aura in self.auras), *(effect for _, effect in self.of_terrain)]
        self.asked_of_others = [
            clause for effect in every for clause in clauses_of(effect) if clause.of_other
        ]
        self._asked_of_all = [
            *self.asked_of_others,
            *(c for effect in travelling for c in clauses_of(effect)),
        ]

    def bearing(self, view: Skirmish, team: str) -> Bearing:
        return self.kept((Bearing, team, *view.standing[team]), lambda: self._bearing(view, team))

    def _bearing(self, view: Skirmish, team: str) -> Bearing:
        effects = [effect for rule in borne_by(view, team) for effect in rule.effects]
        asked = [*(clause for effect in effects for clause in clauses_of(effect)), *self._asked_of_all]
        own, borne, unit = (
            [*as_a_whole(view, team), *equipment(view, team)],
            index_of(view).borne,
            view.unit_of(team),
        )
        profiles = [view.figures[name].profile for name in view.standing[team]]
        kinds = frozenset(map(id, profiles))
        rules = tuple((b, r.id, str(r.name), id(r.effects)) for b in own for r in borne.get(b, ()))
        return Bearing(
            self.lasting.tag((id(unit), kinds, rules), (unit, profiles, view.special_rules)),
            tuple(profile.id for profile in profiles),
            tuple(e for e in effects if is_routine(e) and ("on" in e or "for" not in e)),
            tuple({clause.name: clause for clause in asked if clause.key not in SETTLED}.values()),
            frozenset(
                n for n, aura in enumerate(self.auras) if not (unit.dummy or aura.bearers.isdisjoint(own))
            ),
            any("uses" in effect for effect in effects),
        )


def _asks_of_source(effect: Effect) -> bool:
    return "intercept" in effect or "uses" in effect or mentions(effect, ["bearer"])


_MEMOS, _SHELVES = IdentityCache[dict[str, Any]](32), IdentityCache[Shelf](2)


def memo_of(view: Skirmish) -> Memo:
    """The memo for the view's rules and troops. A change to either starts another."""
    memo: Memo | None = view.cache.get(Memo)
    if memo is None:
        slot = _MEMOS.get(view.special_rules, view.rules, dict)
        if slot.get("troops") != (troops := (view.figures, view.units)):
            slot["memo"] = Memo(view, _SHELVES.get(view.rules, None, Shelf))
        slot["troops"] = troops
        memo = view.cache[Memo] = slot["memo"]
    return memo
