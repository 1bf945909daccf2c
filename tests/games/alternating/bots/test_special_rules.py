"""T14: the bots weigh special rules and take their actions, with no code for any one of them."""

from collections import defaultdict
from dataclasses import replace
from itertools import product
from random import Random

import pytest
import shapely

from tests.builders import block
from tests.engine.special.random_rules import with_random_rules
from tests.games.alternating.bots.test_bots import played
from tests.games.alternating.bots.test_tactics import activation, choice, kinds, row
from tests.games.alternating.kit import position, spare, start, unit
from tests.games.alternating.random_tables import random_position
from vtt.engine.orders import Move
from vtt.engine.special.lookup import fire_prohibition
from vtt.engine.special.pieces import round_piece, with_pieces
from vtt.engine.special.records import ATTACKED_THIS_TURN_BY, Token
from vtt.engine.special.tokens import marked, with_tokens
from vtt.engine.terrain import KINDS
from vtt.games.alternating.bots.combat_estimates import CombatEstimates
from vtt.games.alternating.bots.estimate_cache import EstimateCache
from vtt.games.alternating.bots.volleys import Firing
from vtt.games.alternating.rules.damage.expected import expected_of
from vtt.games.alternating.rules.melee.blows import best_blows
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.shooting.order import Shoot, judge_shots
from vtt.games.alternating.rules.shooting.volley import (
    ShotConditions,
    aimed_salvo,
    close_range,
    ranged_weapons,
    salvos_of,
    shooting,
)
from vtt.geometry.points import Pose, bearing
from vtt.wording.phrasebook import names_for

POST = {
    "everyone": True,
    "action": {},
    "effects": [
        {"on": "use", "give": "posted"},
        {"on": "move", "remove": "posted"},
        {"forbid": "react", "unless": {"token": "posted"}},
    ],
}
SMOKE = {
    "everyone": True,
    "action": {"range": 20, "uses": 2},
    "effects": [{"on": "use", "place": {"kind": "smoke", "radius": 4}, "until": "turn-end"}],
}
CAPTAIN = {"effects": [{"roll": "hit", "reroll": "failed", "for": {"friends": True, "within": 3}}]}
BRACED = {"everyone": True, "effects": [{"roll": "hit", "modifier": 1, "if": {"moved": False}}]}


def for_all(*effects, **keys):
    return {"rule": {"everyone": True, "effects": list(effects), **keys}}


def wounds(view, cache=None):
    estimates = CombatEstimates(view, cache or EstimateCache(view))
    return estimates.wounds_at(estimates["a"], estimates["b"], view.gap("a", "b"), Firing())


def fire_by_the_rules(view, name, foe, conditions):
    """What each figure's pistols or other weapons would do, each in its best mode, with nothing kept."""
    best = defaultdict(lambda: defaultdict(lambda: defaultdict(float)))
    for figure, slot, mode in ranged_weapons(view, name, conditions.stance):
        stance, moved, _, _, cover, inches = conditions
        facts = {"distance": inches, "half_range": inches <= mode.range / 2, "cover": cover}
        barred = fire_prohibition(
            view, shooting(view, figure, mode, foe, stance, moved=moved or None, **facts)
        )
        if mode.type != "grenade" and inches <= mode.range and not barred:
            shot = conditions._replace(close=inches <= close_range(view.rules_of(name), mode))
            hand = best[figure][mode.type == "pistol"]
            hand[slot] = max(hand[slot], expected_of(view, [aimed_salvo(view, figure, mode, foe, shot)]))
    return sum(max(sum(hand.values()) for hand in hands.values()) for hands in best.values())


