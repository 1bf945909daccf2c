"""Each game's bots, and asking one for its choice."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, get_args

from vtt.bots.bot import Bot, BotName, Choice
from vtt.engine.game import Game
from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.games.action_points import bots as action_points
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.alternating import bots as alternating
from vtt.games.alternating.rules.position import Battle

NAMES: tuple[BotName, ...] = get_args(BotName)

_BOTS: Mapping[type[Position], Mapping[str, Callable[[], Bot[Any]]]] = {
    Skirmish: action_points.BOTS,
    Battle: alternating.BOTS,
}


def bot_for(position: P, name: str) -> Bot[P]:
    """One for each side: its caches hold what that side knows."""
    return _BOTS[type(position)][name]()


def consult(bot: Bot[P], game: Game[P], seed: int, number: int) -> Choice:
    """It sees only the deciding side's view. Its luck comes from `seed` and the decision's `number`."""
    assert game.question
    side = game.question.decision(game.position).side
    return bot.choose(game.position.known([side]), game.question, Random(f"{seed}/{side}/{number}"))
