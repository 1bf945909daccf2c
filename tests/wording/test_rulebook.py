"""The rulebook is whole in both languages, and the manual keeps up with it."""

import ast
import re
from dataclasses import fields, replace
from pathlib import Path
from string import Formatter

import pytest

from tests.wording.proofreading import texts
from tests.wording.source import nodes
from vtt.catalogue import GAMES
from vtt.wording.language import LANGUAGES, use_language
from vtt.wording.rulebook.book import articles
from vtt.wording.rulebook.pages import COMMAND, page, page_name
from vtt.wording.rulebook.source import source

ROOT = Path(__file__).parents[2]
OWN = {"action-points": ("B", 22), "alternating": ("A", 32)}

every_game = pytest.mark.parametrize("ruleset", GAMES)


def book(ruleset, **changes):
    return {
        each.id: each
        for each in articles(ruleset, replace(GAMES[ruleset].ruleset().standard_rules, **changes))
    }


@every_game
def test_the_rules_page_is_up_to_date(ruleset):
    written = (ROOT / "docs" / page_name(ruleset)).read_text("utf-8")
    assert written == page(ruleset), f"It is stale. Run: {COMMAND}"


@every_game
def test_every_rule_is_stated_in_order(ruleset):
    letter, last = OWN[ruleset]
    assert list(book(ruleset)) == [f"T{n}" for n in range(1, 16)] + [f"{letter}{n + 1}" for n in range(last)]


@every_game
def test_every_rule_that_the_engine_can_refuse_by_is_in_it(ruleset):
    """Any id in the code counts, since many reach a `Refusal` through a variable."""
    folders = ("engine", f"games/{ruleset.replace('-', '_')}/rules")
    strings = {str(node.value) for _, node in nodes(ast.Constant, *folders)}
    named = {text for text in strings if re.fullmatch(r"[TAB]\d+", text)}
    assert len(named) > 20
    assert named <= book(ruleset).keys()


@every_game
@pytest.mark.parametrize("code", LANGUAGES)
def test_every_setting_is_under_its_rule(ruleset, code):
    use_language(code)
    listed = [setting for article in book(ruleset).values() for setting in article.settings]
    names = {field.name for field in fields(GAMES[ruleset].ruleset().standard_rules)}
    assert {setting.name for setting in listed} == names == source(ruleset)["settings"].keys()
    assert all(s.meaning and d.label and d.shown(d.default) for s in listed for d in s.fields)


@every_game
def test_every_text_is_in_every_language_with_the_same_values(ruleset):
    for text in texts(dict(source(ruleset))):
        assert text.keys() == LANGUAGES.keys(), text
        blanks = [{blank for _, blank, *_ in Formatter().parse(words) if blank} for words in text.values()]
        assert all(text.values()), text
        assert blanks[0] == blanks[1], text


def test_a_rule_gives_the_value_in_force_and_marks_it():
    use_language("fr")
    runs = book("action-points", coherency=7.5)["T3"].passages[0].runs
    assert [run.words for run in runs if run.changed] == ["7,5\xa0cm"]
    assert not any(run.changed for run in book("action-points")["T3"].passages[0].runs)


@pytest.mark.parametrize(("count", "words"), [(1, "at most once a turn"), (3, "at most 3 times a turn")])
def test_words_agree_with_their_number(count, words):
    assert words in book("alternating", assaults_per_turn=count)["A11"].passages[0].text
