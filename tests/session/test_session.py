import pytest

from tests.builders import block, bystander, column, dummy, piece, position, unit
from vtt.engine.events import Refusal
from vtt.engine.game import Game
from vtt.engine.orders import Default, End, Move, React
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.games.action_points.rules.ruleset import ACTION_POINTS
from vtt.session.commands import Begin, ForceDice, GiveOrder, Redo, SetSideOrder, Undo
from vtt.session.deploying import next_to_deploy
from vtt.session.plans import PlannedOrder
from vtt.session.session import Session

HEDGE = [piece("hedge", (30, 0), (30, 90))]
UP_TO_THE_HEDGE = Move({"squad.1": [(28.5, 40)], "squad.2": [(28.5, 43)]})


def begun(red=None, terrain=HEDGE, dice=None):
    session = Session(Game.new(ACTION_POINTS, position([unit("squad", *column(20, 40, 2))], red, terrain), 0))
    session.execute(ForceDice(dice or {}, ["squad"]))
    session.execute(Begin())
    return session


def crossing(session):
    there = session.game.apply(UP_TO_THE_HEDGE)[0]
    there = there.apply(Default())[0] if there.decision.kind == "reaction" else there
    start = {name: there.position.poses[name] for name in ("squad.1", "squad.2")}
    return [PlannedOrder(Cross("hedge", {"squad.1": (31.5, 40), "squad.2": (31.5, 43)}), start)]


def test_a_plan_goes_on_with_the_survivors_after_a_prompt():
    session = begun([unit("post", (60, 40))], dice={"morale": [1], "accuracy": [1], "effect": [1]})
    session.execute(GiveOrder(UP_TO_THE_HEDGE, plan=crossing(session)))
    session.execute(GiveOrder(React(["post"])))
    assert [base.at[0] for base in session.game.position.standing["squad"].values()] == [31.5]


def test_a_plan_is_dropped_when_the_team_is_pinned():
    session = begun([unit("post", (60, 40))], dice={"morale": [1, 10], "accuracy": [1], "effect": [3]})
    session.execute(GiveOrder(UP_TO_THE_HEDGE, plan=crossing(session)))
    session.execute(GiveOrder(React(["post"])))
    assert (session.game.position.teams["squad"].pa, session.now.plan) == (2, ())


def test_undo_and_redo_give_back_the_same_state_pile_dice_and_log():
    session = begun()
    moments = [session.now]
    for order in (UP_TO_THE_HEDGE, Cross("hedge"), End(), End()):
        session.execute(GiveOrder(order))
        moments.append(session.now)
    for _ in range(2):
        for moment in reversed(moments[:-1]):
            session.execute(Undo())
            assert session.now == moment
        for moment in moments[1:]:
            session.execute(Redo())
            assert session.now == moment


def test_a_refusal_changes_nothing():
    session = begun()
    before = session.now
    with pytest.raises(Refusal):
        session.execute(GiveOrder(Cross("hedge")))
    assert session.now is before


def test_drawing_a_card_or_finding_a_dummy_cannot_be_taken_back():
    session = begun([dummy("decoy", (30, 40)), bystander()], [])
    session.execute(SetSideOrder("red", "hold"))
    session.execute(GiveOrder(Move({"squad.1": [(21, 40)]})))
    assert session.take_back_refusal() is None
    session.execute(GiveOrder(Move({"squad.1": [(25, 40)]})))
    assert session.take_back_refusal().code == "die-is-cast"


def test_a_bluff_seals_the_game_as_a_real_shot_would():
    session = begun([dummy("decoy", (60, 40)), bystander()], [block("woods", 55, 30, 65, 50)])
    session.execute(GiveOrder(UP_TO_THE_HEDGE))
    session.execute(GiveOrder(React(["marker-1"])))
    assert session.take_back_refusal().code == "die-is-cast"


def test_the_order_of_a_secret_deployment_does_not_follow_the_army_list():
    red = [unit(name, None) for name in "abcd"]
    start = position([unit("squad", (10, 10))], red, red_keys={"may_camouflage": True})
    assert {next_to_deploy(Game.new(ACTION_POINTS, start, seed).resumed()[0]) for seed in range(40)} == set(
        "abcd"
    )
