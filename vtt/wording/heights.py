"""T13: storeys and heights, in words."""

from vtt.engine.setup import Setup
from vtt.engine.terrain import TerrainKind
from vtt.wording.language import _, ngettext
from vtt.wording.numbers import stated_length


def storey_name(level: int) -> str:
    return _("Storey {level}", level=level) if level else _("Ground floor")


def heights_words(setup: Setup, traits: TerrainKind) -> list[str]:
    """Each height that a piece has, in a few words."""
    words = []
    if traits.elevation:
        words.append(_("ground raised to {length}", length=stated_length(setup, traits.elevation)))
    if traits.height is not None:
        words.append(_("{length} high", length=stated_length(setup, traits.height)))
    if traits.storeys > 1:
        words.append(ngettext("{count} storey", "{count} storeys", traits.storeys))
    if traits.sight_depth and traits.screening == "unless-inside":
        words.append(_("seen into for {length}", length=stated_length(setup, traits.sight_depth)))
    return words
