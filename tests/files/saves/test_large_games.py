"""What is written can be read, and the cost of a change does not grow with the game."""

import json
import random
from dataclasses import replace

import pytest

from tests.builders import flexible, position, unit
from tests.files.saves.games import Table, kept
from vtt.engine.events import Event, Refusal
from vtt.engine.game import Game
from vtt.engine.orders import Default
from vtt.engine.referee import interventions
from vtt.files.saves import text as save_text
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.patches import changes, patched
from vtt.files.saves.saved_game import SavedGame
from vtt.files.saves.text import sealed_line
from vtt.files.scenarios import limits
from vtt.files.text.problems import BadInput
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.session.commands import Begin, BranchFrom, GiveOrder, Intervene, Redo, SetNote, Undo
from vtt.session.hot_seat import seat_for
from vtt.session.journal import Moment
from vtt.session.session import Session


def archive_of(start, *, solo=True):
    session = Session(Game.new(ACTION_POINTS, start, 1))
    session.execute(Begin())
    return SavedGame(seat_for(session, {}, open_table=False, solo=solo))


def endless(**keys):
    return archive_of(position([unit("squad", (20, 40))], turns=1000), **keys)


def crowd(units, teams):
    """Of one figure each."""
    every = [
        flexible(f"u{row}", {f"t{n}": [(5 + 3 * n, 5 + 3 * row)] for n in range(teams)})
        for row in range(units)
    ]
    return position(every[1:], every[:1], table={"width": 400, "height": 1000})


def play(saved_game, orders):
    for _ in range(orders):
        saved_game.seat.submit(GiveOrder(Default()))


def autosaved(saved_game):
    autosave = Autosave(saved_game)
    saved_game.seat.session.attach_saver(autosave)
    autosave()
    return autosave


def test_a_save_of_4000_teams_and_2600_orders_opens(tmp_path):
    save = json.loads(archive_of(crowd(40, 100)).text(""))
    del save["checksum"]
    # Playing them would take a minute. Each changes one team, as an order does.
    for number in range(2, 2602):
        change = [["position", "teams", "u1:t0", "pa"], number % 4]
        save["journal"].append(
            {"number": number, "parent": number - 1, "cause": "order", "changes": [change]}
        )
    save["seating"]["branches"][0] |= {"now": 2601, "tip": 2601}
    (path := tmp_path / "large").write_text(sealed_line(save))
    session = SavedGame.open(path).seat.session
    assert session.game.position.teams["u1:t0"].pa == 2601 % 4
    session.execute(Undo())
    assert session.game.position.teams["u1:t0"].pa == 2600 % 4


def test_every_moment_of_a_long_game_is_rebuilt_in_any_order(tmp_path):
    saved_game = endless()
    play(saved_game, 300)
    saved_game.write(tmp_path / "long", "")
    played = saved_game.seat.session.journal.moments()
    read = SavedGame.open(tmp_path / "long").seat.session.journal.moments()
    for index in random.Random(0).sample(range(len(played)), len(played)):
        assert read[index].game == played[index].game


def test_an_order_does_not_store_the_whole_pile_of_cards_again(tmp_path):
    def bytes_an_order(units):
        saved_game = archive_of(crowd(units, 1))
        before = len(saved_game.text(""))
        play(saved_game, 8)
        saved_game.write(tmp_path / "save", "")
        assert kept(SavedGame.open(tmp_path / "save").seat) == kept(saved_game.seat)
        return len(saved_game.text("")) - before

    assert bytes_an_order(300) < 1.2 * bytes_an_order(50)


def test_any_change_to_a_list_is_patched_and_leaves_the_original_alone():
    rng = random.Random(0)
    for _ in range(300):
        before = [{"n": [rng.randrange(3)]} for _ in range(rng.randrange(8))]
        after, was = json.loads(json.dumps(before)), json.dumps(before)
        start = rng.randint(0, len(after))
        after[start : start + rng.randrange(3)] = [{"n": [rng.randrange(3)]}] * rng.randrange(3)
        assert (patched(before, changes(before, after, short=0)), json.dumps(before)) == (after, was)


def test_a_game_too_large_to_open_is_not_written_over_its_save(tmp_path, monkeypatch):
    saved_game = endless()
    saved_game.write(path := tmp_path / "save", "")
    monkeypatch.setattr(save_text, "MOST_LISTS", 1000)
    play(saved_game, 100)
    with pytest.raises(BadInput, match="too large for a save"):
        saved_game.write(path, "")
    assert SavedGame.open(path).seat.session.now.number == 1


def test_an_autosave_that_would_be_too_large_drops_what_was_undone(monkeypatch):
    monkeypatch.setattr(save_text, "MOST_LISTS", 1000)
    saved_game = endless()
    autosave = autosaved(saved_game)
    for _ in range(100):
        play(saved_game, 1)
        saved_game.seat.session.execute(Undo())
    assert (autosave.trouble, kept(SavedGame.open(autosave.path).seat)) == (None, kept(saved_game.seat))


