"""The saves, variants and settings of earlier releases, in saves/, open whole."""

import json
import shutil
import tomllib

import pytest

from tests.builders import state_data
from tests.files.saves.games import played_out, worded
from tests.files.saves.samples import add_missing, samples, unmet
from tests.files.saves.schema import FOLDER
from vtt.catalogue import GAMES
from vtt.files.saves.patches import patched
from vtt.files.saves.saved_game import SavedGame
from vtt.files.saves.text import read_save_data
from vtt.files.scenarios.variants import open_variant
from vtt.files.text.records import plain
from vtt.files.user.preferences import preferences_file, read_preferences
from vtt.session.commands import Redo, SwitchBranch
from vtt.wording.language import use_language

each_sample = pytest.mark.parametrize("path", samples(), ids=lambda path: path.stem)


def holds(read, written):
    """A later release may add keys, and an empty last field to a record that is saved as a list."""
    if isinstance(written, dict):
        return all(holds(read[key], value) for key, value in written.items())
    if isinstance(written, list):
        return (
            len(read) >= len(written)
            and read[len(written) :] in ([], [[]])
            and all(map(holds, read, written))
        )
    return read == written


def test_every_kind_of_decision_has_a_sample():
    games = [SavedGame.open(path).seat.session.game for path in samples()]
    assert not unmet(games), "run: python -m tests.files.saves.samples"
    assert len(unmet(game for game in games if game.decision and game.decision.kind != "denial")) == 1


@each_sample
def test_it_opens_whole_reads_in_both_languages_and_plays_out(path, tmp_path):
    saved_game, (document, torn) = SavedGame.open(path, every_moment=True), read_save_data(path)
    session, states = saved_game.seat.session, {0: document["start"]}
    for entry in document["journal"]:
        states[entry["number"]] = patched(states[entry["parent"]], entry["changes"])
    assert holds(state_data(session.game), states[session.now.number])
    assert holds(saved_game.seating(), document["seating"])
    assert not torn
    for language in ("fr", "en"):
        use_language(language)
        assert any(worded(session))
    assert played_out(session)
    saved_game.write(tmp_path / "later", "")
    assert SavedGame.open(tmp_path / "later").seat.session.game == session.game


def test_the_finished_game_has_its_branches_and_notes():
    seat = SavedGame.open(FOLDER / "finished.sandtable").seat
    journal = seat.session.journal
    assert seat.session.game.position.result
    assert list(seat.players.values()) == ["Zoé", "Max"]
    assert [branch.name for branch in journal.branches] == ["", "Other dice"]
    assert list(journal.notes.values()) == ["Été à Caen : et si l’on attendait ?", "This went worse."]
    seat.submit(SwitchBranch(journal.branches[1]))
    seat.submit(Redo())
    assert {"branched-by-consent", "forced", "new-dice"} <= {event.kind for event in seat.session.log}
    assert played_out(seat.session)


def test_the_autosave_has_its_appended_lines_and_its_plan():
    path = FOLDER / "autosave.sandtable"
    first, *later = map(json.loads, path.read_text("utf-8").splitlines())
    session = SavedGame.open(path).seat.session
    assert session.now.number == later[-1]["journal"][-1]["number"] > len(first["journal"])
    assert (session.game.decision.kind, session.now.plan[0].order.do) == ("reaction", "move")
    assert list(session.side_orders.values()) == ["hold"]
    assert sorted(session.game.dice.forced["morale"]) == [1, 9]


@pytest.mark.parametrize("ruleset", GAMES)
def test_the_playtest_has_its_branch_its_note_its_rulings_and_its_house_rules(ruleset):
    session = SavedGame.open(FOLDER / f"{ruleset}-playtest.sandtable").seat.session
    before, after = (branch.now.game.position for branch in session.journal.branches)
    assert session.journal.branch.name == "Règles du club"
    assert list(session.journal.notes.values()) == ["Trop sûre d’elle ?"]
    assert before.setup.rules.coherency != after.setup.rules.coherency == 9.5
    assert after.setup.table.pieces[0].traits.cover == "dense"
    assert (next(iter(after.score.values())), after.result) == (7, None)
    assert {"referee-score", "referee-dice", "rules-changed"} <= {event.kind for event in session.log}
    assert any("Règles du club" in line.text for line in worded(session) if line)


@pytest.mark.parametrize("ruleset", GAMES)
def test_a_variant_keeps_every_setting(ruleset):
    path = FOLDER / f"{ruleset}-variant.toml"
    written, variant = tomllib.loads(path.read_text("utf-8")), open_variant(path, ruleset)
    kinds = {name: vars(kind) for name, kind in variant.house.kinds.items()}
    read = {**written, **variant._asdict(), "rules": plain(variant.house.rules), "kinds": kinds}
    assert holds(read, written)


def test_the_settings_are_all_read():
    preferences_file().parent.mkdir()
    path = shutil.copyfile(FOLDER / "settings.json", preferences_file())
    assert holds(plain(read_preferences()), json.loads(path.read_text("utf-8")))


def test_the_script_adds_what_is_missing_and_rewrites_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("tests.files.saves.samples.FEWEST_GAMES", 0)
    folder = shutil.copytree(FOLDER, tmp_path / "saves")
    (folder / "action-points-acting.sandtable").unlink()
    before = {path: path.stat().st_mtime_ns for path in samples(folder)}
    add_missing(folder)
    assert {path: path.stat().st_mtime_ns for path in before} == before
    assert len(samples(folder)) == len(before) + 1
