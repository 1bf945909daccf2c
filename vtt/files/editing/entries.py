"""Changing one value deep in a document."""

from collections.abc import Collection, Mapping
from typing import Any

from vtt.files.text.problems import Keys
from vtt.files.text.titles import number_suffixes
from vtt.geometry.points import Point

Entry = Mapping[str, Any]


def changed(tree: Any, keys: Keys, **values: Any) -> Any:
    """The tree with these values in the table at `keys`. A value of None loses its key."""
    if not keys:
        return {key: value for key, value in {**tree, **values}.items() if value is not None}
    return replaced(tree, keys, changed(value_at(tree, keys), [], **values))


def replaced(tree: Any, keys: Keys, value: Any) -> Any:
    """The tree with `value` at `keys`."""
    if not keys:
        return value
    copy = tree.copy()
    copy[keys[0]] = replaced(tree[keys[0]], keys[1:], value) if keys[1:] else value
    return copy


def value_at(tree: Any, keys: Keys) -> Any:
    """The value at `keys`."""
    return value_at(tree[keys[0]], keys[1:]) if keys else tree


def appended(tree: Any, keys: Keys, *items: Any) -> Any:
    """The tree with the items added to the list at `keys`, which may be missing."""
    return replaced(tree, keys, [*(value_at(tree, keys[:-1]).get(keys[-1]) or []), *items])


def removed(tree: Any, keys: Keys, indices: Collection[int]) -> Any:
    """The tree without those items of the list at `keys`."""
    return replaced(
        tree, keys, [item for index, item in enumerate(value_at(tree, keys)) if index not in indices]
    )


def fresh_id(stem: str, taken: Collection[str]) -> str:
    """An id that is not `taken`: `stem`, or else `stem` with another number at its end."""
    if stem in taken:
        stem = stem.rstrip("0123456789").removesuffix("-")[:70] or "a"
    return next(stem + number for number in number_suffixes("-{}") if stem + number not in taken)


def rounded_number(number: float) -> float:
    """A number rounded for a file: short enough to read, and far finer than the rules' tolerance."""
    number = round(float(number), 4)
    return int(number) if number.is_integer() else number


def rounded_point(point: Point) -> list[float]:
    """A point rounded for a file."""
    return [rounded_number(point[0]), rounded_number(point[1])]


def points_of(entry: Entry, key: str = "points") -> list[Point]:
    """An entry's list of points, as tuples."""
    return [(x, y) for x, y in entry[key]]
