"""Finding and numbering namesakes among weapons and powers, which are chosen by name at the table."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from vtt.engine.setup import Text
from vtt.files.text.problems import Problem, key_path
from vtt.files.text.spellings import folded
from vtt.wording.language import _

_TABLES = ("weapons", "powers")
_LANGUAGES = ("en", "fr")


def duplicate_names(document: Mapping[str, Any]) -> Iterator[Problem]:
    """A problem for each weapon or power that is called as an earlier one is.

    The document may have other faults.
    """
    for table in _TABLES:
        entries, owners = document.get(table), dict[tuple[str, str], str]()
        for key, entry in entries.items() if isinstance(entries, dict) else ():
            name = entry.get("name") if isinstance(entry, dict) else None
            readings = _readings(name or key)
            if other := next((owners[reading] for reading in readings if reading in owners), None):
                cause = _("“{other}” has the same name. Give each its own.", other=other[:80])
                yield Problem(key_path([table, key, "name"]), cause)
            owners |= dict.fromkeys(readings, str(key))


def with_distinct_names(document: Mapping[str, Any]) -> dict[str, Any]:
    """The document with a number after the name of each weapon or power that repeats an earlier one's."""
    after = dict(document)
    for table in filter(document.get, _TABLES):
        after[table], taken = {}, list[Text]()
        for key, entry in document[table].items():
            name = entry.get("name") or key
            taken.append(numbered(name, taken))
            after[table][key] = entry if taken[-1] == name else {**entry, "name": taken[-1]}
    return after


def numbered(name: Text, taken: Collection[Text]) -> Text:
    """The name as it is, or else with the first number after it that none of those `taken` has."""
    readings = {reading for other in taken for reading in _readings(other)}
    fresh, number = name, 1
    while not readings.isdisjoint(_readings(fresh)):
        number += 1
        fresh = f"{name} {number}" if isinstance(name, str) else {c: f"{n} {number}" for c, n in name.items()}
    return fresh


def unnumbered(name: Text) -> Text:
    """The name without any number at its end."""
    if isinstance(name, str):
        return re.sub(r" \d+$", "", name)
    return {code: re.sub(r" \d+$", "", words) for code, words in name.items()}


def _readings(name: Any) -> list[tuple[str, str]]:
    """A name as the players of each language see it, as (language, folded name)."""
    given = name if isinstance(name, dict) else {"en": name}
    usual = given.get("en") or next(iter(given.values()), None)
    shown = ((code, given.get(code) or usual) for code in _LANGUAGES)
    return [(code, folded(words)) for code, words in shown if isinstance(words, str)]
