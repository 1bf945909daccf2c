"""A trackpad's scrolling, made whole and smooth.

pygame drops a wheel event unless it completes a whole step, and that one tells only of its own last fraction.
"""

import pygame

_SHARE_A_FRAME, _LEAST_STEP = 0.3, 0.04


class Wheel:
    """It owes the steps that it has taken, and pays them out over the next few frames."""

    def __init__(self) -> None:
        self._owed = pygame.Vector2()
        self._gets_fractions = False

    @property
    def busy(self) -> bool:
        return bool(self._owed)

    def smoothed(self, events: list[pygame.Event]) -> list[pygame.Event]:
        """The events of one frame."""
        kept = [event for event in events if not self._takes(event)]
        if self._owed:
            length = self._owed.length()
            part = self._owed * min(max(_SHARE_A_FRAME, _LEAST_STEP / length), 1)
            self._owed -= part
            kept.append(pygame.Event(pygame.MOUSEWHEEL, precise_x=part.x, precise_y=part.y))
        return kept

    def _takes(self, event: pygame.Event) -> bool:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            # pygame reports each step a second time, as a click.
            return event.button in (pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN)
        if event.type != pygame.MOUSEWHEEL:
            return False
        # A later pygame may pass them all on.
        self._gets_fractions |= event.x == event.y == 0
        if self._gets_fractions or (event.x, event.y) == (event.precise_x, event.precise_y):
            return False
        # Fingers that go up and down also drift sideways.
        self._owed += (event.x, 0) if abs(event.precise_x) > abs(event.precise_y) else (0, event.y)
        return True
