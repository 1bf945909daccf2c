"""The log and the battle report say what happened."""

import pytest

from tests.builders import column, position, start, unit
from tests.report.games import story_of
from vtt.engine.events import Event, Refusal
from vtt.engine.orders import Shoot
from vtt.engine.real_dice import by_hand
from vtt.engine.referee.rulings import FixCard, RollFreely, UseRealDice
from vtt.games.action_points.rules.morale import Rally
from vtt.report.dice_section import dice_section
from vtt.session.commands import Begin, ForceDice, GiveOrder, Intervene
from vtt.session.unfinished import UnfinishedOrder
from vtt.ui.menus.matches import Match
from vtt.wording.log import log_line
from vtt.wording.phrasebook import names_for

BLUE, RED = [unit("a", *column(20, 20, 3))], [unit("b", *column(40, 20, 3))]


def lines(events, scene):
    return [line for event in events if (line := log_line(event, names_for(scene)))]


def texts(events, scene):
    return [line.text for line in lines(events, scene)]


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ("demoralised", "A rallied from demoralised to pinned, and must rally again"),
        ("pinned", "A rallied: steady again"),
    ],
)
def test_a_passed_rally_reads_as_one(state, words):
    game = start([unit("a", (20, 20), state=state)], dice={"morale": [1]})
    assert texts(game.do(Rally()), game.position)[-1] == words


def test_a_drop_in_morale_and_the_event_of_an_older_save_give_the_new_state():
    game = start(BLUE, RED, dice={"accuracy": [1], "effect": [4], "morale": [10]})
    assert "B: now pinned" in texts(game.do(Shoot("b")), game.position)
    assert texts([Event("state", {"unit": "b", "state": "pinned"})], game.position) == ["B: now pinned"]


def test_a_volley_shows_no_more_losses_than_it_caused():
    game = start(BLUE, [unit("b", (40, 20))], dice={"accuracy": [1], "effect": [1]})
    verdicts = [throw.verdict for line in lines(game.do(Shoot("b")), game.position) for throw in line.throws]
    assert verdicts[-1] == "effect: 1 loss"


@pytest.mark.parametrize(
    ("card", "words"), [("b", "fixed the next card: b"), ("a", "fixed the first card of turn 2: a")]
)
def test_a_fixed_card_is_logged_for_when_it_will_be_drawn(card, words):
    game = start(BLUE, RED)
    game.game, events = FixCard(card)(game.game, [])
    assert texts(events, game.position) == [f"Referee: {words}"]
    drawn = [event.values["unit"] for event in (*game.end(), *game.end()) if event.kind == "card"]
    assert drawn[card == "a"] == card


def test_a_card_that_can_never_be_drawn_cannot_be_fixed():
    with pytest.raises(Refusal, match="card-spent"):
        FixCard("a")(start(BLUE, RED, turns=1).game, [])


def with_real_dice():
    seat = Match(position(BLUE, RED), ("Alex", "Camille"), True, seed=0).seated()
    seat.submit(ForceDice({}, ["a"]))
    seat.submit(Begin())
    seat.submit(Intervene(UseRealDice(True)))
    return seat


@pytest.mark.parametrize(
    ("faces", "note", "heading"),
    [
        ((10, 10, 10), "", ", with real dice<"),
        ((10,), "Rolled by the computer: 2 of 3", ", with real dice or the computer’s<"),
        ((), "Rolled by the computer", None),
    ],
)
def test_only_dice_that_were_typed_in_are_called_real(faces, note, heading):
    seat = with_real_dice()
    UnfinishedOrder(Shoot("b"), faces=faces).play_out(lambda: seat.submit(GiveOrder(Shoot("b"))))
    throw = next(line.throws[0] for line in lines(seat.session.log, seat.view) if line.throws)
    assert throw.working.removesuffix("rifle: accuracy 5").strip(" ·") == note
    report = str(dice_section(story_of(seat)))
    assert heading in report if heading else "real dice" not in report


def test_a_bots_dice_and_free_dice_are_the_computers():
    seat = with_real_dice()
    seat.submit(Intervene(RollFreely(2, 6)))
    seat.submit(GiveOrder(Shoot("b")))
    throws = [line.throws[0] for line in lines(seat.session.log, seat.view) if line.throws]
    assert len(throws) >= 2
    assert all(throw.working.startswith("Rolled by the computer") for throw in throws)
    assert "real dice" not in str(dice_section(story_of(seat)))


def test_an_older_saves_dice_are_not_claimed_to_be_real():
    seat = with_real_dice()
    with by_hand([[10, 10, 10]], ()):
        seat.submit(GiveOrder(Shoot("b")))
    for event in seat.session.log:
        event.values.pop("sources", None)
    assert "with real dice or the computer’s" in str(dice_section(story_of(seat)))
