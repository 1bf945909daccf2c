"""A trackpad's scrolling, made whole and smooth.

pygame drops a wheel event unless it completes a whole step, and that one tells only of its own last fraction.
"""

import pygame

_SHARE_A_FRAME, _LEAST_STEP = 0.3, 0.04


class WheelSmoother:
    """Spreads each whole step of a trackpad's scrolling over the next few frames."""

    def __init__(self) -> None:
        self._pending = pygame.Vector2()
        self._gets_fractions = False

    @property
    def busy(self) -> bool:
        """Whether some scrolling is still to be given out."""
        return bool(self._pending)

    def smoothed(self, events: list[pygame.Event]) -> list[pygame.Event]:
        """One frame's events, with a trackpad's steps replaced by this frame's share of the scrolling."""
        kept = [event for event in events if not self._takes(event)]
        if self._pending:
            length = self._pending.length()
            part = self._pending * min(max(_SHARE_A_FRAME, _LEAST_STEP / length), 1)
            self._pending -= part
            kept.append(pygame.Event(pygame.MOUSEWHEEL, precise_x=part.x, precise_y=part.y))
        return kept

    def _takes(self, event: pygame.Event) -> bool:
        """Whether to hold the event back. A trackpad's step is added to the pending scrolling."""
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
        self._pending += (event.x, 0) if abs(event.precise_x) > abs(event.precise_y) else (0, event.y)
        return True