@pytest.mark.parametrize("x", [15, 21, 30])
@pytest.mark.parametrize(
    "effect",
    [
        {"roll": "hit", "modifier": 1, "if": {"within": 6}},
        {"roll": "wound", "reroll": "failed", "if": {"half_range": True}},
        {"roll": "hit", "modifier": -1, "against": True, "if": {"beyond": 15}},
        {"roll": "hit", "natural": 6, "mortal_wounds": 1},
        {"setting": "rapid_fire_within", "set": 0.25},
    ],
)
def test_its_estimates_are_the_rules_at_each_distance(effect, x):
    game = start([unit("a", (10, 10))], [unit("b", (x, 10))], special_rules=for_all(effect)).activate("a")
    view = game.position
    assert wounds(view) == pytest.approx(
        expected_of(view, salvos_of(view, judge_shots(view, "a", Shoot("b")), "action"))
    )


@pytest.mark.parametrize("seed", range(4, 8))
def test_what_it_shares_between_attacks_differs_from_the_rules_only_by_rounding(seed):
    rng = Random(seed)
    view = with_random_rules(rng, random_position(rng), 60)
    estimates = CombatEstimates(view, EstimateCache(view))
    pairs = [(name, foe) for name in view.standing for foe in view.foes_of(name)]
    for name, foe in rng.sample(pairs, min(len(pairs), 12)):
        own, target = estimates[name], estimates[foe]
        blows = sum(
            n * expected_of(view, best_blows(view, figure, foe)) for figure, _, n in own.kinds.values()
        )
        share = min(1, (6 + own.count) / 2 / own.count)
        assert estimates.blows(own, target) == pytest.approx(blows * share, abs=1e-9)
        for stance, moved, cover in product(("action", "overwatch"), (False, True), (False, True)):
            volley = estimates.volley(own, target, Firing(moved, stance=stance), cover)
            for inches in (2, 7, 13):
                conditions = ShotConditions(stance, moved, cover=cover, distance=inches)
                assert volley[inches] == pytest.approx(
                    fire_by_the_rules(view, name, foe, conditions), abs=1e-9
                )


def test_its_cache_follows_facing_other_attackers_sight_and_uses():
    hit = {"roll": "hit", "modifier": 1}
    effects = [
        {**hit, "if": {"target": {"facing": "rear"}}},
        {"roll": "wound", "modifier": 1, "if": {"target": {"attacked_by_another": True}}},
    ]
    aura = {"roll": "wound", "reroll": "failed", "uses": 1, "for": {"friends": True, "sight": True}}
    view = position(
        [unit("a", (10, 10)), unit("c", (10, 30), special_rules=["captain"])],
        [unit("b", (30, 10))],
        special_rules={"captain": {"effects": [aura]}, **for_all(*effects)},
    )

    def facing(degrees):
        return view.placed({name: Pose(*view.poses[name].at, degrees) for name in view.survivors["b"]})

    view = facing(bearing((30, 10), (10, 10)))
    cache = EstimateCache(view)
    plain = wounds(view, cache)
    for changed in (
        facing(bearing((10, 10), (30, 10))),
        marked(view, "b", ATTACKED_THIS_TURN_BY + "c"),
        marked(view, "c", "used captain 0"),
        with_pieces(view, [round_piece(view, "smoke", KINDS["smoke"], (10, 20), 5)]),
    ):
        assert wounds(changed, cache) == wounds(changed) != plain == wounds(view, cache)


def test_its_cache_follows_tokens_auras_and_smoke():
    on_marked = {"roll": "wound", "modifier": 1, "if": {"target": {"token": "marked"}}}
    view = position(
        [unit("a", (10, 10)), unit("c", (10, 30), special_rules=["captain"])],
        [unit("b", (30, 10))],
        special_rules={"captain": CAPTAIN, **for_all(on_marked)},
    )
    cache, (captain,) = EstimateCache(view), view.survivors["c"]
    plain = wounds(view, cache)
    for changed in (
        with_tokens(view, "b", [Token("marked")]),
        with_tokens(view, "a", [Token("aim", effect={"roll": "hit", "modifier": 1})]),
        view.placed({captain: view.poses[captain].moved_to((10, 12))}),
    ):
        assert cache.holds_for(changed)
        assert wounds(changed, cache) == wounds(changed) > plain == wounds(view, cache)
    assert not cache.holds_for(replace(view, special_rules=view.special_rules[:1]))
    smoky = with_pieces(view, [round_piece(view, "smoke", KINDS["smoke"], (20, 10), 3)])
    assert cache.holds_for(smoky)
    clear, hidden = CombatEstimates(view, cache), CombatEstimates(smoky, cache)
    assert hidden.grid is clear.grid
    assert [each["b"].seen[each["a"].spot] for each in (clear, hidden)] == [1, 0]


