"""T14: the re-roll of one die that a side buys with a command point."""

from vtt.engine.special.lookup import effects_on
from vtt.engine.special.records import SIDE_MARKS, Applied, Situation, naming
from vtt.engine.special.tokens import change_counter, marked
from vtt.engine.steps import Play
from vtt.games.alternating.rules.position import Battle

COMMAND_POINTS = "CP"
_BOUGHT = "bought a re-roll"


def _side(position: Battle, by: str) -> str:
    return position.units[by].side if by in position.units else by


def reroll_rules(position: Battle, by: str) -> tuple[Applied, ...]:
    """The effects by which a unit, or a side, pays for its re-rolls."""
    units = [by] if by in position.units else position.units_of(by)[:1]
    return effects_on(position, "allow", "command-reroll", Situation(units[0])) if units else ()


def points_left(position: Battle, by: str) -> int:
    """The command points of a side, or of a unit's side."""
    return position.counters.get(_side(position, by), {}).get(COMMAND_POINTS, 0)


def can_buy_reroll(position: Battle, by: str) -> bool:
    """Whether its side has a point left, and has bought no re-roll in this activation."""
    return points_left(position, by) > 0 and not position.has_done(SIDE_MARKS + _side(position, by), _BOUGHT)


def buy_reroll(play: Play[Battle], by: str) -> None:
    side = _side(play.position, by)
    play.position = marked(play.position, SIDE_MARKS + side, _BOUGHT, "activation")
    change_counter(play, side, COMMAND_POINTS, -1, **naming(reroll_rules(play.position, by)))
