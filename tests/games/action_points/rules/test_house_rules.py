"""Every setting changes the game: each has a scene, and its outcome by the book and under a house rule."""

from functools import reduce

import pytest

from tests.builders import block, column, dummy, lorry, piece, start, unit
from vtt.engine.orders import Climb, Embark, Move, Shoot
from vtt.files.text.records import plain
from vtt.games.action_points.rules.camouflage.hiding import Camouflage
from vtt.games.action_points.rules.camouflage.spotting import Spot
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.morale import Rally
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.games.action_points.rules.settings import DEFAULT_RULES
from vtt.games.action_points.rules.turn.activation import Command

DICE = {"pa": [6], "accuracy": [1], "effect": [3], "morale": [7], "experience": [10], "spot": [10]}
A = unit("a", (10, 20))
B = unit("b", *column(30, 20, 2), profile="civilian")
CHIEF = unit("a", (10, 20), leader={})
PINNED = unit("a", (10, 20), state="pinned")
MARKED = [dummy("d", (25, 20)), unit("b", (115, 85))]
CHARGE = Assault("b", {"a.1": [(27.5, 20)]})
RUIN = block("yard", 5, 10, 15, 30, storeys=2)
DOOR = {"openings": [{"kind": "door", "points": [[11.5, 18], [11.5, 22]]}]}


def ground(kind):
    return [block(kind, 0, 0, 120, 60)]


def line(kind, x, **keys):
    return [piece(kind, (x, 0), (x, 60), **keys)]


def to(x):
    return Move({"a.1": [(x, 20)]})


def scene(read, *orders, blue=(A,), red=(B,), terrain=(), dice=None, **keys):
    """`read` is given the game after the orders."""

    def outcome(rules):
        game = start(list(blue), red, terrain, dice=DICE | (dice or {}), rules=rules, **keys)
        for order in orders:
            game.do(order) if order else game.end()
        return read(game)

    return outcome


def allows(order, *before, **keys):
    return scene(lambda game: game.refusal(order) is None, *before, **keys)


def pa_left(*orders, **keys):
    return scene(lambda game: game.pa("a"), *orders, **keys)


def needs(purpose, order, **keys):
    return scene(lambda game: game.log.needs(purpose)[-1], order, **keys)


def state(team, order, **keys):
    return scene(lambda game: game.state(team), order, **keys)


def x_after(order, **keys):
    return scene(lambda game: round(game.at("a.1")[0], 3), order, **keys)


def prompts(game):
    count = 0
    while game.decision.kind == "reaction":
        count += bool(game.react(*game.decision.units))
    return count


def speed(profile, kind):
    """Twenty centimetres, with the red side out of the way."""
    return scene(
        lambda game: game.refusal(to(30)) or game.do(to(30)).one("marches")["pa"],
        blue=[unit("a", (10, 20), profile=profile, pa=9)],
        red=None,
        terrain=[block(kind, 15.1 if profile == "truck" and kind == "rough" else 0, 0, 120, 60)],
    )


def glimpsed(rules):
    """Through two slits in line, the mover shows under base sight for 2.5 cm of its path."""
    walls = [
        piece("high-wall", (x, top), (x, bottom), id=f"{x}/{top}")
        for x in (20, 25)
        for top, bottom in ((0, 20), (20.01, 90))
    ]
    game = start([unit("a", (10, 15))], [unit("w", (27, 21))], walls, rules=rules | {"sight": "base"})
    game.advance("a", 0, 10)
    return game.decision.kind == "reaction"


def of_grade(grade):
    return {"blue": [unit("a", (10, 20), experience=grade)], "terrain": ground("woods")}


