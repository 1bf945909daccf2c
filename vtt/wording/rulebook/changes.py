"""A change of rules, in words."""

from collections.abc import Mapping
from typing import Any

from vtt.catalogue import ruleset_of
from vtt.engine.events import Event
from vtt.wording.language import _, spoken
from vtt.wording.lines import Line
from vtt.wording.names import Names
from vtt.wording.rulebook.settings import TRAITS, dials_of, trait_label, trait_word

RULES_CHANGED = "rules-changed"


def change_text(ruleset: str, change: Mapping[str, Any], *, from_default: bool = False) -> str:
    """It names a `setting`, or a `kind` and its `trait`; and gives what that `was` and is `now`."""
    values = change["was"], change["now"]
    if dial := dials_of(ruleset).get(change.get("setting", "")):
        label, (was, now) = dial.label, map(dial.worded, values)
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
    if event.kind != RULES_CHANGED:
        return None
    ruleset = ruleset_of(names.position).id
    changes = ". ".join(change_text(ruleset, change) for change in event.values["changes"])
    name = spoken(event.values["name"])
    return Line(_("The rules change to “{name}”. {changes}", name=name, changes=changes))
