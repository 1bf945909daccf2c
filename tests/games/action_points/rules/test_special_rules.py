"""T14 in the action-points game: each word of the vocabulary, as the engine plays it."""

from dataclasses import replace

import pytest

from tests.builders import block, bystander, figure, start, unit
from vtt.engine.missions.victory import holder
from vtt.engine.orders import Default, End, React, Shoot
from vtt.engine.real_dice import DiceWanted, by_hand
from vtt.engine.special.lookup import may_bear_on
from vtt.engine.special.records import BY_REFEREE, Token
from vtt.engine.special.tokens import token_names, with_tokens
from vtt.engine.special.using import Use
from vtt.games.action_points.analysis.odds import fire_odds, volley_losses
from vtt.games.action_points.rules.camouflage.hiding import concealed
from vtt.games.action_points.rules.melee.assault import Assault
from vtt.games.action_points.rules.morale import Rally, morale_test
from vtt.games.action_points.rules.shooting.volley import aim, can_fire
from vtt.games.action_points.rules.turn.activation import ACTIONS
from vtt.wording.log import log_line
from vtt.wording.phrasebook import names_for

MISSES = {"accuracy": [10], "morale": [1]}
POST = {
    "everyone": True,
    "action": {"pa": 1},
    "effects": [
        {"on": "use", "give": "posted"},
        {"on": "move", "remove": "posted"},
        {"forbid": "react", "unless": {"token": "posted"}},
    ],
}


def duel(*effects, on="a", dice=None, terrain=(), blue=(), red=(), **rule):
    """A rifleman, a, 20 cm from two unarmed men, b. The rule `it` is given to the unit `on`."""
    rules = {"it": {"given_to": {"units": [on]}, "effects": list(effects), **rule}}
    sides = (
        [unit("a", (10, 20)), *blue],
        [unit("b", (30, 20), (30, 23), profile="civilian"), bystander(), *red],
    )
    return start(*sides, terrain, special_rules=rules, dice=MISSES | (dice or {}))


def shot(trial):
    (test,) = trial.do(Shoot("b")).rolls("accuracy")[0]["tests"]
    return test


def test_a_bonus_for_standing_still_is_lost_for_the_turn_by_moving():
    trial = duel({"roll": "accuracy", "modifier": 1, "if": {"moved": False}})
    test = shot(trial)
    assert (test["needs"], test["modifiers"]) == (6, {"rule:it": -1})
    trial.advance("a", 1)
    assert shot(trial)["needs"] == 5
    trial.force(["b", "far", "a"]).end()
    trial.end(), trial.end()
    assert (trial.position.turn, shot(trial)["needs"]) == (2, 6)


@pytest.mark.parametrize(
    ("effect", "faces", "dice", "passes"),
    [
        ({"reroll": "failed"}, [9, 8, 1], [9, 8], 0),
        ({"reroll": "ones"}, [10, 2], [10, 2], 1),
        ({"reroll": "ones"}, [9, 2], [9], 0),
        # A 5 fails only by the modifier, and re-rolls come first.
        ({"reroll": "failed", "modifier": -1}, [5, 1], [5], 0),
        ({"best_of_two": True}, [9, 2], [9, 2], 1),
        ({"score": 8}, [8], [8], 1),
        ({"natural": 1, "extra_hits": 2}, [1], [1], 3),
        ({"natural": 1, "extra_attacks": 1}, [1], [1, 1], 2),
        ({"modified": {"most": 2}, "extra_hits": 1}, [3], [3], 1),
    ],
)
def test_what_a_rule_does_to_the_dice(effect, faces, dice, passes):
    test = shot(duel({"roll": "accuracy", **effect}, dice={"accuracy": faces, "effect": [10]}))
    assert (test["dice"], test["passes"], test["special_rules"]) == (dice, passes, ["it"])


