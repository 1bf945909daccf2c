"""The alternating game, played through real mouse events."""

import pygame
import pytest

from tests.builders import block, piece
from tests.games.alternating.kit import DEADLY, DICE, carrier, position, riders, spare, tank, unit
from vtt.geometry.bases import distance
from vtt.session.commands import ForceDice
from vtt.ui.menus.matches import Match
from vtt.ui.play.screen import PlayScreen


def begin(hands, blue, red=None, terrain=(), *, dice=None, **keys):
    match = Match(position(blue, red, terrain, **keys), ("Alex", "Camille"), seed=0, mustered=True)
    seat = match.seated()
    seat.submit(ForceDice(DICE | (dice or {})))
    hands.window.show(PlayScreen(hands.navigator, match, seat))
    return hands.wait()


def file(x, y, count):
    return [(x, y + 1.5 * index) for index in range(count)]


def asked(hands):
    return hands.game.decision.side, hands.game.decision.kind


def told(hands, kind):
    return [event.values for event in hands.table.seat.session.log if event.kind == kind]


def accept_proposals(hands):
    while hands.game.decision.minor:
        hands.click("confirm" if hands.offered("confirm") else "decline")


def test_a_group_charges_and_the_target_ripostes(hands):
    hands.asks_everything()
    squads = [unit(name, *file(10, y, 3), entry="squad", points=140) for name, y in (("a", 10), ("b", 16))]
    third = unit("c", *file(10, 22, 3), entry="squad", points=140)
    begin(hands, [*squads, third], [unit("mob", *file(20.5, 11, 6)), spare("r")])

    hands.click("a.1")
    assert "140 of 300 pts" in hands.words()
    assert hands.offered("join-b")
    hands.click("b.1")
    assert "280 of 300 pts" in hands.words()
    assert "Over the cap" in hands.words()
    assert not hands.offered("join-c")
    assert hands.tip("join-c").rule == "A22"
    hands.click("confirm")
    assert hands.position.active == ("a", "b")

    hands.drag("a.1", (19, 10))
    hands.click("confirm")
    assert [hands.position.poses[name].x for name in ("a.1", "b.3")] == pytest.approx([16, 16], abs=0.05)

    hands.click("charge")
    assert "It needs 3 or more on 2D6: 97%" in hands.words()
    hands.click("confirm")
    assert asked(hands) == ("red", "reaction")
    assert hands.offered("flee-mob")
    hands.click("fire")
    assert asked(hands) == ("blue", "charge-move")
    assert not hands.position.engaged("a")
    hands.click("confirm")
    assert hands.position.engaged("a")
    assert not told(hands, "assault")

    # The second unit is offered its charge at once, and the melee waits for it.
    hands.click("confirm")
    accept_proposals(hands)
    assert [(blow["unit"], blow["riposte"]) for blow in told(hands, "assault")] == [
        ("a", False),
        ("b", False),
        ("mob", True),
    ]
    assert "1/2" in hands.words()

    hands.click("end", "roster-mob", "confirm", "confirm")
    accept_proposals(hands)
    assert [hands.position.status[name].assaults for name in ("a", "b", "mob")] == [2, 2, 2]
    assert "Engaged and overwhelmed" in hands.words()


def test_dragging_a_ready_unit_activates_it_and_plans_its_move(hands):
    begin(hands, [unit("a", (10, 10)), spare("s")])
    hands.press("a.1")
    hands.point_at((12, 10))
    hands.point_at((14, 10))
    hands.release()
    hands.wait().click("confirm")
    assert hands.position.poses["a.1"].at == pytest.approx((14, 10), abs=0.15)


def test_on_automatic_a_melee_takes_a_few_clicks(hands):
    hands.asks_everything()
    begin(
        hands, [unit("a", *file(10, 10, 5))], [unit("b", *file(15, 10, 5))], dice=DEADLY | {"hit": [6, 1, 1]}
    )
    hands.click("automatic", "all-blue-auto", "all-red-auto", "close")
    hands.click("a.1", "confirm", "charge", "confirm", "hold")
    assert [blow["unit"] for blow in told(hands, "assault")] == ["a", "b"]
    assert asked(hands) == ("blue", "action")
    assert len(hands.position.lost) == 3


def test_a_proposed_charge_can_be_adjusted_or_given_up(hands):
    hands.asks_everything()
    begin(hands, [unit("a", (10, 10)), spare("s")], [unit("b", (15, 10))])
    hands.click("a.1", "confirm", "charge", "confirm", "hold")
    (ghost,) = hands.window.screen.tool.ghosts()
    assert "Back to the proposal" not in hands.words()
    hands.drag(ghost.at, (11, 13))
    assert "Back to the proposal" in hands.words()
    assert not hands.offered("confirm")
    assert hands.tip("confirm").rule == "A28"
    hands.drag((11, 13), (15, 11.5))
    hands.click("confirm")
    assert hands.position.poses["a.1"].at == pytest.approx((15, 11.5), abs=0.15)
    hands.click("undo", "decline")
    assert hands.position.poses["a.1"].at == (10, 10)
    assert told(hands, "charge-fails")


