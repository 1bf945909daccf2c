"""The log of the alternating game tells what was rolled, from events that the engine made."""

from dataclasses import replace

from tests.builders import block, figure
from tests.games.alternating.kit import DEADLY, profile, start, unit
from vtt.engine.orders import Default, Remove
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.wording.log import log_line
from vtt.wording.phrasebook import names_for

RUBBLE = block("rubble", 18, 5, 25, 15)


def workings(game, report, purpose):
    rolls = [event for event in report if event.kind == "roll" and event.values["purpose"] == purpose]
    return [log_line(event, names_for(game.position)).throws[0].working for event in rolls]


def test_an_invulnerable_save_is_not_told_as_a_comrades_armour_and_cover():
    profiles = {"plated": profile(save=3), "warded": profile(save=6, invulnerable=5)}
    target = unit("x", figure((20, 10), "plated"), figure((20, 12), "warded"))
    blue = [unit("a", (10, 10), profile="gunner")]
    game = start(blue, [target], [RUBBLE], dice=DEADLY, profiles=profiles, ask_all=True).activate("a")
    game.do(Shoot("x"))
    report = game.do(Remove(["x.2"]))
    assert workings(game, report, "save") == ["Invulnerable save"]
    assert report.rolls("save")[0]["cover"] == 0


def test_a_weapon_is_named_as_its_own_army_names_it():
    game = start([unit("a", (10, 10))], [unit("x", (20, 10))], dice={"initiative": [1, 6]})
    theirs = game.position.figures["x.1"]
    (rifle,) = theirs.profile.weapons
    musket = replace(rifle, name="Musket", modes=(replace(rifle.modes[0], name="Musket"),))
    figures = {
        **game.position.figures,
        "x.1": replace(theirs, profile=replace(theirs.profile, weapons=(musket,))),
    }
    game.game = replace(game.game, position=replace(game.position, figures=figures))
    (working,) = workings(game, game.activate("x").do(Shoot("a")), "hit")
    assert working.startswith("Musket")


def test_a_unit_with_no_room_to_deploy_is_not_said_to_be_getting_out():
    game = start([unit("a", None), unit("s", (40, 5))], terrain=[block("water", 0, 0, 30, 40)])
    (lost,) = [event for event in game.do(Default()) if event.kind == "lost"]
    assert log_line(lost, names_for(game.position)).text.endswith("no room on the table")
