"""What changed between two JSON values, and applying it."""

from collections.abc import Iterator, Sequence
from typing import Any

# [path, value] sets a value, and [path] removes one. A path is a list of keys.
Patch = Sequence[Sequence[Any]]


def changes(before: Any, after: Any, path: tuple[str, ...] = ()) -> Iterator[list[Any]]:
    """A list changes whole, and so does a table whose keys change order, since the engine keeps to it."""
    if before is after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        kept = [key for key in before if key in after]
        if kept == list(after)[: len(kept)]:
            yield from ([[*path, key]] for key in before if key not in after)
            for key, value in after.items():
                if key not in before:
                    yield [[*path, key], value]
                elif before[key] is not value:
                    yield from changes(before[key], value, (*path, key))
            return
    elif before == after and type(before) is type(after):
        return
    yield [list(path), after]


def patched(before: Any, patch: Patch) -> Any:
    """Whatever did not change is shared with `before`."""
    root = {"": before}
    copied: set[int] = set()
    for path, *value in patch:
        table, keys = root, ["", *path]
        for key in keys[:-1]:
            if id(table[key]) not in copied:
                table[key] = dict(table[key])
                copied.add(id(table[key]))
            table = table[key]
        if value:
            table[keys[-1]] = value[0]
        else:
            del table[keys[-1]]
    return root[""]


def unshared(before: Any, after: Any) -> int:
    """How many keys `after` holds in tables of its own, where `before` has a table too."""
    if before is after or not (isinstance(before, dict) and isinstance(after, dict)):
        return 0
    own = [key for key, value in after.items() if before.get(key, value) is not value]
    return len(after) + sum(unshared(before[key], after[key]) for key in own)
