"""What the product really writes in French, read by a proofreader."""

import errno
import os
import plistlib
import re
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.games.alternating.files.rosters.kit import fen_host, saved
from tests.report.games import match_of, play
from tests.ui.hands import Hands
from tests.ui.tape import unpainted
from tests.wording.proofreading import slips
from vtt.bots.choosing import bot_for, consult
from vtt.cli.root import commands, main
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import shipped_scenarios
from vtt.wording.language import system_language, use_language
from vtt.wording.log import log_line
from vtt.wording.losses import about_losses
from vtt.wording.numbers import show_lengths_in
from vtt.wording.phrasebook import names_for
from vtt.wording.system_errors import os_error_text

LENGTHS = {"cm": r"\d\scm\b", "in": r'\d"'}
# Each game, shown in the other's unit.
every_game = pytest.mark.parametrize(
    ("scenario", "own", "shown"), [("first-patrol", "cm", "in"), ("first-blood", "in", "cm")]
)


@pytest.fixture(autouse=True)
def _french(home, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr")
    use_language("fr")


def lengths(passages, unit):
    return [passage for passage in passages if re.search(LENGTHS[unit], passage)]


def frame(hands):
    gui = hands.window.gui
    return [hands.words(), *(spot.tip.text for spot in gui.hotspots if spot.tip)]


@pytest.mark.parametrize(
    ("passage", "slip"),
    [
        ("Arrivée\xa0: deep-strike", "deep"),
        ("mouvement de 1.5\xa0cm", "a decimal point"),
        ("env. 1,5 pertes", "a wrong plural"),
        ("un socle de Éclaireurs", "no elision"),
        ("Pertes: 2", "no space before the sign"),
    ],
)
def test_the_proofreader_catches(passage, slip):
    assert slip in dict(slips([passage]))


@every_game
def test_the_log_and_a_bots_reason(scenario, own, shown):
    show_lengths_in(shown)
    session = play(match_of(scenario, ("", ""), open_table=True).seated(), 40).session
    names = names_for(session.game.position)
    lines = list(filter(None, (log_line(event, names) for event in session.log)))
    throws = [throw for line in lines for throw in line.throws]
    passages = [*(line.text for line in lines), *(f"{t.verdict} {t.working}" for t in throws)]
    first = session.now.path()[1].game
    passages.append(consult(bot_for(first.position, "tactical"), first, 0, 0).reason.text(names))
    assert throws
    assert lengths(passages, shown)
    assert (slips(passages), lengths(passages, own)) == ([], [])


@every_game
def test_the_table_and_the_planner_show_the_chosen_unit(scenario, own, shown):
    """The tour of every screen, in tests/ui, proofreads their words."""
    with unpainted():
        hands = Hands()
        hands.navigator.remember(lengths=shown)
        hands.navigator.play(match_of(scenario, ("", "")))
        hands.window.dismiss()
        passages = frame(hands.wait())
        hands.navigator.plan(Draft.open(shipped_scenarios()[scenario]))
        hands.wait().click("weapon")
        passages += frame(hands)
        hands.close()
    assert lengths(passages, shown)
    assert lengths(passages, own) == []


@pytest.mark.parametrize(
    "call",
    [
        *(f"{command} --help" for command in ["", *commands()]),
        "check village",
        "check fog-of-war",
        "check torn.toml",
        "check wrong.toml",
        "import torn.ros -o out.toml",
        "import torn.json -o out.toml",
        "import army.ros -o torn.toml/out.toml",
    ],
)
def test_the_command_line(call, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, fen_host(), "army.ros")
    files = {"torn.toml": "a = [", "torn.ros": "<roster><a", "torn.json": '{"roster": {'}
    files["wrong.toml"] = 'format = 1\nruleset = "alternating"\nturns = 2.5\ntable = 3\nsides = [[]]'
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    output = CliRunner().invoke(main, call.split(), catch_exceptions=False).output
    typed = "vtt weapons profiles alternating fog war turns table sides title " + " ".join(commands())
    # A file's own number is quoted as it was written.
    assert slips([output.replace("pas 2.5", "pas 2,5")], typed) == []
    assert output


@pytest.mark.parametrize("code", [errno.EISDIR, errno.ENOTDIR, errno.EROFS, errno.EXDEV])
def test_the_systems_errors(code):
    assert slips([os_error_text(OSError(code, os.strerror(code)))]) == []


def test_under_two_is_singular():
    assert [about_losses(losses) for losses in (0, 1.5, 1.94, 1.96)] == [
        "env. 0,0 perte",
        "env. 1,5 perte",
        "env. 1,9 perte",
        "env. 2,0 pertes",
    ]


@pytest.mark.parametrize(("asked", "code"), [("fr_BE.UTF-8", "fr"), ("br:fr:en", "fr"), ("de_DE:en", "en")])
def test_the_first_known_language_of_the_system_is_taken(monkeypatch, asked, code):
    monkeypatch.setenv("LANGUAGE", asked)
    assert system_language() == code


def test_a_mac_that_sets_no_variable_is_asked_for_its_languages(monkeypatch, tmp_path):
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    (folder / ".GlobalPreferences.plist").write_bytes(
        plistlib.dumps({"AppleLanguages": ["br-FR", "fr-FR", "en"]})
    )
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    assert system_language() == "fr"
