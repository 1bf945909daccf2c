import json
import sys
from importlib import metadata
from types import SimpleNamespace

import pytest

from tests.files.samples import AMBUSH
from vtt.cli.root import commands
from vtt.files.user.preferences import write_preferences
from vtt.wording import language

SNIPERS = "sides.1.units.1"


@pytest.fixture
def windows(monkeypatch):
    """The arguments of each window that was asked for."""
    opened = []
    launch = SimpleNamespace(open_window=lambda *arguments: opened.append(arguments))
    monkeypatch.setitem(sys.modules, "vtt.ui.shell.launch", launch)
    return opened


@pytest.fixture
def picture(vtt, scenario, tmp_path):
    def render(*options, changes=None):
        # A narrow table keeps the picture quick to paint.
        path = scenario({"table.width": 400, **(changes or {})})
        result = vtt("render", path, "-o", tmp_path / "out.png", *options)
        assert (result.exit_code, result.output) == (0, "")
        return (tmp_path / "out.png").read_bytes()

    return render


def test_no_command_opens_the_menu_and_play_opens_a_game(vtt, windows):
    assert [vtt().exit_code, vtt("play", AMBUSH, "--seed", 7).exit_code] == [0, 0]
    menu, (position, seed) = windows
    assert (menu, list(position.setup.side), seed) == ((), ["west", "east"], 7)


def test_every_listed_scenario_passes_check_by_its_name(vtt):
    listed = json.loads(vtt("scenarios", "--json").stdout)
    assert listed[0] == {"name": "first-patrol", "title": "First patrol", "ruleset": "action-points"}
    names = [entry["name"] for entry in listed]
    assert [line.split()[0] for line in vtt("scenarios").stdout.splitlines()] == names
    assert [vtt("check", name).exit_code for name in names] == [0] * 11


def test_check_counts_what_it_read(vtt):
    assert vtt("check", AMBUSH).stdout == f"{AMBUSH} is valid. Units: 5. Figures: 8.\n"


def test_the_language_comes_from_the_option_then_the_settings_then_the_system(vtt, monkeypatch):
    def french(*options):
        return "Première patrouille" in vtt(*options, "scenarios").stdout

    monkeypatch.setenv("LANGUAGE", "fr_CA")
    assert french()
    write_preferences(language="en")
    assert not french()
    assert french("--lang", "fr")


@pytest.mark.parametrize("command", ["", *commands()])
def test_help_is_in_the_chosen_language(vtt, monkeypatch, command):
    def catalogue(code):
        return SimpleNamespace(gettext=lambda message: f"<{code}>")

    monkeypatch.setattr(language, "_catalogue", catalogue)
    words = vtt("--lang", "fr", *command.split(), "--help").stdout.split()
    assert "<fr>" in words
    # What is left is what one types: commands, options and placeholders.
    assert [word for word in words if word.istitle() and word != "N"] == []
    assert "<en>" not in words


@pytest.mark.parametrize("command", [["check"], ["play"], ["engine"], ["render", "-o", "out.png"]])
def test_a_broken_scenario_exits_with_1_and_does_nothing(vtt, scenario, windows, monkeypatch, command):
    path = scenario({"table.width": float("nan")})
    monkeypatch.chdir(path.parent)
    result = vtt(*command, path)
    assert (result.exit_code, result.stdout, windows) == (1, "", [])
    assert result.stderr == f"{path}: table.width: A finite number is needed here, not nan.\n"
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "call", ["fly", "check", "check a b", "--lang de scenarios", "engine village --seed x", "render village"]
)
def test_a_wrong_call_exits_with_2(vtt, call):
    result = vtt(*call.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert "Error" in result.stderr


@pytest.mark.parametrize("call", [[], ["play", "village"], ["render", "village", "-o", "out.png"]])
def test_pygame_beside_pygame_ce_is_named_with_its_cure(vtt, windows, monkeypatch, tmp_path, call):
    (tmp_path / "pygame-2.6.1.dist-info").mkdir()
    (tmp_path / "pygame-2.6.1.dist-info" / "METADATA").write_text("Name: pygame\nVersion: 2.6.1\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert metadata.version("pygame") == "2.6.1"
    result = vtt(*call)
    assert (result.exit_code, windows) == (1, [])
    assert "pip uninstall -y pygame pygame-ce" in result.stderr


def test_a_sides_picture_shows_nothing_of_what_is_under_enemy_markers(picture):
    # The same centre, with other figures about it and another name.
    other = {f"{SNIPERS}.figures": [{"profile": "carrier", "at": [64, 42]}], f"{SNIPERS}.name": "Tank"}
    west, east = ("--side", "west", "--arcs", "east"), ("--side", "east")
    assert picture(*west) == picture(*west, changes=other)
    assert picture(*east) != picture(*east, changes=other)


def test_arcs_change_the_picture(picture):
    plain = picture()
    assert plain.startswith(b"\x89PNG")
    assert picture("--arcs", "west") != plain


@pytest.mark.parametrize("option", ["--side", "--arcs"])
def test_render_refuses_an_unknown_side(vtt, tmp_path, option):
    result = vtt("render", AMBUSH, "-o", tmp_path / "out.png", option, "wets")
    assert result.exit_code == 1
    assert result.stderr == f"{AMBUSH}: {option}: There is no side “wets”. Did you mean “west”?\n"


@pytest.mark.parametrize(
    ("output", "cause"),
    [("no/out.png", "cannot be written"), ("scenario.json", "would replace a file that it is made from")],
)
def test_render_says_where_it_cannot_write(vtt, scenario, tmp_path, output, cause):
    path = scenario({"table.width": 2000})
    before = path.read_bytes()
    result = vtt("render", path, "-o", tmp_path / output)
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert result.stderr.startswith(f"{tmp_path / output}: ")
    assert cause in result.stderr
