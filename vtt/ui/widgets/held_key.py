"""What a key does while it is held down: it repeats only in the text field in which it was pressed.

pygame's own key repeat is never turned on. Its timer outlives the field, and answers the next question too.
"""

import pygame

_REPEATING = (pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_LEFT, pygame.K_RIGHT)
_DELAY_SECONDS, _INTERVAL_SECONDS = 0.5, 0.025


class HeldKey:
    """The last key that was pressed, until it is released. A `field` is the one with the focus, or None."""

    def __init__(self) -> None:
        self._press: pygame.Event | None = None
        self._field: object = None
        self._due = 0.0

    def track(self, event: pygame.Event, field: object, now: float) -> None:
        """Notes which key is down. It must see every event, before that is handled."""
        released = event.type == pygame.KEYUP and self._press is not None and event.key == self._press.key
        if event.type == pygame.KEYDOWN:
            self._press, self._field, self._due = event, field, now + _DELAY_SECONDS
        elif released or event.type in (pygame.MOUSEBUTTONDOWN, pygame.WINDOWFOCUSLOST, pygame.TEXTEDITING):
            self._press = None

    def is_stray_text(self, event: pygame.Event, field: object) -> bool:
        """Whether this is text that the system repeats for a key pressed before the field had the focus."""
        return event.type == pygame.TEXTINPUT and self._press is not None and field is not self._field

    def repeats(self, field: object) -> bool:
        """Whether the key that is down is one that repeats, and was pressed in this field."""
        in_its_field = field is not None and field is self._field
        return in_its_field and self._press is not None and self._press.key in _REPEATING

    def repeat(self, field: object, now: float) -> pygame.Event | None:
        """The key's press again, if it is time."""
        if not self.repeats(field) or now < self._due:
            return None
        self._due = now + _INTERVAL_SECONDS
        return self._press
