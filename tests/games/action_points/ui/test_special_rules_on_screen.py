"""Special rules on the play screen of the action-points game, through real mouse events."""

import pygame
import pytest

from tests.builders import block, flexible, unit
from vtt.drawing.terrain.scenery import Scenery
from vtt.session.commands import ForceDice

SMOKE = {
    "name": "Smoke",
    "everyone": True,
    "action": {"pa": 1, "range": 20, "uses": 2},
    "effects": [{"on": "use", "place": {"kind": "smoke", "radius": 5}, "until": "turn-end"}],
}
POST = {"name": "Post", "everyone": True, "action": {"pa": 1}, "effects": [{"on": "use", "give": "posted"}]}
SQUAD, FOE = unit("a", (20, 20), (20, 23)), unit("x", (50, 20), (50, 23))


def patch_at(hands, point):
    return pygame.image.tobytes(hands.window.gui.surface.subsurface(hands.pixel(point), (4, 4)), "RGB")


def test_smoke_is_aimed_shown_and_undone_with_no_ground_repainted(hands, monkeypatch):
    hands.start([SQUAD], [FOE], special_rules={"smoke": SMOKE})
    assert "1 PA · 2 uses left" in hands.words()
    bare = patch_at(hands, (33, 30))
    monkeypatch.setattr(Scenery, "lower", lambda *_: pytest.fail("the ground was painted again"))
    hands.click("use:smoke", (70, 60))
    assert hands.tip("confirm").refusal.code == "beyond-its-range"
    hands.click((32, 30), "confirm")
    assert hands.position.setup.table.pieces[0].shape.centroid.coords[0] == pytest.approx((32, 30), abs=0.3)
    assert patch_at(hands, (33, 30)) != bare
    assert "1 PA · 1 use left" in hands.words()
    hands.click("undo")
    assert patch_at(hands, (33, 30)) == bare


def test_terrain_placed_in_mid_game_is_painted(hands):
    dig = SMOKE | {"effects": [{"on": "use", "place": {"kind": "crater", "radius": 4}}]}
    hands.start([SQUAD], [FOE], special_rules={"dig": dig})
    bare = patch_at(hands, (32, 30))
    hands.click("use:dig", (32, 30), "confirm")
    assert patch_at(hands, (32, 30)) != bare


def test_a_token_shows_on_its_team_and_a_spent_action_says_why(hands):
    once = POST | {"action": {"pa": 1, "uses": 1}}
    hands.start([SQUAD], [FOE], special_rules={"post": once}).click("use:post")
    assert hands.window.gui.written.count("posted") == 2
    assert not hands.offered("use:post")
    assert hands.tip("use:post").refusal.code == "no-uses-left"


def test_a_team_with_a_free_action_is_not_spent(hands):
    hands.asks_everything()
    rules = {"post": POST | {"action": {"pa": 3}}, "wave": POST | {"action": {}}}
    hands.start([unit("a", (20, 20), pa=3)], [FOE], special_rules=rules).click("use:post")
    assert "No PA left" not in hands.window.gui.written
    hands.click("use:wave")
    assert "No PA left" in hands.window.gui.written


def test_a_template_lists_who_is_under_it(hands):
    shell = {"on": "use", "attack": {"rate": 1}, "for": {"around": "spot", "within": 8}}
    rules = {"shell": {"everyone": True, "action": {"pa": 1, "range": 60}, "effects": [shell]}}
    hands.start([SQUAD], [FOE], special_rules=rules).click("use:shell")
    hands.point_at((48, 20))
    assert "Under it: x." in hands.words()
    hands.point_at((24, 20))
    assert "It would strike your own side: a." in hands.words()


def test_a_click_on_another_team_of_the_unit_aims_at_it(hands):
    cheer = POST | {"action": {"pa": 1, "target": "friend"}}
    teams = flexible("a", {"A": [(20, 20)], "B": [(20, 30)], "C": [(20, 45)]})
    hands.start([teams], [FOE], special_rules={"cheer": cheer}).click("use:cheer", (20, 45), "confirm")
    assert [(team, token.giver) for team, (token,) in hands.position.tokens.items()] == [("a:C", "a:A")]


