"""Each game's seat. One with no secrets needs none of its own."""

from collections.abc import Mapping
from typing import Any

from vtt.engine.position import Position
from vtt.engine.steps import P
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.session.hot_seat import SkirmishSeat
from vtt.session.hot_seat import HotSeat
from vtt.session.session import Session

_SEATS: Mapping[type[Position], type[HotSeat[Any]]] = {Skirmish: SkirmishSeat}


def seat_for(
    session: Session[P], players: Mapping[str, str], open_table: bool, solo: bool = False
) -> HotSeat[P]:
    return _SEATS.get(type(session.game.position), HotSeat)(session, players, open_table, solo)
