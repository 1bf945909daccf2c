"""The language in use, and its gettext catalogue. Messages are written in English."""

import ctypes
import io
import locale
import os
import plistlib
import sys
from contextlib import suppress
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from xml.parsers.expat import ExpatError

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from vtt.engine.setup import Text
from vtt.shipped import ASSETS

LANGUAGES = {"en": "English", "fr": "Français"}
CATALOGUES = ASSETS / "translations"

_current = "en"


def use_language(code: str) -> None:
    """Sets the language of every message, by its code in `LANGUAGES`."""
    global _current
    _current = code


def language() -> str:
    """The code of the language in use."""
    return _current


def system_language() -> str:
    """The first of the system's preferred languages that we have, or else English.

    `LANGUAGE` may list several. Babel reads only the first of them and no desktop's setting, and pygame's
    call is out of reach of the commands that do not load pygame.
    """
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = [*next(filter(None, settings), "").split(":"), *_desktop_languages()]
    return next((code for name in wanted if (code := name[:2].lower()) in LANGUAGES), "en")


def _desktop_languages() -> list[str]:
    """The languages chosen in the settings of Windows or macOS.

    Windows sets none of the variables, and macOS sets them only in a terminal.
    """
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    if sys.platform == "darwin":
        with suppress(OSError, ValueError, ExpatError):
            choices = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
            return list(plistlib.loads(choices).get("AppleLanguages", []))
    return []


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    # Compiled in memory, so that there is no generated file to go stale.
    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _(message: str, /, **values: object) -> str:
    """The message in the language in use, with its `{blanks}` filled from `values`."""
    return _catalogue(_current).gettext(message).format(**values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """As `_`, for the singular or the plural that suits `count`, which also fills `{count}`."""
    return _catalogue(_current).ngettext(one, many, count).format(**{**values, "count": count})


def N_(message: str) -> str:  # noqa: N802 - the name that gettext tools look for
    """Marks a message that is translated later."""
    return message


def localised(text: Text) -> str:
    """A scenario's own text, in the language in use if it has it."""
    if isinstance(text, str):
        return text
    return text.get(_current) or text.get("en") or next(iter(text.values()), "")
