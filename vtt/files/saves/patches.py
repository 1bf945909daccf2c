"""What changed between two JSON values, and applying it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from vtt.session.sequences import shared_start

# A path is a list of keys and indexes. [path, value] sets a value, and [path] removes one.
# [path, start, stop, items] replaces a slice of a list.
Patch = Iterable[Sequence[Any]]
Path = tuple[str | int, ...]

# A longer table or list changes whole. Or else a short patch could cause any amount of copying.
LONGEST_PATCHED = 20_000
SHORT_LIST = 32


class TooLongError(ValueError):
    """A patch reaches into a table or list that is longer than `LONGEST_PATCHED`."""


def changes(before: Any, after: Any, path: Path = (), short: int = SHORT_LIST) -> Iterator[list[Any]]:
    """The patch from `before` to `after`.

    A list of at most `short` items changes whole. So does a table whose keys change order, since the engine
    keeps to that order.
    """
    if before is after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        kept = [key for key in before if key in after]
        if kept == list(after)[: len(kept)] and max(len(before), len(after)) <= LONGEST_PATCHED:
            yield from ([[*path, key]] for key in before if key not in after)
            for key, value in after.items():
                if key not in before:
                    yield [[*path, key], value]
                elif before[key] is not value:
                    yield from changes(before[key], value, (*path, key), short)
            return
        if list(before.items()) == list(after.items()):
            return
    elif before == after and type(before) is type(after):
        return
    elif isinstance(before, list) and isinstance(after, list) and short < len(before) <= LONGEST_PATCHED:
        yield from _list_changes(before, after, path, short)
        return
    yield [list(path), after]


def _list_changes(before: list[Any], after: list[Any], path: Path, short: int) -> Iterator[list[Any]]:
    start = shared_start(before, after)
    shared_end = shared_start(before[start:][::-1], after[start:][::-1])
    stop, items = len(before) - shared_end, after[start : len(after) - shared_end]
    if stop - start == 1 and len(items) == 1:
        yield from changes(before[start], items[0], (*path, start), short)
    else:
        yield [list(path), start, stop, items]


def patched(before: Any, patch: Patch) -> Any:
    """The value after the patch. What did not change is shared with `before`. Nothing is copied twice."""
    root = {"": before}
    copied: set[int] = set()

    def own(keys: Sequence[Any]) -> Any:
        """The table or list at these keys, as a copy that may be changed."""
        part: Any = root
        for key in keys:
            if len(part[key]) > LONGEST_PATCHED:
                raise TooLongError
            if id(part[key]) not in copied:
                part[key] = part[key].copy()
                copied.add(id(part[key]))
            part = part[key]
        return part

    for path, *rest in patch:
        keys = ["", *path]
        if not rest:
            del own(keys[:-1])[keys[-1]]
        elif len(rest) == 1:
            own(keys[:-1])[keys[-1]] = rest[0]
        else:
            start, stop, items = rest
            own(keys)[start:stop] = items
    return root[""]
