"""Secrets end with the peek, a banner shows for as long as they do, and the log records each look."""

import pygame
import pytest

from tests.builders import block, bystander, column, dummy, unit
from tests.games.alternating import kit
from tests.games.alternating.ui.test_playing import begin
from tests.ui.hands import Hands
from vtt.engine.referee.rulings import UseRealDice
from vtt.files.saves.saved_game import SavedGame
from vtt.report.story import Story
from vtt.session.commands import BranchFrom, SwitchBranch, Undo

WOODS = [block("woods", 50, 30, 70, 55)]
SQUAD = unit("squad", *column(20, 40, 3))
SECRET = "Secret riflemen"
NEST = unit("nest", *column(60, 40, 3), camouflaged=True) | {"name": SECRET}
BANNER = "only Camille should look"
LOGGED = "The secrets of Camille were shown"
WARNING = "holds both sides' secrets"


@pytest.fixture
def hidden(hands):
    """The hidden team's card is drawn."""
    return hands.start([SQUAD], [NEST, bystander()], WOODS, cards=["nest", "squad"])


def lines(seat):
    story = Story(seat, seat.session.journal.branch)
    return [line.text for page in story.lines for line in page]


def planner_after_a_peek(secret):
    hands = Hands().start([SQUAD], [secret, bystander()], WOODS)
    hands.press("peek-red")
    hands.key_down(pygame.K_x)
    hands.release()
    hands.wait()
    assert hands.offered("to-game")
    seen = hands.words(), hands.pixels()
    hands.close()
    return seen


def test_a_planner_opened_during_a_peek_is_the_same_whatever_is_under_the_marker():
    same = planner_after_a_peek(NEST) == planner_after_a_peek(dummy("nest", (60, 43)))
    assert same


@pytest.mark.parametrize(
    "clicks",
    [["planner"], ["hint"], ["referee", "nest.1"], ["menu", "standing-orders"], ["menu", "rulebook"]],
)
def test_nothing_opened_during_a_peek_names_the_team_afterwards(hidden, clicks):
    hidden.key_down(pygame.K_p)
    hidden.click(*clicks)
    hidden.key_up(pygame.K_p)
    assert SECRET not in hidden.wait().words()


def test_a_refusal_read_during_a_peek_closes_with_it(hidden):
    hidden.key_down(pygame.K_p)
    hidden.click("hide")
    assert hidden.table.dialog == "refusal"
    hidden.key_up(pygame.K_p)
    assert hidden.table.dialog is None
    assert SECRET not in hidden.words()


def test_a_secret_roll_is_left_to_the_computer_when_the_peek_ends(hands):
    hands.start([SQUAD], [NEST | {"state": "pinned"}, bystander()], WOODS, cards=["nest", "squad"])
    hands.table.intervene(UseRealDice(True))
    hands.wait().key_down(pygame.K_p)
    hands.click("rally", "confirm")
    assert hands.table.dialog == "roll"
    hands.key_up(pygame.K_p)
    assert SECRET not in hands.wait().words()
    assert "roll" in hands.log


@pytest.mark.parametrize("dialog", [False, True])
def test_a_peek_held_with_the_mouse_ends_when_the_window_loses_the_focus(hidden, dialog):
    hidden.press("peek-red")
    if dialog:
        hidden.key_down(pygame.K_F1)
    assert hidden.table.seat.sides == {"red"}
    hidden.send(pygame.WINDOWFOCUSLOST)
    assert SECRET not in hidden.words()


def test_a_peek_ends_though_its_button_is_released_during_a_pan(hidden):
    hidden.press("peek-red")
    hidden.point_at((40, 70))
    hidden.send(pygame.MOUSEBUTTONDOWN, pos=hidden.window.gui.mouse, button=pygame.BUTTON_RIGHT)
    hidden.release()
    assert SECRET not in hidden.words()


def test_the_save_dialog_ends_a_peek(hidden):
    hidden.key_down(pygame.K_p)
    hidden.key_down(pygame.K_s, pygame.KMOD_CTRL)
    assert SECRET not in hidden.words()


def test_the_planner_has_the_banner_while_a_player_acts_in_secret(hidden):
    hidden.click("act-in-secret", "lift-curtain", "planner")
    assert SECRET in hidden.words()
    assert BANNER in hidden.words()
    hidden.click("export")
    assert "It shows the secrets of Camille." in hidden.words()


def test_the_banner_is_drawn_over_a_dialog_that_names_hidden_teams(hidden):
    hidden.click("act-in-secret", "lift-curtain", "menu", "standing-orders")
    assert BANNER in hidden.words().rpartition(SECRET)[2]


@pytest.mark.parametrize(
    "clicks",
    [
        ["peek-red"],
        ["act-in-secret", "lift-curtain", "share"],
        ["menu", "open-table", "lay-open", "menu", "open-table"],
        ["menu", "plays-blue-tactical", "plays-blue-None"],
        ["menu", "solo", "close", "peek-red"],
    ],
)
def test_every_look_at_a_sides_secrets_is_in_the_save_for_both_to_read(hidden, tmp_path, clicks):
    assert LOGGED not in lines(hidden.table.seat)
    hidden.click(*clicks)
    SavedGame(hidden.table.seat).write(tmp_path / "game", "Game")
    seat = SavedGame.open(tmp_path / "game").seat
    assert not seat.sides
    assert lines(seat).count(LOGGED) == 1


def test_each_peek_has_its_own_line_which_no_undo_or_branch_removes(hidden):
    seat = hidden.table.seat
    main, start = seat.session.journal.branch, seat.session.now
    hidden.click("end", "peek-red", "peek-red")
    assert LOGGED in hidden.words()
    seat.submit(BranchFrom(start, "Aside"))
    hidden.table.refresh()
    hidden.wait().click("peek-red")
    assert lines(seat).count(LOGGED) == 3
    seat.submit(SwitchBranch(main))
    seat.submit(Undo(agreed=True))
    assert lines(seat).count(LOGGED) == 3


def test_going_back_from_the_end_of_the_game_is_logged_as_a_look(hands):
    hands.start([SQUAD], [NEST], WOODS, cards=["squad", "nest"], turns=1)
    hands.click("end", "end")
    assert SECRET in hands.words()
    hands.table.take_back(agreed=True)
    assert lines(hands.table.seat).count(LOGGED) == 1


def test_the_save_dialog_says_that_the_file_holds_both_sides_secrets(hidden):
    hidden.key(pygame.K_s, mod=pygame.KMOD_CTRL)
    assert WARNING in hidden.words()
    hidden.click("cancel", "menu", "save", "confirm")
    assert "The game is saved" in hidden.words()
    assert WARNING in hidden.words()


def test_it_says_nothing_of_secrets_in_a_game_that_has_none(hands):
    begin(hands, [kit.unit("a", (10, 10))], [kit.unit("r", (50, 30))])
    hands.click("menu", "save")
    assert "Your saves are in" in hands.words()
    assert WARNING not in hands.words()
