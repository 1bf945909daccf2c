"""T14 in the alternating game: each word of the vocabulary, as the engine plays it."""

from itertools import product
from statistics import fmean

import pytest

from tests.builders import block, figure
from tests.games.alternating import kit
from tests.games.alternating.kit import DEADLY, needs, spare, start, strikers, unit
from vtt.engine.dice import Dice
from vtt.engine.orders import Arrive, Deploy, React
from vtt.engine.special.using import Use
from vtt.engine.steps import Play
from vtt.games.alternating.rules.d6 import roll_total
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.orders import Aim, Strike
from vtt.games.alternating.rules.psychic import Cast
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.games.alternating.rules.totals import charge_test, morale_test

PROFILES = {"ogre": kit.profile(wounds=6), "duellist": kit.profile("axe", "knife", attacks=3)}
WEAPONS = {"axe": {"type": "melee", "strength": "x2"}, "knife": {"type": "melee"}}


def duel(*effects, on="a", x=26, a="trooper", dice=None, terrain=(), blue=(), red=(), rules=None, **rule):
    """One figure, a, is active. Two ogres, b, are at `x`. The rule `it` is given to the unit `on`."""
    special = {"it": {"given_to": {"units": [on]}, "effects": list(effects), **rule}}
    reds = [unit("b", (x, 10), (x, 12), profile="ogre", keywords=["Beast"]), spare("r"), *red]
    keys = {"special_rules": special, "profiles": PROFILES, "weapons": WEAPONS, "rules": rules or {}}
    return start(
        [unit("a", (10, 10), profile=a), spare("s"), *blue], reds, terrain, dice=dice, **keys
    ).activate("a")


def dealt(trial):
    trial.do(Shoot("b"))
    return 12 - sum(map(trial.position.wounds_left, trial.position.survivors["b"]))


@pytest.mark.parametrize(
    ("effect", "on", "dice", "wounds"),
    [
        ({"roll": "hit", "reroll": "ones"}, "a", {"hit": [1, 3]}, 1),
        ({"roll": "hit", "reroll": "ones"}, "a", {"hit": [1, 1, 3]}, 0),
        ({"roll": "hit", "automatic": True}, "a", {"hit": [1]}, 1),
        ({"roll": "wound", "reroll": "failed", "if": {"target": "beast"}}, "a", {"wound": [2, 6]}, 1),
        ({"roll": "wound", "reroll": "failed", "if": {"target": "vehicle"}}, "a", {"wound": [2, 6]}, 0),
        (
            {"roll": "hit", "modifier": -1, "against": True, "if": {"attack": "shooting"}},
            "b",
            {"hit": [3]},
            0,
        ),
        ({"roll": "hit", "modifier": -1, "against": True, "if": {"attack": "melee"}}, "b", {"hit": [3]}, 1),
        ({"roll": "wound", "score": 2}, "a", {"wound": [2]}, 1),
        ({"roll": "hit", "natural": 6, "extra_hits": 2}, "a", {}, 3),
        ({"roll": "hit", "natural": 6, "extra_attacks": 1}, "a", {}, 2),
        ({"roll": "hit", "natural": 6, "wounds_automatically": True}, "a", {"wound": [1]}, 1),
        ({"roll": "wound", "modified": 6, "mortal_wounds": "D3"}, "a", {"mortal": [6]}, 4),
        ({"roll": "wound", "natural": 6, "mortal_wounds": 2, "instead": True}, "a", {}, 2),
        ({"roll": "wound", "natural": 6, "extra_ap": -3, "extra_damage": 2}, "a", {"save": [6]}, 3),
        ({"roll": "save", "reroll": "passed", "against": True}, "a", {"save": [6, 1]}, 1),
        ({"characteristic": "shots", "set": "D6", "least": 3}, "a", {"shots": [1]}, 3),
        ({"characteristic": "shots", "multiply": 2, "if": {"target": {"figures": {"least": 2}}}}, "a", {}, 2),
        ({"characteristic": "damage", "add": -1, "against": True}, "b", {}, 1),
        ({"characteristic": "strength", "add": 1}, "a", {"wound": [3]}, 1),
        ({"characteristic": "toughness", "add": 1}, "b", {"wound": [4]}, 0),
        ({"characteristic": "invulnerable", "set": 2, "if": {"beyond": 12}}, "b", {"save": [2]}, 0),
        ({"characteristic": "ignore_wounds", "set": 5}, "b", {"ignore": [5]}, 0),
        ({"characteristic": "ignore_wounds", "set": 5, "if": {"attack": "mortal"}}, "b", {"ignore": [5]}, 1),
        ({"ignore": "armour"}, "a", {"save": [6]}, 1),
    ],
)
def test_what_a_rule_does_to_a_shot(effect, on, dice, wounds):
    assert dealt(duel(effect, on=on, dice=DEADLY | dice)) == wounds


