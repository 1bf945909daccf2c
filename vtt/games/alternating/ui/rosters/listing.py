"""An imported army's abilities as its review lists them, each with our wording of it."""

from collections.abc import Sequence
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
    listed = []
    for by_unit in found.values():
        verdicts = sorted(by_unit.values(), key=lambda verdict: -len(verdict.rules))
        listed.append(
            ListedAbility(verdicts[0].ability, verdicts[0], list(by_unit), _wording(position, verdicts))
        )
    return sorted(listed, key=lambda each: (_ORDER.index(each.verdict.enforced), each.verdict.idle))


def _wording(position: Battle, verdicts: Sequence[Verdict]) -> list[tuple[str, Colour]]:
    first, words = verdicts[0], dict[str, Colour]()
    for rule in (rule for verdict in verdicts for rule in verdict.rules):
        said = rule_text(
            position, SpecialRule(id="", action=rule.get("action"), effects=tuple(rule["effects"]))
        )
        named = rule["name"] != first.ability.name
        words[_("{rule}: {effect}", rule=rule["name"], effect=said) if named else said] = TEXT
    words |= dict.fromkeys(first.notes, SECONDARY if words else TEXT)
    if first.enforced == "partly":
        words |= {_("Not enforced: {clause}", clause=clause): PINNED for clause in first.left}
    elif first.enforced == "no":
        words[_("The players apply it. Click to write a rule for it.")] = SECONDARY
    return list(words.items()) or [(_("It needs no rule of its own here."), SECONDARY)]
