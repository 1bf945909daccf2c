"""Random clicks, drags, keys and resizes crash nothing."""

import random

import pygame
import pytest

from tests.ui.hands import Hands, assert_lawful

KEYS = [*map(ord, "mecsatdroplvbfhz "), pygame.K_RETURN, pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_HOME]
LEAVING = {
    "leave",
    "quit",
    "main-menu",
    "settings",
    "save",
    "load",
    "timeline",
    "turn",
    "house-rules",
    "rulebook",
}


def storm(scenario, seed, gestures):
    chance, hands = random.Random(seed), Hands((1100, 620))
    hands.click("new-game", f"scenario-{scenario}", *["open-table"] * (seed % 2), "start")
    play = hands.window.screen

    def somewhere():
        view = hands.table.seat.view
        own = [
            base.at
            for unit in view.active
            for team in view.teams_in(unit)
            for base in view.standing[team].values()
        ]
        anyone = [pose.at for pose in view.poses.values()] + [marker.at for marker in view.markers.values()]
        anywhere = [(chance.uniform(-5, 125), chance.uniform(-5, 75))]
        return chance.choice(chance.choice([own, own, anyone, anywhere]) or anywhere)

    for gesture in range(gestures):
        while gesture > gestures // 5 and hands.offered("deploy-all"):
            hands.wait().click("deploy-all")
        hands.now += chance.choice([0.1, 1, 5])
        roll, (x, y) = chance.random(), somewhere()
        if roll < 0.3:
            names = [spot.id for spot in hands.window.gui.hotspots if spot.id and spot.id not in LEAVING]
            hands.press(chance.choice(names))
        elif roll < 0.6:
            hands.press((x, y))
            hands.point_at((x + chance.uniform(-25, 25), y + chance.uniform(-20, 20)))
        elif roll < 0.7:
            hands.press((x, y))
        elif roll < 0.96:
            key = chance.choice(KEYS)
            hands.key_down(key)
            if chance.random() < 0.9:
                hands.key_up(key)
        elif roll < 0.99:
            hands.scroll(chance.uniform(-1, 1), chance.uniform(-3, 3))
        else:
            hands.resize((chance.randint(960, 1400), chance.randint(540, 800)))
        if chance.random() < 0.9:
            hands.release()
        if hands.navigator.game_saver is None:
            break
        if hands.window.screen is not play:
            hands.window.show(play)
            hands.window.draw()
    return hands


@pytest.mark.parametrize("scenario", range(5))
def test_a_short_storm(scenario, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    hands = storm(scenario, seed=scenario, gestures=150)
    assert "card" in hands.log
    assert_lawful(hands.table.seat.session)
    hands.close()
