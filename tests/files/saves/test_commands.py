"""Saves through `vtt`, as a script uses them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.conftest import vtt
from tests.files.samples import AMBUSH
from tests.files.saves.schema import FOLDER
from vtt.files.saves.folder import all_saves
from vtt.files.saves.saved_game import SavedGame

__all__ = ["vtt"]

VIEW, DEFAULT, UNDO, REDO = ({"do": do} for do in ("view", "default", "undo", "redo"))
PROMPTS = [FOLDER / f"{name}.sandtable" for name in ("action-points-reaction", "alternating-answer")]
PATIENCE = 120


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def engine(vtt):
    def play(game, *requests, options=()):
        result = vtt("engine", game, *options, given="\n".join(map(json.dumps, requests)))
        assert (result.exit_code, result.stderr) == (0, "")
        return list(map(json.loads, result.stdout.splitlines()))

    return play


def save(path):
    return {"do": "save", "path": path}


@pytest.mark.parametrize("game", PROMPTS, ids=lambda path: path.stem)
def test_a_second_process_resumes_a_prompt_with_its_dice_whatever_the_seed(engine, game):
    purpose = "accuracy" if "action" in game.name else "charge"
    (prompt,) = engine(game, VIEW)
    rest = [VIEW, {"do": "react", "units": prompt["decision"]["units"]}, *[DEFAULT] * 5, VIEW]
    _, saved, *ours = engine(game, {"do": "force", "dice": {purpose: [2]}}, save("Été à Caen"), *rest)
    assert saved == {"ok": True, "decision": prompt["decision"], "events": []}
    command = [sys.executable, "-m", "vtt", "engine", "Été à Caen", "--seed", "99"]
    theirs = subprocess.check_output(
        command, input="\n".join(map(json.dumps, rest)), text=True, timeout=PATIENCE
    )
    assert list(map(json.loads, theirs.splitlines())) == ours
    rolls = [event for event in ours[1]["events"] if event.get("purpose") == purpose]
    assert {face for roll in rolls for face in roll["dice"]} == {2}


@pytest.mark.parametrize("game", ["village", "first-blood"])
def test_undo_and_redo_go_one_order_at_a_time_across_a_save(engine, game):
    first, _, second, _, third, *_ = engine(game, VIEW, DEFAULT, VIEW, DEFAULT, VIEW, UNDO, save("s"))
    answers = engine("s", VIEW, UNDO, VIEW, UNDO, REDO, {"do": "shoot"}, REDO, VIEW, REDO)
    assert [answer["ok"] for answer in answers] == [True, True, True, False, True, False, True, True, False]
    assert [a["view"] for a in answers if "view" in a] == [a["view"] for a in (second, first, third)]


def test_a_bad_path_is_refused_and_changes_nothing(engine):
    Path("notes").write_text("mine")
    Path("folder").mkdir()
    paths = ["", ".", "folder", "new/", "missing/game", "notes", "notes/game", "x" * 5000, "a\0b", 3, None]
    *refused, _, view = engine(AMBUSH, *map(save, paths), {"do": "save"}, {"do": "force"}, VIEW)
    assert [(a["ok"], a["rule"], bool(a["message"])) for a in refused] == [(False, None, True)] * 12
    assert view["events"][0]["kind"] == "turn"
    assert (sorted(path.name for path in Path().iterdir()), Path("notes").read_text()) == (
        ["folder", "notes"],
        "mine",
    )


def test_standing_orders_do_not_apply_but_stay_in_the_save(engine):
    shutil.copy(FOLDER / "autosave.sandtable", "s")
    before = SavedGame.open(Path("s")).seating()
    undone, _, saved = engine("s", UNDO, REDO, save("s"))
    assert (undone["ok"], saved["ok"], SavedGame.open(Path("s")).seating()) == (True, True, before)
    assert all_saves() == []


def test_a_save_at_a_minor_decision_still_waits_there(engine):
    (answer,) = engine(FOLDER / "alternating-pile-in.sandtable", VIEW)
    assert answer["decision"]["kind"] == "pile-in"


def test_check_and_render_take_a_save_under_any_name(vtt):
    shutil.copy(FOLDER / "finished.sandtable", "game.toml")
    assert "game.toml is valid" in vtt("check", "game.toml").stdout
    assert vtt("render", "game.toml", "-o", "table.png").exit_code == 0
    assert Path("table.png").read_bytes().startswith(b"\x89PNG")
    assert vtt("render", "game.toml", "-o", "game.toml").exit_code == 1


@pytest.mark.parametrize("command", [["check"], ["engine"], ["play"], ["render", "-o", "out.png"]])
def test_a_damaged_save_exits_with_1_and_says_so(vtt, command):
    Path("half").write_bytes(PROMPTS[0].read_bytes()[:4000])
    result = vtt(*command, "half")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr == "half: This save is damaged: part of it is missing or has been changed.\n"


def test_a_torn_autosave_opens_with_a_warning(vtt):
    Path("torn").write_bytes((FOLDER / "autosave.sandtable").read_bytes()[:-40])
    result = vtt("check", "torn")
    assert (result.exit_code, "cut short" in result.stderr) == (0, True)


def test_a_killed_process_loses_at_most_one_order():
    script = (
        "from tests.files.saves.games import *\nfrom vtt.files.saves.autosave import Autosave\n"
        "table = Table('action-points', 11)\ntable.session.attach_saver(Autosave(table.saved_game))\n"
        "while True: print(table.play(1).session.now.number, flush=True)"
    )
    with subprocess.Popen([sys.executable, "-c", script], cwd=FOLDER.parent, stdout=subprocess.PIPE) as game:
        played = [int(game.stdout.readline()) for _ in range(30)]
        game.kill()
        played += map(int, game.stdout.read().split())
    (path,) = all_saves()
    assert SavedGame.open(path).seat.session.now.number - played[-1] in (0, 1)
