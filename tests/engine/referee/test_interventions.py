"""A referee's interventions in both games: what each does, its line in the log, its undo and its save."""

import pytest

from tests import builders
from tests.games.alternating import kit
from vtt.engine.movement.paths import require_room
from vtt.engine.orders import Default, End, Move, React, Shoot
from vtt.engine.real_dice import DiceWanted, by_hand
from vtt.engine.referee.interventions import AddFigure, BringOn, MoveFigures, RemoveFigure, SetDial, SetScore
from vtt.engine.referee.rulings import FixCard, FixDice, Lift, Overrule, RollFreely, UseRealDice
from vtt.files.saves.saved_game import SavedGame
from vtt.games.alternating.rules import orders
from vtt.games.alternating.rules.melee.charge import Charge
from vtt.games.alternating.rules.movement.moving import Sprint
from vtt.games.alternating.rules.shooting.order import Shoot as AlternatingShoot
from vtt.session.commands import Begin, ForceDice, GiveOrder, Intervene, Undo
from vtt.ui.menus.matches import Match
from vtt.wording.log import log_line
from vtt.wording.phrasebook import names_for


def skirmish(blue=None, red=None, terrain=(), dice=None):
    blue = blue or [builders.unit("a", (10, 10), (10, 13)), builders.unit("b", (10, 40))]
    position = builders.position(blue, red or [builders.unit("r", (110, 80), (110, 83))], terrain)
    seat = Match(position, ("Alex", "Camille"), seed=0).seated()
    seat.submit(ForceDice(dice or {}, ["a"]))
    seat.submit(Begin())
    return seat


def battle(blue=None, red=None, terrain=(), dice=None):
    blue = blue or [kit.unit("a", (10, 10), (10, 12)), kit.tank("t", (10, 20))]
    position = kit.position(blue, red or [kit.unit("r", (50, 10), (50, 12))], terrain)
    seat = Match(position, ("Alex", "Camille"), seed=0, mustered=True).seated()
    seat.submit(ForceDice({"initiative": [6, 1]} | (dice or {})))
    seat.submit(Begin())
    return seat


def overruled(seat, order, code):
    refusal = seat.session.game.check(order)
    assert refusal.code == code
    seat.submit(Intervene(Overrule(refusal)))


def rolled(events, purpose):
    return [e.values["dice"] for e in events if e.kind == "roll" and e.values["purpose"] == purpose]


SHARED = [
    (MoveFigures({"r.1": (30, 30)}), lambda g: g.position.poses["r.1"].at == (30, 30), "moved 1 figure"),
    (RemoveFigure("a.2"), lambda g: g.position.lost == ("a.2",), "removed"),
    (AddFigure("a.1", (20, 20)), lambda g: len(g.position.standing["a"]) == 3, "added"),
    (SetScore("red", 4), lambda g: g.position.score["red"] == 4, "Camille is 4 (was 0)"),
    (Lift("range"), lambda g: g.position.waived == ("out-of-range",), "weapon range"),
    (FixDice("morale", (2, 3)), lambda g: g.dice.queued == {"morale": (2, 3)}, "2, 3"),
    (RollFreely(3, 6), lambda g: g.dice.used["free"] == 3, "3D6"),
    (UseRealDice(True), lambda g: g.dice.real, "real dice"),
]
CASES = [
    *((game, *case) for game in (skirmish, battle) for case in SHARED),
    (skirmish, SetDial("r.1", "state", 1), lambda g: g.position.teams["r"].state == "pinned", "pinned"),
    (skirmish, SetDial("a.1", "pa", 6), lambda g: g.position.teams["a"].pa == 6, "6 (was 3)"),
    (skirmish, SetDial("r.1", "camouflage", 1), lambda g: g.position.hidden("r"), "Camouflage: yes"),
    (skirmish, FixCard("r"), lambda g: g.dice.forced_cards == ("r",), "next card"),
    (battle, SetDial("t.1", "wounds", 2), lambda g: g.position.wounds_left("t.1") == 2, "2 (was 6)"),
    (battle, SetDial("a.1", "activated", 1), lambda g: g.decision.units == ("t",), "Activated"),
    (battle, SetDial("r.1", "alert", 1), lambda g: g.position.status["r"].alert, "On alert: yes"),
    (battle, SetDial("r.1", "assaults", 1), lambda g: g.position.status["r"].assaults == 1, "Assaults"),
    (battle, SetDial("r.1", "losses", 3), lambda g: g.position.status["r"].losses == 3, "Losses"),
]


