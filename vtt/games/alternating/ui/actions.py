"""How each action is named, shown and keyed."""

import pygame

from vtt.engine.movement.storeys import STOREYS
from vtt.ui.play.actions import ActionLook
from vtt.ui.play.tools.leaving import EXIT_LOOK
from vtt.ui.play.tools.storeys import STOREYS_LOOK
from vtt.wording.language import N_

LOOKS = {
    "move": ActionLook(N_("Move"), "move", pygame.K_m, N_("Drag a figure, and its unit follows.")),
    "arrive": ActionLook(
        N_("Arrive"), "arrive", pygame.K_m, N_("Come in from reserve. It is the unit's move.")
    ),
    STOREYS: STOREYS_LOOK,
    "shoot": ActionLook(
        N_("Shoot"),
        "shoot",
        pygame.K_s,
        N_("Choose weapons and targets, and see the odds."),
        N_("Fire at whom?"),
    ),
    "sprint": ActionLook(N_("Sprint"), "sprint", pygame.K_r, N_("Roll for a further move, after the first.")),
    "charge": ActionLook(
        N_("Charge"), "charge", pygame.K_c, N_("See the odds, and declare a charge."), N_("Charge whom?")
    ),
    "strike": ActionLook(
        N_("Strike"),
        "strike",
        pygame.K_k,
        N_("Fight the melee. Every unit in it joins in."),
        N_("Strike at whom?"),
    ),
    "cast": ActionLook(
        N_("Psychic"),
        "psychic",
        pygame.K_p,
        N_("Try a power, at any point of the chain."),
        N_("Which power?"),
    ),
    "alert": ActionLook(N_("Alert"), "alert", pygame.K_a, N_("Stay still, ready to fire in the enemy's go.")),
    "flee": ActionLook(N_("Flee"), "flee", pygame.K_g, N_("Test Leadership to leave the melee.")),
    "coordinate": ActionLook(
        N_("Coordinate"),
        "coordinate",
        pygame.K_o,
        N_("Give up this go, to act with a partner above the cap."),
    ),
    "embark": ActionLook(
        N_("Embark"),
        "embark",
        pygame.K_e,
        N_("Get into a transport. It ends the activation."),
        N_("Into which?"),
    ),
    "disembark": ActionLook(N_("Disembark"), "disembark", pygame.K_e, N_("Get out, and then act as usual.")),
    "exit": EXIT_LOOK,
}
