"""T14: all that special rules can know of a team, as a key to what has been worked out about it.

An estimate is kept under the circumstances of its teams, so none outlives a token, an aura or a rule.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from vtt.engine.figure_index import IdentityCache
from vtt.engine.special.bearers import Bearer, as_a_whole, borne_by, equipment, index_of
from vtt.engine.special.conditions import holds, is_among, pieces_under
from vtt.engine.special.records import Condition, Effect, Situation, mentions, subject_of
from vtt.games.action_points.rules.position import Skirmish

T = TypeVar("T")

# The occasions that come round by themselves.
ROUTINE = ("activation-start", "activation-end", "turn-start", "turn-end")
# The conditions that turn on where a team stands, other than `near`.
OF_THE_GROUND = ("cover", "terrain", "at_objective", "in_enemy_zone")
# The conditions that the question asked settles, or else the team's figures.
_SETTLED = {
    *("attack", "weapon", "half_range", "within", "beyond", "test", "die"),
    *("keyword", "side", "figures", "lost", "half_strength", "experience", "armour"),
}
_MOST_KEPT = 30_000
_MISSING: Any = object()


class Clause(NamedTuple):
    """One key of a condition, with the value that it asks for. It is `of_other` inside a `target`."""

    key: str
    wanted: Any
    of_other: bool


def clauses(part: Condition, of_other: bool = False) -> Iterator[Clause]:
    """The plain conditions of an effect or a condition, however deep."""
    for key, wanted in part.items():
        if key in ("any", "all"):
            yield from (clause for each in wanted for clause in clauses(each, of_other))
        elif key in ("not", "bearer", "target"):
            yield from clauses(wanted, of_other or key != "not")
        elif key == "higher":
            yield Clause("hill", True, True)
        else:
            yield Clause(key, wanted, of_other)


def clauses_of(effect: Effect) -> list[Clause]:
    """The conditions that are judged while an effect holds, or whenever its routine occasion comes."""
    keys = ("if", "unless", "while") if effect.get("on", ROUTINE[0]) in ROUTINE else ("while",)
    return [clause for key in keys for clause in clauses(effect.get(key, {}))]


class Aura(NamedTuple):
    """A standing effect that reaches other teams from its `bearers`. It may ask about its source."""

    effect: Effect
    bearers: frozenset[Bearer]
    asks_of_source: bool


class Circumstances:
    """A team as special rules find it. Equal ones are the same object.

    `effects` are all the standing ones that it may have, before their conditions are judged.
    """

    def __init__(self, effects: Iterable[Effect], held: object) -> None:
        self.effects = tuple(effects)
        self.subjects = {subject_of(effect) for effect in self.effects}
        # Its key holds the ids of these objects, so they must outlive it.
        self._held = held


class _Bearing(NamedTuple):
    """What a team's figures settle: its own `effects`, the `asked` conditions, and the `auras` it gives."""

    effects: tuple[Effect, ...]
    asked: tuple[Clause, ...]
    auras: frozenset[int]


class Memo:
    """What has been worked out under one set of special rules and house rules."""

    def __init__(self, view: Skirmish) -> None:
        index = index_of(view)
        self._kept: dict[Hashable, Any] = {}
        bearers: dict[int, tuple[Effect, set[Bearer]]] = {}
        for by_bearer in index.auras.values():
            for bearer, entries in by_bearer.items():
                for entry in entries:
                    bearers.setdefault(id(entry.effect), (entry.effect, set()))[1].add(bearer)
        self.auras = [
            Aura(effect, frozenset(own), "intercept" in effect or mentions(effect, ["bearer"]))
            for effect, own in bearers.values()
        ]
        self.of_terrain = [
            (bearer, effect)
            for bearer, rules in index.borne.items()
            if bearer[0] in ("kinds", "pieces")
            for rule in rules
            for effect in rule.effects
            if effect.get("on", ROUTINE[0]) in ROUTINE
        ]
        every = [effect for rule in view.special_rules for effect in rule.effects]
        # Any team may be the other party, or be reached by an aura or by terrain.
        travelling = [*(aura.effect for aura in self.auras), *(effect for _, effect in self.of_terrain)]
        self._asked_of_all = [clause for effect in every for clause in clauses_of(effect) if clause.of_other]
        self._asked_of_all += [clause for effect in travelling for clause in clauses_of(effect)]

    def kept(self, key: Hashable, work: Callable[[], T]) -> T:
        """The result kept under the key, or else that of `work`."""
        found: T = self._kept.get(key, _MISSING)
        if found is _MISSING:
            if len(self._kept) > _MOST_KEPT:
                self._kept = {}
            found = self._kept[key] = work()
        return found

    def bearing(self, view: Skirmish, team: str) -> _Bearing:
        def work() -> _Bearing:
            effects = [effect for rule in borne_by(view, team) for effect in rule.effects]
            asked = [*(clause for effect in effects for clause in clauses_of(effect)), *self._asked_of_all]
            own = {*as_a_whole(view, team), *equipment(view, team)}
            real = not view.unit_of(team).dummy
            return _Bearing(
                tuple(effect for effect in effects if effect.get("on", ROUTINE[0]) in ROUTINE),
                tuple({repr(c[:2]): c for c in asked if c.key not in _SETTLED}.values()),
                frozenset(n for n, aura in enumerate(self.auras) if real and aura.bearers & own),
            )

        return self.kept((_Bearing, team, *view.standing[team]), work)


