"""The game or the army that a rule is written for, and the names that it offers."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from vtt.catalogue import game_of, ruleset_of
from vtt.engine.position import Position
from vtt.engine.special.records import BearerKind, SpecialRule, conditions_in
from vtt.engine.terrain import KINDS, TerrainKind
from vtt.files.special_rules.shelf import shelf_of
from vtt.wording.language import N_, _, localised
from vtt.wording.phrasebook import names_for
from vtt.wording.special_rules.names import keyword_name
from vtt.wording.terms import capitalised, term

# What can bear a rule, by kind and then by id: its name, and a note that tells it from others.
Bearers = Mapping[BearerKind, Mapping[str, tuple[str, str]]]

_KEYWORDS = (N_("elite"), N_("scout"), N_("engineer"), N_("conscript"))
# The keys that hold the name of a token, and of a counter, or a table with that `name`.
_NAMING = {"token": ("give", "remove", "token", "tokens"), "counter": ("counter",)}


@dataclass(frozen=True)
class RuleSetting:
    """What a rule is written for. `position` holds only what the screen may show, and the rules in force.

    No new rule may have an id in `taken`. An army alone is not the `whole_game`. With `fixed_bearers`,
    the player chooses neither what the rule is given to nor its name, and writes no note. A rule may be
    written for an `original` text.
    """

    position: Position
    bearers: Bearers
    taken: Sequence[str]
    kinds: Mapping[str, TerrainKind]
    whole_game: bool = True
    fixed_bearers: bool = False
    original: str = ""

    def names(self, what: str, rule: SpecialRule) -> list[tuple[str, dict[str, str]]]:
        """The names on offer for a `what`, such as a token, under headings. Each has its label."""
        position = self.position
        if what == "kind":
            return [("", {name: capitalised(term(name)) for name in {**KINDS, **self.kinds}})]
        if what == "power":
            return [("", game_of(position).army_pages().powers(position))]
        if what in ("side", "weapon"):
            bearers = self.bearers.get("sides" if what == "side" else "weapons", {})
            return [("", {name.rpartition("/")[2]: words for name, (words, _note) in bearers.items()})]
        if what == "keyword":
            used, ideas = keywords_in(position), suggested_keywords()
        else:
            used = [*_named(what, (rule, *position.special_rules))]
            ideas = [*_named(what, shelf_of(ruleset_of(position).id))]
            held = (token.name for own in position.tokens.values() for token in own if not token.effect)
            used += held if what == "token" else (name for own in position.counters.values() for name in own)
        groups = [(_("In this game"), used), (_("Suggestions"), [name for name in ideas if name not in used])]
        label = keyword_name if what == "keyword" else str
        return [(heading, {name: label(name) for name in names}) for heading, names in groups if names]

    def bearers_text(self, rule: SpecialRule) -> str:
        """A line on what the rule is given to. It is empty if that is nothing.

        Bearers that are not here, such as the troops that an army has not brought, are left out.
        """
        named = [self.bearer_name(kind, name) for kind, ids in rule.given_to.items() for name in ids]
        present = ", ".join(dict.fromkeys(filter(None, [self.everyone] * rule.everyone + named)))
        return present or (_("Nothing in this game") if named else "")

    def bearer_name(self, kind: BearerKind, name: str) -> str:
        """What a bearer is called. Empty if it is not here."""
        listed, (side, _slash, own) = self.bearers.get(kind, {}), name.rpartition("/")
        if name in listed:
            return listed[name][0]
        # SIDE/ID is listed by its id alone when the other side has none.
        words, owner = listed.get(own, ("", ""))
        return words if owner == self.bearers.get("sides", {}).get(side, ("", ""))[0] else ""

    @property
    def everyone(self) -> str:
        """What a rule for `everyone` is said to be given to."""
        return _("Every unit") if self.whole_game else _("The whole army")


def suggested_keywords() -> list[str]:
    return [_(word) for word in _KEYWORDS]


def keywords_in(position: Position) -> list[str]:
    """The keywords of a position's units and figures, with those that the game gives them."""
    words = {word for name in position.figures for word in position.keywords_of(name)}
    return sorted(words.union(*(unit.keywords for unit in position.units.values())), key=str.casefold)


def _named(what: str, rules: Sequence[SpecialRule]) -> Iterator[str]:
    """The tokens or the counters that the rules speak of."""
    parts: list[Mapping[str, Any]] = [part for rule in rules for part in (*rule.effects, rule.action or {})]
    for part in (*parts, *(condition for each in parts for condition in conditions_in(each))):
        values = (part[key] for key in _NAMING[what] if key in part)
        yield from (value if isinstance(value, str) else value["name"] for value in values)


def bearers_in(position: Position, kinds: Mapping[str, TerrainKind]) -> Bearers:
    """All that can bear a rule on a table."""
    names, pages = names_for(position), game_of(position).army_pages()
    sides = {side.id: localised(side.name) or names.colour(side.id) for side in position.setup.sides}
    profiles: dict[str, dict[str, str]] = {}
    weapons: dict[str, dict[str, str]] = {}
    for figure in position.figures.values():
        if not position.units[figure.unit].dummy:
            profiles.setdefault(figure.profile.id, {})[figure.side] = localised(figure.profile.name)
            for name, words in pages.armament(figure.profile).items():
                weapons.setdefault(name, {})[figure.side] = words

    def by_side(owned: Mapping[str, Mapping[str, str]]) -> dict[str, tuple[str, str]]:
        """One that both sides have can be picked for both, or for either."""
        listed = {}
        for name, owners in owned.items():
            (side, words), *others = owners.items()
            listed[name] = (words, _("Both sides") if others else sides[side])
            listed |= {f"{owner}/{name}": (own, sides[owner]) for owner, own in owners.items() if others}
        return listed

    pieces, placed = position.setup.table.pieces, Counter[str]()
    numbered = {}
    for piece in pieces:
        placed[piece.kind] += 1
        numbered[piece.id] = (f"{capitalised(term(piece.kind))} {placed[piece.kind]}", "")
    return {
        "sides": {side: (words, names.colour(side)) for side, words in sides.items()},
        "units": {name: (names.of(name), sides[u.side]) for name, u in position.units.items() if not u.dummy},
        "profiles": by_side(profiles),
        "weapons": by_side(weapons),
        "kinds": {
            name: (capitalised(term(name)), _("On this table") if placed[name] else "")
            for name in sorted({**KINDS, **kinds}, key=lambda name: not placed[name])
        },
        "pieces": numbered,
    }
