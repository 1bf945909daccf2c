"""T14: the words of the vocabulary that rosters call for, and the choices of A13, A14 and A29."""

import pytest

from tests.builders import figure
from tests.conformance.outcomes import mean, outcomes
from tests.games.alternating import kit
from tests.games.alternating.kit import DEADLY, carrier, riders, spare, start, unit
from tests.games.alternating.rules.test_special_rules import PROFILES, WEAPONS, dealt, duel
from vtt.engine.orders import Arrive, Default, Embark, Move
from vtt.games.alternating.analysis.odds import expected_losses
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.orders import Aim, Blow, ReactAt, Strike
from vtt.games.alternating.rules.psychic import Cast
from vtt.games.alternating.rules.shooting.order import Shoot, judge_shots
from vtt.games.alternating.rules.shooting.volley import salvos_of
from vtt.games.alternating.rules.totals import charge_test


def value(name, to, **keys):
    return {"characteristic": name, "set": to, **keys}


def given(*effects, to):
    return {"it": {"given_to": {"units": to}, "effects": list(effects)}}


@pytest.mark.parametrize(
    ("effect", "dice", "wounds"),
    [
        (value("volleys", 2), {}, 2),
        ({"ignore": "rapid-fire-range"}, {}, 2),
        ({"roll": "wound", "natural": 6, "set_damage": 3}, {}, 3),
        ({"roll": "wound", "natural": 6, "set_ap": -2}, {"save": [5]}, 1),
        ({"roll": "wound", "natural": 5, "set_ap": -2}, {"save": [5]}, 0),
        ({"roll": "hit", "natural": 2, "result": "failed", "passes": True}, {"hit": [2]}, 1),
        (value("damage", 4, **{"if": {"nearest": True, "slow": True}}), {}, 4),
        (value("damage", 4, **{"if": {"travelled": "1+"}}), {}, 1),
    ],
)
def test_an_attack(effect, dice, wounds):
    assert dealt(duel(effect, dice=DEADLY | dice)) == wounds


def test_ammunition_runs_out():
    trial = duel(value("ammunition", 1))
    trial.do(Shoot("b"))
    trial.end()
    trial.finish_turn()
    assert trial.activate("a").refusal(Shoot("b"))


def test_a_brittle_save_ends_at_its_first_failure_and_the_odds_know():
    keys = {"weapons": {"burst": {"type": "assault", "range": 24, "shots": 3, "strength": 9, "ap": -6}}}
    keys["profiles"] = {"shooter": kit.profile("burst"), **PROFILES, "duellist": kit.profile()}
    keys["special_rules"] = given(value("brittle_save", 2), to=["b"])
    armies = [unit("a", (10, 10), profile="shooter")], [unit("b", (20, 10), profile="ogre")]
    trial = start(*armies, dice={**DEADLY, "save": [6, 1, 6]}, **keys).activate("a")
    view = trial.position
    odds = expected_losses(view, salvos_of(view, judge_shots(view, "a", Shoot("b")), "action"), "b")
    found = outcomes(trial.game, Shoot("b"))
    assert odds.wounds == pytest.approx(mean(found, lambda after, _: 6 - after.wounds_left("b.1")))
    trial.do(Shoot("b"))
    assert trial.position.wounds_left("b.1") == 4


@pytest.mark.parametrize(("takes", "left"), [("wound", 0), ("attack", 5), ("unsaved", 0)])
def test_what_a_guard_takes(takes, left):
    guard = {"intercept": 2, "takes": takes, "for": {"friends": True, "within": 6}}
    trial = duel(
        guard, on="g", a="gunner", red=[unit("g", (29, 10), profile="ogre")], dice={**DEADLY, "guard": [6]}
    )
    assert dealt(trial) == 0
    assert sum(map(trial.position.wounds_left, trial.position.survivors.get("g", ()))) == left


def test_any_dice_of_a_charge_are_rolled_again():
    chances = [
        charge_test(duel({"roll": "charge", "reroll": which}).position, 9, "a", ["b"]).chance
        for which in ("failed", "one", "any")
    ]
    assert chances[2] > max(chances[:2])


def test_a_fixed_sprint():
    trial = duel(value("sprint", 5), dice={"sprint": [1]})
    trial.do(Sprint())
    assert (trial.refusal(trial.shift("a", 5)), bool(trial.refusal(trial.shift("a", 5.2)))) == (None, True)


def test_a_smite_of_another_strength():
    trial = duel(value("smite_wounds", 4), a="psyker", dice={"psychic": [3, 4]})
    trial.do(Cast("smite"))
    assert sum(map(trial.position.wounds_left, trial.position.survivors["b"])) == 8


class TestAircraft:
    def flying(self, at=(10, 20)):
        rules = given(value("least_move", 4), value("pivot", 90), to=["a"])
        return start([unit("a", figure((*at, 0), "flyer")), spare("s")], special_rules=rules)

    @pytest.mark.parametrize(
        ("path", "refusal"),
        [
            ([(15, 20)], None),
            ([(12, 20)], "T14 flies-too-short"),
            ([(5, 20)], "T14 turns-too-far"),
            ([(12, 22), (14.1, 20)], "T14 flies-straight"),
        ],
    )
    def test_its_move(self, path, refusal):
        assert self.flying().activate("a").refusal(Move({"a.1": path})) == refusal

    def test_one_that_is_left_flies_on(self):
        trial = self.flying()
        trial.finish_turn()
        assert trial.at("a.1")[0] >= 14


