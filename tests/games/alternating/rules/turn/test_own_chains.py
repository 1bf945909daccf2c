"""A21: each unit of a group follows its own chain."""

from tests.games.alternating.kit import carrier, riders, spare, start, strikers, unit
from vtt.engine.orders import Arrive, Disembark, Move
from vtt.games.alternating.cli import AlternatingProtocolAdapter
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.orders import Strike
from vtt.games.alternating.rules.shooting.alert import Alert
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.games.alternating.rules.turn.open_steps import open_steps


def pair(first="trooper", second="trooper", **keys):
    blue = [unit("a", (10, 10), profile=first, entry="e"), unit("b", (10, 13), profile=second, entry="e")]
    red = [unit("x", (16, 10)), unit("y", (18, 16))]
    return start(blue, red, **keys).activate("a", "b")


def escorted():
    blue = [unit("a", (10, 10)), unit("hero", (10, 12), character=True)]
    return start(blue, [unit("x", (18, 10)), unit("y", (18, 16))]).activate("a", "hero")


def test_a_pods_fire_leaves_its_passengers_free_to_charge():
    pod = carrier("pod", None, must_disembark=True, reserve="deep-strike")
    game = start([pod, riders("in", "pod")], [unit("x", (30, 10)), unit("y", (30, 14))]).activate("pod")
    game.do(Arrive({"pod.1": (17, 10)}))
    game.do(Disembark({"in.1": (19.7, 12)}))
    game.do(Shoot("x", unit="pod"))
    assert game.refusal(Charge("y", unit="in")) is None
    assert game.refusal(Charge("x", unit="pod")) == "A5 needs-assault-weapons"


def test_a_squads_fire_leaves_its_character_free():
    game = escorted()
    game.do(Shoot("x", unit="a"))
    assert open_steps(game.position, "hero") == ["move", "shoot", "sprint", "charge"]
    assert game.refusal(Charge("y", unit="hero")) is None


def test_a6_slow_fire_and_handy_weapons_are_each_units_own():
    game = pair("veteran", "raider")
    game.do(Shoot("x", unit="a"))
    game.do(Shoot("x", unit="b"))
    assert game.refusal(Charge("x", unit="a")) == "A6 slow-fire"
    assert game.refusal(Charge("x", unit="b")) is None


def test_a6_one_units_sprint_leaves_another_all_its_weapons():
    game = pair("raider", "gunner")
    game.do(Sprint(unit="a"))
    assert game.refusal(Shoot("x", unit="b")) is None


def test_a7_a_unit_charges_what_it_shot_at_itself():
    game = pair("raider", "raider")
    game.do(Shoot("x", unit="a"))
    game.do(Shoot("y", unit="b"))
    assert game.refusal(Charge("x", unit="b")) == "A7 not-shot-at"
    assert game.refusal(Charge("y", unit="b")) is None


def test_one_shoots_and_then_moves_while_the_other_moves_and_then_shoots():
    game = pair()
    game.do(Shoot("x", unit="a"))
    game.do(game.together(a=2, b=2))
    game.do(Shoot("x", unit="b"))
    reporter = AlternatingProtocolAdapter(game.position)
    assert [reporter.unit(name)["chain"] for name in "ab"] == [("shoot", "move"), ("move", "shoot")]
    assert reporter.view()["chain"] == ("shoot", "move", "shoot")


def test_they_may_move_at_different_times_in_formation():
    game = pair()
    game.advance("a", 2)
    game.do(Shoot("x", unit="a"))
    assert game.refusal(game.shift("b", 0, 3)) == "A21 out-of-formation"
    assert game.refusal(game.shift("b", 2)) is None
    assert game.refusal(game.shift("a", 1)) == "A5 done-already"


def test_a_sprint_and_a_move_are_made_together():
    game = pair()
    game.do(Sprint(unit="a"))
    assert game.refusal(game.together(a=-4, b=-4)) == "A25 beyond-move"
    gaits = [(move["unit"], move["gait"]) for move in game.do(game.together(a=-3, b=-5)).all("advances")]
    assert gaits == [("a", "sprint"), ("b", "move")]
    assert open_steps(game.position, "b") == ["shoot", "sprint", "charge"]


def test_a_shot_gives_up_only_the_shooters_own_sprint():
    game = pair("raider", "raider")
    game.do(Sprint())
    game.do(Shoot("x", unit="a"))
    assert [game.position.deeds(name).sprint for name in "ab"] == [None, 3]
    assert game.refusal(game.shift("b", 2)) is None
    assert game.refusal(game.shift("a", 2)) == "A5 out-of-order"


def test_a13_one_goes_on_alert_while_the_other_acts():
    game = pair()
    game.do(Alert(unit="a"))
    game.advance("b", 1)
    assert game.refusal(Shoot("x", unit="a")) == game.refusal(Alert(unit="b")) == "A13 alert-only"
    game.end()
    assert (game.status("a").alert, game.status("b").alert) == (True, False)


def test_a20_a_character_that_moves_later_must_still_end_in_coherency():
    game = escorted()
    game.do(Shoot("x", unit="hero"))
    game.advance("a", -5)
    assert game.refusal(game.shift("hero", 1)) == "A20 character-apart"
    assert game.refusal(game.shift("hero", -5)) is None


def test_a12_the_melee_waits_for_a_unit_that_could_move_and_then_charge():
    blue = [unit("a", (12, 10), entry="e"), unit("b", (7.5, 10), entry="e")]
    game = start(blue, [unit("x", (15, 10)), spare("r")], rules={"charge_range": 5}).activate("a", "b")
    assert not strikers(game.charge(Charge("x", unit="a")))
    game.advance("b", 4, 2)
    assert strikers(game.charge(Charge("x", unit="b"))) == ["a", "b", "x"]


def test_a12_after_the_melee_the_others_go_on_but_do_not_charge():
    game = pair()
    game.charge(Charge("x", unit="a"))
    assert strikers(game.do(Strike())) == ["a", "x"]
    assert game.refusal(Charge("y", unit="b")) == "A12 charges-first"
    assert game.refusal(Shoot("y", unit="b")) is None


def test_a9_a_unit_that_is_drawn_into_the_melee_acts_no_more():
    blue = [unit("a", (12, 10), entry="e"), unit("b", (15, 13.9), entry="e")]
    red = [unit("x", (15, 10), (16.3, 12)), unit("y", (25, 14))]
    game = start(blue, red, ask_all=True).activate("a", "b")
    game.charge(Charge("x", unit="a"))
    game.do(Move({"a.1": [(13.97, 10)]}))
    game.do(Strike())
    game.do(Move({"x.2": [(15.8, 12.4)]}))
    while game.decision.minor:
        game.do(Move({}))
    assert strikers(game.log) == ["a", "x", "b"]
    assert open_steps(game.position, "b") == []