def test_a_figure_past_the_limit_does_not_spoil_the_autosave(monkeypatch):
    def one_more(game, _scenes):
        figures = game.position.figures
        more = {**figures, "squad.2": replace(figures["squad.1"], id="squad.2")}
        return replace(game, position=replace(game.position, figures=more)), []

    monkeypatch.setattr(limits, "MOST_FIGURES", 2)
    saved_game = endless()
    autosave = autosaved(saved_game)
    saved_game.seat.session.execute(Intervene(one_more))
    assert len(SavedGame.open(autosave.path).seat.session.game.position.figures) == 2
    assert "at most 2 figures" in str(autosave.trouble)


def test_a_name_with_a_byte_that_is_not_text_can_be_read_back(tmp_path):
    endless().write(tmp_path / "save", "caf\udce9")
    assert SavedGame.open(tmp_path / "save").name == "caf?"


def test_branches_that_share_an_endless_log_are_refused(tmp_path):
    save = json.loads(endless().text(""))
    del save["checksum"]
    branch = {"name": "", "now": 1, "tip": 1}
    remarks = [[1, {"kind": "solo", "values": {}}]] * 4000
    save["seating"]["branches"] = [{**branch, "remarks": remarks}, *[{**branch, "shared": 4000}] * 2600]
    (path := tmp_path / "save").write_text(sealed_line(save))
    with pytest.raises(BadInput, match="at most 10000000 lines"):
        SavedGame.open(path)


def branch(saved_game, number):
    play(saved_game, 2)
    saved_game.seat.submit(BranchFrom(saved_game.seat.session.now.parent, f"Branch {number}"))


def note(saved_game, number):
    play(saved_game, 1)
    saved_game.seat.submit(SetNote(saved_game.seat.session.now, f"Note {number}"))


def agreed_undo(saved_game, _number):
    play(saved_game, 2)
    saved_game.seat.session.execute(Undo(), Event("taken-back-by-consent", {"side": "red"}))


def test_a_run_of_agreed_undos_adds_as_much_at_its_end_as_at_its_start():
    saved_game = endless(solo=False)
    play(saved_game, 100)
    autosave = autosaved(saved_game)
    sizes = []
    for _ in range(100):
        saved_game.seat.session.execute(Undo(), Event("taken-back-by-consent", {"side": "red"}))
        sizes.append(autosave.path.stat().st_size)
    assert sizes[-1] - sizes[-2] < 1.2 * (sizes[2] - sizes[1])
    assert kept(SavedGame.open(autosave.path).seat) == kept(saved_game.seat)


def test_a_referee_cannot_add_a_figure_past_the_limit(monkeypatch):
    monkeypatch.setattr(interventions, "MOST_FIGURES", 2)
    with pytest.raises(Refusal, match="game-full"):
        endless().seat.session.execute(Intervene(interventions.AddFigure("squad.1", (50, 50))))


@pytest.mark.parametrize(
    ("act", "solo"), [(branch, True), (branch, False), (note, True), (agreed_undo, False)]
)
def test_ten_times_as_much_takes_at_most_twelve_times_the_autosave(act, solo):
    saved_game = endless(solo=solo)
    autosave = autosaved(saved_game)
    start = autosave.path.stat().st_size
    sizes = []
    for number in range(150):
        act(saved_game, number)
        sizes.append(autosave.path.stat().st_size - start)
    assert sizes[149] <= 12 * sizes[14]
    assert kept(SavedGame.open(autosave.path).seat) == kept(saved_game.seat)


@pytest.mark.parametrize("act", ["undo", "redo", "order"])
def test_an_order_or_its_undo_looks_at_few_moments_however_deep_the_game(monkeypatch, act):
    saved_game = endless()
    seat, looked_at = saved_game.seat, set()
    play(saved_game, 400)
    autosaved(saved_game)
    seat.session.execute(Undo())
    assert seat.session.log

    def watched(moment, name):
        looked_at.add(id(moment))
        return object.__getattribute__(moment, name)

    monkeypatch.setattr(Moment, "__getattribute__", watched)
    if act == "undo":
        seat.submit(Undo(agreed=seat.sealed))
    elif act == "redo":
        seat.submit(Redo())
    else:
        play(saved_game, 1)
    assert seat.session.log
    assert seat.session.begun
    assert len(looked_at) < 20


@pytest.mark.parametrize("seed", range(3))
def test_the_log_is_that_of_the_branch_whatever_came_before(seed):
    table = Table("action-points", seed)
    for _ in range(60):
        table.play(table.rng.randrange(2)).meddle()
        branch, expected = table.session.journal.branch, []
        for depth, moment in enumerate(branch.now.path()):
            expected += [*moment.events, *(event for at, event in branch.remarks if at == depth)]
        assert table.session.log == tuple(expected)
