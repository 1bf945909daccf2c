"""Base sizes, which no roster holds: they are guessed, and the player's corrections are remembered."""

import json
from collections.abc import Callable, Mapping, Set
from pathlib import Path
from typing import Any, NamedTuple

from vtt.files.documents.forms import BaseSize, Form, validated
from vtt.files.documents.reading import read_document
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import data_folder
from vtt.files.user.writing import replace_keeping_copy, write_atomically
from vtt.games.alternating.files.rosters.tree import rounded
from vtt.games.alternating.rules.forces import UnitType
from vtt.geometry.bases import Shape
from vtt.wording.language import _
from vtt.wording.numbers import decimal

SMALLEST, LARGEST = 5, 1000


class Size(NamedTuple):
    """A base's shape and size, in millimetres. Its `length` is along its facing."""

    shape: Shape
    length: float
    width: float

    @property
    def written(self) -> float | dict[str, list[float]]:
        """The size as an army file's `base` holds it."""
        length, width = rounded(self.length), rounded(self.width)
        return length if self.shape == "round" else {self.shape: [length, width]}

    @property
    def text(self) -> str:
        """The size in the player's words, such as “32 mm round”."""
        lengths = {"length": decimal(self.length, "0.#"), "width": decimal(self.width, "0.#")}
        if self.shape == "round":
            return _("{length} mm round", **lengths)
        if self.shape == "oval":
            return _("{length} × {width} mm oval", **lengths)
        return _("{length} × {width} mm hull", **lengths)


def round_base(diameter: float) -> Size:
    return Size("round", diameter, diameter)


COMMON: Mapping[Shape, list[Size]] = {
    "round": [round_base(size) for size in (25, 28.5, 32, 40, 50, 60, 65, 80, 90, 100, 130, 160)],
    "oval": [Size("oval", *s) for s in ((60, 35), (75, 42), (90, 52), (105, 70), (120, 92), (170, 105))],
    "rectangle": [
        Size("rectangle", *s) for s in ((90, 60), (115, 75), (120, 90), (140, 100), (170, 100), (230, 140))
    ],
}


def guess(kind: UnitType, keywords: Set[str], form: Mapping[str, Any], *, fights: bool) -> Size:
    """The likely base of a figure, from its type, keywords and characteristics.

    `form` is the figure's profile. A vehicle that `fights` well is a walker.
    """
    wounds, toughness = form["wounds"], form["toughness"]

    def by_wounds(*steps: tuple[int, Size]) -> Size:
        return next((size for most, size in steps if wounds <= most), steps[-1][1])

    ovals, hulls = COMMON["oval"], COMMON["rectangle"]
    if kind != "infantry" and keywords & {"titanic", "titanesque"}:
        return ovals[5] if fights or kind == "monster" else hulls[5]
    if kind != "infantry" and (keywords & {"aircraft", "flyer", "aeronef"} or form["move"] >= 30):
        return ovals[4]
    if "artillery" in keywords and wounds <= 7 and (kind == "vehicle" or wounds > 2):
        return round_base(60)
    if kind == "monster" or (kind == "vehicle" and fights):
        return by_wounds(
            (5, round_base(50)),
            (10, round_base(60)),
            (13, round_base(90)),
            (18, round_base(100)),
            (19, round_base(130)),
        )
    if kind == "vehicle":
        return by_wounds((7, hulls[0]), (11, hulls[1]), (13, hulls[3]), (18, hulls[4]), (19, hulls[5]))
    if keywords & {"chariot", "char"} or wounds >= 10:
        return ovals[4]
    mounted = form["move"] >= 14 and not form.get("fly")
    if mounted or keywords & {"biker", "cavalry", "motard", "cavalerie"}:
        return by_wounds((3, ovals[1 if toughness > 3 else 0]), (4, ovals[2]))
    if "drone" in keywords and wounds <= 2:
        return round_base(32)
    if keywords & {"swarm", "terminator", "nuee"}:
        return round_base(40)
    if keywords & {"character", "personnage"}:
        if toughness <= 3:
            return round_base(25)
        return by_wounds((4, round_base(32)), (6, round_base(40)), (7, round_base(50)))
    if wounds <= 2:
        return round_base(25 if toughness <= 3 else 32)
    return by_wounds((4, round_base(40)), (5, round_base(50)), (6, round_base(60)))


class _Corrections(Form):
    bases: dict[str, BaseSize] = {}  # noqa: RUF012


def corrections_file() -> Path:
    return data_folder() / "base-sizes.json"


def read_corrections() -> dict[str, Size]:
    """The bases that the player has chosen, by catalogue and profile. Raises `BadInput`."""
    path = corrections_file()
    try:
        forms = validated(_Corrections, read_document(path)).bases if path.exists() else {}
    except BadInput as error:
        raise BadInput(error.problems, str(path)) from error
    bases = {key: form.base(1) for key, form in forms.items()}
    return {key: Size(base.shape, base.length, base.width) for key, base in bases.items()}


def remember(changes: Mapping[str, Size | None]) -> None:
    """Saves changes to the player's corrections.

    None forgets one. A file that cannot be read is kept beside the new one. Raises `BadInput`.
    """
    path = corrections_file()
    write: Callable[[Path, str], object] = write_atomically
    try:
        before = read_corrections()
    except BadInput:
        before, write = {}, replace_keeping_copy
    bases = {key: size.written for key, size in sorted({**before, **changes}.items()) if size}
    write(path, json.dumps({"bases": bases}, indent=1, ensure_ascii=False) + "\n")
