"""Bringing a save of an earlier format up to date.

A change to the engine's records that an old save cannot be read into needs a new `FORMAT` and a `Migration`.
"""

from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from vtt.files.patches import changes, patched

Data = dict[str, Any]


class Migration(NamedTuple):
    """Each is given a copy of its own, and may change it. A `state` comes with the id of its ruleset."""

    state: Callable[[str, Data], Data] = lambda _ruleset, state: state
    event: Callable[[Data], Data] = lambda event: event
    document: Callable[[Data], Data] = lambda document: document


# By the format that each leads from.
MIGRATIONS: Mapping[int, Migration] = {}


def migrated(document: Data, current: int, migrations: Mapping[int, Migration] = MIGRATIONS) -> Data:
    """The journal holds only changes, so each state is rebuilt, migrated, and compared with its parent."""
    for number in range(document["format"], current):
        migration, ruleset = migrations[number], document["ruleset"]
        old = {0: document["start"]}
        new = {0: migration.state(ruleset, deepcopy(old[0]))}
        journal = []
        for entry in document["journal"]:
            own, parent = entry["number"], entry["parent"]
            old[own] = patched(old[parent], entry["changes"])
            new[own] = migration.state(ruleset, deepcopy(old[own]))
            events = [_event(migration, event) for event in entry.get("events", ())]
            journal.append({**entry, "changes": list(changes(new[parent], new[own])), "events": events})
        document = deepcopy({**document, "start": new[0], "journal": journal})
        for branch in document["seating"]["branches"]:
            branch["remarks"] = [[at, _event(migration, event)] for at, event in branch.get("remarks", ())]
        document = {**migration.document(document), "format": number + 1}
    return document


def _event(migration: Migration, event: Data) -> Data:
    """With the event that stands in for a secret one."""
    public = {"public": _event(migration, event["public"])} if event.get("public") else {}
    return migration.event(deepcopy({**event, **public}))