def test_a_re_rolled_die_is_reported_under_its_purpose():
    (roll,) = duel({"roll": "hit", "reroll": "failed"}, dice={"hit": [2, 1]}).do(Shoot("b")).rolls("hit")
    assert (roll["dice"], roll["discarded"], roll["special_rules"]) == ([2, 1], [0], ["it"])
    assert roll["chance"] == pytest.approx(8 / 9)


def test_a_weapon_that_overheats_slays_its_own_bearer():
    rule = {"effects": [{"roll": "hit", "natural": 1, "slay": 1}]}
    weapons = {"hot": {"type": "assault", "range": 24, "strength": 8, "special_rules": ["hot"]}}
    squad = unit("a", figure((10, 10), "hothead"), (10, 12))
    trial = start(
        [squad],
        [unit("b", (26, 10))],
        special_rules={"hot": rule},
        weapons=weapons,
        profiles={"hothead": kit.profile("hot")},
    )
    trial.activate("a").do(Shoot("b"))
    assert trial.alive("a") == ["a.2"]


STILL = {"roll": "hit", "modifier": 1, "if": {"moved": False}}


@pytest.mark.parametrize(
    ("rules", "keep", "score", "refusal"),
    [
        ({}, False, 2, "T14 given-up"),
        ({}, True, 3, None),
        ({"standing_still_gives_up_move": False}, False, 2, None),
    ],
)
def test_a_bonus_for_standing_still_gives_up_the_move(rules, keep, score, refusal):
    trial = duel(STILL, rules=rules)
    assert needs(trial.do(Shoot("b", keep_move=keep)), "hit") == [score]
    assert trial.refusal(trial.shift("a", 1)) == refusal


def test_a_rule_that_asks_for_no_standing_still_keeps_the_move():
    trial = duel({"roll": "hit", "modifier": 1})
    trial.do(Shoot("b"))
    assert trial.refusal(trial.shift("a", 1)) is None


@pytest.mark.parametrize(("condition", "score"), [({"attack": "shooting"}, 6), ({"stance": "overwatch"}, 5)])
def test_overwatch_takes_only_a_modifier_that_is_meant_for_it(condition, score):
    trial = duel({"roll": "hit", "modifier": 1, "if": condition}, on="c", red=[unit("c", (15, 10))])
    trial.do(Charge("c"))
    assert needs(trial.do(React(["c"])), "hit")[0] == score


def test_an_action_can_cost_the_shot_and_last_until_the_next_activation():
    smoke = {"on": "use", "roll": "hit", "modifier": -1, "against": True, "until": "next-activation"}
    trial = duel(smoke, red=[unit("c", (26, 16))], action={"gives_up": "shoot", "uses": 1})
    trial.do(Use("it"))
    assert trial.refusal(Shoot("b")) == "T14 given-up"
    trial.end()
    assert needs(trial.play("c", Shoot("a")), "hit") == [4]
    trial.finish_turn()
    trial.activate("a")
    assert (trial.position.tokens, trial.refusal(Use("it"))) == ({}, "T14 no-uses-left")


