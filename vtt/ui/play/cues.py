"""Which sound goes with what the play screen shows."""

from vtt.ui.play.tabletop import Tabletop
from vtt.ui.sound.waves import Sound

_OF_EVENTS: dict[str, Sound] = {
    **dict.fromkeys(("roll", "initiative"), "dice"),
    **dict.fromkeys(("card", "event-card", "commanded"), "card"),
    **dict.fromkeys(("fires", "marker-fires"), "fire"),
}


class Cues:
    """Gives a sound as each event begins to show, and one when a player is called on."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._heard: object = table.seat.session.now

    def next(self) -> Sound | None:
        """The sound to start in this frame, if any."""
        seat, animated = self._table.seat, self._table.playback.current
        before, self._heard = self._heard, animated or seat.session.now
        # The player who is looking away can still hear.
        if before is self._heard or seat.looking:
            return None
        if animated:
            return _OF_EVENTS.get(animated.event.kind)
        decision = seat.decision
        if decision is None or seat.session.bot_decides or self._table.just_undone:
            return None
        return "prompt" if decision.kind == "reaction" or seat.session.now.side in seat.bots else None
