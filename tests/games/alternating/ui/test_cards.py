"""What a card of the alternating game shows, and has ticked, is what happens."""

import pytest

from tests.builders import block, figure
from tests.games.alternating.kit import carrier, profile, riders, spare, unit
from tests.games.alternating.ui.test_playing import begin, told

SQUAD = unit("a", (10, 10), (10, 12))
HERO = unit("hero", (10, 14), character=True)
FOES = [unit("x", (20, 10)), unit("y", (20, 16))]


def escorted(hands):
    begin(hands, [SQUAD, HERO, spare("s")], FOES).click("a.1", "hero.1", "confirm")
    return hands


def place(hands, name):
    return pytest.approx(hands.position.poses[name].at, abs=0.2)


def fired(hands):
    return [roll["weapon"] for roll in told(hands, "roll") if roll["purpose"] == "hit"]


def test_a_character_unticked_after_the_drag_stays(hands):
    escorted(hands).drag("a.1", (14, 10))
    hands.click("follows-hero")
    assert "Left behind" in hands.words()
    hands.click("confirm")
    assert [place(hands, "a.1"), place(hands, "hero.1")] == [(14, 10), (10, 14)]
    assert not hands.position.status["hero"].activated


@pytest.mark.parametrize("then", ["wheel-left", (13, 17)])
def test_he_stays_through_a_turn_or_a_waypoint(hands, then):
    escorted(hands).click("follows-hero")
    hands.drag("a.1", (10, 14.1) if then != "wheel-left" else (14, 10))
    hands.click(then, "confirm")
    assert told(hands, "advances")
    assert [move["unit"] for move in told(hands, "advances")] == ["a"]


def test_ticked_again_he_follows(hands):
    escorted(hands).click("follows-hero")
    hands.drag("a.1", (14, 10))
    hands.click("follows-hero", "confirm")
    assert place(hands, "hero.1") == (14, 14)


def test_dragged_by_himself_he_goes_his_own_way_until_he_is_unticked(hands):
    escorted(hands).click("follows-hero")
    hands.drag("a.1", (14, 10))
    hands.drag("hero.1", (12, 13))
    assert hands.window.screen.tool.paths["hero.1"][-1].at == pytest.approx((12, 13), abs=0.2)
    hands.click("follows-hero", "confirm")
    assert place(hands, "hero.1") == (10, 14)


def test_one_left_out_of_a_sprint_keeps_his_own_chain(hands):
    escorted(hands).click("sprint", "sprinter-hero", "confirm")
    hands.drag("a.1", (11, 10))
    hands.click("confirm")
    assert place(hands, "hero.1") == (10, 14)
    hands.click("actor-hero")
    assert hands.offered("open-charge")
    assert not hands.window.gui.find("done-sprint")


def test_only_those_ticked_go_on_alert(hands):
    escorted(hands).click("alert", "alerted-hero", "confirm")
    assert [hands.position.status[name].alert for name in ("a", "hero")] == [True, False]
    assert hands.offered("shoot")


def mixed_squad(hands, terrain=(), foes=FOES, **keys):
    squad = unit("a", figure((10, 10), "gunner"), figure((10, 12), "raider"))
    begin(hands, [squad, spare("s")], foes, terrain, **keys).click("a.1", "confirm", "shoot")
    return hands


@pytest.mark.parametrize("clicks", [["weapon-cannon"], ["handy"], ["weapon-cannon-pick", "weapon-cannon"]])
def test_a_weapon_that_is_unticked_stays_so_for_another_target(hands, clicks):
    mixed_squad(hands).click("x.1", *clicks, "y.1", "confirm")
    assert fired(hands) == ["carbine"]
    assert [volley["target"] for volley in told(hands, "fires")] == ["y"]


def test_a_weapon_that_is_ticked_again_follows_the_target(hands):
    mixed_squad(hands).click("x.1", "weapon-cannon", "weapon-cannon", "y.1", "confirm")
    assert sorted(fired(hands)) == ["cannon", "carbine"]


def test_an_invulnerable_save_is_not_shown_as_cover(hands):
    target = [unit("x", (20, 10), profile="warded")]
    mixed_squad(hands, [block("rubble", 18, 5, 25, 15)], target, profiles={"warded": profile(invulnerable=5)})
    assert "wound 2+ · invuln. 5+" in hands.words()
    assert "wound 4+ · cover 3+" in hands.words()


def test_cover_is_shown_for_the_whole_volley_and_not_for_one_weapon(hands):
    """T7: the carbine sees only the figure in the rubble, but the cannon sees the one in the open."""
    squad = unit("a", figure((10, 10), "gunner"), figure((10, 12), "raider"))
    rubble, wall = block("rubble", 18, 11, 22, 14), {"kind": "high-wall", "points": [[11, 10.9], [21, 10.9]]}
    foes = [unit("x", (20, 10), (20, 12))]
    begin(hands, [squad, spare("s")], foes, [rubble, wall]).click("a.1", "confirm", "shoot")
    assert "wound 4+ · save 4+" in hands.words()


def test_the_save_of_each_kind_of_figure_is_shown(hands):
    target = [unit("x", figure((20, 10), "plated"), figure((20, 12), "trooper"))]
    mixed_squad(hands, foes=target, profiles={"plated": profile(save=2)})
    assert "wound 4+ · save 4+/2+" in hands.words()


def test_the_passengers_of_a_pod_that_has_fired_are_offered_their_charge(hands):
    pod = carrier("pod", None, must_disembark=True, reserve="deep-strike")
    begin(hands, [pod, riders("in", "pod")], [unit("x", (30, 10))])
    hands.click("roster-pod", "confirm", (17, 10), "confirm", "actor-in", "disembark", "confirm")
    hands.click("actor-pod", "shoot", "confirm", "actor-in")
    assert [volley["unit"] for volley in told(hands, "fires")] == ["pod"]
    assert hands.offered("open-charge")
