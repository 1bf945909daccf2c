"""B20: mortars and smoke, as the shelf ships them."""

import math

import pytest

from tests.builders import block, bystander, column, shelf, start, unit
from vtt.analysis.rules_in_play import figures_covered
from vtt.engine.orders import Shoot
from vtt.engine.special.scatter import aim_test
from vtt.engine.special.using import Use
from vtt.games.action_points.rules.special.deeds import DEEDS

RULES = shelf("mortar", "smoke-bombs")
MORTAR = unit("tube", (10, 40), special_rules=list(RULES), pa=4)
WALL, SPOT = block("rock", 18, 35, 22, 45), (70, 40)
CROWD = unit("crowd", (70, 40), (70, 43), (70, 46), (70, 49), profile="civilian")
BOMB = Use("mortar", at=SPOT)


def game_of(blue=(), red=(CROWD,), terrain=(), table=None, **dice):
    dice = {"morale": [1] * 4, "effect": [9] * 9, **dice}
    table = {"width": 120, "height": 90, **(table or {})}
    return start([MORTAR, *blue], red, terrain, special_rules=RULES, dice=dice, table=table)


def test_every_figure_under_it_takes_a_hit_whatever_its_side():
    game = game_of([unit("friend", (66, 40))], accuracy=[1], effect=[1] * 9)
    game.do(BOMB)
    assert set(game.position.lost) == {"friend.1", "crowd.1", "crowd.2", "crowd.3"}


def test_a_miss_moves_by_one_die_in_the_direction_of_another():
    report = game_of(accuracy=[7], scatter=[5, 8]).do(BOMB)
    assert math.dist(report.one("lands")["at"], (70, 48)) < 1e-6


def test_an_unseen_spot_needs_a_steady_leader_or_spotter_and_is_harder():
    assert game_of(terrain=[WALL]).refusal(BOMB) == "T14 needs-a-spotter"
    assert game_of([unit("any", (10, 70))], terrain=[WALL]).refusal(BOMB) == "T14 needs-a-spotter"
    pinned = unit("eye", (10, 70), leader={}, state="pinned")
    assert game_of([pinned], terrain=[WALL]).refusal(BOMB) == "T14 needs-a-spotter"
    for eye in (unit("eye", (10, 70), leader={}), unit("eye", (10, 70), keywords=["spotter"])):
        assert game_of([eye], terrain=[WALL]).do(BOMB).needs("accuracy")[0] == 4
    assert game_of().do(BOMB).needs("accuracy")[0] == 6


def test_it_has_a_least_range():
    assert game_of().refusal(Use("mortar", at=(20, 40))) == "T14 within-least-range"


@pytest.mark.parametrize(("effect", "hidden"), [(9, True), (1, False)])
def test_a_hidden_team_under_it_is_revealed_only_if_it_suffers(effect, hidden):
    red = [unit("ambush", *column(70, 40, 2), camouflaged=True), bystander()]
    game = game_of(red=red, terrain=[block("rubble", 65, 35, 75, 50)], accuracy=[1], effect=[effect, 9])
    report = game.do(BOMB)
    assert game.hidden("ambush") == hidden
    assert ("ambush" not in str([event.values for event in report.seen_by("blue")])) == hidden


def test_smoke_blocks_fire_drifts_down_the_wind_and_is_gone_after_the_next_turn():
    game = game_of(table={"wind": 90}, accuracy=[1])
    assert game.refusal(Shoot("crowd")) is None
    game.do(Use("smoke-bombs", at=(50, 42)))
    assert game.refusal(Shoot("crowd")).startswith("B11")
    middles = []
    for turn in (1, 2, 3):
        while game.position.turn < turn:
            game.end()
        middles.append([round(piece.shape.centroid.y) for piece in game.position.setup.table.pieces])
    assert middles == [[42], [47], []]


def test_the_expected_figures_under_it_count_every_miss():
    view = game_of(red=[unit("lone", SPOT, profile="civilian")]).position
    rule = view.special_rules[0]
    # A miss of up to 6 still reaches a base of radius 1.25 with a template of 5.
    covered = figures_covered(view, rule, aim_test(view, DEEDS, "tube", rule, SPOT), SPOT)
    assert covered == {"lone": pytest.approx(0.6 + 0.4 * 0.6)}


@pytest.mark.parametrize("target", ["hull", "bunker"])
def test_what_is_seen_does_not_hide_its_own_middle(target):
    red = [unit("tank", SPOT, profile="tank")] if target == "hull" else [bystander()]
    terrain = [block("bunker", 65, 35, 75, 45)] if target == "bunker" else []
    assert game_of(red=red, terrain=terrain).refusal(BOMB) is None
    assert game_of(red=red, terrain=[*terrain, WALL]).refusal(BOMB) == "T14 needs-a-spotter"
