"""T14: the bots of the action-points game weigh special rules, and take their actions."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.builders import block, column, position, unit
from tests.engine.special.random_rules import with_random_rules
from tests.games.action_points.bots.test_bots import played
from tests.games.action_points.bots.test_tactics import MISSES, activation, kinds, order, small, walled_off
from tests.games.action_points.random_tables import random_position
from vtt.bots.choosing import NAMES, bot_for, consult
from vtt.engine.orders import Shoot
from vtt.engine.special.pieces import round_piece, with_pieces
from vtt.engine.special.records import ATTACKED_THIS_TURN_BY, Token
from vtt.engine.special.tokens import marked, token_names, with_tokens
from vtt.engine.terrain import KINDS
from vtt.files.special_rules.entries import read_rules
from vtt.games.action_points.bots.sight_map import sight_map_for
from vtt.games.action_points.bots.team_values import Estimates
from vtt.games.action_points.bots.weapon_estimates import best_hits, telling_hits
from vtt.games.action_points.rules.shooting.volley import aim
from vtt.geometry.points import Pose
from vtt.geometry.sight.lines import Eye
from vtt.wording.phrasebook import names_for

POST = {
    "everyone": True,
    "action": {"pa": 1},
    "effects": [
        {"on": "use", "give": "posted"},
        {"on": "move", "remove": "posted"},
        {"forbid": "react", "unless": {"token": "posted"}},
    ],
}
SMOKE = {
    "everyone": True,
    "action": {"pa": 1, "range": 20, "uses": 2},
    "effects": [{"on": "use", "place": {"kind": "smoke", "radius": 5}, "until": "turn-end"}],
}
MINES = {"given_to": {"kinds": ["plough"]}, "effects": [{"on": "enter", "attack": {"rate": 6}}]}


def rule(*effects, to="squad", **keys):
    return {"it": {"given_to": {"units": [to]}, "effects": list(effects), **keys}}


def guarding(special_rules, **keys):
    """A squad on its objective, with the enemy about to come round a rock."""
    blue, red = [unit("squad", *column(20, 22, 3))], [unit("enemy", *column(70, 22, 3))]
    terrain = [block("rubble", 16, 18, 24, 32), block("rock", 58, 12, 62, 38)]
    return small(blue, red, terrain, objectives=[{"at": [20, 25]}], special_rules=special_rules, **keys)


def firing(special_rules, **keys):
    """A squad in cover on its objective, with a target in the open."""
    blue, red = [unit("squad", *column(20, 22, 3), **keys)], [unit("enemy", *column(45, 22, 6))]
    terrain, objectives = [block("rubble", 16, 18, 24, 32)], [{"at": [20, 25], "points": 3}]
    return small(blue, red, terrain, objectives=objectives, special_rules=special_rules, dice=MISSES)


def test_it_posts_a_team_once_and_keeps_it_posted():
    trial = guarding({"post": POST})
    assert kinds(trial).count("use") == 1
    assert token_names(trial.position, "squad") == ["posted"]


def test_it_moves_before_it_posts():
    red, terrain = walled_off()
    blue = [unit("squad", *column(20, 22, 3))]
    trial = small(blue, red, terrain, objectives=[{"at": [38, 25]}], special_rules={"post": POST})
    assert kinds(trial) == ["move", "use"]


def test_it_does_not_post_a_team_that_could_react_anyway():
    assert "use" not in kinds(guarding({"post": {**POST, "effects": POST["effects"][:2]}}))


def street(special_rules):
    """The objective is across a street, down which a tank looks."""
    blue, red = [unit("squad", *column(27, 28, 3), pa=4)], [unit("nest", (38, 8, 90), profile="tank")]
    terrain = [block("rock", 5, 0, 33, 24), block("rock", 43, 0, 75, 24, id="far")]
    return small(
        blue,
        red,
        terrain,
        objectives=[{"at": [56, 31], "points": 2}],
        weapons={"cannon": {"range": 100, "rate": 4, "accuracy": 6}},
        special_rules=special_rules,
    )


def test_it_throws_smoke_before_crossing_a_watched_street():
    trial = street({"smoke": SMOKE})
    assert order(trial).do == "use"
    trial.do(order(trial))
    while (chosen := order(trial)).do != "end":
        trial.do(chosen)
        assert trial.decision.kind == "action"
    assert trial.position.centre("squad")[0] > 43


def test_it_saves_its_smoke_when_nobody_watches():
    red, terrain = walled_off()
    blue = [unit("squad", *column(10, 22, 3))]
    assert "use" not in kinds(
        small(blue, red, terrain, objectives=[{"at": [30, 25]}], special_rules={"s": SMOKE})
    )


@pytest.mark.parametrize("start", [20, 38])
def test_it_keeps_near_an_aura_or_goes_to_it(start):
    def gap_left(special_rules):
        blue = [unit("squad", *column(20, start, 3)), unit("banner", (14, 23), profile="civilian")]
        red = [unit("enemy", *column(57, 22, 4), profile="civilian")]
        trial = small(
            blue, red, special_rules=special_rules, dice=MISSES, objectives=[{"at": [34, 25]}], turns=2
        )
        activation(trial)
        return trial.position.gap("squad", "banner")

    aura = {"characteristic": "rate", "add": 2, "for": {"friends": True, "within": 6}}
    assert gap_left(rule(aura, to="banner")) <= 6 < gap_left({})


def test_it_stays_still_for_a_bonus():
    def moves(special_rules):
        blue, red = (
            [unit("squad", *column(20, 22, 3), pa=6)],
            [unit("b", *column(56, 22, 4), profile="civilian")],
        )
        return "move" in kinds(small(blue, red, special_rules=special_rules, dice=MISSES))

    assert moves({})
    assert not moves(rule({"roll": "accuracy", "modifier": 3, "if": {"moved": False}}))


@pytest.mark.parametrize(("special_rules", "crosses"), [({}, True), ({"mines": MINES}, False)])
def test_it_goes_round_a_minefield(special_rules, crosses):
    red, terrain = walled_off()
    field = block("plough", 22, 17, 28, 33)
    first = position(
        [unit("squad", *column(12, 22, 3))],
        red,
        [field, *terrain],
        table={"width": 80, "height": 50},
        objectives=[{"at": [50, 25]}],
        special_rules={"trail": {**MINES, "effects": [{"on": "enter", "give": "muddy"}]}, **special_rules},
        turns=4,
    )
    last, _ = played(first)
    assert (token_names(last, "squad") == ["muddy"], last.lost, last.result.winner) == (crosses, (), "blue")


@pytest.mark.parametrize(
    ("effect", "action", "used"),
    [
        ({"give": "medal"}, {"pa": 1}, False),
        ({"give": "medal"}, {}, False),
        ({"slay": 1}, {}, False),
        ({"roll": "accuracy", "modifier": -2}, {}, False),
        ({"points": 2}, {"pa": 1}, True),
        ({"attack": {"rate": 6}}, {"pa": 1, "target": "enemy", "range": 40}, True),
        ({"attack": {"rate": 6}}, {"pa": 1, "target": "friend"}, False),
        ({"attack": {"rate": 1, "accuracy": 1}}, {"pa": 3, "target": "enemy"}, False),
        ({"attack": {"rate": 6}, "for": {"around": "spot", "within": 4}}, {"pa": 1, "range": 30}, True),
        ({"characteristic": "rate", "add": 2, "until": "activation-end"}, {"pa": 1}, True),
        ({"roll": "accuracy", "modifier": 1, "until": "activation-end"}, {"pa": 2}, False),
        ({"pa": 2}, {"uses": 1, "per": "turn"}, True),
    ],
)
def test_it_takes_an_action_only_if_it_is_worth_its_cost(effect, action, used):
    assert ("use" in kinds(firing(rule({"on": "use", **effect}, action=action)))) == used


def test_it_takes_an_action_that_makes_another_possible():
    rules = rule({"on": "use", "give": "loaded"}, action={"pa": 1})
    strike = {"on": "use", "attack": {"rate": 12}}, {"on": "use", "remove": "loaded", "to": "bearer"}
    rules["launch"] = rule(*strike, action={"pa": 1, "target": "enemy", "if": {"token": "loaded"}})["it"]
    assert [chosen.rule for chosen in activation(firing(rules))[:2]] == ["it", "launch"]


def test_a_pinned_team_takes_an_action_that_beats_a_rally():
    rules = rule({"on": "use", "morale": 1}, action={"pa": 1, "if": {"state": "pinned"}})
    assert order(firing(rules, state="pinned")).do == "use"


@pytest.mark.parametrize("forbidden", ["move", "shoot"])
def test_it_does_what_a_rule_leaves_it(forbidden):
    blue, red = [unit("squad", *column(20, 22, 3))], [unit("b", *column(56, 22, 4), profile="civilian")]
    rules = rule({"forbid": forbidden})
    trial = small(blue, red, objectives=[{"at": [35, 25]}], special_rules=rules, dice=MISSES)
    assert {"move", "shoot"} & set(kinds(trial)) == {"move", "shoot"} - {forbidden}


def test_a_faster_team_goes_farther():
    red, terrain = walled_off()
    rules, blue = rule({"characteristic": "speed", "multiply": 2}), [unit("squad", *column(5, 22, 3))]
    trial = small(blue, red, terrain, objectives=[{"at": [62, 25]}], special_rules=rules)
    assert kinds(trial) == ["move"]
    assert trial.position.centre("squad")[0] > 50


@pytest.mark.parametrize("seed", range(8))
def test_its_hits_are_the_engines_as_tokens_auras_and_places_change(seed):
    rng = Random(seed)
    blue, red = [unit("a", (10, 10)), unit("c", (10, 20))], [unit("b", (30, 10)), unit("d", (30, 30))]
    view = position(blue, red, [block("crater", 35, 5, 55, 35)], table={"width": 80, "height": 40})
    attack = {
        "roll": ("accuracy", "effect", "save"),
        "characteristic": ("rate", "accuracy", "armour", "range"),
    }

    def on_a_shot(effect):
        return any(effect.get(key) in names for key, names in attack.items())

    view = with_random_rules(rng, view, 10, accepts=on_a_shot, standing=True)
    sight_map = sight_map_for(view, ["b.1"])
    for _ in range(12):
        spot = rng.randrange(len(sight_map.graph.spots))
        view = with_tokens(
            view, rng.choice("abcd"), [Token(rng.choice(["red", "green"]))] * rng.randint(0, 1)
        )
        view = replace(view, turn=rng.randint(1, 6)).placed({"b.1": Pose(*sight_map.graph.at(spot))})
        estimates, volley = Estimates(view, "blue"), aim(view, "a", "b")
        threat = sight_map.threat(estimates.armed(estimates.team("a"), estimates.team("b")), 0)
        assert threat.as_it_stands[spot] == pytest.approx(
            telling_hits(view.rules, volley.salvos) if volley else 0
        )


def expected_hits(view):
    """The hits of `a` on `b`: by the bot's table for a near target in the open, and by the engine."""
    estimates = Estimates(view, "blue")
    (weapons,) = estimates.arms(estimates.team("a"), estimates.team("b"))
    return best_hits(weapons), telling_hits(view.rules, aim(view, "a", "b").salvos)


