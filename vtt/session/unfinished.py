"""An order that has stopped for real dice."""

from collections.abc import Callable
from dataclasses import dataclass

from vtt.engine.orders import Order
from vtt.engine.real_dice import DiceWanted, Handful, by_hand
from vtt.session.plans import PlannedOrder


@dataclass(frozen=True)
class UnfinishedOrder:
    """An order that waits for real dice: the `handfuls` given so far, and the first `faces` of the next.

    The secret rolls of `sides` are among them. It is `sealed` once it has rolled a die or shown a secret.
    """

    order: Order
    plan: tuple[PlannedOrder, ...] = ()
    sides: tuple[str, ...] = ()
    handfuls: tuple[Handful, ...] = ()
    faces: tuple[int, ...] = ()
    sealed: bool = False

    def play_out(self, give: Callable[[], object]) -> None:
        """Calls `give` with the dice given so far, until the order is through. The engine rolls the rest."""
        handfuls, faces = list(self.handfuls), self.faces
        while True:
            try:
                with by_hand(handfuls, self.sides):
                    give()
                return
            except DiceWanted as wanted:
                handfuls.append([*faces, *[None] * (wanted.count - len(faces))])
                faces = ()
