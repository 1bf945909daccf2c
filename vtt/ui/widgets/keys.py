"""The keyboard: what a key means on any layout and any laptop, and what it is called."""

import sys

import pygame

from vtt.wording.language import _

_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI
# AltGr is “mode” on Linux, Ctrl and Alt on Windows, and Alt on a Mac.
_SYMBOL = pygame.KMOD_ALT | pygame.KMOD_MODE
# By their place: on an AZERTY keyboard these keys give & é " ' and so on.
_DIGIT_ROW = dict(zip(range(pygame.KSCAN_1, pygame.KSCAN_0 + 1), b"1234567890", strict=True))


def is_chord(event: pygame.Event, key: int) -> bool:
    """Whether the event is a press of that key with Ctrl or Command. AltGr, which types, is no chord."""
    pressed = event.type == pygame.KEYDOWN and event.key == key
    return bool(pressed and event.mod & _COMMAND and not event.mod & _SYMBOL)


def is_shortcut(event: pygame.Event) -> bool:
    """Whether a key press may work a button: it has no Ctrl, Command or Alt, or is Undo or Redo."""
    return not event.mod & (_COMMAND | _SYMBOL) or is_chord(event, pygame.K_z) or is_chord(event, pygame.K_y)


def as_meant(event: pygame.Event) -> pygame.Event:
    """The event with any stand-in for a key turned into that key, so that screens know only one.

    For example, Ctrl+Shift+Z becomes Ctrl+Y, and Ctrl+0 becomes Home.
    """
    if event.type != pygame.KEYDOWN:
        return event
    if digit := _DIGIT_ROW.get(event.scancode):
        event = pygame.Event(event.type, {**event.dict, "key": digit})
    if is_chord(event, pygame.K_z) and event.mod & pygame.KMOD_SHIFT:
        return pygame.Event(event.type, {**event.dict, "key": pygame.K_y})
    # A Mac has no Home key, and keeps F11 for itself.
    if is_chord(event, pygame.K_0):
        return _bare(pygame.K_HOME)
    if is_chord(event, pygame.K_f) and event.mod & pygame.KMOD_CTRL and event.mod & pygame.KMOD_GUI:
        return _bare(pygame.K_F11)
    return event


def _bare(key: int) -> pygame.Event:
    return pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode="", scancode=0)


def chord_name(key: str) -> str:
    """The name of a chord on this system, such as "Ctrl+S" or "Cmd+S"."""
    return f"Cmd+{key}" if sys.platform == "darwin" else f"Ctrl+{key}"


def key_name(key: int) -> str:
    """A key's name in the player's language."""
    named = {
        pygame.K_SPACE: _("Space"),
        pygame.K_RETURN: _("Enter"),
        pygame.K_ESCAPE: _("Esc"),
        pygame.K_HOME: _("Home"),
        pygame.K_END: _("End key"),
        pygame.K_BACKSPACE: _("Backspace"),
        pygame.K_TAB: "Tab",
    }
    return named.get(key) or pygame.key.name(key).upper()


def key_names(key: int) -> str:
    """A key's name, and that of the chord that stands for it if there is one."""
    if key == pygame.K_F11 and sys.platform == "darwin":
        return "Ctrl+Cmd+F"
    chord = {pygame.K_z: "Z", pygame.K_y: "Y", pygame.K_HOME: "0"}.get(key)
    return f"{key_name(key)}, {chord_name(chord)}" if chord else key_name(key)
