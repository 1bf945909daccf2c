"""The bots of the alternating game."""

from collections.abc import Callable, Mapping
from typing import Any

from vtt.bots.alternating.haphazard import Haphazard
from vtt.bots.alternating.tactical import Tactical
from vtt.bots.bot import Bot

BOTS: Mapping[str, Callable[[], Bot[Any]]] = {"tactical": Tactical, "random": Haphazard}
