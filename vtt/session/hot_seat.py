"""Two players at one screen."""

from collections.abc import Mapping, Sequence
from typing import Generic, TypeVar

from vtt.engine.events import Event, Refusal
from vtt.engine.orders import Order
from vtt.engine.position import Position
from vtt.engine.steps import Decision
from vtt.session.plans import Planned
from vtt.session.session import Session
from vtt.wording.games import names_for
from vtt.wording.names import Names
from vtt.wording.refusals import refusal_text

P_co = TypeVar("P_co", bound=Position, covariant=True)


class HotSeat(Generic[P_co]):
    """The screen shows everything. A game with secrets keeps them in a subclass, but at an `open_table`."""

    def __init__(self, session: Session[P_co], players: Mapping[str, str], open_table: bool = False) -> None:
        self.session = session
        self.players = players
        self.open_table = open_table

    @property
    def sides(self) -> frozenset[str]:
        """Those whose secrets the screen may show."""
        return frozenset(self.session.game.position.setup.side)

    @property
    def view(self) -> P_co:
        position = self.session.game.position
        # Once it is over, there is nothing left to hide.
        return position if position.result else position.known(self.sides)

    @property
    def names(self) -> Names:
        return names_for(self.session.game.position, self.players)

    @property
    def decision(self) -> Decision | None:
        return self.session.game.decision

    @property
    def curtain(self) -> str | None:
        """The side that must be left alone with the screen before play goes on."""
        return None

    def teams_of(self, side: str) -> dict[str, str]:
        """Those that take standing orders, by their public names."""
        return {team: team for team in self.view.teams_of(side)}

    def reason(self, refusal: Refusal) -> str:
        return refusal_text(refusal, self.names)

    def give(self, order: Order, plan: Sequence[Planned] = ()) -> list[Event]:
        """Raises `Refusal`."""
        return self.session.give(order, plan=plan)

    def take_back_refusal(self) -> Refusal | None:
        return self.session.take_back_refusal()

    def take_back(self) -> None:
        if refusal := self.take_back_refusal():
            raise refusal
        self.session.undo()