def turned_round(view):
    pose = view.poses["b.1"]
    return view.placed({"b.1": pose._replace(facing=pose.facing + 180)})


@pytest.mark.parametrize(
    ("keys", "change"),
    [
        ({"if": {"target": {"facing": "rear"}}}, turned_round),
        (
            {"if": {"target": {"attacked_by_another": True}}},
            lambda v: marked(v, "b", ATTACKED_THIS_TURN_BY + "c"),
        ),
        ({"if": {"target": {"token": "red"}}}, lambda view: with_tokens(view, "b", [Token("red")])),
        ({"uses": 1}, lambda view: marked(view, "a", "used it 0", "game")),
    ],
)
def test_its_hits_follow_a_change_to_either_party(keys, change):
    view = position([unit("a", (10, 10)), unit("c", (10, 20))], [unit("b", (20, 10, 180))])
    rules = read_rules(view.vocabulary, rule({"roll": "accuracy", "modifier": 2, **keys}, to="a"))
    view = replace(view, special_rules=tuple(rules.values()))
    (before, exact), (after, exact_after) = expected_hits(view), expected_hits(change(view))
    assert before != after
    assert (before, after) == pytest.approx((exact, exact_after))


def test_smoke_changes_its_sight_and_keeps_its_spots():
    view = street({}).position
    smoke = round_piece(view, "smoke", KINDS["smoke"], (38, 20), 4)
    smoky = with_pieces(view, [*view.setup.table.pieces, smoke])
    before, after = (sight_map_for(each, ["squad.1"]) for each in (view, smoky))
    looker = view.setup.probe((38.1, 8.2))
    eyes = [Eye("", after.graph.probe(after.graph.at(spot))) for spot in range(len(after.graph.spots))]
    assert after.graph is before.graph
    assert after.sight_of(looker).seen.sum() < before.sight_of(looker).seen.sum()
    assert np.array_equal(
        after.sight_of(looker).seen, smoky.setup.sight_blockers.sees([Eye("", looker)], eyes)[0]
    )