def test_an_automatic_hit_rolls_no_die():
    report = duel({"roll": "accuracy", "automatic": True}, dice={"effect": [1]}).do(Shoot("b"))
    assert (
        report.rolls("accuracy"),
        report.one("automatic")["passes"],
        len(report.one("lost")["figures"]),
    ) == ([], 1, 1)


def test_a_team_reacts_only_while_it_is_posted():
    trial = start(
        [unit("a", (10, 20))],
        [unit("b", (50, 20)), unit("c", (50, 30))],
        cards=["b", "a"],
        special_rules={"post": POST},
        dice=MISSES,
    )
    trial.do(Use("post"))
    assert (token_names(trial.position, "b"), trial.pa("b")) == (["posted"], 2)
    trial.end()
    trial.advance("a", 2)
    assert trial.decision.units == ("b",)
    assert trial.refusal(React(["c"])) == "T14 forbidden"
    trial.react("b")
    trial.force(["c", "b"]).end()
    trial.end()
    trial.advance("b", 1)
    assert (token_names(trial.position, "b"), trial.decision.kind) == ([], "action")


def test_a_modifier_holds_in_reactions_and_can_be_kept_for_them():
    rule = {"everyone": True, "effects": [{"roll": "accuracy", "modifier": -2, "if": {"attack": "reaction"}}]}
    trial = start([unit("a", (10, 20))], [unit("b", (30, 20))], special_rules={"hasty": rule}, dice=MISSES)
    assert trial.do(Shoot("b")).needs("accuracy") == [5]
    assert trial.react("b").needs("accuracy") == [3]


def test_smoke_blocks_sight_until_the_turn_ends_and_has_so_many_uses():
    smoke = {"on": "use", "place": {"kind": "smoke", "radius": 5}, "until": "turn-end"}
    trial = duel(smoke, action={"pa": 1, "range": 20, "uses": 2})
    assert trial.refusal(Use("it")) == "T14 needs-a-spot"
    assert trial.refusal(Use("it", at=(40, 20))) == "T14 beyond-its-range"
    trial.do(Use("it", at=(20, 21)))
    assert trial.refusal(Shoot("b")) == "B11 no-sight"
    trial.do(Use("it", at=(10, 30)))
    assert trial.refusal(Use("it", at=(20, 21))) == "T14 no-uses-left"
    trial.reload()
    trial.force(["b", "far", "a"]).end()
    trial.end(), trial.end()
    assert (trial.position.setup.table.pieces, trial.refusal(Shoot("b"))) == ((), None)


@pytest.mark.parametrize(("x", "needs"), [(22.5, 6), (22.6, 5)])
def test_an_aura_reaches_from_base_to_base_and_does_not_stack(x, needs):
    aura = {"roll": "accuracy", "modifier": 1, "for": {"friends": "infantry", "within": 10}}
    others = [unit("x", (10, 20 + x - 10), profile="civilian"), unit("y", (10, 30 - x), profile="civilian")]
    trial = duel(aura, blue=others, given_to={"units": ["x", "y"]})
    assert shot(trial)["needs"] == needs


def test_a_hidden_team_s_aura_helps_without_being_named_to_the_opponent():
    aura = {"roll": "accuracy", "modifier": 2, "for": {"friends": True, "within": 30}}
    keys = {
        "on": "x",
        "blue": [unit("x", (5, 40), camouflaged=True)],
        "terrain": [block("woods", 0, 35, 10, 45)],
    }
    for face, shown in ((10, {}), (7, {"rule::hidden": -2})):
        trial = duel(aura, dice={"accuracy": [face], "effect": [10]}, **keys)
        report = trial.do(Shoot("b"))
        assert report.needs("accuracy") == [7]
        assert report.seen_by("red").rolls("accuracy")[0]["tests"][0]["modifiers"] == shown
        assert "'it'" not in repr(report.seen_by("red")) + repr(trial.position.known(["red"]).special_rules)


