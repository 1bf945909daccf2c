"""Each game's phrasebook."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.rulesets.action_points.skirmish import Skirmish
from vtt.rulesets.alternating.battle import Battle
from vtt.wording.action_points.phrasebook import SkirmishPhrasebook
from vtt.wording.alternating.phrasebook import BattlePhrasebook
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
