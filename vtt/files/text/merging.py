"""Comparing versions of a document, and merging two sets of changes to one."""

import json
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any

from vtt.files.text.problems import Keys

_ABSENT: Any = object()
# Past this, comparing every changed item of a list with every other would be slow.
_MOST_COMPARISONS = 10_000


def matched_indexes(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """For each item of `old` that is still in `new`, changed or not, its index there. The order is kept."""
    spelt_old, spelt_new = ([json.dumps(item, sort_keys=True) for item in items] for items in (old, new))
    matcher = SequenceMatcher(None, spelt_old, spelt_new)
    found: dict[int, int] = {}
    for _change, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        before, after = range(old_start, old_end), range(new_start, new_end)
        if len(before) == len(after) or len(before) * len(after) > _MOST_COMPARISONS:
            found.update(zip(before, after, strict=False))
        elif len(before) < len(after):
            found.update(_most_alike(old, before, new, after))
        else:
            found.update((index, rank) for rank, index in _most_alike(new, after, old, before))
    return found


def _most_alike(few: Sequence[Any], some: range, many: Sequence[Any], more: range) -> list[tuple[int, int]]:
    """Pairs each index of `some` with one of the longer range `more`, in order."""
    pairs, first = [], more.start
    for index in some:
        candidates = range(first, more.stop - (some.stop - index) + 1)
        likeness = [_shared_values(few[index], many[candidate]) for candidate in candidates]
        chosen = candidates[likeness.index(max(likeness))]
        pairs.append((index, chosen))
        first = chosen + 1
    return pairs


def _shared_values(one: Any, other: Any) -> int:
    if not (isinstance(one, Mapping) and isinstance(other, Mapping)):
        return int(one == other)
    return sum(value == other.get(key) for key, value in one.items())


def merged(base: Any, mine: Any, theirs: Any, clashes: list[Keys], at: Keys = ()) -> Any:
    """`base` with the changes of both. Where they clash, `mine` wins, and the keys go in `clashes`."""
    if theirs in (base, mine):
        return mine
    if mine == base:
        return theirs
    versions = (base, mine, theirs)
    if base is _ABSENT and isinstance(mine, dict | list):
        return merged(type(mine)(), mine, theirs, clashes, at)
    if isinstance(base, dict) and _ABSENT in versions and len(at) == 1:
        # A file leaves out a table that has become empty.
        mine, theirs = ({} if mine is _ABSENT else mine), ({} if theirs is _ABSENT else theirs)
        return merged(base, mine, theirs, clashes, at) or _ABSENT
    if all(isinstance(version, dict) for version in versions):
        values = {}
        for key in {**mine, **theirs}:
            before, own, other = (version.get(key, _ABSENT) for version in versions)
            values[key] = merged(before, own, other, clashes, [*at, key])
        return {key: value for key, value in values.items() if value is not _ABSENT}
    # Any other list is one value, such as an outline, which half of each change would spoil.
    if all(map(_is_list_of_tables, versions)):
        return _merged_lists(base, mine, theirs, clashes, at)
    clashes.append(at)
    return mine


def _is_list_of_tables(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _merged_lists(
    base: list[Any], mine: list[Any], theirs: list[Any], clashes: list[Keys], at: Keys
) -> list[Any]:
    (my_items, my_additions), (their_items, their_additions) = _aligned(base, mine), _aligned(base, theirs)
    items = []
    for index in range(len(base) + 1):
        added = their_additions.get(index, [])
        items += added + [item for item in my_additions.get(index, []) if item not in added]
        if index < len(base):
            items.append(merged(base[index], my_items[index], their_items[index], clashes, [*at, index]))
    return [item for item in items if item is not _ABSENT]


def _aligned(base: list[Any], version: list[Any]) -> tuple[list[Any], dict[int, list[Any]]]:
    """What each item of `base` has become; and the new items, by the index in `base` that follows them."""
    origins = {rank: index for index, rank in matched_indexes(base, version).items()}
    items, additions, following = [_ABSENT] * len(base), dict[int, list[Any]](), 0
    for rank, item in enumerate(version):
        if rank in origins:
            items[origins[rank]], following = item, origins[rank] + 1
        else:
            additions.setdefault(following, []).append(item)
    return items, additions
