"""T14: which teams bear which rules."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Any, NamedTuple

from vtt.engine.position import Position
from vtt.engine.special.records import (
    ATTACKED_BY,
    ATTACKED_THIS_TURN_BY,
    SIDE_MARKS,
    UNKNOWN_RULE,
    Effect,
    Mark,
    SpecialRule,
    Token,
    mentions,
    subject_of,
)
from vtt.engine.special.vocabulary import Vocabulary

# What can bear a rule, as in ("weapons", "rifle").
Bearer = tuple[str, str]
EVERYONE: Bearer = ("everyone", "")
# What is asked for at once: a subject, an occasion, or a role in an attack. True marks the `against` effects.
Topic = tuple[str, str, bool]
# The keys of an effect that always holds, and only changes a number or ignores something.
_PLAIN = {"characteristic", "setting", "ignore", "set", "add", "multiply", "least", "most"}
DIFFICULT_GROUND = ("ignore", "difficult-ground")


class Entry(NamedTuple):
    """One effect of a rule. Two with the same `identity` do not stack."""

    rule: SpecialRule
    effect: Effect
    identity: tuple[str, int]


def topic_of(vocabulary: Vocabulary, subject: tuple[str, str], against: bool = False) -> Topic:
    """The topic under which the effects on a subject are filed."""
    role = vocabulary.role_of(subject)
    return ("role", role, against) if role else (*subject, against)


def picks_ground(effect: Effect, bearer: Bearer = EVERYONE) -> bool:
    """Whether the effect ignores only some difficult ground: that which it names, or which bears it."""
    return effect.get("ignore") == DIFFICULT_GROUND[1] and (
        _eases_its_bearer(effect, bearer) or mentions(effect, ["terrain"])
    )


def _eases_its_bearer(effect: Effect, bearer: Bearer) -> bool:
    """Whether terrain bears the effect so that teams ignore that terrain, and not as an aura around it."""
    return (
        bearer[0] in ("kinds", "pieces")
        and effect.get("ignore") == DIFFICULT_GROUND[1]
        and effect.get("for", {}).keys().isdisjoint(("within", "sight"))
    )


class RuleIndex:
    """A game's special rules, filed by topic and then by bearer.

    `auras` hold the standing effects that reach other teams, and `own` all the rest. Triggers are in `own`.
    """

    def __init__(self, vocabulary: Vocabulary, rules: Iterable[SpecialRule]) -> None:
        self.by_id = {rule.id: rule for rule in rules}
        self.own: dict[Topic, dict[Bearer, list[Entry]]] = {}
        self.auras: dict[Topic, dict[Bearer, list[Entry]]] = {}
        self.borne: dict[Bearer, list[SpecialRule]] = defaultdict(list)
        self.picks_ground = False
        for rule in self.by_id.values():
            for bearer in bearers_of(rule):
                self.borne[bearer].append(rule)
                self._file(vocabulary, rule, bearer)
        self.on_terrain = any(kind in ("kinds", "pieces") for kind, _ in self.borne)
        # The topics on which terrain gives effects to those who stand in it.
        self.underfoot = {
            topic for topic, own in self.own.items() if any(kind in ("kinds", "pieces") for kind, _ in own)
        }
        self.topics = {*self.own, *self.auras}
        effects = (effect for rule in self.by_id.values() for effect in rule.effects)
        self.subjects = set(filter(None, map(subject_of, effects)))
        self.varying = self._varying()
        # What has been worked out for a team, by what it is made of. See `notes_on`.
        self.notes: dict[tuple[Any, ...], dict[Any, Any]] = {}
        self.settings = sorted(name for key, name, _ in self.topics if key == "setting")
        # The rules that a view holds, by the teams that it knows.
        self.known: dict[tuple[frozenset[str], frozenset[Bearer]], tuple[SpecialRule, ...]] = {}

    def _varying(self) -> set[tuple[str, str] | None]:
        """The subjects on which a team's effects may change while its kinds of figure do not."""
        filed = [
            (bearer[0], entry)
            for shelf in (self.own, self.auras)
            for by_bearer in shelf.values()
            for bearer, entries in by_bearer.items()
            for entry in entries
            if "on" not in entry.effect
        ]
        # By identity, since an effect that comes and goes may keep out its namesake.
        unsure = {e.identity for kind, e in filed if kind in ("kinds", "pieces") or e.effect.keys() - _PLAIN}
        return {subject_of(entry.effect) for _, entry in filed if entry.identity in unsure}

    def _file(self, vocabulary: Vocabulary, rule: SpecialRule, bearer: Bearer) -> None:
        for number, effect in enumerate(rule.effects):
            subject = subject_of(effect)
            if "on" in effect or subject is None:
                shelf, topic = self.own, ("on", effect["on"], False)
            else:
                reaches = "for" in effect or effect.get("to") == "unit"
                shelf = self.auras if reaches and not _eases_its_bearer(effect, bearer) else self.own
                self.picks_ground |= picks_ground(effect, bearer)
                topic = topic_of(vocabulary, subject, effect.get("against", False))
            entry = Entry(rule, effect, (str(rule.name or rule.written_id), number))
            shelf.setdefault(topic, {}).setdefault(bearer, []).append(entry)