def test_one_kind_of_choice_is_left_to_the_engine_from_its_card(hands):
    hands.asks_everything()
    begin(hands, [unit("a", (10, 10)), spare("s")], [unit("b", *file(15, 10, 3))], dice=DEADLY)
    hands.click("a.1", "confirm", "shoot", "confirm")
    hands.click("b.1", "b.2", "from-now-on", "confirm")
    assert set(hands.position.lost) == {"b.1", "b.2"}
    assert hands.table.seat.session.automatic == {("red", "casualties")}


def test_fire_is_split_by_picking_a_figure_and_then_its_target(hands):
    begin(hands, [unit("a", *file(10, 10, 3))], [unit("near", (20, 10)), unit("far", (30, 14))])
    hands.click("a.1", "confirm", "shoot", "near.1", "a.3", "far.1", "confirm")
    assert [(len(shot["lines"]), shot["target"]) for shot in told(hands, "fires")] == [
        (2, "near"),
        (1, "far"),
    ]


def test_a_weapon_that_rules_out_the_charge_is_warned_of(hands):
    begin(hands, [unit("a", (10, 10), profile="veteran")], [unit("b", (16, 10))])
    hands.click("a.1", "confirm", "shoot")
    assert "rules out the charge" in hands.words()
    hands.click("handy")
    assert "rules out the charge" not in hands.words()
    hands.click("confirm")
    assert hands.offered("charge")
    assert hands.window.gui.find("open-charge")
    assert hands.window.gui.find("done-shoot")


def test_passing_and_closing_the_deep_strike_window_are_warned_of(hands):
    begin(hands, [unit("a", (10, 10)), unit("Divers", None, reserve="deep-strike")])
    hands.drag("a.1", (14, 10))
    assert not hands.position.active
    assert "until next turn: Divers." in hands.words()
    hands.click("pass")
    assert "Passing is final" in hands.words()
    assert not hands.position.passed
    hands.click("confirm")
    assert hands.position.passed == ("blue",)


def test_a_drop_pod_lands_outside_the_exclusion_zone_and_empties(hands):
    pod = carrier("pod", None, must_disembark=True, reserve="deep-strike")
    begin(hands, [pod, riders("squad", "pod", 4)], [unit("b", (40, 20))])
    hands.click("roster-squad", "confirm", (40, 22))
    (ghost,) = hands.window.screen.tool.ghosts()
    assert distance(ghost, hands.position.footprints["b.1"]) > 9
    hands.click((25, 20), "confirm", "confirm")
    assert len(hands.position.standing["squad"]) == 4
    assert hands.position.gap("squad", "b") > 9


def test_a_move_is_warned_of_an_alert_and_then_fired_at(hands):
    begin(hands, [unit("watch", (10, 10))], [unit("b", (30, 10)), spare("r")], dice=DEADLY)
    hands.click("watch.1", "confirm", "alert", "confirm")
    shown = hands.pixels()
    hands.key(pygame.K_w)
    assert hands.pixels() != shown
    hands.click("b.1", "confirm")
    hands.drag("b.1", (26, 10))
    assert "Move 1 · 0.2 losses" in hands.words()
    hands.click("confirm", "fire")
    assert hands.position.lost == ("b.1",)


def test_a_drag_stops_at_the_move_and_a_sprint_goes_on_by_its_roll(hands):
    wall = piece("ruin-wall", (16, 5), (16, 15))
    begin(hands, [unit("a", *file(10, 10, 2))], terrain=[wall])
    hands.click("a.1", "confirm")
    hands.drag("a.1", (30, 10))
    hands.click("confirm")
    # They may go through the ruin, but are not left astride it.
    assert [base.at[0] for base in hands.position.standing["a"].values()] == pytest.approx(
        [15.4] * 2, abs=0.15
    )
    hands.click("sprint", "confirm")
    hands.drag("a.1", (30, 10))
    hands.click("confirm")
    assert hands.position.poses["a.1"].x == pytest.approx(18.4, abs=0.2)


def test_a_character_is_left_behind_by_unticking_it(hands):
    begin(hands, [unit("a", *file(10, 10, 2)), unit("hero", (8, 10), character=True)])
    hands.click("a.1", "hero.1", "confirm", "follows-hero")
    hands.drag("a.1", (15, 10))
    assert "Left behind" in hands.words()
    hands.click("confirm", "end")
    assert not hands.position.status["hero"].activated
    assert hands.position.poses["hero.1"].x == 8


