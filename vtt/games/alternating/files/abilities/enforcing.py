"""Turning an army's abilities into its special rules, and saying what became of each."""

import copy
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from vtt.engine.special.records import conditions_in, mentions
from vtt.engine.special.vocabulary import MOST_EFFECTS, MOST_RULES
from vtt.games.alternating.files.abilities import bearers
from vtt.games.alternating.files.abilities.idioms.aircraft import MINIMUM_MOVE
from vtt.games.alternating.files.abilities.keywords import Traits, is_auxiliary, is_per_detachment, matches
from vtt.games.alternating.files.abilities.lookup import Lookup, Piece
from vtt.games.alternating.files.abilities.parties import SUB_FACTION_RULES
from vtt.games.alternating.files.abilities.records import (
    AbilityText,
    Context,
    Entry,
    Reading,
    shallow,
    with_condition,
)
from vtt.games.alternating.files.abilities.table import NamedRules, Origin, fingerprint, name_key
from vtt.games.alternating.files.rosters.names import fresh_id, words
from vtt.games.alternating.files.rosters.records import HARMLESS, ImportedFigures, ImportedUnit
from vtt.games.alternating.rules.forces import Enforced
from vtt.wording.language import _

# Two armies share the rules that a game may have.
MOST_OF_AN_ARMY = MOST_RULES // 2 - 10
_LONGEST_KEYWORD = 56
_OF_A_SUB_FACTION = re.compile(rf"(?i)\b(?:with|ha(?:s|ve)) this (?:{SUB_FACTION_RULES})\b")


@dataclass
class Verdict:
    """What became of one ability of one unit.

    `rules` are what is enforced, each with its name, and `written` is all that as one rule, before it was
    fitted to its bearers. `notes` say what else was done. One that is `idle` has nothing to enforce here.
    """

    ability: AbilityText
    origin: Origin
    written: Reading
    left: list[str]
    rules: list[Entry] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)
    # The names of the figures that have it, if the unit has others.
    only_for: list[str] = field(default_factory=list)
    does_something: bool = False

    @property
    def enforced(self) -> Enforced:
        return "whole" if not self.left else "partly" if self.does_something else "no"

    @property
    def idle(self) -> bool:
        return not (self.left or self.does_something)


@dataclass(eq=False)
class ArmedFigures:
    """Some figures, with copies of their `profile`, `weapons` and `powers` that rules are added to."""

    recruit: ImportedFigures
    traits: Traits
    profile: Entry
    weapons: list[Entry]
    powers: list[Entry]
    # The places in `weapons` of those that a relic has replaced.
    replaced: set[int] = field(default_factory=set)


@dataclass
class ArmedUnit:
    """A unit with its rules. `form` is as an army file holds it, but for its figures and its abilities."""

    unit: ImportedUnit
    form: Entry
    figures: list[ArmedFigures]
    verdicts: list[Verdict] = field(default_factory=list)


def _add(form: Entry, key: str, value: str) -> None:
    form[key] = list(dict.fromkeys([*form.get(key, []), value]))


def _armed(unit: ImportedUnit) -> ArmedUnit:
    figures = [
        ArmedFigures(
            each,
            unit.traits(each),
            copy.deepcopy(each.form),
            [copy.deepcopy(weapon.form) for weapon in each.weapons],
            copy.deepcopy(each.powers),
        )
        for each in unit.recruits
    ]
    return ArmedUnit(unit, copy.deepcopy(unit.form), figures)