def test_a_hidden_team_s_action_and_token_are_its_secret():
    trial = start(
        [unit("a", (5, 40), camouflaged=True)],
        None,
        [block("woods", 0, 35, 10, 45)],
        special_rules={"post": POST},
    )
    assert trial.do(Use("post")).seen_by("red") == []
    assert (trial.position.known(["red"]).tokens, trial.position.known(["red"]).marks) == ({}, {})


def test_a_minefield_strikes_whoever_enters_it_once():
    mines = {"on": "enter", "attack": {"rate": 1}, "if": {"die": 5}}
    rule = {"given_to": {"kinds": ["rough"]}, "effects": [mines]}
    dice = {"special": [5], "effect": [1], "morale": [1]}
    trial = start(
        [unit("a", (10, 20), (10, 23))],
        None,
        [block("rough", 14, 10, 30, 30)],
        special_rules={"m": rule},
        dice=dice,
    )
    assert trial.advance("a", 5).one("lost")["cause"] == "special"
    assert trial.advance("a", 2).rolls() == []


@pytest.mark.parametrize(
    ("effect", "read", "expected"),
    [
        ({"characteristic": "pa", "add": 1}, lambda t: t.pa("a"), 4),
        ({"characteristic": "range", "multiply": 0.25}, lambda t: t.refusal(Shoot("b")), "B11 out-of-range"),
        ({"characteristic": "rate", "set": 3}, lambda t: len(shot(t)["dice"]), 3),
        ({"characteristic": "speed", "multiply": 2}, lambda t: (t.advance("a", 0, 40), t.pa("a"))[1], 1),
        ({"setting": "fire_cost", "add": 1}, lambda t: (shot(t), t.pa("a"))[1], 1),
        (
            {"setting": "opportunity_fires_per_turn", "add": 1},
            lambda t: t.position.rules_of("a").opportunity_fires_per_turn,
            0,
        ),
        ({"forbid": "shoot", "if": {"within": 25}}, lambda t: t.refusal(Shoot("b")), "T14 forbidden"),
        ({"forbid": "shoot", "unless": {"target": "infantry"}}, lambda t: t.refusal(Shoot("b")), None),
        ({"forbid": "move"}, lambda t: t.refusal(Assault("b")), "T14 forbidden"),
        (
            {"forbid": "move"},
            lambda t: ACTIONS.offers(t.position, "a")["move"].refusal.values["special"],
            "it",
        ),
    ],
)
def test_numbers_and_orders(effect, read, expected):
    assert read(duel(effect)) == expected


def test_cover_and_sight_can_be_ignored():
    wood, rock = block("crater", 27, 17, 33, 26), block("rock", 18, 10, 22, 35)
    assert shot(duel({"ignore": "cover"}, terrain=[wood]))["needs"] == 5
    assert shot(duel({"ignore": "sight"}, terrain=[wood, rock]))["needs"] == 4
    assert aim(duel({"ignore": "sight"}, terrain=[rock]).position, "a", "b", reaction=True) is None


@pytest.mark.parametrize(("face", "left"), [(3, 2), (4, 1)])
def test_a_save_cancels_a_loss(face, left):
    trial = duel(
        {"characteristic": "save", "set": 3}, on="b", dice={"accuracy": [1], "effect": [1], "save": [face]}
    )
    trial.do(Shoot("b"))
    assert len(trial.alive("b")) == left


def test_a_guard_takes_the_loss():
    guard = {"intercept": 5, "for": {"friends": True, "within": 10}}
    trial = duel(
        guard,
        on="g",
        red=[unit("g", (35, 28), (38, 28), profile="civilian")],
        dice={"accuracy": [1], "effect": [1], "save": [1]},
    )
    trial.do(Shoot("b"))
    assert (len(trial.alive("b")), len(trial.alive("g"))) == (2, 1)