def test_a_squadron_coordinates_and_then_goes_above_the_cap(hands):
    begin(hands, [tank("t", (10, 10), (10, 14), (10, 18), points=450)], [spare("r")])
    hands.click("t.1", "confirm", "coordinate", "confirm", "pass", "confirm")
    assert not hands.offered("pass")
    assert "would be wasted" not in hands.words()
    hands.click("t.2")
    assert "would be wasted" in hands.words()
    hands.click("t.2", "t.3", "confirm")
    assert hands.position.active == ("t:1", "t:2", "t:3")


def test_a_unit_embarks_and_bails_out_of_the_wreck(hands):
    blue = [unit("a", *file(10, 9, 2)), carrier("truck", (14, 10))]
    begin(hands, blue, [unit("gun", (40, 10), profile="gunner")], dice=DEADLY)
    hands.click("a.1", "confirm", "embark", "confirm")
    assert hands.position.status["a"].embarked_in == "truck"
    hands.click("gun.1", "confirm", "shoot", "confirm")
    assert asked(hands) == ("blue", "bail-out")
    hands.click((14, 7), "confirm")
    assert hands.position.centre("a") == pytest.approx((14, 7), abs=1)


def test_a_power_is_cast_and_denied(hands):
    seers = [unit(name, (x, 10), profile="psyker") for name, x in (("a", 10), ("b", 20))]
    begin(hands, seers[:1], seers[1:], dice={"psychic": [3, 4], "deny": [4, 4]})
    hands.click("a.1", "confirm", "cast")
    assert "5+ · 83%" in hands.words()
    hands.click("confirm")
    assert asked(hands) == ("red", "denial")
    assert "42%" in hands.words()
    hands.click("confirm")
    assert told(hands, "denied")
    assert not hands.position.wounds


@pytest.mark.parametrize("engaged", [False, True])
def test_flight_from_a_charge_or_a_melee(hands, engaged):
    dice = {"flee": [2], "flee-distance": [6], "charge": [1], "initiative": [1, 6] if engaged else [6, 1]}
    begin(hands, [unit("a", (10, 10)), spare("s")], [unit("b", (11.5 if engaged else 15, 10))], dice=dice)
    if engaged:
        hands.click("b.1", "confirm", "flee", "confirm", "confirm")
    else:
        hands.click("a.1", "confirm", "charge", "confirm", "flee-b", "confirm")
    assert hands.position.gap("a", "b") == pytest.approx(6.5 if engaged else 10, abs=0.1)
    assert not told(hands, "assault")


def test_a_group_dragged_onto_obstacles_keeps_each_unit_coherent(hands):
    squads = [unit(name, *file(10, y, 4), entry="squad") for name, y in (("a", 10), ("b", 17))]
    rock = block("rock", 14, 11, 18, 13.5)
    begin(hands, [*squads, unit("hero", (8, 11), character=True), tank("t", (16, 19))], terrain=[rock])
    hands.click("a.1", "b.1", "hero.1", "confirm")
    for goal in ((15, 10), (16, 9), (14, 12), (30, 12)):
        hands.drag("a.1", goal)
        assert hands.offered("confirm"), hands.tip("confirm")
        hands.click("cancel")


def test_a_hull_dropped_on_a_friend_stops_beside_it(hands):
    begin(hands, [tank("a", (10, 10)), tank("b", (18, 10))])
    hands.click("a.1", "confirm")
    hands.drag("a.1", "b.1")
    hands.click("confirm")
    assert 0 < hands.position.gap("a", "b") < 2


def test_a_unit_that_cannot_join_does_not_throw_the_group_away(hands):
    squads = [unit(name, (10, y), entry="squad", points=150) for name, y in (("a", 10), ("b", 13))]
    begin(hands, [*squads, unit("hero", (8, 10), character=True, points=100)])
    hands.click("a.1", "b.1", "hero.1")
    assert hands.window.screen.tool.chosen == ["a", "b"]
    assert "400" in hands.table.notice.text
    hands.click("hero.1")
    assert hands.window.screen.tool.chosen == ["hero"]


def test_the_charge_that_is_ticked_is_the_likeliest_and_not_the_nearest(hands):
    wall = piece("high-wall", (12, 7), (12, 13))
    begin(hands, [unit("a", (10, 10))], [unit("walled", (15, 10)), unit("open", (10, 16))], [wall])
    hands.click("a.1", "confirm", "charge", "confirm")
    assert told(hands, "charges")[0]["targets"] == ["open"]
