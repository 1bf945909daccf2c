"""The ready special rules that the editor starts from."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from vtt.catalogue import GAMES
from vtt.engine.setup import Text
from vtt.engine.special.records import SpecialRule
from vtt.files.documents.reading import read_document
from vtt.files.special_rules.entries import read_rules
from vtt.shipped import ASSETS
from vtt.wording.language import localised

# The keys whose value is the name of a token or a counter.
_NAMING = ("give", "remove", "token", "counter", "name")


@cache
def _document(ruleset: str) -> Mapping[str, Any]:
    return read_document(ASSETS / "special_rules" / f"{ruleset}.toml")


def shelf_of(ruleset: str) -> list[SpecialRule]:
    """A game's ready rules, with their tokens and counters named in the language in use."""
    document, vocabulary = _document(ruleset), GAMES[ruleset].ruleset().position.vocabulary
    return list(read_rules(vocabulary, _worded(document["special_rules"], document["words"])).values())


@cache
def terrain_rules(ruleset: str) -> Mapping[str, SpecialRule]:
    """The ready rule that comes with each standard kind of terrain that has one, by kind."""
    document, vocabulary = _document(ruleset), GAMES[ruleset].ruleset().position.vocabulary
    names = document["terrain"]
    rules = read_rules(vocabulary, {name: document["special_rules"][name] for name in names.values()})
    return {kind: replace(rules[name], source="terrain") for kind, name in names.items()}


def _worded(part: Any, words: Mapping[str, Text], key: str = "") -> Any:
    if isinstance(part, Mapping):
        return {name: _worded(value, words, name) for name, value in part.items()}
    if isinstance(part, list):
        return [_worded(value, words) for value in part]
    return localised(words[part]) if key in _NAMING and part in words else part