def test_it_posts_a_unit_so_that_it_may_react():
    wall = {"kind": "high-wall", "points": [[22, 0], [22, 20]]}
    game = start(
        [unit("a", *row(10, 10))],
        [unit("b", *row(26, 10))],
        [wall],
        objectives=[{"at": [10, 11]}],
        special_rules={"post": POST},
    )
    assert kinds(activation(game, "a")) == ["use", "alert"]


def test_it_does_not_post_a_unit_that_is_about_to_move():
    game = start([unit("a", *row(10, 10))], objectives=[{"at": [21, 11]}], special_rules={"post": POST})
    assert kinds(activation(game, "a"))[0] == "move"


@pytest.mark.parametrize("alert", [True, False])
def test_it_throws_smoke_before_crossing_a_watched_street(alert):
    wall = {"kind": "high-wall", "points": [[14, 0], [14, 12]]}
    blue = [spare("s"), unit("a", (12, 8), profile="civilian", points=200)]
    red = [unit("b", *row(30, 14, 4), profile="gunner", points=200), spare("r")]
    rules = {"smoke": SMOKE}
    game = start(blue, red, [wall], objectives=[{"at": [12, 19], "points": 3}], turns=1, special_rules=rules)
    game.play("s")
    game.play("b", Alert() if alert else Move({}))
    assert kinds(activation(game, "a"))[0] == ("use" if alert else "move")
    assert game.position.centre("a")[1] > 12
    assert game.position.sight_blockers.sees(game.position.eyes("b"), game.position.eyes("a")).any() != alert


@pytest.mark.parametrize("mover", ["a", "c"])
@pytest.mark.parametrize("has_aura", [True, False])
def test_troops_and_the_bearer_of_an_aura_keep_together(mover, has_aura):
    captain = unit("c", (10, 19), profile="civilian", points=20, special_rules=["captain"] * has_aura)
    game = start([unit("a", (10, 10), points=300), captain], turns=1, special_rules={"captain": CAPTAIN})
    activation(game, mover)
    assert (game.gap("a", "c") <= 3) == has_aura


def test_it_leaves_an_enemy_s_harmful_aura():
    fumes = {"effects": [{"on": "turn-end", "mortal_wounds": 1, "for": {"enemies": True, "within": 6}}]}
    red = [unit("b", (15, 10), profile="tank", type="vehicle", special_rules=["fumes"]), spare("r")]
    game = start(
        [spare("s"), unit("a", *row(10, 10), profile="civilian")],
        red,
        turns=1,
        special_rules={"fumes": fumes},
    )
    game.play("s")
    game.play("b")
    activation(game, "a")
    assert game.gap("a", "b") > 6


@pytest.mark.parametrize("mined", [True, False])
def test_it_goes_round_a_minefield(mined):
    field = block("wheat", 13, 7, 18, 13) | {"special_rules": ["mines"] * mined}
    rules = {"mines": {"effects": [{"on": "enter", "mortal_wounds": 1}]}}
    walker = unit("a", (10, 10), profile="psyker", points=300)
    game = start([walker], terrain=[field], objectives=[{"at": [28, 10]}], special_rules=rules, turns=5)
    way = [(10, 10)]
    for _ in range(3):
        moves = (order for order in activation(game, "a") if isinstance(order, Move))
        way += [pose.at for move in moves for path in move.paths.values() for pose in path]
        game.finish_turn()
        if game.asks == "red activation":
            game.play("r")
    assert shapely.LineString(way).intersects(shapely.box(13, 7, 18, 13)) != mined
    assert way[-1][0] > 22


