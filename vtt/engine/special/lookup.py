"""T14: the standing effects that hold in a situation, and what they make of a number or an order."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any, TypeVar

from vtt.engine.events import Refusal
from vtt.engine.figure_index import IdentityCache
from vtt.engine.position import Position
from vtt.engine.settings import TableRules, limits_of
from vtt.engine.special.bearers import (
    DIFFICULT_GROUND,
    Bearer,
    Entry,
    RuleIndex,
    Topic,
    as_a_whole,
    by_either_name,
    equipment,
    index_of,
    living_teams,
    notes_on,
    store_for,
    topic_of,
    unit_of,
)
from vtt.engine.special.conditions import (
    applies,
    is_among,
    is_in_group,
    is_seen_from,
    measured,
    pieces_under,
    side_of,
)
from vtt.engine.special.limits import uses_left
from vtt.engine.special.records import (
    FIRE_HIDDEN,
    UNKNOWN_RULE,
    Applied,
    Situation,
    about,
    mentions,
    subject_of,
)
from vtt.engine.special.sums import changed
from vtt.engine.special.vocabulary import OF_AN_ATTACK, OF_ANOTHER_PARTY, Vocabulary
from vtt.geometry.bases import Footprint
from vtt.geometry.sight.lines import Eye

R = TypeVar("R", bound=TableRules)
N = TypeVar("N", int, float)
# An effect that is yet to be judged: the identity by which it does not stack, its source, and the effect.
_Candidate = tuple[object, str, Applied]

_SOURCES = IdentityCache[dict[Topic, list[tuple[str, Entry]]]]()
_CHANGED = IdentityCache[dict[tuple[tuple[str, Any], ...], Any]](4)
# What a weapon or a profile forbids is that it be fired, which leaves the rest of the team free.
_BY_WEAPON = (("forbid", "shoot"), ("forbid", "react"))


def effects_on(position: Position, key: str, name: str, situation: Situation) -> tuple[Applied, ...]:
    """The effects on a subject such as ("roll", "morale"): the team's own, and those against it."""
    subject = key, name
    if not may_bear_on(position, (subject,), situation.team, situation.other):
        return ()
    found = _on_topic(position, topic_of(position.vocabulary, subject), situation, subject)
    return found and about(found, key, name)


def may_bear_on(position: Position, subjects: Collection[tuple[str, str]], *teams: str) -> bool:
    """Whether any rule, or a token of those teams, has an effect on one of the named subjects."""
    if not position.has_special_rules:
        return False
    if not index_of(position).subjects.isdisjoint(subjects):
        return True
    for team in teams:
        for token in position.tokens.get(team, ()):
            if token.effect and subject_of(token.effect) in subjects:
                return True
    return False


def effects_in_any(
    position: Position, key: str, name: str, situations: Iterable[Situation]
) -> tuple[Applied, ...]:
    """The effects on a subject that hold in any of the situations. One that holds in several counts once."""
    found: list[Applied] = []
    last: tuple[Applied, ...] = ()
    by_id = index_of(position).by_id

    def identity(applied: Applied) -> object:
        rule = by_id.get(applied.rule)
        return (rule.name or rule.written_id) if rule else applied.rule, applied.effect

    for situation in situations:
        if (held := effects_on(position, key, name, situation)) != last:
            counted, last = list(map(identity, found)), held
            found += [each for each in held if identity(each) not in counted]
    return tuple(found)


def attack_effects(position: Position, situation: Situation) -> tuple[Applied, ...]:
    """All the effects on an attack of `situation.team`, whichever party rolls or has the number."""
    if not position.has_special_rules:
        return ()
    own = _on_topic(position, ("role", "attack", False), situation)
    return own + defence_effects(position, situation.flipped()) if situation.other else own


def defence_effects(position: Position, situation: Situation) -> tuple[Applied, ...]:
    """The effects on what `situation.team` rolls and has when it is attacked."""
    return _on_topic(position, ("role", "defence", False), situation) if position.has_special_rules else ()


def _on_topic(
    position: Position, topic: Topic, situation: Situation, subject: tuple[str, str] | None = None
) -> tuple[Applied, ...]:
    found = effects_held(position, topic, situation, subject)
    if situation.other:
        against = (topic[0], topic[1], True)
        if against in index_of(position).topics or situation.other in position.tokens:
            found += effects_held(position, against, situation.flipped(), subject)
    return found


