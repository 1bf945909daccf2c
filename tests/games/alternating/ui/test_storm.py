"""A careless player, who clicks whatever is offered and drags figures anywhere, crashes nothing."""

import random

import pygame
import pytest

from tests.ui.hands import Hands, assert_lawful
from vtt.files.scenarios.opening import find_scenario, open_scenario
from vtt.ui.menus.matches import Match

KEYS = [*map(ord, "msrckpafoehwz"), pygame.K_RETURN, pygame.K_ESCAPE]
LEAVING = {"leave", "quit", "main-menu", "settings", "keys", "rematch", "swap"}
LEAVING |= {"save", "load", "timeline", "turn", "house-rules", "rulebook", "read-rule", "planner"}
ACTIONS = ["shoot", "charge", "charge", "cast", "strike", "flee", "sprint", "embark", "coordinate", "alert"]


def gesture(hands, chance):
    view, decision, roll = hands.table.seat.view, hands.game.decision, chance.random()
    spots = [spot.id for spot in hands.window.gui.hotspots if spot.click and spot.id not in LEAVING]
    own = [base.at for unit in decision.units for base in view.standing.get(unit, {}).values()]
    foes = [base.at for base in view.enemies_of(decision.side).values()]
    anywhere = (
        chance.uniform(-2, view.setup.table.width + 2),
        chance.uniform(-2, view.setup.table.height + 2),
    )
    spots = [name for name in spots if not name.startswith("plays-")]
    answers = [
        name for name in ("close", "deploy-all", "confirm", "fire", "decline", "propose") if name in spots
    ]
    actions = [name for name in ACTIONS if name in spots]
    if roll < 0.25:
        hands.click(chance.choice([name for name in spots if name != "pass"]))
    elif roll < 0.3:
        hands.key(chance.choice(KEYS))
    elif roll < 0.38:
        hands.click(chance.choice([anywhere, *chance.sample(own + foes, min(3, len(own + foes)))]))
    elif own and (roll < 0.46 or ("move" in spots and not answers and roll < 0.85)):
        ghosts = [base.at for base in hands.window.screen.tool.ghosts()]
        hands.drag(chance.choice(ghosts or own), chance.choice([anywhere, *foes[:9]]))
    elif answers:
        hands.click(answers[0])
    elif decision.kind == "activation":
        listed = [name for unit in decision.units if (name := f"roster-{unit}") in spots] or [
            "tab-armies" if "tab-armies" in spots else "fold-panel"
        ]
        hands.click(chance.choice(listed) if roll < 0.99 else "pass")
    elif actions and roll < 0.95:
        hands.click(chance.choice(actions))
    elif "end" in spots:
        hands.click("end")


def storm(scenario, seed, gestures, size=(1366, 768)):
    chance, hands = random.Random(seed), Hands(size)
    hands.navigator.play(Match(open_scenario(find_scenario(scenario)), seed=seed, mustered=True))
    hands.navigator.remember(speed=int(seed % 4 == 0))
    hands.wait()
    for _ in range(gestures):
        if hands.game.decision is None:
            break
        gesture(hands, chance)
    return hands


@pytest.mark.parametrize(("scenario", "gestures"), [("first-blood", 120), ("broken-spire", 60)])
def test_a_short_storm(scenario, gestures):
    hands = storm(scenario, seed=1, gestures=gestures)
    assert hands.log.count("activated") > 2
    assert_lawful(hands.table.seat.session)
    hands.close()
