"""Making a bot, and asking it for its choice."""

from random import Random
from typing import get_args

from vtt.bots.bot import Bot, BotName, Choice
from vtt.catalogue import game_of
from vtt.engine.game import Game
from vtt.engine.steps import P

NAMES: tuple[BotName, ...] = get_args(BotName)


def bot_for(position: P, name: str) -> Bot[P]:
    """A new bot for the position's game. Make one for each side: its caches hold what that side knows."""
    return game_of(position).bots()[name]()


def consult(bot: Bot[P], game: Game[P], seed: int, number: int) -> Choice:
    """The bot's choice at the game's pending decision.

    It sees only the deciding side's view. Its luck comes from `seed` and the decision's `number`.
    """
    assert game.question
    side = game.question.decision(game.position).side
    return bot.choose(game.position.known([side]), game.question, Random(f"{seed}/{side}/{number}"))