def effects_held(
    position: Position, topic: Topic, situation: Situation, subject: tuple[str, str] | None = None
) -> tuple[Applied, ...]:
    """The effects of a topic that the team has, from any source, and whose conditions hold.

    With a `subject`, those that cannot matter to it may be left out.
    """
    team = situation.team
    if topic not in index_of(position).topics and team not in position.tokens:
        return ()
    profile = situation.figure and position.figures[situation.figure].profile.id
    weapon = situation.weapon if situation.attacker == team else ""
    key = topic, team, profile, weapon, subject, situation.entered
    if (candidates := position.cache.get(key)) is None:
        candidates = _own_candidates(position, topic, situation) + _received(position, topic, team)
        if subject and candidates and topic[0] == "role":
            # One on another subject may still keep out its namesake.
            wanted = {each[0] for each in candidates if each[2].effect.get(subject[0]) == subject[1]}
            candidates = [each for each in candidates if each[0] in wanted]
        position.cache[key] = candidates
    if not candidates:
        return ()
    held, counted = [], set()
    for identity, source, applied in candidates:
        if identity and ((identity, applied.profile) in counted or (identity, "") in counted):
            continue
        effect = applied.effect
        # A token has no identity, and lasts for a time rather than for so many uses.
        if "uses" in effect and isinstance(identity, tuple):
            applied = applied._replace(holder=source, counted_as=f"{applied.rule} {identity[1]}")
            if not uses_left(position, source, applied.counted_as, effect):
                continue
        if ("if" not in effect and "unless" not in effect) or applies(position, effect, situation, source):
            counted.add((identity, applied.profile))
            held.append(applied)
    if held and topic[2] and _attacks_unseen(position, topic, situation):
        return tuple(applied._replace(secret=side_of(position, team)) for applied in held)
    return tuple(held)


def _attacks_unseen(position: Position, topic: Topic, situation: Situation) -> bool:
    """B14: whether the team is the attacker, and is still hidden when the other party rolls.

    The effects on an attack are looked up before it is made, and any others after.
    """
    if situation.attacker != situation.team or not position.hidden(situation.team):
        return False
    return topic[0] != "role" or bool(effects_on(position, "allow", FIRE_HIDDEN, situation))


def _own_candidates(position: Position, topic: Topic, situation: Situation) -> list[_Candidate]:
    """The team's own effects on a topic. Unless terrain bears some, they outlast the position."""
    index, team = index_of(position), situation.team
    if topic not in index.own:
        return []
    notes = {} if topic in index.underfoot else notes_on(position, team)
    kind = position.figures[situation.figure].profile if situation.figure else None
    key = topic, kind and (kind.id, kind.weapon_ids), situation.weapon if situation.attacker == team else ""
    found: list[_Candidate] | None = notes.get(key)
    if found is None:
        found = []
        for entry, bearer in entries_for(position, index, topic, situation):
            by_profile = bearer[0] == "profiles" and topic[:2] == ("role", "defence") and not topic[2]
            profile = bearer[1].rpartition("/")[2] if by_profile else ""
            found.append((entry.identity, team, Applied(entry.rule.id, entry.effect, profile)))
        notes[key] = found
    return found


def _received(position: Position, topic: Topic, team: str) -> list[_Candidate]:
    """The effects on a topic that the team has from auras and tokens."""
    found: list[_Candidate] | None = position.cache.get((_received, topic, team))
    if found is None:
        found = position.cache[_received, topic, team] = list(_from_others(position, topic, team))
    return found


def _from_others(position: Position, topic: Topic, team: str) -> Iterator[_Candidate]:
    index = index_of(position)
    for source, entry in auras_reaching(position, index, topic, team) if topic in index.auras else ():
        hidden, guard = source != team and position.hidden(source), source * ("intercept" in entry.effect)
        if not (guard and (hidden or guard == team or guard not in position.standing)):
            secret = side_of(position, source) if hidden else None
            yield entry.identity, source, Applied(entry.rule.id, entry.effect, "", secret, guard)
    for token in position.tokens.get(team, ()):
        if not (effect := token.effect):
            continue
        subject = subject_of(effect)
        if subject and topic_of(position.vocabulary, subject, effect.get("against", False)) == topic:
            yield None, team, Applied(token.name, effect)


