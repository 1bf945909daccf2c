"""A game's rules as sentences, with the values of one set of settings."""

from collections.abc import Iterator, Mapping
from string import Formatter
from typing import Any, NamedTuple

from vtt.engine.settings import TableRules
from vtt.engine.setup import Text
from vtt.wording.language import localised
from vtt.wording.rulebook.settings import MARKS, Setting, fields_of, settings_of
from vtt.wording.rulebook.source import source


class TextSpan(NamedTuple):
    """A stretch of a rule's text. It is `changed` if it gives a value that is not the default."""

    words: str
    changed: bool = False


class Passage(NamedTuple):
    """A part of a rule. Its `mark` says whether it is the author's text, a reading of it, or added.

    One with no mark is a note on the passage before it.
    """

    mark: str
    runs: tuple[TextSpan, ...]

    @property
    def text(self) -> str:
        return "".join(run.words for run in self.runs)


class Ruling(NamedTuple):
    """How the engine settles a case that these `rules` leave open."""

    rules: tuple[str, ...]
    passage: Passage


class Article(NamedTuple):
    """One rule. `chapter` is the title of the chapter that it opens, if it opens one."""

    id: str
    subject: str
    chapter: str
    passages: tuple[Passage, ...]
    rulings: tuple[Passage, ...]
    settings: tuple[Setting, ...]


def articles(ruleset: str, rules: TableRules) -> list[Article]:
    """Every rule of a game, in the book's order, quoting the values in `rules`."""
    book, ruled = source(ruleset), rulings(ruleset, rules)
    return [
        Article(
            name,
            localised(rule["subject"]),
            localised(book["chapters"].get(name, {}).get("title", "")),
            tuple(_passages(ruleset, rules, rule, book["here"].get(name))),
            tuple(ruling.passage for ruling in ruled if name in ruling.rules),
            tuple(setting for setting in settings_of(ruleset) if setting.clause.rule == name),
        )
        for name, rule in book["rules"].items()
    ]


def rulings(ruleset: str, rules: TableRules) -> list[Ruling]:
    """Every ruling of a game, quoting the values in `rules`."""
    return [
        Ruling(tuple(entry["rules"]), Passage("added", _filled(ruleset, rules, entry["added"])))
        for entry in source(ruleset)["rulings"]
    ]


def _passages(
    ruleset: str, rules: TableRules, rule: Mapping[str, Any], own: Mapping[str, Any] | None
) -> Iterator[Passage]:
    """A rule's passages, one for each mark that it has. `own` is what this game adds to a shared rule."""
    for mark in (mark for mark in MARKS if mark in rule):
        more = (TextSpan(" "), *_filled(ruleset, rules, own[mark])) if own and mark in own else ()
        yield Passage(mark, (*_filled(ruleset, rules, rule[mark]), *more))


def _filled(ruleset: str, rules: TableRules, text: Text) -> tuple[TextSpan, ...]:
    """The text, with each `{setting}` replaced by its value.

    `{setting:once|# times}` has words for 1, and for any other number. A third form in front is for 0.
    """
    runs = []
    for words, blank, forms, _conversion in Formatter().parse(localised(text)):
        runs.append(TextSpan(words))
        if blank:
            field = fields_of(ruleset)[blank]
            value = field.of(rules)
            form = _form_for(value, forms.split("|")) if forms else "#"
            runs.append(TextSpan(form.replace("#", field.shown(value)), value != field.default))
    return tuple(runs)


def _form_for(value: float, forms: list[str]) -> str:
    *zero, one, other = forms
    if zero and value == 0:
        return zero[0]
    return one if value == 1 else other
