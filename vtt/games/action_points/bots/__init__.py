"""The bots of the action-points game."""

from collections.abc import Mapping
from typing import Any

from vtt.bots.bot import Bot
from vtt.games.action_points.bots.random_bot import RandomBot
from vtt.games.action_points.bots.tactical import TacticalBot

BOTS: Mapping[str, type[Bot[Any]]] = {"tactical": TacticalBot, "random": RandomBot}