def entries_for(
    position: Position, index: RuleIndex, topic: Topic, situation: Situation
) -> Iterator[tuple[Entry, Bearer]]:
    """The team's own effects on a topic, each with what bears it. Their conditions are not yet judged.

    In its own attack, only the figure and the weapon that make it count.
    """
    if not (by_bearer := index.own.get(topic)):
        return
    team, side = situation.team, side_of(position, situation.team)
    bearers = as_a_whole(position, team)
    armed = situation.attacker == team and bool(situation.weapon)
    if situation.figure:
        profile = position.figures[situation.figure].profile
        bearers += by_either_name("profiles", side, profile.id)
        for weapon in (situation.weapon,) if armed else profile.weapon_ids:
            bearers += by_either_name("weapons", side, weapon)
    elif armed:
        bearers += [bearer for bearer in equipment(position, team) if bearer[0] == "profiles"]
        bearers += by_either_name("weapons", side, situation.weapon)
    else:
        bearers += equipment(position, team)
    if topic[:2] in _BY_WEAPON and not (armed or topic[2]):
        bearers = [bearer for bearer in bearers if bearer[0] not in ("weapons", "profiles")]
    if topic in index.underfoot and topic[:2] == DIFFICULT_GROUND:
        # It is the piece to be crossed that lends this, not those that the team stands in.
        for bearer in zip(("kinds", "pieces"), situation.entered, strict=False):
            for entry in by_bearer.get(bearer, ()):
                if is_among(position, side, team, entry.effect.get("for", {})):
                    yield entry, bearer
    elif topic in index.underfoot:
        bearers += [
            b for piece in pieces_under(position, team) for b in (("kinds", piece.kind), ("pieces", piece.id))
        ]
    for bearer in bearers:
        yield from ((entry, bearer) for entry in by_bearer.get(bearer, ()))


def aura_sources(position: Position, topic: Topic) -> list[tuple[str, Entry]]:
    """Each team that bears an aura on the topic, with that effect."""
    index = index_of(position)
    known = _SOURCES.get(index, position.survivors, dict)
    if topic not in known:
        known[topic] = [
            (team, entry)
            for team in living_teams(position)
            if not position.units[unit_of(position, team)].dummy
            for entry in _auras_borne(position, topic, team)
        ]
    return known[topic]


def _auras_borne(position: Position, topic: Topic, team: str) -> list[Entry]:
    notes, by_bearer = notes_on(position, team), index_of(position).auras[topic]
    found: list[Entry] | None = notes.get(topic)
    if found is None:
        bearers = (*as_a_whole(position, team), *equipment(position, team))
        found = notes[topic] = [entry for bearer in bearers for entry in by_bearer.get(bearer, ())]
    return found


def auras_reaching(position: Position, index: RuleIndex, topic: Topic, team: str) -> list[tuple[str, Entry]]:
    """The auras on the topic that reach the team, each with its source.

    B14: a hidden team's reach only its friends, and come last, since an open source gives nothing away.
    """
    # They turn only on who stands where, and on who is hidden.
    sources, known = aura_sources(position, topic), measured(position)
    key = id(sources), team, *filter(position.hidden, position.standing)
    if key not in known:
        found = list(_from_teams(position, sources, team))
        found += _from_terrain(position, index, topic, team) if index.on_terrain else []
        known[key] = sorted(found, key=lambda aura: aura[0] != team and position.hidden(aura[0])), sources
    reaching: list[tuple[str, Entry]] = known[key][0]
    return reaching


def _from_teams(
    position: Position, sources: Sequence[tuple[str, Entry]], team: str
) -> Iterator[tuple[str, Entry]]:
    side = side_of(position, team)
    # A source often gives several auras to one group.
    for (source, group), auras in groupby(sources, lambda aura: (aura[0], aura[1].effect.get("for"))):
        if group is None:
            reaches = unit_of(position, source) == unit_of(position, team)
        else:
            seen = not position.hidden(source) or side_of(position, source) == side
            reaches = seen and is_in_group(position, source, team, group)
        if reaches:
            yield from auras


def _from_terrain(
    position: Position, index: RuleIndex, topic: Topic, team: str
) -> Iterator[tuple[str, Entry]]:
    """The auras of pieces that reach the team. To terrain, every team is a friend."""
    by_bearer, bases = index.auras[topic], position.standing.get(team, {}).values()
    for piece in (piece for piece in position.setup.table.pieces if not piece.dummy):
        for entry in (*by_bearer.get(("kinds", piece.kind), ()), *by_bearer.get(("pieces", piece.id), ())):
            group = entry.effect.get("for", {})
            reach = group.get("within", 0) + position.setup.rules.tolerance
            near = any(base.distance_to(piece.shape) <= reach for base in bases)
            if near and group.get("sight") and piece not in pieces_under(position, team):
                near = is_seen_from(
                    position,
                    [Eye("", Footprint.point((piece.shape.centroid.x, piece.shape.centroid.y)))],
                    team,
                )
            if near and is_among(position, side_of(position, team), team, group):
                yield team, entry


