"""A game that is saved and opened is the same game, with the same past and the same future."""

import random
import shutil
from pathlib import Path

import pytest

import vtt
from tests.conformance.subjects import SUBJECTS, seeds_to_try
from tests.files.saves.games import Table, as_json, kept, played_out, worded
from vtt.catalogue import ruleset_of
from vtt.engine.game import Game
from vtt.engine.orders import Default, End, Move
from vtt.engine.steps import Step
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.patches import changes, patched
from vtt.files.saves.saved_game import SavedGame
from vtt.files.scenarios.opening import find_scenario, open_scenario
from vtt.geometry.points import Pose
from vtt.session.commands import Begin, ChangeRules, GiveOrder, Redo, Undo
from vtt.session.hot_seat import seat_for
from vtt.session.house_rules.sets import HouseRules
from vtt.session.plans import PlannedOrder
from vtt.session.session import Session
from vtt.wording.rulebook.settings import fields_of

rulesets = pytest.mark.parametrize("ruleset", SUBJECTS)


def reopened(saved_game, folder):
    saved_game.write(folder / "game", "game")
    return SavedGame.open(folder / "game")


def hunt(ruleset, seed, folder, steps):
    table = Table(ruleset, seed)
    session = table.session
    autosave = Autosave(table.saved_game)
    session.attach_saver(autosave)
    for _ in range(steps):
        if session.game.decision is None:
            break
        loaded, order = reopened(table.saved_game, folder).seat, table.order()
        assert kept(loaded) == kept(table.seat)
        assert loaded.session.execute(GiveOrder(order)) == session.execute(GiveOrder(order))
        assert loaded.session.game == session.game
        if table.rng.random() < 0.4:
            table.meddle()
        assert kept(SavedGame.open(autosave.path).seat) == kept(table.seat)
    loaded = SavedGame.open(autosave.path)
    assert loaded.text("") == table.saved_game.text("")
    assert worded(loaded.seat.session) == worded(session)
    ours, theirs = (s.journal.moments() for s in (session, loaded.seat.session))
    assert [moment.game for moment in ours] == [moment.game for moment in theirs]


@rulesets
@pytest.mark.parametrize("seed", [11, 30])
def test_a_save_and_an_autosave_keep_everything_at_every_decision(ruleset, seed, tmp_path):
    hunt(ruleset, seed, tmp_path, 22)


@rulesets
def test_every_kind_of_order_is_done_and_undone_twice_and_again_after_a_load(ruleset, tmp_path):
    unmet = {*SUBJECTS[ruleset].ruleset.orders, "the turn's last"}
    for seed in seeds_to_try(ruleset):
        table = Table(ruleset, seed)
        session = table.session
        while session.game.decision and unmet:
            before, log, order = session.game, session.log, table.order()
            events, after = session.execute(GiveOrder(order)), session.game
            kinds = {type(order), after.position.turn > before.position.turn and "the turn's last"}
            for each in (reopened(table.saved_game, tmp_path).seat.session, session) if kinds & unmet else ():
                for _ in range(2):
                    each.execute(Undo())
                    assert (each.game, as_json(each.log)) == (before, as_json(log))
                    assert (each.execute(GiveOrder(order)), each.game) == (events, after)
                each.execute(Undo())
                each.execute(Redo())
                assert each.game == after
            unmet -= kinds
        if not unmet:
            break
    assert not unmet


@rulesets
def test_a_plan_is_kept_whatever_its_orders(ruleset, tmp_path):
    table = Table(ruleset, 11)
    orders = [Move({"a.1": [Pose(1, 2.5, 90), (3, 4)]}), End()]
    for _ in range(30):
        orders.append(table.order())
        table.session.execute(GiveOrder(orders[-1]))
    plan = [PlannedOrder(order, {"a.1": Pose(1, 2)}) for order in orders]
    table.session.journal.add("order", table.session.game, [], plan=plan)
    loaded = reopened(table.saved_game, tmp_path).seat.session.now.plan
    assert [type(step.order) for step in loaded] == list(map(type, orders))
    assert as_json(loaded) == as_json(plan)
    assert loaded[0].start["a.1"].at == (1, 2)


@rulesets
def test_opening_runs_no_rule(ruleset, tmp_path, monkeypatch):
    table = Table(ruleset, 11).play(25)
    table.saved_game.write(tmp_path / "game", "")
    for frame in table.subject.ruleset.frames:
        for method in ("run",) if issubclass(frame, Step) else ("applies", "judge", "default"):
            monkeypatch.setattr(frame, method, lambda *_: pytest.fail("a rule ran"))
    loaded = SavedGame.open(tmp_path / "game", every_moment=True).seat
    loaded.session.execute(Undo())
    loaded.session.execute(Redo())
    assert kept(loaded) == kept(table.seat)


def test_a_save_needs_neither_its_scenario_nor_its_armies(tmp_path, monkeypatch):
    assets = shutil.copytree(Path(vtt.__file__).parents[1] / "assets", tmp_path / "assets")
    position = open_scenario(assets / "scenarios" / find_scenario("first-blood").name)
    session = Session(Game.new(ruleset_of(position), position, 1))
    session.execute(Begin())
    SavedGame(seat_for(session, {}, False)).write(tmp_path / "game", "")
    shutil.rmtree(assets)
    opened, real = [], Path.open
    monkeypatch.setattr(Path, "open", lambda path, *a, **k: opened.append(path) or real(path, *a, **k))
    loaded = SavedGame.open(tmp_path / "game").seat.session
    assert loaded.game == session.game
    assert played_out(loaded)
    assert set(opened) == {tmp_path / "game"}


@rulesets
def test_a_change_of_rules_belongs_to_its_moment(ruleset, tmp_path):
    table = Table(ruleset, 11).play(3)
    while not table.session.game.question.at_rest:
        table.play(1)
    game = table.session.game
    house = HouseRules.of(game.position).with_value(fields_of(ruleset)["coherency"], 7.5)
    table.seat.submit(ChangeRules(house, "Looser"))
    loaded = reopened(table.saved_game, tmp_path).seat.session
    loaded.execute(GiveOrder(Default()))
    assert loaded.game.position.setup.rules.coherency == 7.5
    loaded.execute(Undo())
    loaded.execute(Undo())
    assert loaded.game == game


def test_a_patch_leads_from_any_value_to_any_other_and_keeps_the_order_of_keys():
    rng = random.Random(0)

    def value(depth):
        if depth and rng.random() < 0.7:
            return {key: value(depth - 1) for key in rng.sample(["", "a", "b"], rng.randint(0, 3))}
        return rng.choice([None, 0, False, 1, True, "", [], [1, 2]])

    for _ in range(2000):
        before, after = value(3), value(3)
        was = repr(before)
        assert (repr(patched(before, list(changes(before, after)))), repr(before)) == (repr(after), was)
