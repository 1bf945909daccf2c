"""The most that a position may hold, whether a scenario or a save gives it."""

from collections import Counter

from vtt.catalogue import game_of
from vtt.engine.position import MOST_FIGURES, Position
from vtt.files.documents.forms import require_few_corners
from vtt.files.text.problems import bad_input
from vtt.wording.language import _

MOST_IN_A_VOLLEY = 5000


def require_few_figures(count: int, place: str) -> None:
    if count > MOST_FIGURES:
        cause = _("A scenario takes at most {most} figures, not {count}.", most=MOST_FIGURES, count=count)
        raise bad_input(place, cause)


def require_bounded(position: Position) -> None:
    """Raises `BadInput` if a position has too many figures, corners of terrain, or dice in one volley."""
    require_few_figures(len(position.figures), "")
    try:
        require_few_corners(sum(len(piece.points) for piece in position.setup.table.pieces))
    except ValueError as error:
        raise bad_input("terrain", str(error)) from error
    volleys, files = Counter[str](), game_of(position).files()
    for figure in position.figures.values():
        volleys[figure.unit] += files.most_dice(figure.profile)
    for unit, dice in volleys.items():
        if dice > MOST_IN_A_VOLLEY:
            cause = _(
                "“{name}” could roll {count} dice in one volley or melee, and the limit is {most}.",
                name=unit,
                count=dice,
                most=MOST_IN_A_VOLLEY,
            )
            raise bad_input("", cause)