@pytest.mark.parametrize(("game", "intervention", "holds", "words"), CASES)
def test_it_is_done_logged_saved_and_undone(game, intervention, holds, words, tmp_path):
    seat = game()
    before = seat.session.game
    events = seat.submit(Intervene(intervention))
    assert holds(seat.session.game)
    assert words in log_line(events[0], seat.names).text
    SavedGame(seat).write(tmp_path / "game.sandtable", "game")
    loaded = SavedGame.open(tmp_path / "game.sandtable").seat
    assert (loaded.session.game, loaded.session.log) == (seat.session.game, seat.session.log)
    loaded.submit(Undo(agreed=True))
    assert loaded.session.game == before


def test_a_figure_must_fit():
    assert MoveFigures({"a.1": (10, 13)}).check(skirmish().session.game).code == "on-a-base"
    assert AddFigure("a.1", (10, 10)).check(battle().session.game).code == "on-a-base"


def test_at_a_prompt_only_the_dice_and_the_rules_can_be_touched():
    seat = skirmish(red=[builders.unit("r", (40, 10))])
    seat.submit(GiveOrder(Move({"a.1": [(15, 10)], "a.2": [(15, 13)]})))
    assert RemoveFigure("a.1").check(seat.session.game).code == "order-under-way"
    assert FixDice("morale", (1,)).check(seat.session.game) is None


def test_play_goes_on_without_the_active_unit_and_it_can_come_back():
    seat = skirmish([builders.unit("a", (10, 10), kill_points=2), builders.unit("b", (10, 40))])
    seat.submit(Intervene(RemoveFigure("a.1")))
    assert seat.view.active != ("a",)
    assert seat.view.score["red"] == 2
    seat.submit(Intervene(AddFigure("a.1", (20, 20))))
    assert (seat.view.lost, seat.view.score["red"]) == ((), 0)


def test_removing_the_last_figure_ends_the_game():
    seat = battle(red=[kit.spare("r")])
    seat.submit(Intervene(RemoveFigure("r.1")))
    assert seat.view.result.winner == "blue"


def test_passengers_bail_out_of_a_removed_transport():
    seat = battle([kit.carrier("c", (10, 10)), kit.riders("p", "c", 2)], dice={"wreck": [6]})
    seat.submit(Intervene(RemoveFigure("c.1")))
    seat.submit(GiveOrder(Default()))
    assert len(seat.view.standing["p"]) == 2


def test_the_go_passes_when_the_last_ready_unit_is_marked_activated():
    seat = battle([kit.unit("a", (10, 10))])
    seat.submit(Intervene(SetDial("a.1", "activated", 1)))
    assert seat.decision.side == "red"


def test_a_waiver_lasts_for_one_order():
    seat = battle()
    seat.submit(GiveOrder(orders.Activate(["a"])))
    far = Move({"a.1": [(20, 10)], "a.2": [(20, 12)]})
    overruled(seat, far, "beyond-move")
    seat.submit(GiveOrder(far))
    assert (seat.view.poses["a.1"].x, seat.view.waived) == (20, ())


def test_a_waiver_does_nothing_for_those_who_react():
    wall = builders.block("building", 20, 0, 30, 30)
    seat = skirmish(red=[builders.unit("r", (40, 10))], terrain=[wall], dice={"accuracy": [10]})
    overruled(seat, Shoot("r"), "no-sight")
    assert rolled(seat.submit(GiveOrder(Shoot("r"))), "accuracy")
    assert seat.decision.kind == "action"
    assert seat.session.game.check(Shoot("r")).code == "no-sight"


