"""Every action, by its button."""

import pygame

from tests.builders import block, bystander, column, opening, piece, unit

SQUAD = unit("squad", *column(20, 40, 3))
MISS = {"accuracy": [10]}


def test_a_greyed_button_gives_the_rule_and_the_measured_reason(hands):
    hands.start([SQUAD], terrain=[block("building", 25, 34, 40, 50, openings=[opening((25, 41), (25, 44))])])
    assert not hands.offered("enter")
    hands.point_at("enter")
    assert hands.tip("enter").rule == "B9"
    assert "Not at a door, window or breach: 3.8\xa0cm away" in hands.words()


def test_a_shot_shows_who_can_fire_the_cover_and_the_odds_before_it_is_rolled(hands):
    enemies = [unit("near", (40, 43)), unit("far", (60, 60))]
    hands.start([SQUAD], enemies, [block("rubble", 55, 55, 65, 65)], dice=MISS)
    hands.key(pygame.K_s)
    assert "3 of 3 can fire · No cover" in hands.words()
    assert "About 1.5 hits" in hands.words()
    throws = hands.game.dice.throws
    hands.click("far.1")
    assert "Dense cover" in hands.words()
    assert "rifle: 3 dice, 2 or less" in hands.words()
    assert hands.game.dice.throws == throws
    hands.click("confirm")
    assert "2 or less: 0 hits" in hands.words()
    assert "+1\xa0long range, +2\xa0dense cover" in hands.words()


def test_clicking_a_target_that_cannot_be_shot_says_why(hands):
    hands.start([SQUAD], [unit("near", (40, 43)), unit("far", (100, 43))])
    hands.click("shoot", "far.1")
    assert "B11 · Far: 80.0\xa0cm away, and the range is 60\xa0cm" in hands.words()


def test_the_owner_chooses_casualties_and_may_leave_it_to_the_table(hands):
    hands.asks_everything()
    enemy = unit("post", *column(40, 40, 4), profile="civilian")
    hands.start([unit("scout", (20, 40))], [enemy], dice={"accuracy": [1], "effect": [1], "morale": [1]})
    hands.click("shoot", "confirm")
    assert "Camille decides" in hands.words()
    hands.click("post.1", "from-now-on", "confirm", "shoot", "confirm")
    assert hands.position.lost == ("post.1", "post.4")


def test_an_assault_is_proposed_with_its_odds(hands):
    enemy = unit("post", (35, 43), profile="civilian")
    hands.start([SQUAD], [enemy, bystander()], dice={"experience": [1, 1, 1, 10]})
    hands.key(pygame.K_a)
    assert "it wins 44% of the time" in hands.words()
    hands.click("confirm")
    assert hands.position.lost == ("post.1",)


def test_spotting_takes_extra_pa(hands):
    nest = unit("nest", (35, 43), camouflaged=True)
    hands.start([SQUAD], [nest], [block("woods", 30, 30, 45, 55)], dice={"spot": [3]})
    hands.click("spot")
    assert "Spotted on 2 or less" in hands.words()
    hands.click("pa-2", "confirm")
    assert (hands.position.hidden("nest"), hands.position.teams["squad"].pa) == (False, 1)


def test_a_team_in_contact_climbs_or_goes_through_by_button(hands):
    house = block("building", 24.3, 34, 40, 50, openings=[opening((24.3, 41), (24.3, 44))])
    hands.start([SQUAD], terrain=[piece("low-wall", (21.5, 0), (21.5, 90)), house])
    hands.click("climb", "confirm", "enter", "confirm")
    assert all(base.at[0] > 24.3 for base in hands.position.standing["squad"].values())


def test_a_pinned_team_can_only_rally(hands):
    hands.start([unit("squad", (20, 40), state="pinned")], dice={"morale": [1]})
    assert "Pinned" in hands.words()
    assert [name for name in ("move", "shoot", "hide", "rally") if hands.offered(name)] == ["rally"]
    hands.key(pygame.K_r, pygame.K_RETURN)
    assert hands.offered("move")


def test_a_leader_gives_pa_and_then_goes_on(hands):
    hands.start([unit("boss", (15, 30), leader={}), SQUAD])
    hands.click("command", "pa-3", "confirm")
    assert (hands.position.active, hands.position.teams["squad"].pa) == (("squad",), 3)
    hands.key(pygame.K_SPACE)
    assert (hands.position.active, hands.position.teams["boss"].pa) == (("boss",), 1)


def test_an_animation_is_skipped_by_a_key_that_does_nothing_else(hands):
    hands.start([SQUAD], [unit("post", (40, 43), profile="civilian")], dice=MISS)
    hands.click("shoot")
    hands.key_down(pygame.K_RETURN)
    assert hands.table.playback.current
    hands.key_down(pygame.K_SPACE)
    assert hands.table.playback.current is None
    assert hands.position.active == ("squad",)