def test_those_who_fall_to_a_first_strike_do_not_strike_back():
    report = duel({"allow": "strike-first"}, dice={"experience": [1, 10, 10]}).do(Assault("b"))
    assert [len(roll["dice"]) for roll in report.rolls("experience")] == [1, 1]


def test_a_face_can_jam_a_weapon():
    jam = [
        {"roll": "accuracy", "natural": 10, "give": "jammed"},
        {"forbid": "shoot", "if": {"token": "jammed"}},
    ]
    trial = duel(*jam, given_to={"weapons": ["rifle"]})
    shot(trial)
    assert trial.refusal(Shoot("b")) == "T14 forbidden"


def test_an_order_lays_a_change_on_a_chosen_friend_for_one_roll():
    effect = {"on": "use", "roll": "accuracy", "modifier": 2, "until": "next-roll"}
    trial = duel(effect, action={"target": "friend", "range": 10})
    assert trial.refusal(Use("it", "b")) == "T14 needs-a-target"
    trial.do(Use("it", "a"))
    assert trial.refusal(Use("it", "a")) == "T14 no-uses-left"
    assert [shot(trial)["needs"], shot(trial)["needs"]] == [7, 5]


def test_a_side_s_counter_is_filled_once_and_pays_for_an_action():
    effects = [
        {"on": "game-start", "counter": {"name": "luck", "add": 3}},
        {"on": "use", "pa": 2, "points": 1},
    ]
    trial = duel(
        *effects,
        blue=[unit("x", (5, 5))],
        given_to={"sides": ["blue"]},
        action={"counter": "luck", "spend": 2, "per": "activation", "uses": 5},
    )
    trial.do(Use("it"))
    assert (trial.position.counters, trial.pa("a"), trial.position.score["blue"]) == (
        {"blue": {"luck": 1}},
        5,
        1,
    )
    assert trial.refusal(Use("it")) == "T14 counter-short"


def test_the_effects_of_a_rule_share_one_die():
    table = [
        {"on": "activation-start", "if": {"die": span}, "give": name}
        for name, span in (("low", {"most": 5}), ("high", {"least": 6}))
    ]
    trial = duel(*table, dice={"special": [7, 1]})
    assert (token_names(trial.position, "a"), len(trial.log.rolls("special"))) == (["high"], 1)


def test_rules_that_set_each_other_off_stop_three_deep():
    blast = {
        "everyone": True,
        "effects": [{"on": "destroyed", "slay": 1, "for": {"friends": True, "within": 3}}],
    }
    row = [unit(f"r{n}", (30 + 5 * n, 20), profile="civilian") for n in range(6)]
    trial = start(
        [unit("a", (10, 20))], row, special_rules={"blast": blast}, dice={"accuracy": [1], "effect": [1]}
    )
    trial.do(Shoot("r0"))
    assert (trial.position.teams_of("red"), trial.position.chain_of_rules) == (["r4", "r5"], ())


def test_a_lost_figure_comes_back_and_a_team_fires_back():
    dice = {"accuracy": [1], "effect": [1]}
    trial = duel({"on": "loss", "revive": 1, "uses": 1}, on="b", dice=dice)
    assert (trial.do(Shoot("b")).one("revived")["figures"], len(trial.alive("b"))) == (["b.2"], 2)
    assert "revived" not in trial.do(Shoot("b")).kinds
    rule = {
        "given_to": {"units": ["b"]},
        "effects": [{"on": "attacked", "fire": True}, {"forbid": "react", "if": {"turn": 2}}],
    }
    trial = start([unit("a", (10, 20))], [unit("b", (30, 20))], special_rules={"it": rule}, dice=MISSES)
    trial.do(Shoot("b"))
    assert [fire["unit"] for fire in trial.react().all("fires")] == ["b"]


def test_an_event_card_is_drawn_from_the_pile():
    trial = duel({"on": "card", "morale": -1}, on="b")
    report = trial.force(["event:it", "far"]).do(End())
    assert (report.one("event-card")["special_rules"], trial.state("b")) == (["it"], "pinned")


