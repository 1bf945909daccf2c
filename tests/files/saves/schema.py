"""`python -m tests.files.saves.schema` writes the format's schema, unless older saves would not open."""

import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tests.files.saves.compatibility import breaks
from vtt.catalogue import GAMES
from vtt.engine.dice import Dice
from vtt.files.saves.forms import FORMAT, Entry, SaveForm
from vtt.files.saves.migrations import MIGRATIONS
from vtt.files.text.records import _adapter

FOLDER = Path(__file__).parents[3] / "saves"
CURE = "Keep what was there, or raise FORMAT and add a migration: see docs/developers/save-format.md."


@dataclass(frozen=True, kw_only=True)
class Addition:
    """What an autosave appends, on a line of its own. `line` counts from 1 for the save itself.

    `changes` is a patch of the seating. Older autosaves have `seating` instead: each changed key, whole.
    """

    line: int | None = None
    journal: tuple[Entry, ...]
    seating: dict[str, Any] = field(default_factory=dict)
    changes: list[list[Any]] = field(default_factory=list)
    checksum: str


def path_of(number, folder=FOLDER):
    return folder / f"format-{number}.schema.json"


def _reference(name):
    return {"$ref": f"#/$defs/{name}"}


def _table(properties, **more):
    return {"type": "object", "properties": properties, "additionalProperties": False, **more}


def _tidied(schema, space, *, titled=False):
    """Without docstrings, and with its classes named apart from those of the other game."""
    if not isinstance(schema, dict):
        return schema
    tidy = {}
    for key, value in schema.items():
        if key == "$ref":
            tidy |= _reference(f"{space}.{value.rpartition('/')[2]}")
        elif key == "properties":
            tidy[key] = {name: _tidied(part, space) for name, part in value.items()}
        elif key in ("anyOf", "prefixItems"):
            tidy[key] = [_tidied(part, space, titled=key == "prefixItems") for part in value]
        elif key in ("items", "additionalProperties", "propertyNames"):
            tidy[key] = _tidied(value, space)
        elif key != "description" and (key != "title" or titled):
            tidy[key] = value
    return tidy


def described(space, forms):
    """A reference to each form, and the definitions that they need."""
    whole = _adapter(tuple[*forms]).json_schema()
    definitions = {f"{space}.{name}": _tidied(part, space) for name, part in whole["$defs"].items()}
    return _tidied(whole["prefixItems"][0], space)["prefixItems"], definitions


def _parts_of(ruleset):
    names = [frame.tag for frame in ruleset.frames]
    assert len(set(names)) == len(names), "a save tells frames apart by their tags"
    forms = [ruleset.position, Dice, *ruleset.frames, *ruleset.orders]
    (position, dice, *rest), definitions = described(ruleset.id, forms)
    frames = _table(dict(zip(names, rest, strict=False)), minProperties=1, maxProperties=1)
    state = {"position": position, "stack": {"type": "array", "items": frames}, "dice": dice}
    orders = {order.do: form for order, form in zip(ruleset.orders, rest[len(names) :], strict=True)}
    return {
        f"{ruleset.id}-state": _table(state, required=list(state)),
        f"{ruleset.id}-orders": _table(orders),
        **definitions,
    }


def current_schema():
    _, definitions = described("save", [SaveForm, Addition])
    save, addition = definitions.pop("save.SaveForm"), definitions.pop("save.Addition")
    seating = {key: part for key, part in definitions["save.Seating"].items() if key != "required"}
    addition["properties"]["seating"] = seating
    save["properties"]["ruleset"]["enum"] = list(GAMES)
    save["properties"]["format"]["const"] = FORMAT
    for ruleset in (game.ruleset() for game in GAMES.values()):
        definitions |= _parts_of(ruleset)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A Sandtable save, format {FORMAT}",
        "description": "The first JSON object of the file. Each later one is an `addition`. Every moment's"
        " state is a `RULESET-state`, and a planned order is one of the `RULESET-orders`.",
        **save,
        "allOf": [
            {
                "if": {"properties": {"ruleset": {"const": name}}},
                "then": {"properties": {"start": _reference(f"{name}-state")}},
            }
            for name in GAMES
        ],
        "$defs": {"addition": addition, **definitions},
    }


def objections(schema, folder=FOLDER, number=FORMAT, migrations=MIGRATIONS):
    """Why `schema` cannot be that of format `number`."""
    found = [f"no migration from format {old}" for old in range(1, number) if old not in migrations]
    if path_of(number + 1, folder).exists():
        found.append(f"format {number + 1} exists already")
    if (path := path_of(number, folder)).exists():
        found += breaks(json.loads(path.read_text("utf-8")), schema)
    return found


def regenerate(schema, folder=FOLDER, number=FORMAT, migrations=MIGRATIONS):
    if found := objections(schema, folder, number, migrations):
        sys.exit("\n".join(["Older saves would no longer open as they were:", *found, CURE]))
    path_of(number, folder).write_text(json.dumps(schema, indent=1) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    regenerate(current_schema())
    print(f"Wrote {path_of(FORMAT)}")
