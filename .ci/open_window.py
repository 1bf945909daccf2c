"""Starts the installed `vtt` command, goes from its main menu into a game, and closes it."""

import pygame

from vtt.cli import main
from vtt.ui.play.screen import PlayScreen
from vtt.ui.shell.window import Window

keys = [pygame.K_n, pygame.K_RETURN]
draw = Window.draw


def draw_and_press(window):
    draw(window)
    if keys:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=keys.pop(0), mod=0, unicode="", scancode=0))
    elif isinstance(window.screen, PlayScreen):
        window.close()
    else:
        raise SystemExit("The game did not start.")


Window.draw = draw_and_press
main([])
