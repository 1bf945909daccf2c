"""The one list of games. No other shared code names one."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from vtt.game_parts import GameParts
from vtt.games.action_points.parts import ActionPoints
from vtt.games.alternating.parts import Alternating

if TYPE_CHECKING:
    from vtt.engine.game import Ruleset
    from vtt.engine.position import Position
    from vtt.engine.steps import P

GAMES: Mapping[str, GameParts] = {game.id: game for game in (ActionPoints(), Alternating())}
# The game of an imported map, or of an army file, that names none.
DEFAULT_GAME = Alternating.id


def game_of(position: Position) -> GameParts:
    """The parts of the game that the position belongs to."""
    return GAMES[position.setup.game]


def ruleset_of(position: P) -> Ruleset[P]:
    return game_of(position).ruleset()
