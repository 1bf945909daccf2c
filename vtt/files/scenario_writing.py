"""Writing a scenario, with the army, variant and picture files that it names."""

import json
import re
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

import tomli_w

from vtt.files.folders import scenario_folder
from vtt.files.neighbours import beside
from vtt.files.parsing import read_bytes
from vtt.files.writing import file_stem, write_whole
from vtt.wording.language import N_

_LARGEST_MEGABYTES = 256
_LONGEST_LINE = 110
_INNERMOST = re.compile(r"\[\n(?: *-?\d[\d.e+-]*,\n)+ *\]")
_POINTS = re.compile(r"\[\n(?: *\[[-\d.e+, ]*\],\n)+ *\]")


def scenario_path(name: str) -> Path:
    return scenario_folder() / f"{file_stem(name).lstrip('#') or '_'}.toml"


def write_scenario(document: Mapping[str, Any], path: Path) -> None:
    """A file with comments, which would be lost, is first copied to `.bak`. Raises `BadInput`."""
    if path.is_file() and re.search(rb"(?m)(^|\s)#", before := read_bytes(path, _LARGEST_MEGABYTES)):
        backup = path.with_name(f"{path.name}.bak")
        if not backup.exists():
            write_whole(backup, before)
    if path.suffix.lower() == ".json":
        write_whole(path, json.dumps(document, indent=1, ensure_ascii=False))
    else:
        write_whole(
            path, _POINTS.sub(_on_one_line, _INNERMOST.sub(_on_one_line, tomli_w.dumps(_plain(document))))
        )


def _on_one_line(array: re.Match[str]) -> str:
    """tomli-w gives every number a line of its own."""
    line = f"[{' '.join(array[0][1:-1].split()).removesuffix(',')}]"
    return line if len(line) <= _LONGEST_LINE else array[0]


def _plain(value: Any) -> Any:
    """TOML has no null, which in a scenario is the same as no key."""
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items() if item is not None}
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else value


def copy_companions(documents: Iterable[Mapping[str, Any]], source: Path, folder: Path) -> dict[str, str]:
    """Those beside `source`. Returns their names in `folder`, where none is replaced. Raises `BadInput`."""
    names = {}
    for name in {name for document in documents for name in _companions(document)}:
        if path := beside(name, source, N_("A file that a scenario names must be in its own folder.")):
            content, stem = read_bytes(path, _LARGEST_MEGABYTES), file_stem(path.stem)
            copies = (folder / f"{stem}{f'-{number}' * (number > 1)}{path.suffix}" for number in count(1))
            copy = next(c for c in copies if not c.exists() or read_bytes(c, _LARGEST_MEGABYTES) == content)
            write_whole(copy, content)
            names[name] = copy.name
    return names


def _companions(document: Mapping[str, Any]) -> list[str]:
    armies = [side.get("army") for side in document.get("sides", [])]
    return list(filter(None, [document.get("variant"), (document.get("picture") or {}).get("file"), *armies]))


def renamed(document: Mapping[str, Any], names: Mapping[str, str]) -> Mapping[str, Any]:
    """With the new `names` of the files that it names."""

    def changed(table: Mapping[str, Any], key: str) -> dict[str, Any]:
        return {**table, key: names[table[key]]} if table.get(key) in names else dict(table)

    after = changed(document, "variant")
    if document.get("picture"):
        after["picture"] = changed(document["picture"], "file")
    if "sides" in document:
        after["sides"] = [changed(side, "army") for side in document["sides"]]
    return after
