"""For each game, a small scenario that uses most keys; and ways to change or damage them."""

import copy
import json
import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random

AMBUSH = Path(__file__).with_name("ambush.toml")
CLASH = Path(__file__).with_name("clash.toml")
GONE = object()

ODD_VALUES = [
    *(GONE, None, True, "", "x", "é\n{0}", "3", [], [[]], [1], [1, 2], [1, 2, 3, 4], {}, {"x": 1}),
    *(0, 1, -1, 2.5, 1e-300, 9999, 1e308, -1e308, 10**400, float("nan"), float("inf")),
]


def ambush(changes=None):
    return changed(AMBUSH, changes)


def clash(changes=None):
    return changed(CLASH, changes)


def changed(path, changes=None):
    """`changes` maps a place, such as "sides.0.id", to its new value, or to `GONE`."""
    document = tomllib.loads(path.read_text(encoding="utf-8"))
    for place, value in (changes or {}).items():
        put(document, [int(key) if key.isdigit() else key for key in place.split(".")], value)
    return document


def put(document, keys, value):
    for key in keys[:-1]:
        document = document[key]
    if value is GONE:
        del document[keys[-1]]
    else:
        document[keys[-1]] = copy.deepcopy(value)


def parts(data, keys=()) -> Iterator[tuple[tuple, object]]:
    """Every value at every depth, with its keys."""
    items = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in items:
        yield (*keys, key), value
        yield from parts(value, (*keys, key))


def mutated(document, chance: Random):
    """A copy with one value removed, made odd, or swapped for another of its type."""
    damaged, found = copy.deepcopy(document), list(parts(document))
    keys, old = chance.choice(found)
    alike = [value for _, value in found if type(value) is type(old)]
    put(damaged, keys, chance.choice(ODD_VALUES if chance.random() < 0.6 else alike))
    return damaged


def written(document, folder: Path, name: str = "scenario.json") -> Path:
    path = folder / name
    path.write_text(json.dumps(document), encoding="utf-8")
    return path
