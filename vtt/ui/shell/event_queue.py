"""Reading the system's events."""

import os

import pygame

_NAP_MILLISECONDS = 10


def pending_events() -> list[pygame.Event]:
    # One at a time: `pygame.event.get` loses them all if it cannot read one.
    events = []
    while (event := _next_event()).type != pygame.NOEVENT:
        events.append(event)
    return events


def awaited_events(milliseconds: int) -> list[pygame.Event]:
    """Not `pygame.event.wait`, which wakes a thousand times a second, at a cost to the battery."""
    for _nap in range(milliseconds // _NAP_MILLISECONDS):
        pygame.time.wait(_NAP_MILLISECONDS)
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
