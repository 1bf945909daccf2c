"""What players have put in a save, in a form by which two saves can be compared."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from vtt.files.saves.text import digest_of, read_save_data
from vtt.files.text.problems import BadInput

Contents = frozenset[tuple[object, ...]]


def contents_of(document: Mapping[str, Any]) -> Contents:
    """The orders, branches, notes, lines of the log and names in a save's data.

    One save's whole content is in another if its set is a subset of the other's. Options, standing orders and
    the place reached on each branch are not content, since playing on changes them.
    """
    entries = {entry["number"]: entry for entry in document["journal"]}
    seating = document["seating"]
    # An autosave also has the orders that were undone and replaced, which no branch leads to.
    played = {0}
    for branch in seating["branches"]:
        number = branch["tip"]
        while number not in played:
            played.add(number)
            number = entries[number]["parent"]

    # A moment is known by all that led to it: two copies of a game give one number to different orders.
    moments = {0: digest_of(document["start"])}
    for number in sorted(played - {0}):
        entry = entries[number]
        moments[number] = digest_of([moments[entry["parent"]], entry["changes"], entry.get("events", [])])

    found: set[tuple[object, ...]] = {("moment", moment) for moment in moments.values()}
    found |= {
        ("note", moments[number], note) for number, note in seating.get("notes", ()) if number in played
    }
    found |= {("player", side, name) for side, name in seating.get("players", {}).items() if name}
    for place, branch in enumerate(seating["branches"]):
        found.add(("branch", place))
        if branch["name"]:
            found.add(("branch name", place, branch["name"]))
        for rank, (_depth, event) in enumerate(branch.get("remarks", ()), branch.get("shared", 0)):
            found.add(("remark", rank, digest_of(event)))
    return frozenset(found)


def read_contents(path: Path) -> Contents | None:
    """The contents of a file, or None if any of it cannot be read, and so might be anything."""
    # Reading a pipe would wait for ever.
    if not os.path.isfile(path):
        return None
    try:
        document, damage = read_save_data(path)
        return None if damage else contents_of(document)
    except (BadInput, LookupError, TypeError, ValueError, AttributeError):
        return None