@pytest.mark.parametrize(
    ("action", "effect", "target"),
    [
        ({"target": "enemy", "range": 30}, {"mortal_wounds": "D3"}, "b"),
        ({"target": "unit", "range": 30}, {"roll": "hit", "modifier": -2}, "b"),
        ({"target": "friend", "range": 6}, {"roll": "wound", "reroll": "failed", "until": "next-roll"}, "a"),
        ({"gives_up": "move"}, {"characteristic": "shots", "multiply": 3, "until": "activation-end"}, None),
        ({"gives_up": "activation"}, {"points": 10}, None),
    ],
)
def test_it_takes_a_useful_action(action, effect, target):
    rules = for_all({"on": "use", **effect}, action=action, name="Trick")
    game = start([unit("a", *row(10, 10))], [unit("b", *row(28, 10))], special_rules=rules).activate("a")
    order, reason = choice(game)
    assert (order.do, order.target) == ("use", target)
    assert reason.text(names_for(game.position)).startswith("a: using Trick")


@pytest.mark.parametrize(
    ("action", "effect"),
    [
        ({}, {"give": "medal"}),
        ({}, {"heal": 1}),
        ({}, {"mortal_wounds": 1}),
        ({"target": "enemy"}, {"roll": "hit", "modifier": 1}),
        ({"gives_up": "shoot"}, {"roll": "hit", "modifier": 1, "until": "activation-end"}),
        ({}, {"roll": "save", "modifier": 2, "until": "activation-end"}),
    ],
)
def test_it_leaves_a_useless_action_alone(action, effect):
    rules = for_all({"on": "use", **effect}, action=action)
    game = start([unit("a", *row(10, 10))], [unit("b", *row(28, 10))], special_rules=rules)
    done = kinds(activation(game, "a"))
    assert "shoot" in done
    assert "use" not in done


@pytest.mark.parametrize(("goal", "keeps"), [([10, 11], False), ([3, 11], True)])
def test_it_gives_up_its_move_for_a_bonus_unless_it_needs_the_move(goal, keeps):
    red = [unit("b", *row(34, 10), profile="civilian")]
    game = start(
        [unit("a", *row(10, 10))], red, objectives=[{"at": goal}], turns=1, special_rules={"braced": BRACED}
    )
    first, *rest = activation(game, "a")
    assert (first.do, first.keep_move, "move" in kinds(rest)) == ("shoot", keeps, keeps)


def test_it_does_not_activate_for_ever_a_unit_that_may_do_nothing():
    rules = for_all(*({"forbid": order} for order in ("move", "sprint", "shoot", "charge", "alert")))
    view = position([unit("a", (10, 10))], [unit("b", (20, 10))], special_rules=rules)
    assert set(kinds(played(view, ("tactical", "tactical"))[1])) == {"pass"}


def test_the_random_bot_takes_actions():
    view = position(
        [unit("a", (10, 10))], [unit("b", (50, 10))], special_rules={"post": POST, "smoke": SMOKE}
    )
    orders = played(view, ("random", "random"))[1]
    assert {order.rule for order in orders if order.do == "use"} == {"post", "smoke"}


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_games_under_random_rules_finish_and_no_cache_changes_a_choice(seed):
    rng, bots = Random(seed), ("tactical", "random" if seed == 3 else "tactical")
    view = with_random_rules(rng, random_position(rng), 20)
    end, orders = played(view, bots, seed)
    assert end.result
    if seed == 2:
        assert played(view, bots, seed, forgetful=True)[1] == orders
