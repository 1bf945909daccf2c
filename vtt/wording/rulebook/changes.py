"""A change of rules, in words."""

from collections.abc import Mapping
from typing import Any

from vtt.catalogue import ruleset_of
from vtt.engine.events import Event
from vtt.wording.language import N_, _, localised
from vtt.wording.lines import Line
from vtt.wording.names import Names
from vtt.wording.rulebook.settings import TRAITS, fields_of, trait_label, trait_word

RULES_CHANGED = "rules-changed"
# By whether the rule was in force, and is.
_SPECIAL = {
    (False, True): N_("New special rule: {name}"),
    (True, True): N_("Special rule changed: {name}"),
    (True, False): N_("Special rule removed: {name}"),
}


def change_text(ruleset: str, change: Mapping[str, Any], *, from_default: bool = False) -> str:
    """One change of rules in words, as in "Morale: 6 (was: 5)".

    `change` names a `setting`, or a `kind` and its `trait`; and gives what that `was` and is `now`.
    """
    values = change["was"], change["now"]
    if "special" in change:
        return _(_SPECIAL[values], name=localised(change["name"]))
    if field := fields_of(ruleset).get(change.get("setting", "")):
        label, (was, now) = field.label, map(field.worded, values)
    elif change.get("trait") in TRAITS:
        label = trait_label(change["kind"], change["trait"])
        was, now = (trait_word(ruleset, change["trait"], value) for value in values)
    else:
        # A save can outlive the setting that its log names.
        label, (was, now) = change.get("setting", ""), values
    if from_default:
        return _("{setting}: {now} (default: {was})", setting=label, was=was, now=now)
    return _("{setting}: {now} (was: {was})", setting=label, was=was, now=now)


def rules_line(event: Event, names: Names) -> Line | None:
    """The log's line for a change of rules in play. None for any other event."""
    if event.kind != RULES_CHANGED:
        return None
    ruleset = ruleset_of(names.position).id
    changes = ". ".join(change_text(ruleset, change) for change in event.values["changes"])
    name = localised(event.values["name"])
    return Line(_("The rules change to “{name}”. {changes}", name=name, changes=changes))