class Enforcer:
    """Gives the `units` of an army their rules, which join its `rules` by id."""

    def __init__(self, units: Sequence[ImportedUnit], table: NamedRules, rules: Mapping[str, Entry]) -> None:
        self.units, self.rules = [_armed(unit) for unit in units], dict(rules)
        self._lookup = Lookup(table, (ability for unit in units for ability in unit.abilities))
        self._detachments = list(dict.fromkeys(unit.form.get("detachment", "") for unit in units))
        self._tagged: dict[tuple[str, Traits], tuple[str, bool]] = {}
        of_weapons = {a for unit in units for a in unit.abilities if a.source == "weapon"}
        self._named_by_weapons = {
            name_key(piece.name)
            for a in of_weapons
            for piece in self._lookup.pieces(a, Context(a.name, "weapon"))
        }
        for unit in self.units:
            self._enforce(unit)

    def _enforce(self, unit: ArmedUnit) -> None:
        read = {
            ability: self._lookup.pieces(ability, self._context(unit, ability))
            for ability in unit.unit.abilities
        }
        suspended = {
            name_key(name): condition
            for pieces in read.values()
            for piece in pieces
            for name, condition in piece.reading.suspends.items()
        }
        on_the_sheet = {name_key(ability.name) for ability in read if ability.source != "weapon"}
        barred = [piece.reading.keys.get("without") for pieces in read.values() for piece in pieces]
        for ability, pieces in read.items():
            if ability.source == "detachment" and (note := _why_withheld(unit, ability, barred)):
                unit.verdicts.append(Verdict(ability, "text", pieces[0].reading, [], notes=[note]))
                continue
            left = [clause for piece in pieces for clause in piece.reading.left]
            named = next((piece for piece in pieces if piece.origin != "text"), pieces[0])
            apart = [p for p in pieces[1:] if ability.source != "weapon" and name_key(p.name) in on_the_sheet]
            verdict = Verdict(ability, named.origin, _as_one(pieces, apart), left)
            if named.origin == "yours":
                unknown = [name for name in named.reading.includes if name in left]
                verdict.notes += [
                    _("It includes “{name}”, which is not a known rule.", name=name) for name in unknown
                ]
            for piece in pieces:
                if piece in apart:
                    verdict.does_something |= piece.reading.does_something
                    verdict.notes.append(_("“{name}” is listed by itself.", name=piece.name))
                else:
                    self._give(unit, verdict, piece, suspended.get(name_key(piece.name), {}))
            verdict.left = list(dict.fromkeys(verdict.left))
            unit.verdicts.append(verdict)
        for figures in unit.figures:
            self._disarm(figures)
            self._give_least_move(figures, suspended.get(name_key(MINIMUM_MOVE), {}))

    @staticmethod
    def _holders(unit: ArmedUnit, ability: AbilityText) -> list[ArmedFigures]:
        holders = [each for each in unit.figures if ability in each.recruit.gear] or unit.figures
        alone = re.search(r"(?i)\bthis (?:model|vehicle)\b", ability.text) and ability.source == "unit"
        return [each for each in holders if not (alone and unit.unit.follows(each.recruit))] or holders

    def _context(self, unit: ArmedUnit, ability: AbilityText) -> Context:
        holders = self._holders(unit, ability)
        names = dict.fromkeys(name for each in unit.figures for name in each.traits.names)
        weapons = dict.fromkeys(name for each in unit.figures for name in each.traits.weapons)
        return Context(
            ability.name,
            ability.source,
            tuple(names),
            tuple(weapons),
            frozenset().union(*(each.traits.keywords for each in holders)),
            max(int(each.profile["leadership"]) for each in holders),
            unit.unit.figures,
        )

    def _give(self, unit: ArmedUnit, verdict: Verdict, piece: Piece, suspended_by: Entry) -> None:
        """Gives one rule of an ability to the weapons or the figures that have it."""
        ability, reading = verdict.ability, piece.reading
        effects = [_unless(effect, suspended_by) for effect in reading.effects]
        modes = [
            (figures, form["modes"][key] if key else form)
            for figures in unit.figures
            for weapon, form in zip(figures.recruit.weapons, figures.weapons, strict=True)
            for key, text in weapon.texts
            if text == ability
        ]
        if (reading.of_weapon or ability.source == "weapon") and not modes:
            if name_key(piece.name) in self._named_by_weapons and ability.source != "weapon":
                verdict.notes.append(_("It holds only for the weapons that name it."))
            else:
                verdict.left += [ability.text] * bool(effects)
            return
        if len(self.rules) >= MOST_OF_AN_ARMY and effects:
            verdict.left.append(ability.text or ability.name)
            verdict.notes.append(
                _("An imported army has at most {most} special rules.", most=MOST_OF_AN_ARMY)
            )
            return
        if modes and (ability.source == "weapon" or reading.of_weapon or piece.origin == "yours"):
            for figures, mode in modes:
                self._give_to_weapon(
                    verdict, piece.name, figures, mode, list(filter(bearers.is_a_weapon_s, effects))
                )
            effects = [effect for effect in effects if not bearers.is_a_weapon_s(effect)]
        if "turn" in ability.text and any("charged" in each for e in effects for each in conditions_in(e)):
            verdict.notes.append(_("A bonus for a charge ends with the activation of the charge."))
        if "charged by" in ability.text and any(mentions(effect, ["target"]) for effect in effects):
            verdict.notes.append(_("The keyword is asked of the unit that it strikes, not of the charger."))
        verdict.notes += map(_, reading.notes)
        if reading.suspends and not reading.effects:
            verdict.does_something = True
            verdict.notes += [
                _("It limits “{name}”: see that ability’s wording.", name=name.title())
                for name in reading.suspends
            ]
        self._set_keys(unit, verdict, reading.keys)
        self._give_to_figures(unit, verdict, piece, effects)
        if reading.effects and not (verdict.does_something or verdict.notes):
            verdict.notes.append(_("No figure of this unit is one that it speaks of."))

    def _give_to_weapon(
        self, verdict: Verdict, name: str, figures: ArmedFigures, mode: Entry, effects: list[Entry]
    ) -> None:
        effects = [{k: v for k, v in effect.items() if (k, v) != ("to", "unit")} for effect in effects]
        # One weapon serves figures of several kinds, so what it asks of its bearer is judged in play.
        for condition in (
            each
            for effect in effects
            for key in ("if", "unless")
            for each in _own_conditions(effect.get(key, {}))
        ):
            keyword = condition.get("keyword")
            if keyword and keyword not in figures.traits.keywords and _has(figures.traits, keyword):
                _add(figures.profile, "keywords", keyword)
        self._record(verdict, {"name": name, "effects": effects})
        if rest := [effect for effect in effects if not bearers.fold_into_mode(effect, mode)]:
            _add(mode, "special_rules", self._stored(verdict, {"name": name, "effects": rest}))

    def _give_to_figures(self, unit: ArmedUnit, verdict: Verdict, piece: Piece, effects: list[Entry]) -> None:
        ability, holders = verdict.ability, self._holders(unit, verdict.ability)
        # Wargear helps a whole unit only while one who carries it lives.
        carried = ability.source in ("wargear", "weapon") and len(holders) < len(unit.figures)
        followers = [each for each in unit.figures if unit.unit.follows(each.recruit)]
        leads = [partial(_has, each.traits) for each in unit.figures if each not in followers]
        shares = []
        for figures in unit.figures:
            has, own = partial(_has, figures.traits), []
            for effect in effects:
                to_all = (
                    effect.get("to") == "unit"
                    and "on" not in effect
                    and not (carried and "keyword" not in effect.get("if", {}))
                )
                # An aura that names its source comes from those figures, wherever the roster lists it.
                named = not carried and "keyword" in effect.get("if", {}).get("bearer", {})
                if named and figures in followers and any(bearers.settled(effect, each) for each in leads):
                    continue
                if (to_all or named or figures in holders) and (fitted := bearers.settled(effect, has)):
                    own.append({k: v for k, v in fitted.items() if not (to_all and k == "to")})
            shares.append(own)
        alike = all(own == shares[0] for own in shares)
        if not all(shares) and ability.source != "weapon":
            verdict.only_for += [f.recruit.name for f, own in zip(unit.figures, shares, strict=True) if own]
        for figures, own in zip(unit.figures, shares, strict=True):
            acts = piece.reading.action is not None and any(effect.get("on") == "use" for effect in own)
            entry: Entry = copy.deepcopy(
                {"name": piece.name, **({"action": piece.reading.action} if acts else {}), "effects": own}
            )
            at_a_friend = entry.get("action", {}).get("target") == "friend"
            for table, key in bearers.friendly_keywords(entry, at_a_friend=at_a_friend):
                table[key] = self._keyword(verdict, table[key], figures.traits)
            self._record(verdict, entry)
            powers = [power for power in figures.powers if power["name"] == ability.name]
            rest = [
                effect
                for effect in entry["effects"]
                if not (
                    bearers.fold_into_profile(effect, figures.profile)
                    or (alike and bearers.fold_into_unit(effect, unit.form))
                    or any(bearers.fold_into_power(effect, power) for power in powers)
                )
            ]
            if rest:
                _add(
                    unit.form if alike else figures.profile,
                    "special_rules",
                    self._stored(verdict, {**entry, "effects": rest}),
                )

    def _set_keys(self, unit: ArmedUnit, verdict: Verdict, keys: Entry) -> None:
        """Sets the keys of the unit, or of a power, that an ability gives."""
        transport = unit.form.get("transport")
        if verdict.ability.source == "power":
            for figures in unit.figures:
                for power in (each for each in figures.powers if each["name"] == verdict.ability.name):
                    power |= {key: value for key, value in keys.items() if value or key == "needs_sight"}
                    if power.get("keyword") and power["target"] == "friend":
                        power["keyword"] = self._keyword(verdict, power["keyword"], figures.traits)
                    verdict.notes += _aim_notes(power) if keys and not verdict.notes else []
            return
        for key in keys:
            if key == "splits" and unit.form.get("type") == "infantry":
                unit.form["splits"], note = True, _("It may split in two (A23).")
            elif key == "replaces":
                if not (names := self._replace_weapon(unit, verdict, keys[key])):
                    continue
                note = _("It takes the place of: {names}.", names=", ".join(names))
            elif key == "without":
                note = _("It is not given its detachment’s “{name}”.", name=keys[key])
            elif key == "capacity" and transport:
                note = _("It carries {count} figures (A18).", count=transport["capacity"])
            elif key == "only" and transport:
                transport[key] = self._keyword(verdict, keys[key], unit.figures[0].traits)
                note = _("Only “{keyword}” may ride.", keyword=keys[key])
            elif key == "bulky" and transport:
                quiet = replace(verdict, notes=[])
                transport[key] = {
                    self._keyword(quiet, who, unit.figures[0].traits): n for who, n in keys[key].items()
                }
                note = " ".join(
                    _("Each “{keyword}” takes {count} seats.", keyword=who, count=n)
                    for who, n in keys[key].items()
                )
            elif key == "firing_points" and transport:
                transport[key], note = transport["capacity"], _("Its passengers may shoot (A18).")
            elif key == "must_disembark" and transport:
                transport[key], note = (
                    True,
                    _("Its passengers get out when it arrives, and keep its distance from enemies (A19)."),
                )
            else:
                verdict.left.append(verdict.ability.text)
                continue
            verdict.notes.append(note)
            verdict.does_something = True

    def _replace_weapon(self, unit: ArmedUnit, verdict: Verdict, said: str) -> list[str]:
        """Takes away the weapon that a text `said` the relic replaces, where the roster still lists it."""
        relic, taken, each = verdict.ability, [], said.startswith("each")
        for figures in unit.figures if each else self._holders(unit, relic):
            old = [
                (index, weapon.name)
                for index, weapon in enumerate(figures.recruit.weapons)
                if set(words(weapon.name)) <= set(words(said))
                and name_key(weapon.name) != name_key(relic.name)
            ]
            armed = any(name_key(weapon.name) == name_key(relic.name) for weapon in figures.recruit.weapons)
            if old and armed:
                index, name = max(old, key=lambda pair: len(pair[1]))
                figures.replaced.add(index)
                taken.append(name)
            elif old and each and relic.text not in verdict.left:
                verdict.left.append(relic.text)
        return list(dict.fromkeys(taken))

    def _keyword(self, verdict: Verdict, phrase: str, bearer: Traits) -> str:
        """One keyword that stands for the phrase, which is given to all the army's figures that it means."""
        bearer = bearer._replace(names=(), weapons=())
        if (phrase, bearer) not in self._tagged:
            keyword = (
                phrase if len(phrase) <= _LONGEST_KEYWORD else f"{phrase[:50]}… {fingerprint(phrase)[:4]}"
            )
            if is_per_detachment(phrase) and len(self._detachments) > 1:
                number = self._detachments.index(bearer.detachment) + 1
                keyword = _("{keyword} of detachment {number}", keyword=keyword, number=number)
            found = [self._tag(unit, keyword, phrase, bearer) for unit in self.units]
            self._tagged[phrase, bearer] = keyword, any(found)
        keyword, anybody = self._tagged[phrase, bearer]
        note = _("No unit of this army is known to be “{keyword}”.", keyword=phrase)
        verdict.notes += [note] * (not anybody and note not in verdict.notes)
        return keyword

    @staticmethod
    def _tag(unit: ArmedUnit, keyword: str, phrase: str, bearer: Traits) -> bool:
        meant = [figures for figures in unit.figures if matches(phrase, figures.traits, bearer)]
        for form in [unit.form] if len(meant) == len(unit.figures) else [each.profile for each in meant]:
            _add(form, "keywords", keyword)
        return bool(meant)

    @staticmethod
    def _record(verdict: Verdict, entry: Entry) -> None:
        if entry["effects"] and entry not in verdict.rules:
            verdict.rules.append(entry)
            verdict.does_something = True

    def _stored(self, verdict: Verdict | None, entry: Entry) -> str:
        """The id of a rule, which is added unless the army has it already."""
        name = next((name for name, other in self.rules.items() if other == entry), None) or fresh_id(
            entry["name"], self.rules
        )
        self.rules[name] = entry
        if verdict and name not in verdict.ids:
            verdict.ids.append(name)
        return name

    def _disarm(self, figures: ArmedFigures) -> None:
        """Has the attacks of a weapon with no Strength and no Damage end once they hit."""
        modes = (mode for weapon in figures.weapons for mode in weapon.get("modes", {"": weapon}).values())
        for mode in [mode for mode in modes if mode.pop(HARMLESS, False)]:
            entry = {
                "name": _("No damage"),
                "effects": [{"roll": "hit", "result": "passed", "instead": True}],
            }
            _add(mode, "special_rules", self._stored(None, entry))

    def _give_least_move(self, figures: ArmedFigures, suspended_by: Entry) -> None:
        if least := figures.recruit.least_move:
            effects: list[Entry] = [{"characteristic": "least_move", "set": least}, {"forbid": "alert"}]
            entry = {
                "name": _(MINIMUM_MOVE),
                "effects": [_unless(each, suspended_by) for each in effects],
            }
            _add(figures.profile, "special_rules", self._stored(None, entry))


