"""Expected hits and losses. In French, all that reads as under 2 is singular."""

from vtt.wording.language import ngettext
from vtt.wording.numbers import decimal


def losses_text(losses: float) -> str:
    return ngettext("{number} losses", "{number} losses", _whole(losses), number=decimal(losses))


def about_losses(losses: float) -> str:
    return ngettext("about {number} losses", "about {number} losses", _whole(losses), number=decimal(losses))


def about_hits(hits: float) -> str:
    return ngettext("about {number} hits", "about {number} hits", _whole(hits), number=decimal(hits))


def _whole(amount: float) -> int:
    """The whole part of the number as it is written, which is rounded. It picks singular or plural."""
    return int(decimal(amount)[:-2])
