"""The product's colours. Strong colour belongs to units, sight and the current decision."""

from typing import NamedTuple

Colour = tuple[int, int, int]


def rgb(code: str) -> Colour:
    """The colour for a code such as "#1A2B3C"."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return (red, green, blue)


def mixed(a: Colour, b: Colour, share_of_b: float) -> Colour:
    """A blend of two colours: `a` at a share of 0, and `b` at 1."""
    red, green, blue = (round(x + (y - x) * share_of_b) for x, y in zip(a, b, strict=True))
    return (red, green, blue)


INK = rgb("#11171C")
PANEL = rgb("#192129")
RAISED = rgb("#25303A")
LINE = rgb("#36434F")
TEXT = rgb("#F1ECE0")
SECONDARY = rgb("#A9B4BC")
DISABLED = rgb("#75828D")
WHITE = rgb("#FFFFFF")
PAPER = rgb("#F5EFE0")
PAPER_TEXT = rgb("#1E252B")
PAPER_NOTE = rgb("#5C6068")
PAPER_LINE = rgb("#CFC6AE")
BRASS = rgb("#E4C577")
GOOD = rgb("#7FD6A8")
EXPOSED = rgb("#C8352B")
PINNED = rgb("#F6D44B")
CLEAR_SIGHT = rgb("#0C6B4F")
BLOCKED_SIGHT = rgb("#5B2A9D")


class SideColours(NamedTuple):
    """A side's colours.

    The `notched` rim tells the sides apart without them. `base` and `glyph` colour its bases and their
    emblems, and `field` and `hatch` its ground. `text` is a light tone, and `deep` a dark one. `faded` greys
    an army's own paint and picture.
    """

    banner: Colour
    base: Colour
    text: Colour
    glyph: Colour
    deep: Colour
    field: Colour
    hatch: Colour
    notched: bool
    # An army's own, inside the side's rim: a colour, and a picture's file in base64.
    paint: Colour | None = None
    token: str = ""
    faded: bool = False


def _colours(*codes: str, notched: bool) -> SideColours:
    banner, base, text, glyph, deep, field, hatch = map(rgb, codes)
    return SideColours(banner, base, text, glyph, deep, field, hatch, notched)


SIDE_COLOURS = (
    _colours("#2B6FD0", "#2B6FD0", "#8FC1FF", "#FFFFFF", "#12305E", "#4D9BFF", "#D3E7FF", notched=False),
    _colours("#F28C28", "#FF9F3D", "#FFB866", "#2A1305", "#47240B", "#FF8A2A", "#FFD9A8", notched=True),
)
