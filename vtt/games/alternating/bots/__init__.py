"""The bots of the alternating game."""

from collections.abc import Mapping
from typing import Any

from vtt.bots.bot import Bot
from vtt.games.alternating.bots.random_bot import RandomBot
from vtt.games.alternating.bots.tactical import TacticalBot

BOTS: Mapping[str, type[Bot[Any]]] = {"tactical": TacticalBot, "random": RandomBot}