# The setting: its scene, the outcome by the book, another value, and the outcome then.
SCENES = {
    "tolerance": (pa_left(to(20.05)), 1, 0.1, 2),
    "coherency": (allows(to(17), blue=[unit("a", (10, 20), (7, 20))]), False, 8, True),
    "sight": (allows(Shoot("b"), terrain=[block("rock", 20, 19.5, 21, 24)]), False, "base", True),
    "bocage_reach": (allows(Shoot("b"), terrain=line("bocage", 20)), False, 9, True),
    "cover_reach": (needs("accuracy", Shoot("b"), terrain=line("hedge", 20)), 5, 9, 4),
    "sight_step": (glimpsed, True, 100, False),
    "objective_reach": (
        scene(lambda game: game.position.score["blue"], None, None, objectives=[{"at": [10, 35]}]),
        *(0, 15, 1),
    ),
    "always_passes": (needs("morale", Rally(), blue=[PINNED | {"morale": 0}]), 1, 2, 2),
    "always_fails": (needs("morale", Rally(), blue=[PINNED | {"morale": 10}]), 9, 11, 10),
    "experience.green": (needs("experience", Camouflage(), **of_grade("green")), 4, 2, 2),
    "experience.trained": (needs("experience", Camouflage(), **of_grade("trained")), 5, 2, 2),
    "experience.veteran": (needs("experience", Camouflage(), **of_grade("veteran")), 6, 2, 2),
    "morale": (state("b", Shoot("b")), "pinned", 7, "steady"),
    "end_of_turn_card": (scene(lambda game: len(game.position.cards_left)), 1, True, 2),
    "action_points": (pa_left(), 3, "rolled", 6),
    "fixed_pa.green": (pa_left(**of_grade("green")), 2, 5, 5),
    "fixed_pa.trained": (pa_left(**of_grade("trained")), 3, 5, 5),
    "fixed_pa.veteran": (pa_left(**of_grade("veteran")), 4, 5, 5),
    "leader_pa": (pa_left(blue=[CHIEF]), 4, 6, 6),
    "leader_radius": (allows(Command("c", 1), blue=[CHIEF, unit("c", (10, 45))]), False, 25, True),
    "leader_escort": (allows(Shoot("b"), red=[B | {"leader": {}}, unit("c", (20, 25))]), True, 8, False),
    "commands_per_turn": (
        allows(Command("c", 1), Command("c", 1), None, blue=[CHIEF, unit("c", (10, 25))]),
        *(False, 2, True),
    ),
    "speeds.foot.road": (speed("rifleman", "road"), 2, 4, 5),
    "speeds.foot.clear": (speed("rifleman", "yard"), 2, 4, 5),
    "speeds.foot.difficult": (speed("rifleman", "rough"), 4, 4, 5),
    "speeds.tracked.road": (speed("tank", "road"), 1, 4, 5),
    "speeds.tracked.clear": (speed("tank", "yard"), 2, 4, 5),
    "speeds.tracked.difficult": (speed("tank", "rough"), 3, 4, 5),
    "speeds.wheeled.road": (speed("truck", "road"), 1, 4, 5),
    "speeds.wheeled.clear": (speed("truck", "yard"), 2, 4, 5),
    "speeds.wheeled.difficult": (speed("truck", "rough"), "T2 through-terrain", 4, 5),
    "least_move_cost": (scene(lambda game: (game.pa("a"), game.at("a.1")[0]), to(11)), (2, 11), 3, (0, 11)),
    "contact": (allows(Cross("hedge"), terrain=line("hedge", 13)), False, 2, True),
    "contact_all": (
        allows(Cross("hedge"), blue=[unit("a", (10, 20), (6, 20))], terrain=line("hedge", 11.5)),
        *(True, 4, False),
    ),
    "crossing_slack": (
        allows(Cross("hedge", {"a.1": (17, 20)}), terrain=line("hedge", 11.5)),
        False,
        5,
        True,
    ),
    "cross_cost": (pa_left(Cross("hedge"), terrain=line("hedge", 11.5)), 2, 3, 0),
    "climb_cost": (pa_left(Cross("bocage"), terrain=line("bocage", 11.5)), 2, 3, 0),
    "opening_cost": (pa_left(Cross("bocage"), terrain=line("bocage", 11.5, **DOOR)), 2, 3, 0),
    "unsteady_in_combat": (needs("experience", CHARGE, red=[B | {"state": "pinned"}]), 3, 1, 4),
    "combat_morale_steps": (state("a", CHARGE), "pinned", 3, "routed"),
    "combat_fall_back": (
        x_after(CHARGE, red=[unit("b", (30, 20), profile="civilian")]),
        *(17.5, 2, 7.5),
    ),
    "fire_cost": (pa_left(Shoot("b")), 2, 2, 1),
    "fire_forbids_move": (allows(Shoot("b"), to(11)), True, True, False),
    "long_range_from": (needs("accuracy", Shoot("b")), 5, 0.25, 4),
    "long_range": (needs("accuracy", Shoot("b"), red=[unit("b", (50, 20))]), 4, 3, 2),
    "fire_cover.light": (needs("accuracy", Shoot("b"), terrain=ground("woods")), 4, 3, 2),
    "fire_cover.dense": (needs("accuracy", Shoot("b"), terrain=ground("rubble")), 3, 3, 2),
    "effects.lost": (scene(lambda game: len(game.alive("b")), Shoot("b")), 2, 3, 1),
    "effects.shaken": (state("b", Shoot("b"), dice={"effect": [6]}), "steady", 6, "pinned"),
    "morale_per_loss": (needs("morale", Shoot("b"), dice={"effect": [1]}), 5, 3, 3),
    "fire_morale_steps": (state("b", Shoot("b")), "pinned", 2, "demoralised"),
    "rally_cost": (pa_left(Rally(), blue=[PINNED]), 2, 2, 1),
    "rally_morale_steps": (
        state("a", Rally(), blue=[A | {"state": "demoralised"}], dice={"morale": [1]}),
        *("pinned", 4, "steady"),
    ),
    "rout_fall_back": (x_after(None, blue=[unit("a", (50, 50), state="routed")]), 40, 3, 20),
    "camouflage_cost": (pa_left(Camouflage(), terrain=ground("woods")), 2, 2, 1),
    "camouflage_line_reach": (allows(Camouflage(), terrain=line("hedge", 15)), False, 4, True),
    "camouflage_clearance": (allows(Camouflage(), terrain=ground("woods")), True, 20, False),
    "spot_cost": (pa_left(Spot("marker-1"), red=MARKED), 2, 2, 1),
    "spot_band": (needs("spot", Spot("marker-1"), red=MARKED), 4, 5, 2),
    "spot_per_band": (needs("spot", Spot("marker-1"), red=MARKED), 4, 2, 3),
    "spot_cover.light": (needs("spot", Spot("marker-1"), red=MARKED, terrain=ground("woods")), 2, 1, 3),
    "spot_cover.dense": (needs("spot", Spot("marker-1"), red=MARKED, terrain=ground("rubble")), 1, 1, 3),
    "spot_per_extra_pa": (needs("spot", Spot("marker-1", 3), red=MARKED), 6, -2, 8),
    "opportunity_fires_per_turn": (scene(prompts, to(40), red=[unit("w", (30, 50))]), 3, 2, 2),
    "hatch_reach": (
        allows(Embark("lorry"), blue=[unit("a", (30, 46)), lorry("lorry", (30, 40))]),
        True,
        1,
        False,
    ),
    "storey_cost": (pa_left(Climb(1), red=None, terrain=[RUIN]), 2, 2, 1),
    "storey_height": (
        allows(Shoot("b"), Climb(1), terrain=[RUIN, *line("high-wall", 20, height=6)]),
        True,
        3,
        False,
    ),
    "embark_cost": (pa_left(Embark("lorry"), blue=[unit("a", (30, 46)), lorry("lorry", (30, 40))]), 2, 2, 1),
}


def leaves(table, prefix=""):
    for key, value in table.items():
        yield from leaves(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def test_every_setting_has_a_scene():
    assert set(SCENES) == set(dict(leaves(plain(DEFAULT_RULES))))


@pytest.mark.parametrize("setting", SCENES)
def test_a_house_rule_changes_the_outcome(setting):
    outcome, by_the_book, value, changed = SCENES[setting]
    rules = reduce(lambda inner, key: {key: inner}, reversed(setting.split(".")), value)
    assert (outcome({}), outcome(rules)) == (by_the_book, changed)
    assert by_the_book != changed
