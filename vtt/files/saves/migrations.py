"""Bringing a save of an earlier format up to date.

A change to the engine's records that an old save cannot be read into needs a new `FORMAT` and a `Migration`.
"""

from collections.abc import Callable, Mapping
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

from vtt.catalogue import GAMES
from vtt.files.saves.patches import changes, patched

Data = dict[str, Any]


class Migration(NamedTuple):
    """What brings a save to the next format: a function for each state, each event and the document.

    Each may change what it is given. A `state` comes with the id of its ruleset.
    With a `state`, every moment is rebuilt whole, which is slow for a long game.
    """

    state: Callable[[str, Data], Data] | None = None
    event: Callable[[Data], Data] | None = None
    document: Callable[[Data], Data] = lambda document: document


def _by_its_game(number: int, document: Data) -> Data:
    """The document after its own game's migration from that format, if that game has one."""
    game = next((game for game in GAMES.values() if game.id == document["ruleset"]), None)
    migrate = game.files().migrations.get(number) if game else None
    return migrate(document) if migrate else document


# By the format that each leads from.
MIGRATIONS: Mapping[int, Migration] = {1: Migration(document=partial(_by_its_game, 1))}


def migrated(document: Data, current: int, migrations: Mapping[int, Migration] = MIGRATIONS) -> Data:
    """The document in the `current` format."""
    for number in range(document["format"], current):
        migration = migrations[number]
        if migration.state:
            document = _with_states(document, migration.state)
        if migration.event:
            document = _with_events(document, migration.event)
        document = {**migration.document(document), "format": number + 1}
    return document


def _with_states(document: Data, migrate: Callable[[str, Data], Data]) -> Data:
    """The document with every state migrated.

    The journal holds only changes, so each state is rebuilt, migrated, and compared with its parent.
    """
    ruleset, old = document["ruleset"], {0: document["start"]}
    new = {0: migrate(ruleset, deepcopy(old[0]))}
    journal = []
    for entry in document["journal"]:
        own, parent = entry["number"], entry["parent"]
        old[own] = patched(old[parent], entry["changes"])
        new[own] = migrate(ruleset, deepcopy(old[own]))
        journal.append({**entry, "changes": list(changes(new[parent], new[own]))})
    return {**document, "start": new[0], "journal": journal}


def _with_events(document: Data, migrate: Callable[[Data], Data]) -> Data:
    document = deepcopy(document)
    for entry in document["journal"]:
        entry["events"] = [_event(migrate, event) for event in entry.get("events", ())]
    for branch in document["seating"]["branches"]:
        branch["remarks"] = [[at, _event(migrate, event)] for at, event in branch.get("remarks", ())]
    return document


def _event(migrate: Callable[[Data], Data], event: Data) -> Data:
    """An event migrated, with the event that stands in for it if it is secret."""
    public = {"public": _event(migrate, event["public"])} if event.get("public") else {}
    return migrate({**event, **public})