@pytest.mark.parametrize(
    ("mode", "faces", "thrown"), [("failed", [1, 2, 6, 6], 4), ("one", [6, 1, 6], 3), ("failed", [6, 6], 2)]
)
def test_a_charge_is_re_rolled_if_it_would_fail(mode, faces, thrown):
    trial = duel({"roll": "charge", "reroll": mode}, x=21, dice={"charge": faces})
    (roll,) = trial.charge(Charge("b")).rolls("charge")
    assert (len(roll["dice"]), roll["total"], trial.position.engaged("a")) == (thrown, 12, True)


@pytest.mark.parametrize(
    "effect",
    [
        {"reroll": "failed"},
        {"reroll": "one"},
        {"reroll": "ones", "modifier": 1},
        {"best_of_two": True},
        {"least": 8},
    ],
)
def test_the_chance_of_a_sum_is_that_of_its_dice(effect):
    trial = duel({"roll": "charge", **effect}, x=20)
    test = charge_test(trial.position, 8, "a", ["b"])

    def passes(faces):
        play = Play(trial.position, (), Dice(0, forced={"charge": faces}))
        return test.passes(roll_total(play, "charge", "a", test)[0])

    assert test.chance == pytest.approx(fmean(map(passes, product(range(1, 7), repeat=4))))


def test_a_fearless_unit_rolls_no_morale_die():
    assert morale_test(duel({"roll": "morale", "automatic": True}).position, "a", 20).chance == 1


@pytest.mark.parametrize(
    ("effects", "attacks"),
    [
        ([{"characteristic": "attacks", "add": 1, "if": {"charged": True}}], {"axe": 4}),
        ([{"characteristic": "attack_limit", "set": 1, "if": {"weapon": "axe"}}], {"axe": 1, "knife": 2}),
        ([{"characteristic": "bonus_attacks", "add": 1, "if": {"weapon": "knife"}}], {"axe": 3, "knife": 1}),
    ],
)
def test_attacks_in_a_melee(effects, attacks):
    rolls = duel(*effects, a="duellist", x=14).charge(Charge("b")).rolls("hit")
    assert {roll["weapon"]: len(roll["dice"]) for roll in rolls if roll["unit"] == "a"} == attacks


def test_striking_first_comes_before_all_but_a_charger():
    assert strikers(duel({"allow": "strike-first"}, on="b", x=14).charge(Charge("b"))) == ["a", "b"]
    assert strikers(duel({"allow": "strike-first"}, on="b", x=11.5).do(Strike())) == ["b", "a"]
    assert strikers(duel({"forbid": "strike-first"}, x=14).charge(Charge("b"))) == ["b", "a"]


def test_a_chain_that_a_rule_allows():
    for effect, refusal in (({"allow": "sprint-and-charge"}, None), ({"allow": "fly"}, "A5 out-of-order")):
        trial = duel(effect, x=20)
        trial.do(Sprint())
        trial.advance("a", 1)
        assert trial.refusal(Charge("b")) == refusal
    trial = duel({"allow": "shoot-twice"})
    trial.do(Shoot("b")), trial.do(Shoot("b"))
    assert trial.refusal(Shoot("b")) == "A5 done-already"
    trial = duel({"allow": "move-after-shooting"})
    trial.advance("a", 1), trial.do(Shoot("b")), trial.advance("a", -1)
    assert trial.refusal(trial.shift("a", 1)) == "A5 done-already"
    assert duel({"allow": "shoot-in-melee"}, x=11.5).refusal(Shoot("b")) is None


def test_a_weapon_that_ignores_screening_picks_out_a_character_alone():
    hero = unit("hero", (30, 16), character=True)
    trial = duel({"ignore": "screening"}, a="veteran", red=[hero], given_to={"weapons": ["rifle"]})
    assert trial.refusal(Shoot("hero")) is None
    assert duel({"ignore": "cover"}, red=[hero]).refusal(Shoot("hero")) == "A26 character-screened"


def test_a_weapon_that_may_not_fire_is_refused_by_name_and_leaves_the_others():
    trial = duel(
        {"forbid": "shoot", "if": {"moved": True}}, a="veteran", x=20, given_to={"weapons": ["rifle"]}
    )
    trial.advance("a", 1)
    assert trial.refusal(Shoot(fire=[Aim("rifle", "b")])) == "T14 forbidden"
    assert [roll["weapon"] for roll in trial.do(Shoot("b")).rolls("hit")] == ["pistol"]


