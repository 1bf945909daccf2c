"""Every message has its French, and every refusal its message."""

import ast
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import vtt
from vtt.files.scenarios import open_scenario, shipped_scenarios
from vtt.shipped import ASSETS
from vtt.wording.language import CATALOGUES, LANGUAGES, use_language
from vtt.wording.terms import term

SOURCE = ASSETS.parent / vtt.__name__


def as_tuple(message):
    return (message,) if isinstance(message, str) else tuple(message)


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


@pytest.fixture(scope="module")
def messages():
    return {as_tuple(message) for _, _, message, *_ in extract_from_dir(SOURCE)}


@pytest.fixture(scope="module", params=[code for code in LANGUAGES if code != "en"])
def translations(request):
    with (CATALOGUES / f"{request.param}.po").open("rb") as file:
        return {
            as_tuple(entry.id): as_tuple(entry.string)
            for entry in read_po(file)
            if entry.id and not entry.fuzzy
        }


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
    for path in (*(SOURCE / "ui").rglob("*.py"), *(SOURCE / "drawing").rglob("*.py")):
        for call in (
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)
        ):
            index = takes_text.get(getattr(call.func, "attr", getattr(call.func, "id", "")), len(call.args))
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


def test_no_message_hides_in_an_f_string():
    """Before Python 3.12 the extraction does not look there, and the message would stay in English."""
    for path in (Path(__file__).parents[2] / "vtt").rglob("*.py"):
        strings = [
            node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.JoinedStr)
        ]
        for call in (node for string in strings for node in ast.walk(string) if isinstance(node, ast.Call)):
            marked = getattr(call.func, "id", "") in ("_", "N_", "ngettext")
            assert not (marked and isinstance(call.args[0], ast.Constant)), f"{path}:{call.lineno}"
