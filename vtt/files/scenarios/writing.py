"""Where a scenario is saved, and copying there the army, variant and picture files that it names."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from vtt.files.armies.token_pictures import with_tokens_in
from vtt.files.documents.reading import read_document
from vtt.files.documents.saving import DocumentFile
from vtt.files.maps.pictures import is_picture, read_picture, store
from vtt.files.text.parsing import read_bytes
from vtt.files.text.relative_paths import find_beside
from vtt.files.text.titles import number_suffixes
from vtt.files.user.folders import scenario_folder
from vtt.files.user.writing import file_stem, write_atomically
from vtt.wording.language import N_

_LARGEST_MEGABYTES = 256
_OUTSIDE = N_("A file that a scenario names must be in its own folder.")


def scenario_path(name: str) -> Path:
    """The file for a scenario of that name, in the player's folder."""
    return scenario_folder() / f"{file_stem(name)}.toml"


def copy_companions(documents: Iterable[Mapping[str, Any]], source: Path, folder: Path) -> dict[str, str]:
    """Copies the files that the documents name beside `source`, and returns their names in `folder`.

    No file there is replaced. Raises `BadInput`.
    """
    names = {}
    for name in {name for document in documents for name in _companions(document)}:
        if path := find_beside(name, source, _OUTSIDE):
            is_photo = is_picture(path)
            names[name] = store(read_picture(path), path.stem, folder) if is_photo else _copied(path, folder)
    return names


def _copied(path: Path, folder: Path) -> str:
    """Copies a variant, or an army with its token pictures. Returns its name in `folder`."""
    content, stem = read_bytes(path, _LARGEST_MEGABYTES), file_stem(path.stem)
    document = read_document(path)
    if "profiles" in document and (moved := with_tokens_in(folder, document, path)) != document:
        content, _whole = DocumentFile.open(path).rewritten(moved, path)
    copies = (folder / f"{stem}{number}{path.suffix}" for number in number_suffixes("-{}"))
    copy = next(c for c in copies if not c.exists() or read_bytes(c, _LARGEST_MEGABYTES) == content)
    write_atomically(copy, content)
    return copy.name


def files_of(scenario: Path) -> list[Path]:
    """A scenario's file, and the files beside it that it names. Raises `BadInput`."""
    named = (find_beside(name, scenario, _OUTSIDE) for name in _companions(read_document(scenario)))
    return [scenario, *filter(None, named)]


def _companions(document: Mapping[str, Any]) -> list[str]:
    """The names of the variant, the picture, the armies and the tokens that a scenario names."""
    armies = [side.get("army") for side in document.get("sides", [])]
    tokens = [profile.get("token") for profile in document.get("profiles", {}).values()]
    picture = (document.get("picture") or {}).get("file")
    return list(filter(None, [document.get("variant"), picture, *armies, *tokens]))


def renamed(document: Mapping[str, Any], names: Mapping[str, str]) -> Mapping[str, Any]:
    """The scenario with the new `names` of the files that it names."""

    def changed(table: Mapping[str, Any], key: str) -> dict[str, Any]:
        return {**table, key: names[table[key]]} if table.get(key) in names else dict(table)

    after = changed(document, "variant")
    if document.get("picture"):
        after["picture"] = changed(document["picture"], "file")
    if "profiles" in document:
        after["profiles"] = {
            name: changed(profile, "token") for name, profile in document["profiles"].items()
        }
    if "sides" in document:
        after["sides"] = [changed(side, "army") for side in document["sides"]]
    return after