def test_a_guard_takes_the_wound():
    trial = duel(
        {"intercept": 2, "for": {"friends": "beast", "within": 3}},
        on="g",
        red=[unit("g", (28, 14))],
        dice=DEADLY | {"guard": [2]},
    )
    assert (dealt(trial), trial.alive("g")) == (0, [])


def test_a_wreck_explodes_with_a_die_for_each_unit_near_it():
    blast = {"on": "destroyed", "if": {"die": 4}, "each": True, "mortal_wounds": 2, "for": {"within": 3}}
    trial = duel(
        blast, on="c", red=[unit("c", (24, 14)), unit("d", (24, 17))], dice=DEADLY | {"special": [4, 3]}
    )
    assert len(trial.do(Shoot("c")).rolls("special")) == 2
    assert (sum(trial.position.wounds.values()), trial.alive("d")) == (2, ["d.1"])


def test_wounds_heal_at_the_start_of_a_turn():
    trial = duel({"on": "turn-start", "heal": "D3"}, on="b", dice=DEADLY)
    assert dealt(trial) == 1
    trial.end()
    trial.finish_turn()
    assert (trial.position.wounds, trial.log.one("healed")["wounds"]) == ({}, 1)


def test_an_infiltrator_deploys_beyond_its_zone():
    rule = {"given_to": {"units": ["a"]}, "effects": [{"characteristic": "infiltration", "set": 10}]}
    trial = start([unit("a", None)], [unit("b", (50, 10))], special_rules={"it": rule})
    assert trial.refusal(Deploy(at={"a.1": (21, 10)})) is None
    assert trial.refusal(Deploy(at={"a.1": (22, 10)})) == "T9 outside-zone"


def test_a_flyer_sets_off_only_the_ground_that_it_lands_on():
    for profile, lost in (("trooper", ["a.1"]), ("flyer", [])):
        trial = duel(
            {"on": "enter", "mortal_wounds": 1},
            a=profile,
            terrain=[block("rough", 12, 5, 13, 15)],
            given_to={"kinds": ["rough"]},
        )
        trial.advance("a", 6)
        assert list(trial.position.lost) == lost


def test_a_deed_for_those_in_sight_spares_one_behind_a_rock():
    flash = {"on": "use", "give": "dazzled", "for": {"enemies": True, "within": 20, "sight": True}}
    trial = duel(flash, action={}, red=[unit("c", (10, 25))], terrain=[block("rock", 6, 16, 14, 19)])
    trial.do(Use("it"))
    assert list(trial.position.tokens) == ["b"]


def test_a_shooter_has_its_target_in_just_one_quarter():
    def wounds(quarter):
        return dealt(
            duel({"roll": "hit", "automatic": True, "if": {"facing": quarter}}, dice=DEADLY | {"hit": [1]})
        )

    assert sorted(map(wounds, ("front", "side", "rear"))) == [0, 0, 1]


@pytest.mark.parametrize(("faces", "uses_left"), [([6, 6], True), ([1, 1, 6, 6], False)])
def test_a_charge_is_re_rolled_once_a_game(faces, uses_left):
    trial = duel({"roll": "charge", "reroll": "failed", "uses": 1}, x=21, dice={"charge": faces})
    assert trial.charge(Charge("b")).rolls("charge")[0]["total"] == 12
    assert bool(charge_test(trial.position, 8, "a", ["b"]).effects) == uses_left


def test_the_first_failed_total_counts_as_passed():
    trial = duel({"roll": "morale", "result": "failed", "passes": True, "uses": 1})
    play, found = Play(trial.position, (), Dice(0, forced={"morale": [1, 6, 6]})), []
    for _ in range(3):
        test = morale_test(play.position, "a", 4)
        found.append((test.chance == pytest.approx(1), test.passes(roll_total(play, "morale", "a", test)[0])))
    assert found == [(True, True), (True, True), (False, False)]


