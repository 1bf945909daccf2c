"""T14: all that special rules could make of a unit just now, in a form that can key a cache.

Asking the rules about every weapon and target at every decision would be slow. So the bot asks once, and
keeps the answer for as long as the same effects bear on both units and their conditions come out the same.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from operator import is_
from typing import Any, NamedTuple

from vtt.engine.special.bearers import Bearer, Entry, as_a_whole, equipment, index_of
from vtt.engine.special.conditions import holds, in_sight, is_among, pieces_under, side_of
from vtt.engine.special.lookup import aura_sources, auras_reaching
from vtt.engine.special.records import Condition, Effect, Situation, subject_of
from vtt.engine.special.vocabulary import OF_AN_ATTACK, Vocabulary
from vtt.games.alternating.bots.ground.whereabouts import Whereabouts
from vtt.games.alternating.rules.position import Battle

# The conditions that an estimate states for itself, with the weapon and the distance.
OF_THE_SHOT = (*OF_AN_ATTACK, "within", "beyond", "die")
# Those that turn only on which figures a unit has; and those that also turn on where they stand.
OF_THE_SHEET = ("keyword", "side", "save", "invulnerable", "toughness", "wounds", "leadership")
_OF_THE_PLACE = ("cover", "terrain", "at_objective", "in_enemy_zone", "higher")
# Those that turn on both parties at once.
_OF_THE_PAIR = ("facing", "attacked_by_another", "nearest")
_SETTLED = (*OF_THE_SHEET, "figures", "lost", "half_strength", *_OF_THE_PLACE)
_OF_A_WEAPON = (
    *(("forbid", order) for order in ("shoot", "react", "strike")),
    *(
        ("characteristic", "range"),
        ("characteristic", "ammunition"),
        ("ignore", "sight"),
        ("allow", "assault-chains"),
    ),
)
_OF_A_CHARGE = ("move", "charge", "charged")
_CHARGED = frozenset(["moved", "charged", "was_charged"])
_ATTACK, _DEFENCE, _REST = range(3)


class Ask(NamedTuple):
    """One plain condition on a unit. Its `text` tells it from all others."""

    key: str
    wanted: Any
    text: str


class Reading(NamedTuple):
    """What an effect bears on, and what it asks of its `own` unit, of the `other` party and of its `bearer`.

    `words` are its subject or its occasion, and the keys of its conditions; with "charging", a charge could
    change it for the blows that follow. A `weapon` may bear it.
    """

    text: str
    parts: tuple[int, ...]
    own: tuple[Ask, ...]
    other: tuple[Ask, ...]
    bearer: tuple[Ask, ...]
    words: frozenset[Hashable]
    distances: tuple[float, ...]
    # Whether it turns on its bearer's `_belongings`, as a trigger does, or an effect with `uses`.
    counts: bool
    weapon: str = ""


class _Aura(NamedTuple):
    """An effect that a `source` gives to those `within` its reach."""

    source: str
    within: float | None
    needs_sight: bool
    named: tuple[str, Reading]


class Part(NamedTuple):
    """The effects on a unit's attacks, on those made against it, or on all the rest.

    Two with the same `number` give the same estimates, so long as the other party answers the `asks` alike.
    """

    number: int = 0
    asks: tuple[Ask, ...] = ()
    words: frozenset[Hashable] = frozenset()
    distances: tuple[float, ...] = ()
    # The weapons whose half range matters. With "", that of any does.
    halving: frozenset[str] = frozenset()


class RuleState(NamedTuple):
    """The three parts for one unit.

    It is `borrowed` if it turns on the state of an aura's bearer, and `minds_charges` if one could change it.
    """

    attack: Part = Part()
    defence: Part = Part()
    rest: Part = Part()
    borrowed: bool = False
    minds_charges: bool = False


NO_RULES = RuleState()


def asks_in(condition: Condition, whom: str = "own") -> Iterator[tuple[str, Ask]]:
    """Each plain condition, however deep, with whom it is about: `own`, `other` or `bearer`."""
    for key, wanted in condition.items():
        if key in ("any", "all"):
            yield from (found for each in wanted for found in asks_in(each, whom))
        elif key == "target":
            yield from asks_in(wanted, "own" if whom == "other" else "other")
        elif key in ("not", "bearer"):
            yield from asks_in(wanted, whom if key == "not" else key)
        else:
            ask = Ask(key, wanted, f"{key} {wanted!r}")
            both = key == "higher" or key in _OF_THE_PAIR
            yield from ((each, ask) for each in ((whom, "own", "other") if both else (whom,)))


def asks_of(effect: Effect) -> list[tuple[str, Ask]]:
    """`asks_in` for all the conditions of an effect."""
    return [found for key in ("if", "unless", "while") for found in asks_in(effect.get(key, {}))]


def answer(view: Battle, place: Whereabouts, ask: Ask) -> bool:
    """Whether a plain condition holds for the unit that is there."""
    if (found := place.facts.get(ask.text)) is None:
        if ask.key == "higher":
            found = any(piece.traits.look == "hill" for piece in pieces_under(view, place.unit))
        else:
            found = holds(view, {ask.key: ask.wanted}, Situation(place.unit), place.unit)
        if ask.key in _SETTLED:
            place.facts[ask.text] = found
    return bool(found)


def answers_to(view: Battle, part: Part, own: Whereabouts, other: Whereabouts) -> tuple[bool, ...]:
    """How the `other` party answers what the effects of a unit's part ask about it, or about the two."""
    found = []
    for ask in part.asks:
        if ask.key in _OF_THE_PAIR:
            pair = Situation(own.unit, other.unit)
            found += [holds(view, {ask.key: ask.wanted}, each, each.team) for each in (pair, pair.flipped())]
        else:
            found.append(answer(view, other, ask))
    return tuple(found)


