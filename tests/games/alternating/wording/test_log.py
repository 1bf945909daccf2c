"""The log and the terrain tips of the alternating game."""

import ast
from pathlib import Path

import pytest

from tests.files.samples import clash, written
from tests.wording.source import nodes
from vtt.engine.events import Event
from vtt.files.scenarios.opening import open_scenario
from vtt.games.alternating.wording import log
from vtt.wording import table_log
from vtt.wording.ground import ground_text
from vtt.wording.log import log_line
from vtt.wording.phrasebook import names_for
from vtt.wording.special_rules import log as special_log


@pytest.fixture
def names(tmp_path):
    return names_for(open_scenario(written(clash(), tmp_path)))


@pytest.fixture
def throw(names):
    def thrown(purpose, dice, unit="squad", **values):
        event = Event("roll", {"purpose": purpose, "unit": unit, "dice": dice, **values})
        return log_line(event, names).throws[0]

    return thrown


def test_every_event_is_worded():
    tells = (
        call
        for _, call in nodes(ast.Call, "games/alternating/rules")
        if ast.unparse(call.func).endswith("play.tell")
    )
    told = {call.args[0].value for call in tells if isinstance(call.args[0], ast.Constant)}
    source = "".join(Path(module.__file__).read_text("utf-8") for module in (log, special_log, table_log))
    # A turn is a heading, and the stretches of a move are only drawn.
    assert {kind for kind in told if f'"{kind}"' not in source} == {"turn", "moved"}


def test_a_roll_to_hit_shows_its_passes_first_and_its_working(throw):
    hit = throw("hit", [3, 6, 1, 4], needs=4, passes=2, weapon="rifle", skill=3, modifiers={"heavy": -1})
    assert (hit.faces, hit.effective) == ((6, 4, 3, 1), (True, True, False, False))
    assert (hit.verdict, hit.working) == ("4+: 2 hits of 4", "rifle · hits on 3+, −1\xa0heavy")


def test_a_save_says_which_one_it_is(throw):
    armour = {"needs": 4, "passes": 1, "save": 3, "invulnerable": False, "ap": -2, "cover": 1, "by_power": 0}
    assert throw("save", [4], **armour).working == "Save 3+, AP\xa0−2, +1\xa0cover"
    assert throw("save", [4], "seer", **armour | {"invulnerable": True}).working == "Invulnerable save"


@pytest.mark.parametrize(("losses", "verdict"), [(3, "7: passed"), (4, "8: failed")])
def test_morale_adds_the_losses(throw, losses, verdict):
    assert throw("morale", [4], total=4, losses=losses, leadership=7).verdict == verdict


def test_the_initiative_is_rolled_by_a_side(throw):
    assert throw("initiative", [5], "red", total=5, side="red").verdict == "Orange: 5 for the initiative"


def test_a_great_many_dice_are_counted_by_face(throw):
    wound = throw("wound", [1, 4, 6] * 20, needs=4, passes=40, weapon="rifle", strength=4, toughness=4)
    assert [heap[:3] for heap in wound.heaps] == [(6, True, "×20"), (4, True, "×20"), (1, False, "×20")]


def test_a_loss_gives_its_cause(names):
    event = Event("lost", {"unit": "squad", "figures": ["squad.1", "squad.2"], "cause": "morale"})
    assert log_line(event, names).text == "Squad lost 2 figures to morale"


def test_walls_say_who_goes_through(names):
    assert "infantry go through" in ground_text(names, (20, 5), 0.2)
    assert "only by flying" in ground_text(names, (28, 30), 0.2)


@pytest.mark.parametrize(("toll", "words"), [(0, "crossed at no cost"), (2, '2" to cross')])
def test_a_low_obstacle_costs_what_the_house_rules_say(tmp_path, toll, words):
    document = clash({"terrain.0.kind": "low-wall", "rules.low_obstacle_cost": toll})
    text = ground_text(names_for(open_scenario(written(document, tmp_path))), (20, 5), 0.2)
    assert words in text
    assert "+1 to saves" in text


def test_a_d3_says_that_its_dice_are_halved(throw):
    assert "halved" in throw("damage", [3, 3, 2], amount="D3+2", total=11).working
    assert "halved" not in throw("damage", [3], amount="D6", total=3).working
