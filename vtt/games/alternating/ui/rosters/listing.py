"""An imported army's abilities as its review lists them, each with our wording of it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vtt.drawing.canvas.palette import PINNED, SECONDARY, TEXT, Colour
from vtt.engine.special.records import SpecialRule
from vtt.games.alternating.files.abilities.enforcing import Verdict
from vtt.games.alternating.files.abilities.records import AbilityText
from vtt.games.alternating.files.rosters.imported_army import ImportedArmy
from vtt.games.alternating.rules.position import Battle
from vtt.wording.language import _
from vtt.wording.special_rules.sentences import rule_text

_ORDER = ("no", "partly", "whole")


class ListedAbility(NamedTuple):
    """An ability, however many units have it. `units` are their places in the army."""

    ability: AbilityText
    verdict: Verdict
    units: list[int]
    # The paragraphs on what is enforced, each with its colour.
    wording: list[tuple[str, Colour]]


def listed_abilities(army: ImportedArmy, position: Battle) -> list[ListedAbility]:
    """The army's abilities, with those that need the player first."""
    found: dict[tuple[object, ...], dict[int, Verdict]] = {}
    for index, unit in enumerate(army.enforcer.units):
        for verdict in unit.verdicts:
            found.setdefault((*verdict.ability[:2], *verdict.left), {})[index] = verdict
    listed, titles = [], army.titles()
    for by_unit in found.values():
        verdicts = sorted(by_unit.values(), key=lambda verdict: -len(verdict.rules))
        listed.append(
            ListedAbility(
                verdicts[0].ability,
                verdicts[0],
                list(by_unit),
                _wording(position, verdicts, {titles[i]: v for i, v in by_unit.items()}),
            )
        )
    return sorted(listed, key=lambda each: (_ORDER.index(each.verdict.enforced), each.verdict.idle))


def _wording(
    position: Battle, verdicts: Sequence[Verdict], by_unit: Mapping[str, Verdict]
) -> list[tuple[str, Colour]]:
    first, words = verdicts[0], dict[str, Colour]()
    versions: dict[str, dict[str, list[str]]] = {}
    for unit, verdict in by_unit.items():
        for rule in verdict.rules:
            said = rule_text(
                position, SpecialRule(id="", action=rule.get("action"), effects=tuple(rule["effects"]))
            )
            versions.setdefault(rule["name"], {}).setdefault(said, []).append(unit)
    for name, sayings in versions.items():
        for said, units in sayings.items():
            # A rule may come to one thing for infantry and to another for a vehicle.
            whose = f"({', '.join(units)})" if len(sayings) > 1 and len(units) < len(by_unit) else ""
            head = " ".join(filter(None, [name * (name != first.ability.name), whose]))
            words[_("{rule}: {effect}", rule=head, effect=said) if head else said] = TEXT
    bearers = (n for unit, v in by_unit.items() for n in v.only_for or [unit] * bool(v.rules))
    if first.rules and any(verdict.only_for or not verdict.rules for verdict in verdicts):
        words[_("Only for: {names}.", names=", ".join(dict.fromkeys(bearers)))] = SECONDARY
    words |= dict.fromkeys(first.notes, SECONDARY if words else TEXT)
    if first.enforced == "partly":
        words |= {_("Not enforced: {clause}", clause=clause): PINNED for clause in first.left}
    elif first.enforced == "no":
        words[_("The players apply it. Click to write a rule for it.")] = SECONDARY
    return list(words.items()) or [(_("It needs no rule of its own here."), SECONDARY)]