def test_nonsense_cannot_be_overruled():
    game = skirmish().session.game
    assert Overrule(game.check(React(["r"]))).check(game).code == "cannot-overrule"


def test_a_second_activation_that_is_taken_back_leaves_the_first():
    seat = battle()
    seat.submit(Intervene(SetDial("a.1", "activated", 1)))
    overruled(seat, orders.Activate(["a"]), "activated-already")
    seat.submit(GiveOrder(orders.Activate(["a"])))
    seat.submit(GiveOrder(End()))
    assert seat.view.status["a"].activated


def test_what_is_done_to_a_hidden_team_is_secret():
    seat = skirmish()
    seat.submit(Intervene(SetDial("a.1", "camouflage", 1)))
    for change in (MoveFigures({"a.1": (12, 10)}), SetDial("a.1", "pa", 1), FixCard("a"), Lift("pa")):
        (event,) = seat.submit(Intervene(change))
        assert event.known(["red"]).values == {"side": "blue"}


def test_fixed_dice_are_used_once():
    seat = battle(red=[kit.unit("r", (30, 10))], dice={"hit": [1]})
    seat.submit(GiveOrder(orders.Activate(["a"])))
    seat.submit(Intervene(FixDice("hit", (2,))))
    assert rolled(seat.submit(GiveOrder(AlternatingShoot("r"))), "hit") == [[2, 1]]
    assert not seat.session.game.dice.queued


def test_real_dice_are_asked_for_by_the_handful_and_never_of_a_script():
    seat = battle(red=[kit.tank("r", (20, 10))])
    seat.submit(GiveOrder(orders.Activate(["a"])))
    seat.submit(Intervene(UseRealDice(True)))
    assert seat.session.game.apply(AlternatingShoot("r"))
    handfuls, asked = [], []
    for faces in ([6, 6, 6, 1], [6, 6, 6], [1, 6, 1]):
        with by_hand(handfuls, ()), pytest.raises(DiceWanted) as wanted:
            seat.submit(GiveOrder(AlternatingShoot("r")))
        asked.append((wanted.value.purpose, wanted.value.count, wanted.value.by))
        handfuls.append(faces)
    with by_hand(handfuls, ()):
        seat.submit(GiveOrder(AlternatingShoot("r")))
    assert asked == [("hit", 4, "a"), ("wound", 3, "a"), ("save", 3, "r")]
    assert seat.view.wounds_left("r.1") == 4


@pytest.mark.parametrize("change", [MoveFigures({"a.1": (110, 80)}), AddFigure("a.1", (110, 80))])
def test_a_drop_on_a_hidden_enemy_is_eased_off_and_reveals_it(change):
    seat = skirmish()
    seat.submit(Intervene(SetDial("r.1", "camouflage", 1)))
    assert "revealed" in [event.kind for event in seat.submit(Intervene(change))]
    position = seat.session.game.position
    require_room(position, position.standing["a"])


@pytest.mark.parametrize("change", [MoveFigures({"a.1": (10, 40)}), AddFigure("a.1", (10, 40))])
@pytest.mark.parametrize("room", [True, False])
def test_a_drop_on_a_hidden_friend_is_logged_with_or_without_room(change, room, monkeypatch):
    seat = skirmish()
    seat.submit(Intervene(SetDial("b.1", "camouflage", 1)))
    before = seat.session.game.position
    if not room:
        monkeypatch.setattr("vtt.engine.deployment.places.pack", lambda *_, **__: None)
    (event,) = seat.submit(Intervene(change))
    assert log_line(event.known(()), seat.names)
    position = seat.session.game.position
    assert (position != before) == room
    require_room(position, position.standing["a"])


