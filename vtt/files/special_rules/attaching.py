"""Gathering the special rules of a scenario and its armies, and giving each to whatever names it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from vtt.engine.position import Position
from vtt.engine.special.records import BearerKind, SpecialRule, given_also
from vtt.engine.special.vocabulary import MOST_RULES
from vtt.engine.steps import P
from vtt.files.armies.forms import AnyUnitForm
from vtt.files.documents.forms import KindForm, SideForm
from vtt.files.documents.references import UNKNOWN_SPECIAL_RULE
from vtt.files.scenarios.tables import ProblemCollector, build_kinds
from vtt.files.special_rules.entries import build_rules
from vtt.files.special_rules.shelf import terrain_rules
from vtt.files.text.problems import Keys, unknown
from vtt.wording.language import _


class SideFiles(NamedTuple):
    """One side as the files give it: its form, its `army`'s, and its `units`, found at `keys`.

    An army that a player has `brought` is not changed by the scenario's own profiles, weapons and rules.
    """

    side: SideForm
    army: Any
    units: Sequence[AnyUnitForm]
    keys: Keys
    brought: bool = False


def with_special_rules(
    position: P, scenario: Any, forces: Sequence[SideFiles], findings: ProblemCollector
) -> P:
    """The position with the rules and keywords of the scenario's form and of its forces.

    Faults go in `findings`.
    """
    gathering = _Gathering(position, scenario, findings)
    own = [gathering.add_army(force) for force in forces]
    everyones = {name: final for ids in own for name, final in ids.items()}
    shared = everyones | {name: name for name in scenario.special_rules}
    for force, ids in zip(forces, own, strict=True):
        known = shared | ids if not force.brought else ids
        gathering.attach_force(
            force, known, [other.army for other in forces if not (other.brought or force.brought)]
        )
        gathering.attach(force.side.special_rules, shared | ids, "sides", force.side.id, [*force.keys[:2]])
    for name, keys, names in kind_attachments(scenario.kinds):
        gathering.attach(names, shared, "kinds", name, keys)
    for index, piece in enumerate(scenario.terrain):
        gathering.attach(
            piece.special_rules, shared, "pieces", piece.id or f"{piece.kind}-{index + 1}", ["terrain", index]
        )
    gathering.attach_terrain_rules(position)
    rules = tuple(_tidied(position, rule) for rule in gathering.rules.values())
    if len(rules) > MOST_RULES:
        findings.add(
            ["special_rules"],
            _("A game takes at most {most} special rules, not {count}.", most=MOST_RULES, count=len(rules)),
        )
    units = dict(position.units)
    for force in forces:
        for form in (form for form in force.units if form.id in units):
            if keywords := (*form.keywords, *force.army.keywords, *force.side.keywords):
                units[form.id] = replace(units[form.id], keywords=tuple(dict.fromkeys(keywords)))
    return replace(position, special_rules=rules, units=units)


def kind_attachments(kinds: Mapping[str, KindForm]) -> Iterator[tuple[str, Keys, list[str]]]:
    """Each kind of terrain, its keys, and the rules that it or the kind that it is `like` names."""
    named: dict[str, list[str]] = {}
    for name, kind in kinds.items():
        named[name] = [*kind.special_rules, *named.get(kind.like or "", [])]
        yield name, ["kinds", name], named[name]


class _Gathering:
    """The rules of a game while its files are read, by their final ids."""

    def __init__(self, position: Position, scenario: Any, findings: ProblemCollector) -> None:
        self._vocabulary, self._scenario, self._findings = position.vocabulary, scenario, findings
        self._kinds = build_kinds(scenario.kinds, ProblemCollector())
        self.rules = build_rules(self._vocabulary, scenario.special_rules, self._kinds, findings, "scenario")
        # A scenario that replaces an army's rule, and says what it is `given_to`, replaces its bearers too.
        self._regiven = {name for name, form in scenario.special_rules.items() if form.given_to is not None}

    def add_army(self, force: SideFiles) -> dict[str, str]:
        """Adds an army's rules, and returns the final id of each.

        Its `everyone` is every unit of its side.
        """
        side, ids = force.side.id, {name: name for name in force.army.special_rules}
        renamed = dict(
            zip((unit.id for unit in force.army.units), (unit.id for unit in force.units), strict=False)
        )
        renamed = renamed if getattr(force.side, "units", None) is None else {}
        for name, rule in build_rules(
            self._vocabulary, force.army.special_rules, self._kinds, self._findings, "army"
        ).items():
            bare, other = replace(rule, everyone=False, given_to={}), self.rules.get(name)
            overridden = other and other.source == "scenario" and not force.brought
            if other and not overridden and replace(other, given_to={}) != bare:
                ids[name] = f"{side}/{name}"
            final = self.rules.setdefault(ids[name], replace(bare, id=ids[name]))
            if ids[name] in self._regiven:
                continue
            final = given_also(final, "sides", side) if rule.everyone else final
            for kind, names in rule.given_to.items():
                own = [f"{side}/{n}" if kind in ("profiles", "weapons") else renamed.get(n, n) for n in names]
                final = given_also(final, kind, *own)
            self.rules[ids[name]] = final
        return ids

    def attach_force(self, force: SideFiles, ids: Mapping[str, str], others: Sequence[Any]) -> None:
        """Gives rules to the side's weapons, profiles and units. It may use the weapons of the `others`."""
        side, files = force.side.id, [force.army, *[self._scenario] * (not force.brought)]
        weapons = {name: form for file in (*others, *files) for name, form in file.weapons.items()}

        def named(form: Any, table: Mapping[str, Any]) -> Sequence[str]:
            """The rules that a form names. An army's form loses those that the scenario gives anew."""
            own = any(form is entry for entry in table.values())
            return [name for name in form.special_rules if own or ids.get(name) not in self._regiven]

        scenario = self._scenario
        for name, weapon in weapons.items():
            self.attach(named(weapon, scenario.weapons), ids, "weapons", f"{side}/{name}", ["weapons", name])
            modes = getattr(weapon, "modes", {})
            for suffix, mode in modes.items():
                bearer = f"{side}/{name}:{suffix}" if len(modes) > 1 else f"{side}/{name}"
                own = modes if weapon is scenario.weapons.get(name) else {}
                self.attach(named(mode, own), ids, "weapons", bearer, ["weapons", name, "modes", suffix])
        for name, profile in {name: form for file in files for name, form in file.profiles.items()}.items():
            self.attach(
                named(profile, scenario.profiles), ids, "profiles", f"{side}/{name}", ["profiles", name]
            )
        for index, unit in enumerate(force.units):
            written = {} if getattr(force.side, "units", None) is None else {unit.id: unit}
            self.attach(named(unit, written), ids, "units", unit.id, [*force.keys, "units", index])

    def attach_terrain_rules(self, position: Position) -> None:
        """Gives each kind on the table the rule that it comes with, or that the kind it is `like` does.

        A kind that lists its own rules has only those, and a rule of the same id replaces the ready one.
        """
        forms: Mapping[str, KindForm] = self._scenario.kinds
        origins: dict[str, str] = {}
        for name, form in forms.items():
            origin = origins.get(form.like or name, form.like or name)
            origins[name] = "" if "special_rules" in form.model_fields_set else origin
        placed = (e["place"]["kind"] for rule in self.rules.values() for e in rule.effects if "place" in e)
        for kind in dict.fromkeys([*(piece.kind for piece in position.setup.table.pieces), *placed]):
            ready = terrain_rules(position.setup.game).get(origins.get(kind, kind))
            if ready and ready.id not in self._regiven:
                self.rules[ready.id] = given_also(self.rules.get(ready.id, ready), "kinds", kind)

    def attach(
        self, names: Sequence[str], ids: Mapping[str, str], kind: BearerKind, bearer: str, keys: Keys
    ) -> None:
        for index, name in enumerate(names):
            if name not in ids:
                self._findings.add(
                    [*keys, "special_rules", index], unknown(UNKNOWN_SPECIAL_RULE, name, list(ids))
                )
            elif ids[name] in self.rules:
                self.rules[ids[name]] = given_also(self.rules[ids[name]], kind, bearer)


def _tidied(position: Position, rule: SpecialRule) -> SpecialRule:
    """The rule with SIDE/ID only for a profile or a weapon that the other side has too, without the rule."""
    given = dict(rule.given_to)
    for kind in ("profiles", "weapons"):
        if names := given.get(kind):
            given[kind] = tuple(dict.fromkeys(_shortest(position, kind, name, names) for name in names))
    return replace(rule, given_to=given)


def _shortest(position: Position, kind: str, name: str, names: Sequence[str]) -> str:
    side = next((side for side in position.setup.side if name.startswith(f"{side}/")), None)
    if side is None:
        return name
    other, bare = position.setup.opponent(side), name.removeprefix(f"{side}/")
    profiles = (figure.profile for figure in position.figures.values() if figure.side == other)
    ids = (own for p in profiles for own in ((p.id,) if kind == "profiles" else p.weapon_ids))
    return (
        name
        if f"{other}/{bare}" not in names and any(bare in (own, own.partition(":")[0]) for own in ids)
        else bare
    )