def _answers(view: Battle, reading: Reading, place: Whereabouts, source: Whereabouts) -> list[bool]:
    """The answers to what an effect asks of the unit that has it, and of its bearer."""
    own = [answer(view, place, ask) for ask in reading.own]
    return own + [answer(view, source, ask) for ask in reading.bearer]


class RuleReader:
    """Works out the `RuleState` of units, under one list of rules."""

    def __init__(self, view: Battle) -> None:
        self._index, self._vocabulary = index_of(view), view.vocabulary
        self._readings: dict[str, Reading] = {}
        self._parts: dict[Hashable, Part] = {(): Part()}
        self._own: dict[Hashable, list[tuple[str, Reading]]] = {}
        for topic, by_bearer in self._index.own.items():
            if topic[0] != "on" or topic[1] in _OF_A_CHARGE:
                for bearer, entries in by_bearer.items():
                    self._own.setdefault(bearer, []).extend(self._named(entry, bearer) for entry in entries)
        # A vehicle may block one of these, so they are not settled by where a unit stands.
        self._sighted_from_terrain = [
            (topic, entry)
            for topic, by_bearer in self._index.auras.items()
            for (kind, _), entries in by_bearer.items()
            for entry in entries
            if kind in ("kinds", "pieces") and entry.effect.get("for", {}).get("sight")
        ]
        self._lost: tuple[str, ...] | None = None
        self._sources: list[tuple[str, Entry, tuple[str, Reading]]] = []
        self._auras: dict[Hashable, list[_Aura]] = {}
        # Whether a rule asks if another unit than its own has moved.
        self.watches_moves = any(
            whom != "own" and ask.key == "moved"
            for rule in view.special_rules
            for effect in rule.effects
            for whom, ask in asks_of(effect)
        )

    def state_of(self, view: Battle, unit: str, place_of: Callable[[str], Whereabouts]) -> RuleState:
        """The unit's state. `place_of` gives the whereabouts of any unit."""
        place = place_of(unit)
        own = view.tokens.get(unit), view.marks.get(unit), view.status[unit]
        basis = (view.poses, view.lost, view.withdrawn, view.wounds, view.counters, view.turn, *own)
        state: RuleState | None
        was, state = place.facts.get(RuleState, ((), None))
        if state is None or state.borrowed or not all(map(is_, basis, was)):
            place.facts[RuleState] = basis, (state := self._work_out(view, place, place_of))
        return state

    def _work_out(
        self, view: Battle, place: Whereabouts, place_of: Callable[[str], Whereabouts]
    ) -> RuleState:
        """The state, which is kept with the place under all else that it depends on."""
        unit = place.unit
        if RuleReader not in place.facts:
            settled = self._settled(view, unit)
            asks = {ask.text: ask for _, reading in settled for ask in (*reading.own, *reading.bearer)}
            unsettled = [ask for ask in asks.values() if ask.key not in _SETTLED]
            place.facts[RuleReader] = settled, unsettled, any(reading.counts for _, reading in settled)
        settled, unsettled, counts = place.facts[RuleReader]
        key: list[Hashable] = [answer(view, place, ask) for ask in unsettled]
        key.append(counts and _belongings(view, unit))
        received = []
        for source, within, needs_sight, named in self._auras_for(view, unit):
            if source == unit or (
                (within is None or place.is_within(view, place_of(source), within))
                and (not needs_sight or in_sight(view, source, unit))
            ):
                received.append((source, named))
        for topic, entry in self._sighted_from_terrain:
            if (unit, entry) in auras_reaching(view, self._index, topic, unit):
                received.append((unit, self._named(entry, ("terrain", ""))))
        for token in view.tokens.get(unit, ()):
            if token.effect:
                reading = self._reading(token.effect)
                received.append((unit, (token.name + reading.text, reading)))
        for source, (name, reading) in received:
            key += name, source == unit, reading.counts and _belongings(view, source)
            if reading.own or reading.bearer:
                key += _answers(view, reading, place, place_of(source))
        state: RuleState | None = place.facts.get(whole := (RuleState, *key))
        if state is None:
            found = [*((unit, named) for named in settled), *received]
            state = place.facts[whole] = self._state_from(view, place, place_of, found)
        return state

    def _state_from(
        self,
        view: Battle,
        place: Whereabouts,
        place_of: Callable[[str], Whereabouts],
        found: list[tuple[str, tuple[str, Reading]]],
    ) -> RuleState:
        unit = place.unit
        keys: tuple[list[Hashable], ...] = ([], [], [])
        borrowed = False
        for source, (name, reading) in found:
            key: Hashable = name
            if reading.own or reading.bearer:
                answers = _answers(view, reading, place, place_of(source))
                key, borrowed = (name, *answers), borrowed or (source != unit and bool(reading.bearer))
            if reading.counts:
                key, borrowed = (key, _belongings(view, source)), borrowed or source != unit
            for part in reading.parts:
                keys[part].append(key)
        attack, defence, rest = (self._part(part, tuple(own), found) for part, own in enumerate(keys))
        minds = "on" in rest.words or "charging" in attack.words or "charging" in defence.words
        return RuleState(attack, defence, rest, borrowed, minds)

    def _part(
        self, part: int, key: tuple[Hashable, ...], found: list[tuple[str, tuple[str, Reading]]]
    ) -> Part:
        if (known := self._parts.get(key)) is None:
            readings = [reading for _, (_, reading) in found if part in reading.parts]
            known = self._parts[key] = Part(
                len(self._parts),
                tuple({ask.text: ask for reading in readings for ask in reading.other}.values()),
                frozenset().union(*(reading.words for reading in readings)),
                tuple(sorted({distance for reading in readings for distance in reading.distances})),
                frozenset(r.weapon if part == _ATTACK else "" for r in readings if "half_range" in r.words),
            )
        return known

    def _settled(self, view: Battle, unit: str) -> list[tuple[str, Reading]]:
        """The effects that the unit has from itself and from the terrain."""
        bearers = [*as_a_whole(view, unit), *equipment(view, unit)]
        if not self._index.on_terrain:
            return [named for bearer in bearers for named in self._own.get(bearer, ())]
        bearers += [b for p in pieces_under(view, unit) for b in (("kinds", p.kind), ("pieces", p.id))]
        found = [named for bearer in bearers for named in self._own.get(bearer, ())]
        bases, side = view.standing.get(unit, {}).values(), side_of(view, unit)
        for by_bearer in self._index.auras.values():
            for piece in view.setup.table.pieces:
                for entry in (
                    *by_bearer.get(("kinds", piece.kind), ()),
                    *by_bearer.get(("pieces", piece.id), ()),
                ):
                    group = entry.effect.get("for", {})
                    reach = group.get("within", 0) + view.rules.tolerance
                    meant = not group.get("sight") and is_among(view, side, unit, group)
                    if meant and any(base.distance_to(piece.shape) <= reach for base in bases):
                        found.append(self._named(entry, ("terrain", "")))
        return found

    def _auras_for(self, view: Battle, unit: str) -> list[_Aura]:
        """The auras that are meant for the unit."""
        if (gone := view.lost + view.withdrawn) != self._lost:
            self._lost = gone
            sources = [found for topic in self._index.auras for found in aura_sources(view, topic)]
            if sources != [found[:2] for found in self._sources]:
                self._auras = {}
                self._sources = [(own, entry, self._named(entry, ("aura", ""))) for own, entry in sources]
        # Its keywords are those of its survivors.
        if (key := (unit, *view.survivors[unit])) not in self._auras:
            self._auras[key] = []
            for source, entry, (name, reading) in self._sources:
                # Nobody takes a hit in his own place, and a guard who is off the table takes none.
                guards = "intercept" in entry.effect
                if is_meant_for(view, source, unit, entry.effect.get("for")) and not (
                    guards and source == unit
                ):
                    group = entry.effect.get("for", {})
                    within = group.get("within", 1e6 if guards else None)
                    self._auras[key].append(_Aura(source, within, group.get("sight", False), (name, reading)))
        return self._auras[key]

    def _named(self, entry: Entry, bearer: Bearer) -> tuple[str, Reading]:
        weapon = bearer[1].rpartition("/")[2] if bearer[0] == "weapons" else ""
        return f"{entry.rule.id} {entry.identity[1]} {bearer}", self._reading(entry.effect)._replace(
            weapon=weapon
        )

    def _reading(self, effect: Effect) -> Reading:
        if (text := repr(effect)) not in self._readings:
            asks, subject = asks_of(effect), subject_of(effect)
            own, other, bearer = (
                tuple(ask for about, ask in asks if about == whom and ask.key not in OF_THE_SHOT)
                for whom in ("own", "other", "bearer")
            )
            words = frozenset(["on" if "on" in effect else subject, *(ask.key for _, ask in asks)])
            words |= {"reaction"} if any(ask.wanted == "reaction" for _, ask in asks) else set()
            if not _CHARGED.isdisjoint(words) and effect.get("if", {}).get("attack") != "shooting":
                words |= {"charging"}
            distances = tuple(ask.wanted for _, ask in asks if ask.key in ("within", "beyond"))
            if "on" in effect and "within" in effect.get("for", {}):
                distances += (effect["for"]["within"],)
            parts = self._parts_of(effect, subject)
            counts = bool(parts) and ("on" in effect or "uses" in effect)
            self._readings[text] = Reading(text, parts, own, other, bearer, words, distances, counts)
        return self._readings[text]

    def _parts_of(self, effect: Effect, subject: tuple[str, str] | None) -> tuple[int, ...]:
        if "on" in effect or subject is None:
            # Only what it leaves behind could change the blows that follow a charge.
            return (_REST,) if subject or not effect.keys().isdisjoint(("give", "remove", "counter")) else ()
        if subject[0] == "setting":
            return _ATTACK, _DEFENCE, _REST
        attacking = is_on_attacks(self._vocabulary, effect)
        return (_REST if attacking is None else _ATTACK if attacking else _DEFENCE,)


def is_on_attacks(vocabulary: Vocabulary, effect: Effect) -> bool | None:
    """True if a standing effect is on its unit's attacks, False if on those made against it, or else None."""
    subject = subject_of(effect)
    role = subject and ("attack" if subject in _OF_A_WEAPON else vocabulary.role_of(subject))
    return (role == "attack") != effect.get("against", False) if role else None


def is_meant_for(view: Battle, source: str, unit: str, group: Mapping[str, Any] | None) -> bool:
    """Whether an effect of the source that is `for` that group would reach the unit, if it were near."""
    if group is None:
        return source == unit
    return not (source == unit and group.get("others")) and is_among(view, side_of(view, source), unit, group)


def _belongings(view: Battle, unit: str) -> Hashable:
    """What an effect of the unit may count, or add to."""
    used = tuple(mark.what for mark in view.marks.get(unit, ()) if mark.what.startswith("used "))
    return tuple(token.name for token in view.tokens.get(unit, ())), used, repr(view.counters)
