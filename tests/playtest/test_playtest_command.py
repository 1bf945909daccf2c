import csv
import json
import signal
from html import escape
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.playtest.duels import Thread, duel, played_here, study_of
from vtt.cli import main
from vtt.files.saves.saved_game import SavedGame
from vtt.playtest.batch import Batch
from vtt.playtest.findings import Findings
from vtt.playtest.intervals import signed_mean
from vtt.playtest.jobs import Fault, Outcome
from vtt.playtest.report.page import report_html, write_report
from vtt.playtest.study import power_text
from vtt.playtest.verdicts import gap_verdict, verdict_text


@pytest.fixture(autouse=True)
def _no_processes(monkeypatch):
    monkeypatch.setattr("vtt.playtest.batch.Worker", Thread)


def playtest(*arguments):
    return CliRunner().invoke(main, ["playtest", *map(str, arguments)], catch_exceptions=False)


def test_ctrl_c_keeps_whole_pairs_and_still_reports(tmp_path, monkeypatch):
    finished, pressed = Batch.finished.fget, []

    def impatient(batch):
        if batch.done >= 2 and not pressed:
            pressed.append(signal.raise_signal(signal.SIGINT))
        return finished(batch)

    monkeypatch.setattr(Batch, "finished", property(impatient))
    report = tmp_path / "out" / "study.html"
    options = ["--games", 5000, "--workers", 1, "--vs", "morale=6", "--report", report, "--json"]
    result = playtest(duel(tmp_path), *options)
    found = json.loads(result.stdout)
    baseline, difference = found["baseline"], found["difference"]
    assert (result.exit_code, found["variant"], baseline["errors"]) == (0, baseline, 0)
    assert (
        2
        <= baseline["games"]
        == baseline["wins"]["blue"] + baseline["wins"]["red"] + baseline["draws"]
        < 5000
    )
    assert difference["low"] < difference["win_rate"] == 0 < difference["high"]
    assert "changes nothing" in result.stderr
    assert "a difference of 3 points" in result.stderr
    assert "No clear difference" in report.read_text("utf-8")
    assert len(report.with_suffix(".csv").read_text("utf-8").splitlines()) == 1 + 2 * baseline["games"]


def test_a_game_is_written_as_a_save(tmp_path):
    result = playtest(duel(tmp_path), "--games", 4, "--seed", 7, "--replay", 3)
    job, outcome = played_here(study_of(duel(tmp_path))).rounds[2][0]
    game = SavedGame.open(Path(result.stdout.strip())).seat.session.game
    assert (game.dice.seed, game.position.result.winner) == (job.dice_seed, outcome.winner)


@pytest.mark.parametrize(
    ("options", "code", "words"),
    [
        (["--vs", "moral=3"], 1, "Did you mean “morale”?"),
        (["--set", "morale=x"], 1, "whole number"),
        (["--report", "duel.json"], 1, "would replace"),
        (["--report", "duel.json/out.html"], 1, "No file can be written"),
        (["--report", "out.csv"], 1, "ends in .html"),
        (["--bots", "tactcal,random"], 2, "Did you mean “tactical”?"),
        (["--bots", "random"], 2, "Name two bots"),
        (["--replay", "1"], 2, "--seed"),
    ],
)
def test_what_is_wrong_is_said_before_any_game(tmp_path, monkeypatch, options, code, words):
    monkeypatch.chdir(tmp_path)
    result = playtest(duel(tmp_path), "--games", 1, *options)
    assert (result.exit_code, result.stdout) == (code, "")
    assert words in result.stderr


def test_the_report_keeps_names_as_text_and_lists_errors_and_unused_rules(tmp_path):
    name = "=<b>1+1"
    findings = played_here(study_of(duel(tmp_path, name, title="<script>"), 8))
    failed = (findings.rounds[0][0][0], Outcome(Fault("crash", 4, "Traceback <here>", tmp_path / "kept")))
    write_report(Findings(findings.study, [[failed], *findings.rounds[1:]], [failed]), tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert [text for text in ("<script>", name, "http") if text in page] == []
    for words in (name, "Traceback <here>", str(tmp_path / "kept"), "Bots are not people", "--replay 1"):
        assert escape(words) in page
    never = page.partition("Never came into play: ")[2].partition("<")[0]
    assert ("B5 Leaders" in never, "B2 Cards" in never) == (True, False)
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8").splitlines()))
    assert (len(rows), rows[0]["result"], rows[0]["error"]) == (8, "error", "crash")
    assert {row["went_first"] for row in rows[1:]} == {f"'{name}", "red"}


@pytest.mark.parametrize(
    ("values", "words"),
    [([3] * 4, "too few games"), ([3] * 8, "higher"), ([3, -3] * 3, "no clear difference")],
)
def test_a_difference_with_no_interval_is_not_judged(values, words):
    assert gap_verdict(signed_mean(values, 1)) == words


def test_what_a_batch_can_show_is_given_as_a_win_rate():
    assert "wins at least 61% of the time" in power_text(200, paired=False)


@pytest.mark.parametrize(
    ("changes", "name"),
    [
        (["fog-of-war"], "Fog of war"),
        (["fog-of-war", "morale=3"], "Fog of war, with changes"),
        (["weapons.rifle.rate=3", "fog-of-war"], "Fog of war, with changes"),
        (["morale=3"], ""),
        ([], ""),
    ],
)
def test_a_variant_is_named_only_as_far_as_it_is_played(tmp_path, changes, name):
    assert study_of(duel(tmp_path), against=changes).variant_name == name


def test_the_verdict_follows_the_pairs(tmp_path):
    study = study_of(duel(tmp_path), 12, ["morale=3"])
    won, lost = (Outcome(winner=side, score={"blue": 0, "red": 0}) for side in ("blue", "red"))

    def found(*pair):
        return Findings(study, [list(zip(each, pair, strict=True)) for each in study.rounds()], [])

    assert found(lost, won).data()["difference"]["win_rate"] == 1
    assert verdict_text(found(lost, won)).startswith("The variant raises the win rate of blue: +100.0")
    assert verdict_text(found(won, lost)).startswith("The variant lowers")
    assert verdict_text(found(won, won)).startswith("No clear difference")
    assert "No game reached its end" in report_html(found(won, Outcome(Fault("stall", 0, ""))), "")
