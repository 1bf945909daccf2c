"""Reading the system's events."""

import os

import pygame

_POLL_MILLISECONDS = 10


def pending_events() -> list[pygame.Event]:
    """The events that are in the queue now."""
    # One at a time: `pygame.event.get` loses them all if it cannot read one.
    events = []
    while (event := _next_event()).type != pygame.NOEVENT:
        events.append(event)
    return events


def wait_for_events(milliseconds: int) -> list[pygame.Event]:
    """The next events, or none if none come within that time.

    It polls: `pygame.event.wait` wakes a thousand times a second, at a cost to the battery.
    """
    for _poll in range(milliseconds // _POLL_MILLISECONDS):
        pygame.time.wait(_POLL_MILLISECONDS)
        if events := pending_events():
            return events
    return []


def _next_event() -> pygame.Event:
    try:
        return pygame.event.poll()
    except SystemError as error:
        if not isinstance(error.__cause__, UnicodeDecodeError):
            raise
        # pygame fails on a dropped file whose name is not UTF-8, but its error holds the name's bytes.
        return pygame.Event(pygame.DROPFILE, file=os.fsdecode(error.__cause__.object))
