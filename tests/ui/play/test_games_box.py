"""Adjusting a card's rolls, the pause to re-roll a die, and the referee's other pages, by mouse."""

import pytest

from tests.builders import piece, unit
from tests.games.alternating import kit
from tests.games.alternating.ui.test_playing import begin, told
from tests.ui.play.test_referee import battle
from vtt.engine.orders import Default
from vtt.engine.referee.adjustments import Adjustment, adjustment_of
from vtt.engine.referee.interventions import SetDial
from vtt.engine.referee.rulings import FixDice, PauseAfterRolls
from vtt.engine.special.tokens import token_names
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.saved_game import SavedGame
from vtt.session.commands import HandOver, PauseBots
from vtt.ui.menus.matches import Match
from vtt.ui.play.screen import PlayScreen


def test_two_clicks_change_the_odds_and_leave_the_card_as_it_was(hands):
    hands.start([unit("a", (20, 20))], [unit("r", (45, 20)), unit("s", (45, 30))]).click("shoot", "s.1")
    before = hands.words()
    hands.click("adjust-accuracy", "modifier+2")
    assert hands.window.screen.tool.target == "s"
    needs = next(n for n in range(10) if f"{n} or less" in before)
    assert f"{needs + 2} or less" in hands.words()
    hands.click("adjust-keep", "reroll-failed", "adjust-clear")
    assert adjustment_of(hands.position, "a", "accuracy", kept=True) == Adjustment(2)
    hands.click("adjust-drop")
    assert not hands.position.tokens
    assert f"{needs} or less" in hands.words()


def test_a_targets_saves_are_adjusted_on_the_shooting_card(hands):
    battle(hands).click("a.1", "confirm", "shoot", "adjust-save")
    assert "save 4+" in hands.words()
    hands.click("modifier-2")
    assert "save 6+" in hands.words()


def test_a_reaction_keeps_its_ticks(hands):
    hands.start([unit("a", (20, 20))], [unit("r", (45, 20)), unit("s", (45, 30))]).drag("a.1", (24, 20))
    hands.click("confirm", "watcher-0", "adjust-morale", "modifier+1")
    assert list(hands.position.tokens) == hands.window.screen.tool.ticked
    assert len(hands.position.tokens) == 1


def test_a_rally_has_a_card(hands):
    hands.start([unit("a", (20, 20))], dice={"morale": [8]}).table.intervene(SetDial("a.1", "state", 1))
    hands.wait().click("rally", "adjust-morale", "modifier+3", "confirm")
    assert hands.position.teams["a"].state == "steady"


def test_a_pause_is_saved_and_a_click_rerolls_one_die(hands):
    battle(hands).table.intervene(FixDice("hit", (1, 2, 6, 6, 5)))
    autosave = Autosave(SavedGame(hands.table.seat))
    hands.table.seat.session.attach_saver(autosave)
    hands.wait().click("a.1", "confirm", "shoot", "adjust-hit", "pause-after-rolls", "confirm", "die-1")
    seat = SavedGame.open(autosave.path).seat
    hands.window.show(PlayScreen(hands.navigator, Match.of(seat), seat))
    assert hands.wait().table.rolling.wanted.purpose == "wound"
    hands.click("no-more-pauses")
    hits = next(roll for roll in told(hands, "roll") if roll["purpose"] == "hit")
    assert (hits["dice"], hits["discarded"], hands.table.rolling) == ([1, 2, 6, 6, 5], [1], None)


def test_a_bots_rolls_do_not_pause(hands):
    battle(hands, dice={"hit": [6], "wound": [6]}).table.intervene(PauseAfterRolls(True))
    hands.table.seat.submit(HandOver("red", "random"))
    hands.table.seat.submit(PauseBots())
    hands.wait().click("a.1", "confirm", "shoot", "confirm", "confirm", "confirm")
    assert hands.table.rolling is None
    assert any(roll["purpose"] == "save" for roll in told(hands, "roll"))


def test_the_referees_pages(hands):
    hands.start([unit("a", (20, 20))], [unit("r", (80, 20))]).click(
        "referee", "referee-tokens", "r.1", "new-token"
    )
    hands.type("Burning")
    hands.click("confirm", "token-Burning-more")
    assert token_names(hands.position, "r") == ["Burning"] * 2
    hands.click("referee-profile", "profile-rate-more", "referee-score", "new-counter")
    hands.type("Fuel")
    hands.click("confirm", "counter-Fuel-red-more")
    assert (hands.position.counters["red"], hands.position.figures["r.1"].profile.weapons[0].rate) == (
        {"Fuel": 1},
        2,
    )
    hands.click("referee-table", (80, 23))
    assert "Under the template:" in hands.words()
    hands.click("ground-place", (50, 40))
    assert [piece.kind for piece in hands.position.setup.table.pieces] == ["smoke"]
    hands.click("ground-remove", (51, 41), "referee-figures", "r.1", "take-off")
    assert not hands.position.setup.table.pieces
    assert "r" not in hands.position.standing
    hands.click("put-back", (70, 50))
    assert "r" in hands.position.standing


def skirmishing(hands, *clicks, terrain=(), **red):
    hands.start([unit("a", (20, 20))], [unit("r", (30, 20), **red)], terrain).click(*clicks)


def battling(hands, foe_at, *clicks, profile="trooper"):
    begin(hands, [kit.unit("a", (10, 10), profile=profile)], [kit.unit("r", (foe_at, 10), profile=profile)])
    hands.click("a.1", "confirm", *clicks)


BOCAGE = [piece("bocage", (21.25, 10), (21.25, 30))]
CARDS = {
    "spot": lambda hands: skirmishing(hands, "spot", camouflaged=True),
    "experience-r": lambda hands: skirmishing(hands, "assault"),
    "experience": lambda hands: skirmishing(hands, "climb", terrain=BOCAGE),
    "charge": lambda hands: battling(hands, 18, "charge"),
    "sprint": lambda hands: battling(hands, 18, "sprint"),
    "wound": lambda hands: battling(hands, 18, "charge", "confirm"),
    "hit": lambda hands: battling(hands, 11.5, "strike"),
    "flee": lambda hands: battling(hands, 11.5, "flee"),
    "psychic": lambda hands: battling(hands, 18, "cast", profile="psyker"),
}


@pytest.mark.parametrize("roll", CARDS)
def test_each_cards_roll_is_modified_once(hands, roll):
    CARDS[roll](hands)
    hands.click(f"adjust-{roll}", "modifier+1")
    (token,) = (token for held in hands.position.tokens.values() for token in held)
    assert token.effect["roll"] == roll.partition("-")[0]
    hands.click("fire" if hands.offered("fire") else "confirm")
    while hands.game.question and not hands.game.question.at_rest:
        hands.table.give(Default())
    assert "referee-unused" not in hands.log
    assert not hands.position.tokens