@pytest.mark.parametrize("seed", range(6))
def test_games_under_random_rules_are_played_out(seed):
    rng = Random(seed)
    last, choices = played(
        with_random_rules(rng, random_position(rng), 20), ("tactical", NAMES[seed % 2]), seed
    )
    assert last.result
    assert not any("{" in choice.reason.text(names_for(before)) for before, choice in choices)


def test_what_earlier_games_cached_changes_nothing():
    rng = Random(2)
    first = with_random_rules(rng, random_position(rng), 20)
    cold = played(first)[1]
    played(first, seed=1)
    assert played(first)[1] == cold


def test_a_rule_that_pays_for_moving_does_not_keep_it_moving_for_ever():
    rng = Random(50)
    first = random_position(rng)
    rules = read_rules(first.vocabulary, {"dash": {"everyone": True, "effects": [{"on": "move", "pa": 1}]}})
    assert played(replace(first, special_rules=tuple(rules.values())), seed=50)[0].result


def test_the_random_bot_takes_an_action_that_costs_no_pa():
    trial = firing(rule({"on": "use", "give": "medal"}, action={}))
    while trial.pa("squad"):
        trial.do(Shoot("enemy"))
        trial.react()
    bot = bot_for(trial.position, "random")
    assert {consult(bot, trial.game, seed, 0).order.do for seed in range(10)} == {"use", "end"}