def number_of(position: Position, name: str, situation: Situation, usual: N) -> N:
    """A characteristic, as special rules leave it."""
    if not position.has_special_rules:
        return usual
    return number_under(
        position.vocabulary, name, effects_on(position, "characteristic", name, situation), usual
    )


def number_under(vocabulary: Vocabulary, name: str, effects: Iterable[Applied], usual: N) -> N:
    """A characteristic under effects that have been looked up already.

    Those on other subjects are ignored.
    """
    own = [each.effect for each in about(effects, "characteristic", name)] if effects else ()
    if not own:
        return usual
    limits = vocabulary.characteristics[name]
    value = changed(usual, own, whole=not limits.length, keeps_best=limits.keeps_best)
    bounded: Any = min(max(value, limits.least), limits.most)
    return bounded  # type: ignore[no-any-return]


def rules_for(position: Position, rules: R, team: str) -> R:
    """The house rules as they are for one team."""
    if not position.has_special_rules:
        return rules
    own: R | None = position.cache.get((TableRules, team))
    if own is None:
        names = _settings_changed(position, team)
        store = store_for(position, team, [("setting", name) for name in names]) if names else {}
        key = TableRules, *[(name, getattr(rules, name)) for name in names]
        if (changes := store.get(key)) is None:
            changes = store[key] = _changes(position, rules, team, names)
        own = position.cache[TableRules, team] = _with_changes(rules, changes) if changes else rules
    return own


def _changes(position: Position, rules: TableRules, team: str, names: Iterable[str]) -> dict[str, Any]:
    """The team's own value for each of those settings that an effect changes."""
    changes = {}
    kind: type = type(rules)
    for name in names:
        if effects := [applied.effect for applied in effects_on(position, "setting", name, Situation(team))]:
            least, most, form = limits_of(kind)[name]
            usual = getattr(rules, name)
            if name in position.vocabulary.unlimited_at_zero and not any("set" in e for e in effects):
                least, most = (1, most) if usual else (0, 0)
            changes[name] = form(min(max(changed(usual, effects, whole=form is not float), least), most))
    return changes


def _with_changes(rules: R, changes: dict[str, Any]) -> R:
    """The rules with those changes. The same changes get the same object, which is quick to compare."""
    known, key = _CHANGED.get(rules, None, dict), tuple(changes.items())
    if key not in known:
        known[key] = replace(rules, **changes)
    own: R = known[key]
    return own


def _settings_changed(position: Position, team: str) -> list[str]:
    """The settings that a rule, or one of the team's tokens, could change."""
    if team not in position.tokens:
        return index_of(position).settings
    laid = (token.effect.get("setting") for token in position.tokens.get(team, ()) if token.effect)
    return list(dict.fromkeys([*index_of(position).settings, *filter(None, laid)]))


def allows(position: Position, team: str, permission: str) -> bool:
    """Whether a rule gives the team that permission."""
    return position.has_special_rules and bool(effects_on(position, "allow", permission, Situation(team)))


def ignores(position: Position, name: str, situation: Situation) -> bool:
    """Whether a rule lets the team ignore that."""
    return bool(effects_on(position, "ignore", name, situation))


def prohibition(position: Position, order: str, situation: Situation) -> Refusal | None:
    """The refusal of a rule that forbids the order, unless a referee has waived it."""
    team = situation.team
    found: Sequence[Applied] = effects_on(position, "forbid", order, situation)
    if not found or "forbidden" in position.waived_for(unit_of(position, team)):
        return None
    if not situation.other:
        # One that turns on the target must wait until there is one.
        found = [applied for applied in found if not mentions(applied.effect, OF_ANOTHER_PARTY)]
    if not situation.weapon and ("forbid", order) in _BY_WEAPON:
        found = [applied for applied in found if not mentions(applied.effect, OF_AN_ATTACK)]
    if not found:
        return None
    rule = UNKNOWN_RULE if found[0].secret not in (None, side_of(position, team)) else found[0].rule
    refusal = Refusal("T14", "forbidden", special=rule, unit=team, forbidden=order)
    refusal.waivable = True
    return refusal


def require_allowed(position: Position, team: str, order: str, target: str = "") -> None:
    """Raises the refusal of a rule that forbids the team that order, perhaps at that target."""
    if position.has_special_rules and (refusal := prohibition(position, order, Situation(team, target))):
        raise refusal


def fire_prohibition(position: Position, situation: Situation) -> Refusal | None:
    """The refusal of a rule that forbids a shot. One against shooting holds in reactions too."""
    reacting = prohibition(position, "react", situation) if situation.reaction else None
    return reacting or prohibition(position, "shoot", situation)
