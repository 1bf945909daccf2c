"""A27: the owner's choice of who takes the wounds."""

from vtt.drawing.canvas.palette import EXPOSED, INK
from vtt.drawing.table.overlays import draw_cross, draw_tick
from vtt.drawing.table.pen import Pen
from vtt.games.alternating.rules.damage.allocation import Allocation
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.tool import AlternatingTool
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.ui.play.tools.casualties import ChoosingCasualties
from vtt.wording.language import _, ngettext


class AllocateWoundsTool(ChoosingCasualties, AlternatingTool):
    """Chooses who takes the wounds.

    Before the saves it is an order of figures; after them, who falls and who is left wounded.
    """

    def __init__(self, table: AlternatingTabletop, allocation: Allocation) -> None:
        super().__init__(table, allocation)
        self._allocation = allocation
        self.chosen = list(allocation.in_turn(self.chosen))

    def prompt(self) -> tuple[str, str]:
        return _("Who takes the wounds?"), _("Click a figure to put it first")

    def click(self, point: Point, adding: bool) -> bool:
        """Puts the clicked figure first, behind any that are already wounded."""
        name = self.table.under(point)
        if name is None or name not in self._allocation.losses[-1]:
            return False
        order = self._allocation.in_turn([name, *(other for other in self.chosen if other != name)])
        self.chosen = list(order[: len(self.chosen)])
        return True

    def _wounded(self) -> dict[str, int]:
        """The wounds lost by each chosen figure that survives them."""
        tolls = zip(self.chosen, self._allocation.tolls, strict=False)
        return {name: toll for name, toll in tolls if toll < self.view.wounds_left(name)}

    def mark(self, pen: Pen) -> None:
        wounded = self._wounded()
        for number, name in enumerate(self.chosen, 1):
            if self._allocation.wounds:
                draw_tick(pen, self.view.poses[name].at, str(number), INK)
            elif name in wounded:
                draw_tick(pen, self.view.poses[name].at, f"−{wounded[name]}", EXPOSED)
            else:
                draw_cross(pen, self.view.poses[name].at, EXPOSED)

    def describe(self, card: Card) -> None:
        unit, wounded = self.name_of(self._allocation.team), self._wounded()
        if count := sum(wounds.number for wounds in self._allocation.wounds):
            card.text(
                ngettext("{unit}: {count} wound to take", "{unit}: {count} wounds to take", count, unit=unit),
                bold=True,
            )
            card.note(
                _("Its figures differ, so they are chosen before the saves: in the order of the numbers.")
            )
            return
        if fallen := [name for name in self.chosen if name not in wounded]:
            self.list_casualties(card, fallen)
        else:
            card.text(unit, bold=True)
        for name, toll in wounded.items():
            card.text(
                ngettext(
                    "{figure} loses {count} wound",
                    "{figure} loses {count} wounds",
                    toll,
                    figure=self.name_of(name),
                )
            )