def test_a_team_that_secures_an_objective_beats_greater_numbers():
    rule = {"given_to": {"units": ["a"]}, "effects": [{"allow": "secure-objectives"}]}
    trial = start(
        [unit("a", (10, 20))],
        [unit("b", (20, 20), (20, 23))],
        special_rules={"it": rule},
        objectives=[{"at": (15, 20)}],
    )
    assert holder(trial.position, trial.position.setup.objectives[0]) == "blue"


def test_real_dice_are_asked_for_a_re_roll():
    trial = duel({"roll": "accuracy", "reroll": "failed"}, dice={"accuracy": []})
    game = replace(trial.game, dice=replace(trial.game.dice, real=True))
    with by_hand([[9]], ["blue"]), pytest.raises(DiceWanted) as wanted:
        game.apply(Shoot("b"))
    assert (wanted.value.purpose, wanted.value.count) == ("accuracy", 1)
    with by_hand([[9], [8]], ["blue"]):
        (roll,) = [event.values for event in game.apply(Shoot("b"))[1] if event.kind == "roll"]
    assert (roll["dice"], roll["sources"], roll["tests"][0]["discarded"]) == ([9, 8], ["hand", "hand"], [0])


SHAKES = {"accuracy": [1], "effect": [1], "morale": [5]}


def morale_needed(*effects, **keys):
    return duel(*effects, dice=SHAKES, **keys).do(Shoot("b")).needs("morale")[0]


@pytest.mark.parametrize(
    ("effect", "on", "harder"),
    [
        ({"against": True}, "a", 2),
        ({"against": True}, "b", 0),
        ({"against": True, "if": {"weapon": "rifle", "attack": "shooting"}}, "a", 2),
        ({"against": True, "if": {"weapon": "mortar"}}, "a", 0),
        ({"if": {"target": "infantry", "within": 20}}, "b", 2),
        ({"if": {"target": "vehicle"}}, "b", 0),
    ],
)
def test_the_morale_test_after_fire_knows_its_attack(effect, on, harder):
    usual = morale_needed({"allow": "strike-first"})
    assert morale_needed({"roll": "morale", "modifier": -2, **effect}, on=on) == usual - harder


def test_a_weapons_terror_counts_once_in_a_volley_and_in_its_odds():
    terror = {
        "given_to": {"weapons": ["rifle"]},
        "effects": [{"roll": "morale", "modifier": -2, "against": True}],
    }
    sides = [unit("a", (10, 20), (10, 23))], [unit("b", (30, 20), (30, 23), (30, 26), (30, 29))]
    plain, trial = (
        start(*sides).position,
        start(*sides, special_rules={"it": terror}, dice=SHAKES, ask_all=True),
    )
    drops = [fire_odds(view, aim(view, "a", "b"), "b").drops for view in (plain, trial.position)]
    assert drops[0] < drops[1]
    trial.do(Shoot("b"))
    trial.reload()
    assert trial.do(Default()).rolls("morale")[0]["tests"][0]["modifiers"]["rule:it"] == 2


def hiding(trial, team):
    trial.game = replace(trial.game, position=concealed(trial.position, team))
    return trial


@pytest.mark.parametrize("face", [1, 5, 10])
def test_a_team_that_fires_hidden_shows_only_its_marker(face):
    terror = {"roll": "morale", "modifier": -3, "against": True}
    trial = hiding(duel({"allow": "fire-hidden"}, terror, dice=SHAKES | {"morale": [face]}), "a")
    report = trial.do(Shoot("b"))
    seen = report.seen_by("red")
    assert trial.hidden("a")
    assert seen.kinds[:3] == ["marker-fires", "lost", "roll"]
    text = repr([event.values for event in seen]) + repr(trial.position.known(["red"]).marks)
    assert [word for word in ("'a'", "by a'", "rifle", "'it'", "rule:it") if word in text] == []
    assert report.seen_by("blue").rolls("morale")[0]["tests"][0]["modifiers"]["rule:it"] == 3
    line = log_line(seen[0], names_for(trial.position.known(["red"])))
    assert line.text.lower().startswith("marker 1 fired at")


