"""B18: a marker that cannot fire brings a prompt only when there is somebody to deceive."""

from dataclasses import replace

import pytest

from tests.builders import block, bystander, dummy, position, unit
from vtt.cli.protocol import Protocol
from vtt.engine.game import Game
from vtt.engine.orders import Move
from vtt.files.saves.saved_game import SavedGame
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.games.action_points.rules.settings import DEFAULT_RULES
from vtt.session.commands import Begin, ForceDice, GiveOrder, SetTeamOrders
from vtt.session.hot_seat import seat_for
from vtt.session.session import Session
from vtt.wording.rulebook.book import articles

DECOY = dummy("decoy", (60, 43))
NEST = unit("nest", (60, 35), camouflaged=True)
OUT_OF_RANGE = unit("nest", (110, 43), camouflaged=True)
STEP = Move({"squad.1": [(24, 40)]})


def seated(red, *, bot=None, open_table=False):
    first = position([unit("squad", (20, 40))], [*red, bystander()], [block("crater", 55, 30, 65, 50)])
    session = Session(Game.new(ACTION_POINTS, first, 0))
    seat = seat_for(session, {}, open_table)
    session.bots = {bot: "tactical"} if bot else {}
    session.execute(ForceDice({"morale": [10]}, ["squad"]))
    session.execute(Begin())
    return seat


def asked(seat):
    seat.submit(GiveOrder(STEP))
    return seat.session.game.decision.kind == "reaction"


NOBODY_TO_DECEIVE = pytest.mark.parametrize("terms", [{"bot": "blue"}, {"open_table": True}])


@pytest.mark.parametrize("marker", [DECOY, OUT_OF_RANGE])
@NOBODY_TO_DECEIVE
def test_with_nobody_to_deceive_a_marker_that_cannot_fire_brings_no_prompt(marker, terms):
    assert asked(seated([marker]))
    assert not asked(seated([marker], **terms))


@NOBODY_TO_DECEIVE
def test_the_owner_is_still_asked_when_somebody_can_fire(terms):
    assert asked(seated([DECOY, NEST], **terms))


@NOBODY_TO_DECEIVE
def test_a_dummy_set_to_ask_does_not_hold_up_a_standing_order(terms):
    seat = seated([DECOY, NEST], **terms)
    seat.submit(SetTeamOrders({"nest": "fire"}))
    assert not asked(seat)
    assert seat.session.game.position.teams["nest"].tries == 1


def test_a_bot_is_asked_for_its_dummy_so_that_the_player_learns_nothing():
    assert asked(seated([DECOY], bot="red"))


def test_a_script_is_asked_even_in_a_game_saved_at_an_open_table():
    protocol = Protocol(SavedGame(seated([DECOY], open_table=True)))
    answer = protocol.answer(b'{"do": "move", "paths": {"squad.1": [[24, 40]]}}')
    assert answer["decision"]["kind"] == "reaction"


@pytest.mark.parametrize(
    ("limit", "words"),
    [(0, "try for each such PA."), (1, "one free try a turn"), (3, "for each such PA, up to 3 a turn.")],
)
def test_the_rulebook_gives_the_limit_on_opportunity_fire_that_is_in_force(limit, words):
    rules = replace(DEFAULT_RULES, opportunity_fires_per_turn=limit)
    (article,) = (article for article in articles("action-points", rules) if article.id == "B16")
    assert words in article.passages[-1].text