# By the ids of the rules and the vocabulary, with the rules, so that no others take their id.
# Each side's view has other rules whenever a team is revealed.
_INDEXES: dict[tuple[int, int], tuple[RuleIndex, object]] = {}
_MOST_INDEXES = 128


def index_of(position: Position) -> RuleIndex:
    """The index of the position's rules."""
    if (index := position.cache.get(RuleIndex)) is None:
        rules, vocabulary = position.special_rules, position.vocabulary
        if (kept := _INDEXES.get(key := (id(rules), id(vocabulary)))) is None:
            if len(_INDEXES) >= _MOST_INDEXES:
                _INDEXES.clear()
            kept = _INDEXES[key] = RuleIndex(vocabulary, rules), rules
        index = position.cache[RuleIndex] = kept[0]
    return index


def bearers_of(rule: SpecialRule) -> Iterator[Bearer]:
    """All that the rule is given to."""
    if rule.everyone:
        yield EVERYONE
    for kind, names in rule.given_to.items():
        yield from ((kind, name) for name in names)


def unit_of(position: Position, team: str) -> str:
    """The id of a team's unit."""
    return team if team in position.units else team.partition(":")[0]


def members(position: Position, team: str) -> list[str]:
    """The team's surviving figures, on the table or not."""
    figures = position.survivors.get(unit_of(position, team), [])
    return figures if team in position.units else [n for n in figures if position.figures[n].team == team]


def living_teams(position: Position) -> list[str]:
    """The teams that have a figure left, on the table or not."""
    figures = position.figures
    return list(dict.fromkeys(figures[name].team for names in position.survivors.values() for name in names))


def as_a_whole(position: Position, team: str) -> list[Bearer]:
    """The team as a bearer, leaving out its figures. A part of a divided unit has the rules of the whole."""
    unit = position.units[unit_of(position, team)]
    names = reversed(list(accumulate(unit.id.split(":"), "{}:{}".format)))
    return [EVERYONE, ("sides", unit.side), *(("units", name) for name in names)]


def by_either_name(kind: str, side: str, name: str) -> list[Bearer]:
    """A side's profile or weapon as a bearer. A weapon's mode has the rules of the weapon."""
    names = (name, name.partition(":")[0]) if kind == "weapons" and ":" in name else (name,)
    return [(kind, written) for own in names for written in (own, f"{side}/{own}")]


def equipment(position: Position, team: str) -> list[Bearer]:
    """The profiles and weapons of the team's survivors, as bearers."""
    notes = notes_on(position, team)
    if equipment not in notes:
        figures = [position.figures[name] for name in members(position, team)]
        found: list[Bearer] = []
        for figure in {figure.profile.id: figure for figure in figures}.values():
            found += by_either_name("profiles", figure.side, figure.profile.id)
            for weapon in figure.profile.weapon_ids:
                found += by_either_name("weapons", figure.side, weapon)
        notes[equipment] = list(dict.fromkeys(found))
    bearers: list[Bearer] = notes[equipment]
    return bearers


