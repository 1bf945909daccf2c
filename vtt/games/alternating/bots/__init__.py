"""The bots of the alternating game."""

from collections.abc import Callable, Mapping
from typing import Any

from vtt.bots.bot import Bot
from vtt.games.alternating.bots.random_bot import Haphazard
from vtt.games.alternating.bots.tactical import Tactical

BOTS: Mapping[str, Callable[[], Bot[Any]]] = {"tactical": Tactical, "random": Haphazard}
