"""A save of a made-up older format opens as the game that it was."""

import json

from tests.files.saves.games import Table, kept
from vtt.files.saves import migrations, saved_game, text
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.forms import FORMAT
from vtt.files.saves.migrations import Migration
from vtt.files.saves.saved_game import SavedGame
from vtt.files.saves.text import END, sealed_line
from vtt.session.commands import BranchFrom


def renamed(table, old, new):
    return {new if key == old else key: value for key, value in table.items()}


def test_two_migrations_in_turn_reach_every_state_event_and_appended_line(tmp_path, monkeypatch):
    table = Table("action-points", 11)
    autosave = Autosave(table.saved_game)
    table.session.attach_saver(autosave)
    for _ in range(10):
        table.play(5).meddle()
    table.seat.submit(BranchFrom(table.session.now, "With a remark"))
    # In the older format, the position had `round`, an event had a `type`, and the seating had `names`.
    older, journal = [], table.session.journal
    events = [event for moment in journal.moments() for event in moment.events]
    events += [remark.event for branch in journal.branches for remark in branch.remarks]
    for line in autosave.path.read_text().removesuffix(END).splitlines():
        line = line.replace('"position","turn"]', '"position","round"]').replace('"players"', '"names"')
        line = line.replace('"turn":1,"score"', '"round":1,"score"')
        for kind in {event.kind for event in events}:
            line = line.replace(f'{{"kind":"{kind}","values"', f'{{"type":"{kind}","values"')
        older.append(
            sealed_line({key: value for key, value in json.loads(line).items() if key != "checksum"})
        )
    (path := tmp_path / "older").write_text("".join(older) + END)
    assert all(mark in path.read_text() for mark in ('"public":{"type"', '"round":1', '"round"]'))

    def state(ruleset, state):
        assert ruleset == "action-points"
        return {**state, "position": renamed(state["position"], "round", "bound")}

    steps = {
        FORMAT: Migration(state, lambda event: renamed(event, "type", "kind")),
        FORMAT + 1: Migration(
            state=lambda _, state: {**state, "position": renamed(state["position"], "bound", "turn")},
            document=lambda save: {**save, "seating": renamed(save["seating"], "names", "players")},
        ),
    }
    for number, step in steps.items():
        monkeypatch.setitem(migrations.MIGRATIONS, number, step)
    for module in (text, saved_game):
        monkeypatch.setattr(module, "FORMAT", FORMAT + 2)
    loaded = SavedGame.open(path, every_moment=True)
    assert kept(loaded.seat) == kept(table.seat)
    assert path.read_text() == "".join(older) + END
    loaded.write(tmp_path / "newer", "")
    again = SavedGame.open(tmp_path / "newer").seat.session
    assert [m.game for m in again.journal.moments()] == [m.game for m in table.session.journal.moments()]