def test_a_team_reacts_hidden():
    rule = {"everyone": True, "effects": [{"allow": "fire-hidden"}]}
    trial = start([unit("a", (10, 20))], [unit("b", (50, 20))], special_rules={"it": rule}, dice=MISSES)
    hiding(trial, "b").advance("a", 2)
    assert trial.react("b").seen_by("blue").one("marker-fires")["cause"] == "reaction"
    assert trial.hidden("b")


def test_a_shot_from_hiding_is_judged_before_the_marker_is_lifted():
    trial = hiding(duel({"on": "shoot", "if": {"hidden": True}, "give": "ambush"}), "a")
    trial.do(Shoot("b"))
    assert (trial.hidden("a"), token_names(trial.position, "a")) == (False, ["ambush"])


@pytest.mark.parametrize(
    ("facing", "quarter"), [(180, "front"), (135, "front"), (134, "side"), (45, "side"), (44, "rear")]
)
def test_a_shot_comes_from_one_quarter_of_its_target(facing, quarter):
    bonuses = {"front": 1, "side": 2, "rear": 3}
    effects = [
        {"roll": "accuracy", "modifier": by, "if": {"target": {"facing": name}}}
        for name, by in bonuses.items()
    ]
    red = [unit("b", figure((30, 20), "civilian", facing=facing))]
    trial = start(
        [unit("a", (10, 20))], red, special_rules={"it": {"everyone": True, "effects": effects}}, dice=MISSES
    )
    assert shot(trial)["needs"] == 5 + bonuses[quarter]


def test_a_crossfire_needs_another_attacker_in_the_same_turn():
    crossfire = {"roll": "accuracy", "modifier": 1, "if": {"target": {"attacked_by_another": True}}}
    trial = duel(crossfire, blue=[unit("c", (10, 30))], everyone=True)
    assert [shot(trial)["needs"] for _ in range(2)] == [5, 5]
    trial.force(["c", "b", "far", "a"]).end()
    assert [shot(trial)["needs"] for _ in range(2)] == [6, 6]
    trial.end(), trial.end(), trial.end()
    assert (trial.position.turn, shot(trial)["needs"]) == (2, 5)


@pytest.mark.parametrize(("terrain", "needs"), [([], 6), ([block("rock", 5, 26, 15, 30)], 5)])
@pytest.mark.parametrize(
    ("on", "group"),
    [
        ("a", {"if": {"near": {"friends": True, "within": 20, "sight": True}}}),
        ("c", {"for": {"friends": True, "sight": True}}),
    ],
)
def test_a_friend_may_have_to_be_in_sight(on, group, terrain, needs):
    trial = duel(
        {"roll": "accuracy", "modifier": 1, **group}, on=on, terrain=terrain, blue=[unit("c", (10, 35))]
    )
    assert shot(trial)["needs"] == needs


@pytest.mark.parametrize(("faces", "jams"), [([10, 10, 10], 1), ([10, 9, 10], 1), ([10, 9, 9], 0)])
def test_a_deed_may_need_several_dice_and_is_then_done_once(faces, jams):
    jam = {"roll": "accuracy", "natural": 10, "dice": 2, "give": "jam", "count": 1}
    trial = duel(jam, {"characteristic": "rate", "set": 3}, dice={"accuracy": faces})
    shot(trial)
    assert token_names(trial.position, "a") == ["jam"] * jams