_MEMOS = IdentityCache[dict[Hashable, Any]](8)


def memo_of(view: Skirmish) -> Memo:
    """The memo for the view's rules and troops. A referee's change to either starts another."""
    if Memo not in view.cache:
        shelf = _MEMOS.get(view.special_rules, view.rules, dict)
        troops = view.figures, view.units, view.setup.objectives, view.setup.sides
        if shelf.get("troops") != troops:
            shelf[Memo] = Memo(view)
        shelf["troops"], view.cache[Memo] = troops, shelf[Memo]
    memo: Memo = view.cache[Memo]
    return memo


def circumstances(view: Skirmish, team: str) -> Circumstances:
    """The circumstances of a team on the table."""
    if (key := (Circumstances, team)) not in view.cache:
        view.cache[key] = _circumstances(view, team)
    found: Circumstances = view.cache[key]
    return found


def _circumstances(view: Skirmish, team: str) -> Circumstances:
    memo, tokens = memo_of(view), view.tokens.get(team, ())
    bearing, laid = memo.bearing(view, team), [token.effect for token in tokens if token.effect]
    auras = [
        (number, aura, sources)
        for number, aura in enumerate(memo.auras)
        if (sources := _reaching(view, team, number, aura))
    ]
    terrain = (
        _on_ground(view, team, "effects", lambda: _terrain_effects(view, team)) if memo.of_terrain else ()
    )
    key = (
        team,
        *view.standing[team],
        view.teams[team].state,
        _answers(view, team),
        tuple((id(effect), *(_answer(view, team, c) for c in clauses_of(effect))) for effect in laid),
        tuple(map(id, terrain)),
        tuple(
            (number, *((s, view.hidden(s), _answers(view, s)) for s in sources if aura.asks_of_source))
            for number, aura, sources in auras
        ),
    )
    effects = (*bearing.effects, *laid, *terrain, *(aura.effect for _, aura, _ in auras))
    return memo.kept(key, lambda: Circumstances(effects, laid))


def _answers(view: Skirmish, team: str) -> tuple[object, ...]:
    """Whether each condition that may be asked of the team holds."""
    if (key := (Clause, team)) not in view.cache:
        asked = memo_of(view).bearing(view, team).asked
        view.cache[key] = (*view.standing[team], *[_answer(view, team, clause) for clause in asked])
    found: tuple[object, ...] = view.cache[key]
    return found


def _answer(view: Skirmish, team: str, clause: Clause) -> bool:
    key, wanted, _ = clause
    if key == "near":
        return any(other != team and in_group(view, team, other, wanted) for other in view.standing)
    if key == "hill":
        return _on_ground(
            view, team, key, lambda: any(p.traits.look == "hill" for p in pieces_under(view, team))
        )
    if key in OF_THE_GROUND:
        return _on_ground(
            view, team, (key, wanted), lambda: holds(view, {key: wanted}, Situation(team), team)
        )
    return holds(view, {key: wanted}, Situation(team), team)


def _on_ground(view: Skirmish, team: str, what: Hashable, work: Callable[[], T]) -> T:
    """Something that lasts for as long as the team does not move, and the terrain does not change."""
    table = view.setup.table
    return memo_of(view).kept((what, id(table), _place(view, team)), lambda: (work(), table))[0]


def _place(view: Skirmish, team: str) -> object:
    """An object that stands for where the team's figures stand, which is quicker to hash than they are."""
    if (key := ("place", team)) not in view.cache:
        poses = tuple((name, view.poses[name]) for name in view.standing[team])
        view.cache[key] = memo_of(view).kept(poses, object)
    return view.cache[key]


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


def givers(view: Skirmish, number: int) -> list[str]:
    """The teams on the table that give the aura of that number."""
    if Aura not in view.cache:
        memo = memo_of(view)

        def work() -> list[list[str]]:
            given = {team: memo.bearing(view, team).auras for team in view.standing}
            return [[team for team in given if n in given[team]] for n in range(len(memo.auras))]

        view.cache[Aura] = memo.kept((Aura, *view.poses), work)
    found: list[str] = view.cache[Aura][number]
    return found


def _reaching(view: Skirmish, team: str, number: int, aura: Aura) -> list[str]:
    """The teams whose aura reaches this one. The first is enough, unless it asks about its source."""
    found, group = [], aura.effect.get("for")
    for source in givers(view, number):
        if group is None:
            reaches = view.teams[source].unit == view.teams[team].unit
        else:
            seen = not view.hidden(source) or view.teams[source].side == view.teams[team].side
            reaches = seen and in_group(view, source, team, group)
        if reaches:
            found.append(source)
            if not aura.asks_of_source:
                break
    return found


def in_group(view: Skirmish, bearer: str, team: str, group: Condition) -> bool:
    """The engine's `is_in_group`, with each distance measured once until one of its teams moves."""
    if (team == bearer and group.get("others")) or not is_among(view, view.teams[bearer].side, team, group):
        return False
    if team == bearer or "within" not in group:
        return True
    length = memo_of(view).kept((_place(view, bearer), _place(view, team)), lambda: view.gap(bearer, team))
    return bool(length <= group["within"] + view.rules.tolerance)
