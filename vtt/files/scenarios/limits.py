"""The most that a position may hold, whether a scenario or a save gives it."""

from collections import Counter

from vtt.engine.position import Figure, Position
from vtt.files.documents.forms import require_few_corners
from vtt.files.text.problems import bad_input
from vtt.games.action_points.rules import forces as action_points
from vtt.games.alternating.files.datasheets import MOST_DICE
from vtt.games.alternating.rules import forces as alternating
from vtt.games.alternating.rules.amounts import Amount
from vtt.wording.language import _

MOST_FIGURES = 4000
MOST_IN_A_VOLLEY = 5000


def require_few_figures(count: int, place: str) -> None:
    if count > MOST_FIGURES:
        cause = _("A scenario takes at most {most} figures, not {count}.", most=MOST_FIGURES, count=count)
        raise bad_input(place, cause)


def require_bounded(position: Position) -> None:
    """Raises `BadInput`."""
    require_few_figures(len(position.figures), "")
    try:
        require_few_corners(sum(len(piece.points) for piece in position.setup.table.pieces))
    except ValueError as error:
        raise bad_input("terrain", str(error)) from error
    volleys = Counter[str]()
    for figure in position.figures.values():
        volleys[figure.unit] += _most_dice(figure)
    for unit, dice in volleys.items():
        if dice > MOST_IN_A_VOLLEY:
            cause = _(
                "“{name}” could roll {count} dice in one volley or melee, and the limit is {most}.",
                name=unit,
                count=dice,
                most=MOST_IN_A_VOLLEY,
            )
            raise bad_input("", cause)


def _most_dice(figure: Figure) -> int:
    profile = figure.profile
    if isinstance(profile, action_points.Profile):
        return sum(abs(weapon.rate) for weapon in profile.weapons)
    assert isinstance(profile, alternating.Profile)
    shots, others = 0, [profile.strength, *(row.strength for row in profile.damage_table)]
    for weapon in profile.weapons:
        shots += max((_most(m.shots) * (1 + (m.type == "rapid-fire")) for m in weapon.modes), default=0)
        others += [amount for mode in weapon.modes for amount in (mode.strength, mode.damage)]
    others += [power.mortal_wounds for power in profile.psyker.powers] if profile.psyker else []
    attacks = [profile.attacks, *(row.attacks for row in profile.damage_table)]
    # Only a save can hold these: a scenario's form has refused them already.
    if dice := max((amount.dice for amount in others if amount and amount.dice > MOST_DICE), default=0):
        raise bad_input("", _("A value takes at most {most} dice, not {count}.", most=MOST_DICE, count=dice))
    return max(shots, *(_most(amount) for amount in attacks if amount))


def _most(amount: Amount) -> int:
    return abs(amount.plus) + abs(amount.dice) * amount.sides