def test_an_attack_takes_one_use_however_many_saves_are_rolled():
    ward = {"roll": "save", "modifier": 1, "uses": 2}
    trial = duel(ward, {"characteristic": "shots", "set": 3, "against": True}, on="b", dice=DEADLY)
    assert len(trial.do(Shoot("b")).rolls("save")[0]["dice"]) == 3
    assert [mark.what for mark in trial.position.marks["b"]].count("used it 0") == 1


def test_arriving_from_reserve_is_an_occasion():
    rule = {"everyone": True, "effects": [{"on": "arrive", "give": "fresh"}]}
    trial = start(
        [unit("a", None, reserve="deep-strike"), spare("s")], [spare("r")], special_rules={"it": rule}
    )
    trial.activate("a").do(Arrive())
    assert list(trial.position.tokens) == ["a"]


@pytest.mark.parametrize(("faces", "marked"), [([3, 4], ["b"]), ([1, 2], [])])
def test_a_power_that_takes_effect_is_an_occasion(faces, marked):
    trial = duel({"on": "cast", "give": "hexed", "to": "target"}, a="psyker", dice={"psychic": faces})
    trial.do(Cast("smite"))
    assert list(trial.position.tokens) == marked


def test_striking_in_melee_is_an_occasion():
    trial = duel({"on": "strike", "if": {"weapon": "axe"}, "give": "cut", "to": "target"}, a="duellist", x=14)
    trial.charge(Charge("b"))
    assert list(trial.position.tokens) == ["b"]


@pytest.mark.parametrize(("face", "left"), [(5, 2), (4, 1)])
def test_a_die_is_rolled_for_each_lost_figure(face, left):
    again = {"on": "attacked", "if": {"die": 5}, "for_each": "lost", "revive": 1}
    trial = duel(
        again,
        {"characteristic": "damage", "set": 6, "against": True},
        on="b",
        dice=DEADLY | {"special": [face]},
    )
    assert trial.do(Shoot("b")).rolls("special")[0]["dice"] == [face]
    assert trial.count("b") == left


@pytest.mark.parametrize(("dice", "wounds"), [([1, 2], 0), ([1, 1], 1)])
def test_an_invulnerable_save_takes_the_reroll_of_an_effect_and_not_its_modifier(dice, wounds):
    ward = {"characteristic": "invulnerable", "set": 2}
    trial = duel(
        ward, {"roll": "save", "modifier": -1, "reroll": "failed"}, on="b", dice=DEADLY | {"save": dice}
    )
    assert dealt(trial) == wounds


@pytest.mark.parametrize(
    ("condition", "given_to"), [({"if": {"terrain": "woods"}}, {"units": ["a"]}), ({}, {"kinds": ["woods"]})]
)
@pytest.mark.parametrize("woods_from", [8, 12])
def test_ignoring_woods_eases_them_alone_wherever_the_move_starts(condition, given_to, woods_from):
    terrain = [block("woods", woods_from, 5, 14, 15), block("rough", 14, 5, 20, 15)]
    effect = {"ignore": "difficult-ground", **condition}
    view = duel(effect, terrain=terrain, rules={"difficult_cost": 2}, given_to=given_to).position
    pose = view.poses["a.1"]
    assert view.movement_terrain("a.1").ground.track([pose, pose._replace(x=15)]).cost == pytest.approx(6)


@pytest.mark.parametrize(("keys", "dice"), [({"for_each": "member"}, 1), ({"each": True}, 2)])
def test_a_die_for_each_member_is_rolled_once_however_many_bearers_reach_it(keys, dice):
    hum = {"on": "turn-start", "if": {"die": 1}, "give": "dazed", "count": 1, "for": {"enemies": True}}
    rules = {"hum": {"given_to": {"sides": ["blue"]}, "effects": [hum | keys]}}
    trial = start([unit("a", (10, 10)), unit("c", (10, 20))], [unit("b", (24, 10))], special_rules=rules)
    assert len(trial.position.tokens["b"]) == dice