def test_a_deed_on_some_dice_has_so_many_uses():
    heat = {"roll": "accuracy", "natural": 10, "give": "heat", "count": 1, "uses": 3}
    trial = duel(heat, {"characteristic": "rate", "set": 2})
    shot(trial), shot(trial), shot(trial)
    assert token_names(trial.position, "a") == ["heat"] * 3


def test_a_limited_bonus_is_used_up_by_each_attack():
    trial = duel({"roll": "accuracy", "modifier": 1, "uses": 2})
    assert [shot(trial)["needs"] for _ in range(3)] == [6, 6, 5]


def test_a_limited_re_roll_is_used_up_only_by_a_die_that_is_rolled_again():
    trial = duel(
        {"roll": "accuracy", "reroll": "failed", "uses": 1}, dice={"accuracy": [1, 9, 8, 7], "effect": [10]}
    )
    assert [shot(trial)["dice"] for _ in range(3)] == [[1], [9, 8], [7]]


def test_the_first_failed_morale_test_counts_as_passed():
    fanatics = {"roll": "morale", "result": "failed", "passes": True, "uses": 1}
    trial, found = duel(fanatics, on="b", dice={"accuracy": [1], "effect": [5], "morale": [1, 10, 10]}), []
    for _ in range(3):
        sure = morale_test(trial.position, "b").chance == pytest.approx(1)
        assert trial.do(Shoot("b")).rolls("morale")
        found.append((sure, trial.state("b")))
    assert found == [(True, "steady"), (True, "steady"), (False, "pinned")]


def test_a_drop_of_morale_and_a_rally_are_occasions():
    effects = {"on": "morale-drop", "give": "hated", "to": "target"}, {"on": "rally", "give": "grim"}
    trial = duel(*effects, on="b", dice={"accuracy": [1], "effect": [5], "morale": [10, 1]})
    trial.do(Shoot("b"))
    trial.force(["b"]).end()
    assert [token_names(trial.position, team) for team in "ab"] == [["hated"], []]
    trial.do(Rally())
    assert token_names(trial.position, "b") == ["grim"]


def test_being_revealed_is_an_occasion():
    trial = hiding(duel({"on": "revealed", "give": "seen"}), "a")
    trial.do(Shoot("b"))
    assert token_names(trial.position, "a") == ["seen"]


@pytest.mark.parametrize(("faces", "winner"), [([1, 10, 10], "a"), ([10], "b")])
def test_winning_a_close_combat_is_an_occasion(faces, winner):
    trial = duel({"on": "combat-won", "give": "proud"}, everyone=True, dice={"experience": faces})
    trial.do(Assault("b"))
    assert list(trial.position.tokens) == [winner]


@pytest.mark.parametrize(("faces", "points"), [([1, 3], 2), ([9, 3], 1), ([9, 9], 0)])
def test_a_die_is_rolled_for_each_figure(faces, points):
    each = {"on": "attacked", "if": {"die": 3}, "for_each": "figure", "points": 1}
    trial = duel(each, on="b", dice={"special": faces})
    assert trial.do(Shoot("b")).rolls("special")[0]["dice"] == faces
    assert trial.position.score["red"] == points


EASY = {"ignore": "difficult-ground"}


@pytest.mark.parametrize(
    ("effect", "given_to", "eased"),
    [
        (EASY | {"if": {"terrain": "woods"}}, {"units": ["a"]}, True),
        (EASY | {"unless": {"terrain": "rough"}}, {"units": ["a"]}, True),
        (EASY, {"kinds": ["woods"]}, True),
        (EASY | {"for": {"friends": "infantry"}}, {"kinds": ["woods"]}, True),
        (EASY | {"for": {"friends": "vehicle"}}, {"kinds": ["woods"]}, False),
    ],
)
def test_ignoring_woods_eases_them_alone_wherever_the_move_starts(effect, given_to, eased):
    terrain = [block("woods", 20, 0, 40, 40), block("rough", 40, 0, 80, 40)]
    rules = {"it": {"given_to": given_to, "effects": [effect]}}

    def spent(x, length):
        trial = start([unit("a", (x, 20))], terrain=terrain, special_rules=rules)
        view, pose = trial.position, trial.position.poses["a.1"]
        return view.movement_terrain("a.1").ground.track([pose, pose._replace(x=x + length)]).cost

    # A PA buys 10 cm of clear ground, or 5 of difficult.
    assert spent(39, 30) == pytest.approx(5.9 if eased else 6)
    assert spent(18, 20) == pytest.approx(2 if eased else 3.8)