def test_reserves_are_kept_out():
    rules = given(value("keep_out", 12), to=["x"])
    trial = start(
        [unit("a", None, reserve="deep-strike"), spare("s"), spare("t", 30)],
        [unit("x", (30, 20))],
        special_rules=rules,
    )
    trial.finish_turn()
    trial.activate("a")
    assert [bool(trial.refusal(Arrive({"a.1": (30 - gap - 1, 20)}))) for gap in (11, 12.5)] == [True, False]


def test_figures_that_operate_alone_or_detach():
    rules = given({"allow": "operate-alone"}, to=["a"]) | {
        "pet": {"given_to": {"profiles": ["flyer"]}, "effects": [{"allow": "detach"}]}
    }
    blue = [unit("a", (10, 10), (10, 12)), unit("b", (10, 20), (10, 22), figure((10, 24), "flyer"))]
    position = start(blue, special_rules=rules).position
    assert [len(position.survivors[name]) for name in position.units_of("blue")] == [1, 1, 2, 1]


@pytest.mark.parametrize(
    ("keywords", "refusal"), [(["fen"], None), ([], "A18 may-not-ride"), (["fen", "ox"], "A18 no-seats")]
)
def test_who_may_ride(keywords, refusal):
    seats = {"capacity": 2, "only": "fen", "bulky": {"ox": 3}}
    trial = start(
        [unit("a", (10, 10), keywords=keywords), kit.tank("t", (13, 10), transport=seats)]
    ).activate("a")
    trial.do(Move({}))
    assert trial.refusal(Embark("t")) == refusal


class TestDividingAttacks:
    @pytest.fixture
    def melee(self):
        red = [unit("b", (11.5, 10), profile="ogre"), unit("c", (10, 11.5), profile="ogre")]
        trial = start(
            [unit("a", (10, 10), profile="duellist")], red, ask_all=True, profiles=PROFILES, weapons=WEAPONS
        )
        trial.activate("a").do(Strike())
        while trial.decision.kind != "blows":
            trial.do(Default())
        return trial

    def test_between_weapons_and_targets(self, melee):
        report = melee.do(Strike(blows=[Blow("a.1", "axe", "b", 2), Blow("a.1", "knife", "c", 1)]))
        own = [(roll["weapon"], len(roll["dice"])) for roll in report.rolls("hit") if roll["unit"] == "a"]
        assert (own, [each["target"] for each in report.all("strikes")][:2]) == (
            [("axe", 2), ("knife", 1)],
            ["b", "c"],
        )

    @pytest.mark.parametrize(
        ("blow", "code"),
        [
            (("axe", "b", 4), "too-many-attacks"),
            (("saw", "b", 1), "no-such-melee-weapon"),
            (("axe", "r", 1), "cannot-reach"),
        ],
    )
    def test_a_wrong_division(self, melee, blow, code):
        assert melee.refusal(Strike(blows=[Blow("a.1", *blow)])) == f"A29 {code}"


@pytest.mark.parametrize("trigger", ["charge", "move"])
def test_the_weapons_of_reaction_fire_are_chosen(trigger):
    trial = start([unit("a", (10, 10))], [unit("b", (18, 10), profile="veteran", alert=trigger == "move")])
    trial.activate("a").do(Charge("b") if trigger == "charge" else trial.shift("a", 1))
    assert trial.refusal(ReactAt(["b"], fire={"b": [Aim("cannon", "a")]})) == "A26 no-such-weapon"
    report = trial.do(ReactAt(["b"], fire={"b": [Aim("pistol", "a")]}))
    assert [roll["weapon"] for roll in report.rolls("hit")][:1] == ["pistol"]
    assert "rifle" not in [roll["weapon"] for roll in report.rolls("hit")]


def test_a_friend_fires_overwatch_in_support():
    red = [unit("b", (18, 10)), unit("c", (18, 14)), unit("d", (18, 25))]
    trial = start([unit("a", (10, 10))], red, special_rules=given(value("support_range", 6), to=list("bcd")))
    trial.activate("a").do(Charge("b"))
    assert list(trial.decision.units) == ["b", "c"]
    assert trial.react("c").one("fires")["unit"] == "c"


def test_a_supporter_helps_a_friend_of_another_kind_only_if_it_may():
    red = [unit("b", (18, 10)), unit("c", (18, 14))]
    for more, firers in ([], ["b"]), ([{"allow": "support-any-friend"}], ["b", "c"]):
        rules = given(value("support_range", 6), *more, to=["c"])
        trial = start([unit("a", (10, 10))], red, special_rules=rules)
        trial.activate("a").do(Charge("b"))
        assert list(trial.decision.units) == firers


def test_a_keyword_is_the_same_in_the_plural():
    assert dealt(duel(value("damage", 2, **{"if": {"target": "beasts"}}), dice=DEADLY)) == 2


def test_a_wreck_explodes_on_its_neighbours_but_not_on_its_passengers():
    rules = given({"on": "loss", "mortal_wounds": 1, "for": {"within": 6}}, to=["t"])
    red = [carrier("t", (25, 10)), riders("p", "t", 3), unit("n", (25, 14), (26, 15))]
    trial = start([unit("a", (10, 10), profile="gunner")], red, dice=DEADLY, special_rules=rules)
    trial.play("a", Shoot("t"))
    assert [trial.count(name) for name in "tpn"] == [0, 3, 1]