def test_many_actions_are_on_pages(hands):
    rules = {f"r{number}": POST | {"name": f"Signal number {number}"} for number in range(16)}
    hands.start([SQUAD], [FOE], special_rules=rules)
    offered = set()
    for _page in range(5):
        offered |= {name for name in rules if hands.offered(f"use:{name}")}
        hands.click("rules-right")
    assert offered == set(rules)


def test_a_hidden_teams_rules_show_only_in_secret(hands):
    aura = {"roll": "morale", "modifier": 1, "for": {"friends": True, "within": 10}}
    rule = {"name": "Ambush", "action": {"pa": 1}, "effects": [{"on": "use", "give": "lurking"}, aura]}
    hidden = unit("a", (20, 20), camouflaged=True, special_rules=["ambush"])
    hands.start([hidden], [FOE], [block("woods", 10, 10, 30, 30)], special_rules={"ambush": rule})
    hands.click((20, 20))
    assert "Ambush" not in " ".join(hands.seen)
    hands.click("act-in-secret", "lift-curtain", "use:ambush")
    assert "lurking" in hands.words()
    hands.click("share", (20, 20))
    assert not any(word in hands.words() for word in ("Ambush", "lurking"))


def test_an_aura_is_named_on_its_ring_and_on_the_sheets_that_it_reaches(hands):
    aura = {"characteristic": "morale", "add": 2, "for": {"friends": True, "within": 10}}
    chief = unit("chief", (26, 20), special_rules=["calm"])
    hands.start([SQUAD, chief], [FOE], special_rules={"calm": {"name": "Calm", "effects": [aura]}})
    assert "Calm · from chief" in hands.words()
    assert "Calm" not in hands.window.gui.written
    hands.point_at("chief.1")
    assert "Calm" in hands.window.gui.written


def test_counters_and_event_cards_show(hands):
    supply = {"on": "card", "counter": {"name": "fuel", "add": 2}}
    rules = {"convoy": {"name": "Convoy", "everyone": True, "effects": [supply]}}
    hands.start([SQUAD], [FOE], special_rules=rules)
    assert "event: Convoy" in hands.tip("pile").text
    hands.table.seat.submit(ForceDice({}, ["event:convoy", "x"]))
    hands.key_down(pygame.K_SPACE)
    for _frame in range(4):
        hands.now += 0.25
        hands.point_at((60, 60))
    assert hands.table.playback.current.event.kind == "event-card"
    assert hands.wait().tip("counters-blue").text == "2 fuel"


def test_the_fire_card_names_its_rules_and_counts_automatic_hits(hands):
    flame = {"name": "Flame", "everyone": True, "effects": [{"roll": "accuracy", "automatic": True}]}
    hands.start([SQUAD], [FOE], special_rules={"flame": flame}).click("shoot")
    assert "2 automatic hits" in hands.words()
    assert "Flame (automatic)" in hands.words()
    hands.click("confirm")
    assert "automatic" in hands.log


def test_an_infiltrator_is_put_down_beyond_its_zone(hands):
    sneak = {"everyone": True, "effects": [{"characteristic": "infiltration", "set": 30}]}
    zone = {"zone": [[0, 0], [20, 0], [20, 90], [0, 90]]}
    hands.start(
        [unit("a", None, None)], [FOE], special_rules={"sneak": sneak}, blue_keys=zone, open_table=True
    )
    assert "hatched ground" in hands.words()
    hands.click((40, 60), "confirm")
    assert hands.position.centre("a") == pytest.approx((40, 60), abs=2)


def test_a_marker_fires_and_the_shared_screen_does_not_say_who(hands):
    rule = {"name": "Stalker", "effects": [{"allow": "fire-hidden"}]}
    hidden = unit("sniper", (28, 20), camouflaged=True, special_rules=["stalker"])
    hands.start([hidden], [FOE], [block("woods", 10, 10, 30, 30)], special_rules={"stalker": rule})
    hands.click("act-in-secret", "lift-curtain", "shoot", "x.1", "confirm")
    assert hands.position.hidden("sniper")
    assert hands.position.teams["sniper"].fired
    hands.click("share")
    assert "fired at" in hands.words()
    assert not any(word in hands.words().lower() for word in ("sniper", "stalker", "rifle"))
