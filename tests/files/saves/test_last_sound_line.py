"""A damaged autosave opens at its last sound line, and lines reach the disk."""

import errno
import json
import os
import threading

import pytest

from tests.cli.conftest import vtt
from tests.files.saves.games import Table, kept
from tests.files.saves.schema import FOLDER
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.saved_game import SavedGame
from vtt.files.saves.text import END
from vtt.files.user.folders import autosave_folder
from vtt.session.commands import SetNote

__all__ = ["vtt"]

ORDERS, PAGE = 30, 4096


def autosaved(orders):
    table = Table("action-points", 11)
    autosave = Autosave(table.saved_game)
    table.session.attach_saver(autosave)
    return table.play(orders), autosave


@pytest.fixture
def lines():
    """One for each order, without the line that ends the file."""
    *found, _end = autosaved(ORDERS)[1].path.read_bytes().splitlines(keepends=True)
    assert len(found) == ORDERS
    return found


@pytest.fixture
def opened(tmp_path):
    def open_lines(*parts):
        (path := tmp_path / "game.sandtable").write_bytes(content := b"".join(parts))
        saved_game = SavedGame.open(path, every_moment=True)
        assert path.read_bytes() == content
        return saved_game

    return open_lines


def with_a_page_of(filler, lines):
    """From the middle of the eleventh line on."""
    rest = b"".join(lines[10:])
    return b"".join(lines[:10]) + rest[:50] + filler * PAGE + rest[50 + PAGE :]


@pytest.mark.parametrize("filler", [b"\0", b"\xff", b"\n"])
def test_a_spoilt_page_costs_the_orders_from_there_on_and_they_are_counted(lines, opened, filler):
    saved_game = opened(with_a_page_of(filler, lines))
    assert kept(saved_game.seat) == kept(opened(*lines[:10]).seat)
    assert "opens at line 10, its last sound one. At least 20 later orders are missing" in str(
        saved_game.damage
    )


def test_zeroed_last_lines_are_not_passed_over(lines, opened, vtt, tmp_path):
    sound = kept(opened(*lines[:-2]).seat)
    assert kept(opened(*lines[:-2], bytes(len(lines[-2] + lines[-1]))).seat) == sound
    assert "What was played after that is missing" in vtt("check", str(tmp_path / "game.sandtable")).stderr


@pytest.mark.parametrize("kept_lines", [1, 2, ORDERS - 1])
def test_a_cut_between_two_lines_is_noticed(lines, opened, kept_lines):
    assert opened(*lines, END.encode()).damage is None
    assert opened(*lines[:kept_lines]).damage.sound_lines == kept_lines


def test_a_line_that_is_gone_is_noticed_even_if_it_held_no_order(opened):
    table, autosave = autosaved(3)
    table.session.execute(SetNote(table.session.now, "Lost with its line"))
    table.play(2)
    lines = autosave.path.read_bytes().splitlines(keepends=True)
    saved_game = opened(*lines[:3], *lines[4:])
    assert kept(saved_game.seat) == kept(opened(*lines[:3]).seat)
    assert "At least 2 later orders" in str(saved_game.damage)


@pytest.mark.parametrize("spoil", ["zeroed", "gone", "twice over"])
def test_an_autosave_with_unnumbered_lines_opens_at_its_last_sound_one_too(opened, spoil):
    lines = (FOLDER / "autosave.sandtable").read_bytes().splitlines(keepends=True)
    parts, sound = {
        "zeroed": ([*lines[:2], bytes(len(lines[2])), *lines[3:]], 2),
        "gone": ([lines[0], *lines[2:]], 1),
        "twice over": (lines * 2, len(lines)),
    }[spoil]
    saved_game = opened(*parts)
    assert kept(saved_game.seat) == kept(opened(*lines[:sound]).seat)
    assert saved_game.damage.sound_lines == sound


@pytest.mark.parametrize("command", [["check"], ["engine"], ["render", "-o", "out.png"]], ids=lambda c: c[0])
def test_the_commands_open_it_and_say_what_is_missing(lines, vtt, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "game").write_bytes(with_a_page_of(b"\0", lines))
    result = vtt(*command, "game", given=json.dumps({"do": "view"}))
    assert result.exit_code == 0
    assert "At least 20 later orders are missing" in result.stderr


def test_every_line_is_flushed_and_no_order_waits_for_the_disk(monkeypatch):
    disk_answers, flushed = threading.Event(), []

    def fsync(descriptor):
        assert threading.current_thread() is not threading.main_thread()
        disk_answers.wait()
        flushed.append(os.fstat(descriptor))

    monkeypatch.setattr(os, "fsync", fsync)
    try:
        _table, autosave = autosaved(10)
    finally:
        disk_answers.set()
    autosave.wait()
    file = autosave.path.stat()
    sizes = [status.st_size for status in flushed if status.st_ino == file.st_ino]
    # The lines that came while the disk was busy share one flush.
    assert sizes[-1] == file.st_size
    assert len(sizes) <= 2


def test_a_flush_that_fails_is_reported_and_the_file_is_written_again(monkeypatch):
    def failing(_descriptor):
        raise OSError(errno.EIO, os.strerror(errno.EIO))

    table, autosave = autosaved(2)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", failing)
        table.play(3)
        autosave.wait()
        assert os.strerror(errno.EIO) in str(autosave.trouble)
    table.play(1)
    assert (autosave.trouble, kept(SavedGame.open(autosave.path).seat)) == (None, kept(table.seat))
    assert list(autosave_folder().iterdir()) == [autosave.path]


def test_a_file_put_in_the_autosaves_place_is_left_alone():
    table, autosave = autosaved(2)
    (path := autosave.path).write_bytes(other := (FOLDER / "finished.sandtable").read_bytes())
    table.play(1)
    assert path.read_bytes() == other
    assert kept(SavedGame.open(autosave.path).seat) == kept(table.seat)