def notes_on(position: Position, team: str) -> dict[Any, Any]:
    """Where to keep what turns only on the rules and on the team's kinds of figure, for later positions."""
    notes: dict[Any, Any] | None = position.cache.get((notes_on, team))
    if notes is None:
        figures, side = position.figures, position.units[unit_of(position, team)].side
        kinds = {(own := figures[name].profile).id: own.weapon_ids for name in members(position, team)}
        notes = index_of(position).notes.setdefault((team, side, *kinds.items()), {})
        position.cache[notes_on, team] = notes
    return notes


def store_for(position: Position, team: str, subjects: Collection[tuple[str, str]]) -> dict[Any, Any]:
    """Where to keep what the team's effects on those subjects come to: in its notes, if they cannot vary."""
    laid = (subject_of(token.effect) for token in position.tokens.get(team, ()) if token.effect)
    varies = team in position.tokens and any(subject in subjects for subject in laid)
    return notes_on(position, team) if not varies and index_of(position).varying.isdisjoint(subjects) else {}


def borne_by(position: Position, team: str) -> list[SpecialRule]:
    """The rules that the team, its figures or their weapons have. Auras and terrain are left out."""
    borne = index_of(position).borne
    bearers = (*as_a_whole(position, team), *equipment(position, team)) if borne else ()
    return list({rule.id: rule for bearer in bearers for rule in borne.get(bearer, ())}.values())


def state_known(position: Position, sides: Collection[str], teams: frozenset[str]) -> dict[str, Any]:
    """B14: the fields of a view that belong to special rules, for `sides`, who know only those teams."""

    def anonymous(token: Token) -> Token:
        if token.giver in teams or not token.giver:
            return token
        known = token.effect is None or any(rule.id == token.name for rule in rules)
        return replace(token, giver="", name=token.name if known else UNKNOWN_RULE)

    def is_known(mark: Mark) -> bool:
        attacker = mark.what.removeprefix(ATTACKED_BY).removeprefix(ATTACKED_THIS_TURN_BY)
        return attacker == mark.what or attacker in teams

    rules, holders = (
        rules_known(position, teams, _ground_unseen(position, sides)),
        teams | {SIDE_MARKS + side for side in sides},
    )
    return {
        "special_rules": rules,
        "tokens": {
            team: tuple(map(anonymous, held)) for team, held in position.tokens.items() if team in teams
        },
        "marks": {
            team: tuple(filter(is_known, own)) for team, own in position.marks.items() if team in holders
        },
        "counters": position.counters,
        "passing": {piece: anonymous(token) for piece, token in position.passing.items()},
    }


def _ground_unseen(position: Position, sides: Collection[str]) -> frozenset[Bearer]:
    """B22: the pieces that are hidden from `sides`, and the kinds of which they see no piece."""
    if not position.setup.laid_pieces:
        return frozenset()
    whole, known = (
        {bearer for piece in setup.table.pieces for bearer in (("kinds", piece.kind), ("pieces", piece.id))}
        for setup in (position.setup, position.setup.known(frozenset(sides)))
    )
    return frozenset(whole - known)


def rules_known(
    position: Position, teams: frozenset[str], unseen: frozenset[Bearer]
) -> tuple[SpecialRule, ...]:
    """B14: the rules as they are to one who knows only those teams: with no bearer that is not to be seen."""
    index = index_of(position)
    if index.by_id and (teams, unseen) not in index.known:
        seen = set[Bearer]()
        for figure in (figure for figure in position.figures.values() if figure.team in teams):
            profile = figure.profile
            seen |= {("units", figure.unit), *by_either_name("profiles", figure.side, profile.id)}
            seen |= {b for name in profile.weapon_ids for b in by_either_name("weapons", figure.side, name)}
        ground = (bearer for rule in position.special_rules for bearer in bearers_of(rule))
        seen |= {bearer for bearer in ground if bearer[0] in ("sides", "kinds", "pieces")} - unseen
        index.known[teams, unseen] = tuple(
            filter(None, (_borne_by_these(rule, seen) for rule in position.special_rules))
        )
    return index.known.get((teams, unseen), ())


def _borne_by_these(rule: SpecialRule, seen: set[Bearer]) -> SpecialRule | None:
    """The rule with only the bearers that are `seen`. None if nothing then bears it."""
    given = {
        kind: left
        for kind, names in rule.given_to.items()
        if (left := tuple(name for name in names if (kind, name) in seen))
    }
    return replace(rule, given_to=given) if given or rule.everyone else None