def test_wheels_that_ignore_woods_are_still_stopped_by_rough_ground():
    terrain = [block("woods", 20, 0, 30, 40), block("rough", 40, 0, 80, 40)]
    rules = {"it": {"everyone": True, "effects": [EASY | {"if": {"terrain": "woods"}}]}}
    view = start([unit("a", (10, 20), profile="truck")], terrain=terrain, special_rules=rules).position
    assert [solid.id for solid in view.movement_terrain("a.1").solids.solids] == [
        view.setup.table.pieces[1].id
    ]


def gun_team(modifier, **keys):
    """A machine gun that changes the morale tests that it causes, and a rifleman, who face six men."""
    effect = {"roll": "morale", "modifier": modifier, "against": True}
    rules = {"it": {"given_to": {"weapons": ["mg"]}, "effects": [effect]}}
    blue, red = (
        unit("a", figure((10, 20), "gunner"), (10, 24)),
        unit("b", *((30, y) for y in range(15, 33, 3))),
    )
    return start([blue], [red], special_rules=rules, **keys)


@pytest.mark.parametrize(("faces", "harder"), [([1, 10, 10, 10, 10], 2), ([10, 10, 10, 10, 1], None)])
def test_only_a_weapon_that_hit_changes_the_morale_test(faces, harder):
    trial = gun_team(-2, dice=SHAKES | {"accuracy": faces})
    assert trial.do(Shoot("b")).rolls("morale")[0]["tests"][0]["modifiers"].get("rule:it") == harder


def test_the_odds_count_a_weapons_terror_only_when_it_hits():
    view = gun_team(-2).position
    volley = aim(view, "a", "b")
    gun, rifle = volley.salvos
    losses, untouched = volley_losses(volley.salvos)
    attacks = volley.attacks(view)
    afraid = [1 - morale_test(view, "b", n, attacks=attacks).chance for n in range(len(losses))]
    always = losses @ afraid - untouched * afraid[0]
    # Where the rifle alone forces the test, it is two faces easier.
    alone = gun.test.successes[0] ** 4 * (1 - volley_losses([rifle])[1])
    assert fire_odds(view, volley, "b").drops == pytest.approx(always - 0.2 * alone)


@pytest.mark.parametrize(
    ("effect", "in_action", "in_reaction"),
    [
        ({"roll": "accuracy", "modifier": 1}, True, True),
        ({"forbid": "react"}, True, False),
        ({"characteristic": "range", "set": 5}, False, False),
    ],
)
def test_a_team_can_fire_just_when_it_has_a_volley(effect, in_action, in_reaction):
    position = duel(effect).position
    for reaction, expected in ((False, in_action), (True, in_reaction)):
        assert can_fire(position, "a", "b", reaction=reaction) is expected
        assert bool(aim(position, "a", "b", reaction=reaction)) is expected


def test_a_subject_is_looked_up_only_if_a_rule_or_a_token_has_it():
    trial = duel({"roll": "morale", "modifier": 1})
    laid = Token(BY_REFEREE, effect={"roll": "spot", "modifier": 1})
    position = with_tokens(trial.position, "a", [laid])
    assert may_bear_on(position, [("roll", "morale")], "b")
    assert may_bear_on(position, [("roll", "spot")], "b", "a")
    assert not may_bear_on(position, [("roll", "spot")], "b")
