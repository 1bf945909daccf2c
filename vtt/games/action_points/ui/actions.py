"""How each action is named, shown and keyed."""

from collections.abc import Callable, Mapping

import pygame

from vtt.engine.movement.storeys import STOREYS
from vtt.engine.rolls import DieTest
from vtt.games.action_points.rules.d10 import experience_test
from vtt.games.action_points.rules.morale import morale_test
from vtt.games.action_points.rules.position import Skirmish
from vtt.ui.play.actions import ActionLook
from vtt.ui.play.tools.leaving import EXIT_LOOK
from vtt.ui.play.tools.storeys import STOREYS_LOOK
from vtt.wording.language import N_

LOOKS = {
    "move": ActionLook(N_("Move"), "move", pygame.K_m, N_("Drag a figure, and its team follows.")),
    "arrive": ActionLook(N_("Arrive"), "arrive", pygame.K_m, N_("Come on by your side’s edge.")),
    "enter": ActionLook(
        N_("Go through"),
        "door",
        pygame.K_e,
        N_("Go through a door, a window or a breach."),
        N_("Through here?"),
    ),
    "climb": ActionLook(N_("Climb"), "climb", pygame.K_c, N_("Cross a hedge or a wall."), N_("Over this?")),
    STOREYS: STOREYS_LOOK,
    "shoot": ActionLook(
        N_("Shoot"), "shoot", pygame.K_s, N_("Fire at a team or a marker."), N_("Fire at whom?")
    ),
    "assault": ActionLook(
        N_("Assault"),
        "assault",
        pygame.K_a,
        N_("Move into contact, and fight hand to hand."),
        N_("Assault whom?"),
    ),
    "spot": ActionLook(
        N_("Spot"), "spot", pygame.K_t, N_("Try to see what is under a marker."), N_("Spot which marker?")
    ),
    "hide": ActionLook(
        N_("Hide"),
        "hide",
        pygame.K_d,
        N_("Test experience to become a camouflage marker."),
        N_("Try to hide?"),
    ),
    "rally": ActionLook(N_("Rally"), "rally", pygame.K_r, N_("Test morale to recover."), N_("Try to rally?")),
    "command": ActionLook(
        N_("Command"), "command", pygame.K_o, N_("Give PA to a unit nearby."), N_("Command whom?")
    ),
    "embark": ActionLook(N_("Embark"), "embark", pygame.K_i, N_("Get into a transport."), N_("Into which?")),
    "disembark": ActionLook(N_("Disembark"), "disembark", pygame.K_i, N_("Get out, and then act as usual.")),
    "exit": EXIT_LOOK,
}
# The roll that an action comes down to, whose chance its button shows.
TESTS: Mapping[str, Callable[[Skirmish, str], DieTest]] = {
    "hide": lambda view, team: experience_test(view, team, {}, 1, "hide"),
    "rally": lambda view, team: morale_test(view, team, reason="rally"),
}
