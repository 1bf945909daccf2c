"""Every message has its French, and every refusal its message."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from tests.wording.proofreading import TYPOGRAPHY, all_french, catalogue, shipped_texts
from tests.wording.source import called, nodes
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.wording.language import LANGUAGES, use_language
from vtt.wording.terms import term

# How many of the first arguments are messages.
MARKERS = {"_": 1, "N_": 1, "ngettext": 2}
# A unit may be "Scouts", "Éclaireurs" or "Le braconnier". A figure is always one, but may start with a vowel.
SUBJECT = r"(^|[.,] )\{(unit|team|target|transport)\}"
NAME = r"\{(unit|team|target|transport|figure|other|side|name)\}"
AGREEMENTS = {
    "en": rf"{SUBJECT} (is|has|was|does|[a-z]+[^s\W]s)\b",
    "fr": rf"{SUBJECT} (?!et )\w|\b(de|à|que) {NAME}",
}


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.fixture(scope="module")
def messages():
    marked = (call for _, call in nodes(ast.Call) if called(call) in MARKERS)
    given = (call.args[: MARKERS[called(call)]] for call in marked)
    return {tuple(a.value for a in args) for args in given if all(isinstance(a, ast.Constant) for a in args)}


@pytest.fixture(params=[code for code in LANGUAGES if code != "en"])
def translations(request):
    return catalogue(request.param)


def test_no_translation_is_missing(messages, translations):
    assert len(messages) > 400
    assert sorted(message for message in messages if not all(translations.get(message, [""]))) == []


def test_no_translation_is_left_over(messages, translations):
    assert sorted(translations.keys() - messages) == []


def test_a_translation_has_the_blanks_of_its_message(translations):
    wrong = [
        ids for ids, texts in translations.items() if any(blanks(text) != blanks(ids[-1]) for text in texts)
    ]
    assert wrong == []


def test_no_sentence_reaches_the_screen_without_the_catalogue():
    """Text that is handed straight to a control or a label would stay in English."""
    takes_text = {
        "text": 0,
        "paragraph": 0,
        "note": 0,
        "Label": 0,
        "Tip": 0,
        "Button": 1,
        "Card": 1,
        "draw_heading": 1,
    }
    bare = []
    for _, call in nodes(ast.Call, "ui", "drawing", "games"):
        index = takes_text.get(called(call), len(call.args))
        for argument in call.args[index : index + 1]:
            parts = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
            bare += [part.value for part in parts if isinstance(part, ast.Constant)]
    assert {text for text in map(str, bare) if any(map(str.isalpha, text))} == {"Sandtable"}


@pytest.mark.parametrize("name", shipped_scenarios())
def test_a_shipped_scenario_is_written_in_every_language(name):
    position = open_scenario(shipped_scenarios()[name])
    setup, profiles = (
        position.setup,
        [figure.profile for figure in position.figures.values() if figure.profile.id],
    )
    named = [*setup.sides, *setup.objectives, *position.units.values(), *profiles]
    texts = [setup.title, setup.place, setup.briefing, *(thing.name for thing in named)]
    texts += [weapon.name for profile in profiles for weapon in profile.weapons]
    assert [text for text in texts if set(text) != set(LANGUAGES)] == []
    use_language("fr")
    assert {piece.kind for piece in setup.table.pieces if term(piece.kind) == piece.kind} <= {"bocage"}


def test_every_shipped_text_is_in_every_language():
    assert len(shipped_texts()) > 500
    assert [text for text in shipped_texts() if text.keys() != LANGUAGES.keys()] == []


def test_nothing_agrees_with_a_name_that_is_put_in(messages):
    english = [form for message in messages for form in message]
    for code, sentences in (("en", english), ("fr", all_french())):
        assert [text for text in sentences if re.search(AGREEMENTS[code], text)] == []


def test_french_keeps_to_its_typography():
    prose = (re.sub(r'\{.*?\}|".*?"', "_", text) for text in all_french())
    assert [(slip, text) for text in prose for slip in TYPOGRAPHY if re.search(TYPOGRAPHY[slip], text)] == []


@pytest.mark.parametrize(
    ("english", "french"),
    [
        ("opportunity fire", "opportunité"),
        ("pinned", "clou"),
        ("deep strike", "en profondeur"),
        ("outflank", "prises? de flanc"),
        ("overwhelmed", "submergée"),
        ("coherency", "cohérence"),
        (r"undo(ne|ing)?\b", "défai|définitif|revenir"),
        (r"hints?\b", "suggestion"),
        ("autosave", "automatique|auto$|non enregistrée"),
        ("damaged", "endommagé"),
    ],
)
def test_one_thing_has_one_name(english, french):
    said = [(re.sub(r"\{\w+\}", "", ids[-1]), texts[-1]) for ids, texts in catalogue().items()]
    uses = [text for message, text in said if re.search(rf"\b{english}", message, re.IGNORECASE)]
    assert uses
    assert [text for text in uses if not re.search(french, text, re.IGNORECASE)] == []


def test_the_quick_start_names_the_buttons_as_the_window_does():
    named = set(
        re.findall(r"\*\*(.+?)\*\*", (Path(__file__).parents[2] / "docs/demarrage.md").read_text("utf-8"))
    )
    labels = {re.split("[…\xa0]", text)[0] for texts in catalogue().values() for text in texts}
    assert len(named) > 10
    assert named - labels == {LANGUAGES["fr"]}
