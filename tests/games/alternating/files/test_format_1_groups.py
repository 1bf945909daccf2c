"""Games that format 1 saved in the middle of an activation go on under today's rules."""

from tests.files.saves.games import worded
from tests.files.saves.schema import FOLDER
from tests.games.alternating.kit import DEADLY, Engagement, strikers
from vtt.engine.orders import Default, Move, Remove
from vtt.files.saves.saved_game import SavedGame
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.shooting.order import Shoot
from vtt.games.alternating.rules.turn.open_steps import open_steps


def session_of(name):
    return SavedGame.open(FOLDER / f"alternating-{name}.sandtable", every_moment=True).seat.session


def resumed(name):
    return Engagement(session_of(name).game, ask_all=True)


def test_after_two_have_fired_each_keeps_only_its_own_fire():
    """a fired a rifle at x, and b a carbine at y. c has done nothing."""
    game = resumed("group-fired")
    assert open_steps(game.position, "a") == ["move"]
    assert game.refusal(Charge("y", unit="b")) is None
    assert game.refusal(Charge("x", unit="b")) == "A7 not-shot-at"
    assert game.refusal(Charge("x", unit="c")) is None


def test_so_it_is_at_an_earlier_moment():
    game = Engagement(session_of("group-fired").now.parent.game)
    assert game.position.deeds("a").shot_at == ("x",)
    assert game.refusal(Charge("y", unit="b")) is None


def test_at_an_allocation_the_fire_still_to_be_rolled_counts_too():
    """The carbine of b has wounded x, and its rifle has yet to fire at y."""
    game = resumed("group-allocation")
    assert game.asks == "red casualties"
    assert game.do(Default()).one("fires")["target"] == "y"
    assert game.position.deeds("b").shot_at == ("x", "y")
    assert game.refusal(Charge("y", unit="b")) == "A6 slow-fire"
    assert game.refusal(Charge("y", unit="hero")) is None


def test_in_a_charge_the_second_unit_strikes_though_the_first_fells_those_beside_it():
    game = resumed("group-charge").force(**DEADLY)
    game.do(Move({"b.1": [(13.2, 13.7)]}))
    while game.asks != "red casualties":
        game.do(Move({}))
    game.do(Remove(["x.2"]))
    assert not game.position.engaged("b")
    while game.decision.minor:
        game.do(Default())
    assert strikers(game.log)[:2] == ["a", "b"]
    assert "b" in [blow["unit"] for blow in game.log.all("strikes")]


def test_a_rolled_sprint_is_kept_by_the_unit_that_has_not_fired_since():
    game = resumed("group-sprint")
    assert game.refusal(game.shift("a", 1)) == "A5 out-of-order"
    assert game.advance("b", 2).one("advances")["gait"] == "sprint"


def test_the_passengers_of_a_pod_that_has_fired_may_charge():
    game = resumed("pod-fired")
    assert game.refusal(Charge("x", unit="in")) is None
    assert game.refusal(Shoot("x", unit="pod")) == "A5 done-already"


def test_its_saving_throws_still_say_which_save_was_rolled():
    session = session_of("pod-fired")
    assert "Invulnerable save" in [throw.working for line in worded(session) if line for throw in line.throws]


def test_a_flyer_left_in_too_narrow_a_room_moves_about_and_gets_out():
    game = Engagement(session_of("flyer-indoors").game)
    game.end()
    game.finish_turn()
    game.activate("jet")
    assert game.refusal(game.shift("jet", 5)) is None
    game.advance("jet", -11)
    game.end()
    game.finish_turn()
    assert game.activate("jet").refusal(game.shift("jet", 11)) == "A25 too-wide-to-land"
