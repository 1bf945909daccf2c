import pickle
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial

import pytest

from tests.playtest.duels import Saboteur, duel, played_here, study_of
from vtt.files.saves.saved_game import SavedGame
from vtt.playtest import workers
from vtt.playtest.batch import Batch
from vtt.playtest.findings import Findings
from vtt.playtest.playing import play, replay


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def sabotaged(study, number, name, **changes):
    job = study.round(number)[0]
    return replace(job, lineup=replace(job.lineup, bots=(name, name), make_bot=Saboteur, **changes))


def reopened(text, folder):
    (folder / "save").write_text(text, "utf-8")
    return SavedGame.open(folder / "save").seat.session.game


def test_the_result_depends_on_the_seed_and_not_on_the_workers(tmp_path):
    study = study_of(duel(tmp_path), 4, ["weapons.rifle.rate=2"], ("tactical", "random"))
    batch = Batch(study.rounds(), 2, tmp_path)
    until(lambda: batch.finished)
    assert batch.rounds == played_here(study).rounds
    assert len({played[0][1].decisions for played in batch.rounds}) > 1
    assert {job.dice_seed for job in study.round(1)} == {study.round(1)[0].dice_seed}
    assert study.round(1)[0].dice_seed != study_of(duel(tmp_path), seed=8).round(1)[0].dice_seed


def test_a_replay_ends_as_its_game_did(tmp_path):
    for [(job, outcome)] in played_here(study_of(duel(tmp_path), 3)).rounds:
        end = reopened(replay(job, None, "", {}, int), tmp_path).position
        assert (end.result.winner, end.score) == (outcome.winner, outcome.score)
        assert len(end.lost) == outcome.tally.losses.total() == sum(outcome.tally.taken.values())


@pytest.mark.parametrize(
    ("kind", "changes", "words"),
    [
        ("crash", {}, "out of ideas"),
        ("refusal", {}, "not-an-enemy"),
        ("stall", {"most_decisions": 2}, "action"),
    ],
)
def test_a_fault_is_told_and_saved_just_before(tmp_path, kind, changes, words):
    job = sabotaged(study_of(duel(tmp_path)), 1, kind, **changes)
    fault = play(job, int).fault
    assert (fault.kind, fault.decision) == (kind, 2)
    assert words in fault.traceback
    game = reopened(replay(job, fault.decision, "", {}, int), tmp_path)
    assert (game.position.turn, game.decision.kind) == (2, "action")


def test_a_dead_worker_is_counted_and_replaced_and_a_cancel_keeps_whole_rounds(tmp_path):
    study = study_of(duel(tmp_path))
    cut_short = [*study.round(3), sabotaged(study, 3, "sleep")]
    batch = Batch([[sabotaged(study, 1, "death")], study.round(2), cut_short, study.round(4)], 1, tmp_path)
    until(lambda: batch.done == 2)
    batch.cancel()
    until(lambda: batch.finished)
    counts = Findings(study, batch.rounds, batch.faults).data()
    assert (counts["games"], counts["errors"], sum(counts["wins"].values()) + counts["draws"]) == (2, 1, 1)
    [(_job, outcome)] = batch.faults
    assert (outcome.fault.kind, outcome.fault.traceback[-11:]) == ("death", "exit code 3")
    assert SavedGame.open(outcome.fault.save).seat.session.game.position.turn == 2


def test_a_worker_has_no_pygame_and_ends_with_its_parent_even_in_mid_game(tmp_path):
    task = partial(play, sabotaged(study_of(duel(tmp_path)), 1, "sleep"))
    code = f"import sys; sys.modules['pygame'] = None; from {workers.__name__} import serve; serve()"
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as worker:
        worker.stdin.write(pickle.dumps(task))
        worker.stdin.flush()
        while pickle.load(worker.stdout) != 2:
            pass
        # All that it sees of its parent's end.
        worker.stdin.close()
        assert worker.wait(30) == 1
