"""Reading a scenario, an army or a variant, however it is spelt."""

from pathlib import Path
from typing import Any

from vtt.files.documents.kinds import form_of, kind_and_game
from vtt.files.documents.references import respell_references, strings_at
from vtt.files.text.normalise import normalised
from vtt.files.text.parsing import parse_file


def read_document(path: Path) -> dict[str, Any]:
    """A TOML or JSON file's data.

    A scenario, an army or a variant comes back normalised: spelt as its form spells it. Raises `BadInput`.
    """
    return normalised_document(parse_file(path))


def normalised_document(document: dict[str, Any]) -> dict[str, Any]:
    """Parsed data, spelt as its form spells it."""
    if kind := kind_and_game(document):
        document = normalised(document, form_of(*kind), kind[1])
        # Otherwise an id may be another file's, which `hand_written.reading` knows.
        if not any(strings_at(document, "variant", "sides.*.army")):
            respell_references(document)
    return document
