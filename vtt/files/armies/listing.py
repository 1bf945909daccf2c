"""The armies that a player can choose from: their own, and the shipped ones."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from vtt.engine.position import Position
from vtt.files.armies.finding import is_army, ruleset_of_army, shipped_armies
from vtt.files.armies.token_pictures import with_tokens_in
from vtt.files.documents.hand_written import reading
from vtt.files.documents.reading import read_document
from vtt.files.documents.saving import DocumentFile
from vtt.files.scenarios.opening import build_any_army
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.text.problems import BadInput, bad_input
from vtt.files.text.titles import number_suffixes, title_of
from vtt.files.user.folders import army_folder, files_in
from vtt.files.user.writing import fresh_path
from vtt.wording.language import _, localised

Document = Mapping[str, Any]


class ListedArmy(NamedTuple):
    """An army file, as the list of armies shows it.

    One that cannot even be edited has no `position`. With any `trouble`, it cannot be played.
    """

    path: Path
    document: Document
    position: Position | None
    trouble: str = ""

    @property
    def own(self) -> bool:
        """Whether the file is in the player's own folder."""
        return self.path.parent == army_folder()

    @property
    def name(self) -> str:
        return localised(self.document.get("name") or self.path.stem)

    @property
    def ruleset(self) -> str:
        """The id of its game, or "" if it could not be read."""
        return ruleset_of_army(self.document) if self.position else ""


def holds_army(path: Path) -> bool:
    """Whether a file can be parsed, and has the keys of an army."""
    with suppress(BadInput):
        return is_army(read_document(path))
    return False


def open_army(path: Path) -> ListedArmy:
    """An army file, read for the list. Its faults go in `trouble`, and are not raised."""
    findings = ProblemCollector()
    try:
        with reading(path) as document:
            if not is_army(document):
                raise bad_input("", _("This is not an army file."))
            position = build_any_army(document, path, illegal_lists=True, lenient=findings)
    except BadInput as error:
        return ListedArmy(path, {}, None, str(error))
    return ListedArmy(path, document, position, "\n".join(map(str, findings.problems)))


def own_armies() -> list[Path]:
    """The TOML and JSON files in the player's folder of armies."""
    return [path for path in files_in(army_folder()) if path.suffix.lower() in (".toml", ".json")]


def all_armies() -> list[ListedArmy]:
    """Every army that can be chosen: the player's own by name, then the shipped ones."""
    own = sorted(map(open_army, own_armies()), key=lambda army: army.name.casefold())
    return [*own, *_shipped()]


@cache
def _shipped() -> list[ListedArmy]:
    return [open_army(path) for path in shipped_armies().values()]


def fresh_name(name: str) -> str:
    """The name, with a number after it if an army has it already."""
    taken = {army.name for army in all_armies()}
    return next(name + number for number in number_suffixes(" {}") if name + number not in taken)


def add_army(document: Document, source: Path | None = None) -> Path:
    """Saves an army as a new file of the player's, with the comments and pictures of `source`.

    Raises `BadInput`.
    """
    path = army_path(localised(document["name"]))
    file = DocumentFile.open(source) if source else DocumentFile()
    file.save(with_tokens_in(army_folder(), document, source), path)
    return path


def army_path(name: str) -> Path:
    """A free path for an army of that name, in the player's folder. Raises `BadInput`."""
    return fresh_path(army_folder(), name, ".toml")


def copy_to_own_armies(path: Path) -> Path:
    """Copies an army to the player's folder, unless the same one is listed already, and returns its path.

    Raises `BadInput`.
    """
    army = open_army(path)
    if army.position is None:
        raise bad_input("", army.trouble)
    if army.own:
        return path
    named = {"name": title_of(path), **army.document}
    document = with_tokens_in(army_folder(), named, path)
    twins = (a.path for a in all_armies() if {"name": a.path.stem, "profiles": {}, **a.document} == document)
    return next(twins, None) or add_army(named, path)
