"""Everything that players can change without code: the settings, and the terrain table."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self, get_args

from vtt.catalogue import GAMES, ruleset_of
from vtt.engine.position import Position
from vtt.engine.settings import TableRules
from vtt.engine.special.records import SpecialRule
from vtt.engine.terrain import COVERS, KINDS, Movement, Screening, Table, TerrainKind
from vtt.wording.rulebook.settings import TRAITS, SettingField, fields_of


@dataclass(frozen=True)
class HouseRules:
    """A full set of one game's settings, and the traits of each kind of terrain.

    `kinds` has every standard kind, and any of a scenario's own. `special` are all the special rules in
    force.
    """

    ruleset: str
    rules: TableRules
    kinds: Mapping[str, TerrainKind]
    special: tuple[SpecialRule, ...] = ()

    @classmethod
    def standard(cls, ruleset: str) -> Self:
        """The game's rules with nothing changed."""
        return cls(ruleset, GAMES[ruleset].ruleset().standard_rules, KINDS)

    @classmethod
    def of(cls, position: Position) -> Self:
        """The rules in force in a position."""
        return cls(
            ruleset_of(position).id,
            position.setup.rules,
            kinds_on(position.setup.table),
            position.special_rules,
        )

    def standard_here(self) -> Self:
        """These rules put back to standard. A scenario's own kinds have no standard, and stay as they are."""
        return self.loading(self.standard(self.ruleset))

    def loading(self, variant: "HouseRules") -> Self:
        """These rules replaced by a variant's, leaving out its own kinds that this table has none of.

        The special rules of the scenario and of its armies stay, unless the variant has one of the same id.
        If that is given to nothing, it goes.
        """
        kinds = {name: _with_traits(kind, variant.kinds.get(name, kind)) for name, kind in self.kinds.items()}
        kept = replace(self, special=tuple(rule for rule in self.special if rule.source != "variant"))
        for rule in (rule for rule in variant.special if rule.source == "variant"):
            switched_off = not (rule.everyone or rule.given_to) and rule.id in kept.special_by_id
            kept = kept.without_special(rule.id) if switched_off else kept.with_special(rule)
        return replace(kept, rules=variant.rules, kinds=kinds)

    @property
    def special_by_id(self) -> dict[str, SpecialRule]:
        return {rule.id: rule for rule in self.special}

    def as_variant_of(self, standard: "HouseRules") -> Self:
        """These rules as a variant holds them: one of `standard` that they lack is given to nothing."""
        gone = (rule for rule in standard.special if rule.id not in self.special_by_id)
        off = (replace(rule, everyone=False, given_to={}, source="variant") for rule in gone)
        return replace(self, special=(*(rule for rule in self.special if rule.source == "variant"), *off))

    def moved(self, start: "HouseRules", onto: "HouseRules") -> Self:
        """These rules, which were made from `start`, with the special rules of the files of `onto`.

        What was written, changed or removed stays so.
        """
        kept = onto.loading(self.as_variant_of(start)).special
        own = (rule for rule in kept if rule.id in self.special_by_id or rule.id not in start.special_by_id)
        return replace(self, special=tuple(own))

    def plays_as(self, other: "HouseRules") -> bool:
        """Whether these are the same rules, whichever files their special rules come from."""
        return replace(self, special=other.special) == other and not self._special_changes(other)

    def with_special(self, rule: SpecialRule) -> Self:
        """These rules with one special rule added, or in place of the one with its id."""
        return replace(self, special=tuple((self.special_by_id | {rule.id: rule}).values()))

    def without_special(self, name: str) -> Self:
        """These rules without the special rule of that id."""
        return replace(self, special=tuple(rule for rule in self.special if rule.id != name))

    @property
    def contradiction(self) -> str | None:
        """Why its settings cannot hold together, or None if they can."""
        return GAMES[self.ruleset].rule_checks().contradiction(self.rules)

    def with_value(self, dial: SettingField, value: object) -> Self:
        """These rules with one setting changed."""
        return replace(self, rules=dial.set(self.rules, value))

    def with_traits(self, kind: str, **traits: Any) -> Self:
        """These rules with some traits of one kind of terrain changed."""
        return replace(self, kinds={**self.kinds, kind: replace(self.kinds[kind], **traits)})

    def changes_from(self, before: "HouseRules") -> list[dict[str, Any]]:
        """Each setting and terrain trait that differs from `before`, as plain data for the log."""
        settings = [
            {"setting": name, "was": dial.of(before.rules), "now": dial.of(self.rules)}
            for name, dial in fields_of(self.ruleset).items()
        ]
        traits = [
            {"kind": name, "trait": trait, "was": getattr(was, trait), "now": getattr(kind, trait)}
            for name, kind in self.kinds.items()
            if (was := before.kinds.get(name))
            for trait in TRAITS
        ]
        return [
            change for change in (*settings, *traits) if change["was"] != change["now"]
        ] + self._special_changes(before)

    def _special_changes(self, before: "HouseRules") -> list[dict[str, Any]]:
        """Each special rule that is new, gone or changed. `was` and `now` say whether it is in force."""
        was, now = ({rule.id: comparable(rule) for rule in house.special} for house in (before, self))
        return [
            {"special": name, "name": rule.name or rule.written_id, "was": name in was, "now": name in now}
            for name, rule in (was | now).items()
            if was.get(name) != now.get(name)
        ]


def comparable(rule: SpecialRule) -> SpecialRule:
    """The rule less what makes no difference to play: its source, and the order of its bearers."""
    given = {kind: tuple(sorted(names)) for kind, names in rule.given_to.items() if names}
    return replace(rule, source="variant", given_to=given)


def trait_values(kind: TerrainKind, trait: str) -> tuple[str, ...]:
    """The values that a trait which is not a switch can take. A line has no ground of its own."""
    ground = ("road", "difficult", "impassable") if kind.shape == "line" else ()
    every = {"movement": get_args(Movement), "sight": get_args(Screening), "cover": COVERS}[trait]
    return tuple(value for value in every if value not in ground)


def kinds_on(table: Table) -> dict[str, TerrainKind]:
    """The standard kinds of terrain and the table's own, with the traits that they have on this table.

    A table keeps only its pieces, so a kind is what most of its pieces are; on a tie, the standard.
    """
    kinds = dict(KINDS)
    for name in dict.fromkeys(piece.kind for piece in table.pieces):
        alike = [piece.traits for piece in table.pieces if piece.kind == name]
        usual, traits = kinds.get(name, alike[0]), {}
        for trait in TRAITS:
            counts = Counter(getattr(kind, trait) for kind in alike)
            traits[trait] = max([getattr(usual, trait), *counts], key=counts.__getitem__)
        kinds[name] = replace(usual, shape=alike[0].shape, **traits)
    return kinds


def _with_traits(kind: TerrainKind, model: TerrainKind) -> TerrainKind:
    """The kind with the traits of `model`, unless their shapes differ."""
    if model.shape != kind.shape:
        return kind
    return replace(kind, **{trait: getattr(model, trait) for trait in TRAITS})
