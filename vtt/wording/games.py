"""Each game's phrasebook."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.wording.phrasebook import SkirmishPhrasebook
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.wording.phrasebook import BattlePhrasebook
from vtt.wording.names import Names
from vtt.wording.phrasebook import Phrasebook

PHRASEBOOKS: Mapping[type[Position], type[Phrasebook[Any]]] = {
    Skirmish: SkirmishPhrasebook,
    Battle: BattlePhrasebook,
}


def phrasebook_of(position: P) -> Phrasebook[P]:
    return PHRASEBOOKS.get(type(position), Phrasebook)(position)


def names_for(position: Position, players: Mapping[str, str] | None = None) -> Names:
    return phrasebook_of(position).naming(position, players)
