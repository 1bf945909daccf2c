"""The bots of the action-points game."""

from collections.abc import Callable, Mapping
from typing import Any

from vtt.bots.action_points.chance import RandomBot
from vtt.bots.action_points.tactical import TacticalBot
from vtt.bots.bot import Bot

BOTS: Mapping[str, Callable[[], Bot[Any]]] = {"tactical": TacticalBot, "random": RandomBot}