def _aim_notes(power: Entry) -> list[str]:
    """At whom a power may be cast, in words."""
    whom = _("Cast on a friend") if power["target"] == "friend" else _("Cast on an enemy")
    terms = {
        _("the nearest"): power.get("nearest"),
        _("within {range}″", range=power.get("range")): power.get("range"),
        _("in sight"): power.get("needs_sight"),
        _("with the keyword “{keyword}”", keyword=power.get("keyword")): power.get("keyword"),
    }
    return [", ".join([whom, *(term for term, holds in terms.items() if holds)]) + "."]


def _why_withheld(unit: ArmedUnit, ability: AbilityText, barred: Sequence[str | None]) -> str:
    """Why a unit lacks a rule of its detachment, if it does. Its abilities say which kinds are `barred`."""
    if any(f"this {kind}" in ability.text for kind in barred):
        return _("An ability of this unit says that it does not have this rule.")
    if _OF_A_SUB_FACTION.search(ability.text) and all(is_auxiliary(each.traits) for each in unit.figures):
        return _("This unit is an auxiliary, and does not have its detachment’s rule.")
    return ""


def _as_one(pieces: Sequence[Piece], apart: Sequence[Piece]) -> Reading:
    """An ability's rules as one that can be edited, but for those listed `apart`. If too many, its own."""
    readings = [piece.reading for piece in pieces if piece not in apart]
    effects = [effect for reading in readings for effect in reading.effects]
    actions = [reading.action for reading in readings if reading.action is not None]
    if len(actions) > 1 or len(effects) > MOST_EFFECTS:
        return readings[0]
    return Reading(effects, next(iter(actions), None), includes=[piece.name for piece in apart])


def _has(traits: Traits, phrase: str) -> bool:
    return matches(phrase, traits, traits)


def _unless(effect: Entry, condition: Entry) -> Entry:
    opposite = condition["not"] if condition.keys() == {"not"} else {"not": condition}
    return shallow(with_condition(effect, opposite if condition else {}))


def _own_conditions(condition: Entry) -> list[Entry]:
    """A condition, and those inside it that are about the same party."""
    inner = [*condition.get("any", ()), *condition.get("all", ()), *filter(None, [condition.get("not")])]
    return [condition, *(each for part in inner for each in _own_conditions(part))]