@pytest.mark.parametrize("game", [skirmish, battle])
def test_a_path_through_an_enemy_is_overruled(game):
    unit = builders.unit if game is skirmish else kit.unit
    seat = game([unit("a", (10, 10))], [unit("r", (13, 10), profile="civilian")])
    if game is battle:
        seat.submit(GiveOrder(orders.Activate(["a"])))
    through = Move({"a.1": [(16, 10)]})
    overruled(seat, through, "through-enemy")
    assert seat.session.game.check(Move({"a.1": [(13, 10)]})).code == "on-a-base"
    seat.submit(GiveOrder(through))
    assert seat.view.poses["a.1"].at == (16, 10)


@pytest.mark.parametrize(("morale", "end"), [(1, 35), (10, 10)])
def test_a_pinned_team_that_is_let_move_stops_only_if_its_morale_drops_again(morale, end):
    dice = {"accuracy": [1], "effect": [4], "morale": [1, morale]}
    seat = skirmish([builders.unit("a", (10, 10), state="pinned")], [builders.unit("r", (10, 40))], dice=dice)
    far = Move({"a.1": [(35, 10)]})
    overruled(seat, far, "not-steady")
    seat.submit(GiveOrder(far))
    while seat.decision.kind == "reaction":
        seat.submit(GiveOrder(React(["r"])))
    assert seat.view.poses["a.1"].x == pytest.approx(end, abs=0.01)


def test_a_charge_with_no_assault_left_is_overruled_and_strikes():
    seat = battle(
        [kit.unit("a", (10, 10))], [kit.unit("r", (14, 10), profile="civilian")], dice={"charge": [6]}
    )
    seat.session.asks_minor = frozenset()
    seat.submit(Intervene(SetDial("a.1", "assaults", 2)))
    seat.submit(GiveOrder(orders.Activate(["a"])))
    overruled(seat, Charge("r"), "no-assault-left")
    seat.submit(GiveOrder(Charge("r")))
    assert "a" in [
        event.values["unit"] for event in seat.submit(GiveOrder(React([]))) if event.kind == "assault"
    ]
    assert seat.view.status["a"].assaults == 2


@pytest.mark.parametrize("post", [{"reserve": "deep-strike"}, {"embarked_in": "t"}])
def test_a_unit_is_brought_on_from_off_the_table(post):
    seat = battle([kit.unit("a", None, None, **post), kit.carrier("t", (10, 20))])
    assert BringOn("a", (-9, -9)).check(seat.session.game).code == "no-room-there"
    assert BringOn("t", (30, 30)).check(seat.session.game).code == "not-in-play"
    seat.submit(Intervene(BringOn("a", (47, 10))))
    assert seat.view.centre("a") == pytest.approx((47, 10), abs=1)
    assert not seat.view.held_back("a")
    seat.submit(GiveOrder(orders.Activate(["a"])))
    assert seat.session.game.check(AlternatingShoot("r")) is None


@pytest.mark.parametrize("by_hand", [True, False])
def test_an_active_unit_that_is_put_in_contact_is_in_melee(by_hand):
    seat = battle([kit.unit("a", (10, 10))], [kit.unit("r", (14, 10))])
    seat.submit(GiveOrder(orders.Activate(["a"])))
    if by_hand:
        seat.submit(Intervene(MoveFigures({"a.1": (12.5, 10)})))
    else:
        overruled(seat, Move({"a.1": [(12.5, 10)]}), "too-near")
        seat.submit(GiveOrder(Move({"a.1": [(12.5, 10)]})))
    assert seat.session.game.check(Sprint()).code == "in-melee"
    assert seat.session.game.check(orders.Strike()) is None


def test_the_passengers_of_a_transport_removed_from_reserve_stay_in_reserve():
    seat = battle([kit.carrier("t", None, reserve="deep-strike"), kit.riders("a", "t")])
    seat.submit(Intervene(RemoveFigure("t.1")))
    assert (seat.view.lost, seat.view.status["a"].reserve) == (("t.1",), "deep-strike")


def test_a_line_of_the_log_reads_the_same_after_the_rules_change():
    seat = skirmish()
    (event,) = (event for event in seat.session.log if event.kind == "activated")
    later = builders.position([builders.unit("a", (10, 10))], rules={"action_points": "rolled"})
    assert log_line(event, names_for(later)).text == "A got 3 PA"
