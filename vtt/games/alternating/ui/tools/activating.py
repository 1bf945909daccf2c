"""A3, A20-A23: choosing the unit, or the group, to activate."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Self

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, EXPOSED, INK, PAPER_LINE, PAPER_NOTE, PAPER_TEXT
from vtt.drawing.table.labels import Label
from vtt.drawing.table.overlays import draw_halo
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.engine.events import Refusal
from vtt.games.alternating.rules.orders import Activate
from vtt.games.alternating.rules.turn.groups import judge_group, ready, same_kind, waiting, why_not_ready
from vtt.games.alternating.rules.turn.muster import cap, oversize, worth
from vtt.games.alternating.rules.turn.open_steps import arrivals_delayed
from vtt.games.alternating.ui.panels.rows import TickRow, add_rows
from vtt.games.alternating.ui.tabletop import AlternatingTabletop
from vtt.games.alternating.ui.tools.tool import AlternatingTool
from vtt.games.alternating.wording.terms import points_text
from vtt.geometry.points import Point
from vtt.ui.play.panels.card import Card
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _
from vtt.wording.numbers import decimal


class ActivateTool(AlternatingTool):
    """Chooses the unit or the group to activate, within the cap."""

    def __init__(self, table: AlternatingTabletop, side: str) -> None:
        super().__init__(table)
        self._side, self._colours = side, side_colours_of(self.view.setup, side)
        self._ready = ready(self.view, side)
        self._waiting = waiting(self.view, side)
        self.chosen: list[str] = []
        self._join_refusals: dict[str, Refusal | None] = {}
        self._last_refused = ""
        self._grabbed: Point | None = None
        self._choose(self._waiting)
        if len(self._partners) == 1:
            self._choose([*self._waiting, *self._partners])

    @property
    def _partners(self) -> list[str]:
        """A24: the units that the waiting part gave up a go for, while nothing has joined it."""
        alone = self._waiting and set(self.chosen) == set(self._waiting)
        return [unit for unit in self.joinable if alone and same_kind(self.view, [*self._waiting, unit])]

    def _check(self, units: list[str]) -> Refusal | None:
        return self.table.seat.session.game.check(Activate(units))

    def _choose(self, units: list[str]) -> None:
        """Makes these the chosen units, and checks which others may join.

        A drop pod brings its passengers.
        """
        self._refusal = self._check(units) if units else None
        group = judge_group(self.view, self._side, units) if units and not self._refusal else None
        self.chosen = list(group.units) if group else units
        self._dropping, self._joined = bool(group and group.dropping), bool(group and group.joined)
        others = [unit for unit in self._ready if units and unit not in self.chosen]
        self._join_refusals = {unit: self._check([*self.chosen, unit]) for unit in others}
        self.table.select(None)

    @property
    def joinable(self) -> list[str]:
        return [unit for unit, refusal in self._join_refusals.items() if refusal is None]

    def resume(self, earlier: Self, overruled: Refusal) -> None:
        refused = [unit for unit, refusal in earlier._join_refusals.items() if refusal is overruled]
        self._choose([*earlier.chosen, *refused])

    def prompt(self) -> tuple[str, str]:
        if not self.chosen:
            return _("Activate which unit?"), _("Click or drag one that is ready")
        hint = _("Click a ringed unit to add it") if self.joinable else _("Confirm, or click another unit")
        return _("Activate this group?") if len(self.chosen) > 1 else _("Activate this unit?"), hint

    def grab(self, point: Point) -> bool:
        self._grabbed = point if self.table.team_under(point) in self._ready else None
        return self._grabbed is not None

    def drag(self, point: Point) -> None:
        """Activates the dragged unit and starts its move, unless the card has a warning to give."""
        grabbed, self._grabbed = self._grabbed, None
        if grabbed is None or (unit := self.table.team_under(grabbed)) is None:
            return
        if unit not in self.chosen:
            self._choose_instead(unit)
        warned = self._refusal or self._partners or arrivals_delayed(self.view, self.chosen)
        if unit in self.chosen and not warned and not self.view.engaged(unit):
            self.table.give(Activate(self.chosen))
            self.carried = grabbed

    def click(self, point: Point, adding: bool) -> bool:
        return self.click_unit(self.table.team_under(point) or "")

    def click_unit(self, unit: str) -> bool:
        if unit in self.chosen:
            kept = [other for other in self.chosen if other != unit or other in self._waiting]
            self._choose(self._waiting if self._dropping else kept)
        elif unit in self.joinable:
            self._choose([*self.chosen, unit])
        elif unit in self._ready:
            self._choose_instead(unit)
        else:
            # That a unit has had its go is plain to see, and its owner only wants to read its sheet.
            refusal = why_not_ready(self.view, unit) if unit in self.view.units_of(self._side) else None
            self.table.notice = (
                self.table.tip(refusal) if refusal and not self.view.status[unit].activated else None
            )
            return False
        return True

    def _choose_instead(self, unit: str) -> None:
        """Chooses this unit in place of the others. A group is only given up on a second click."""
        grouped = len(self.chosen) > 1 and not self._dropping and unit != self._last_refused
        refusal = self._join_refusals.get(unit) if grouped or self._waiting else None
        if self._waiting and not self._is_listed(unit):
            refusal = self._check([unit])
        self._last_refused = unit if refusal else ""
        if refusal is None:
            self._choose([unit])
            return
        tip = self.table.tip(refusal)
        again = _("{reason} Click it again to take it alone.", reason=tip.text)
        self.table.notice = tip if self._waiting else replace(tip, text=again)

    def cancel(self) -> bool:
        had = self.chosen != self._waiting
        self._choose(self._waiting)
        return had

    def highlighted(self) -> Collection[str]:
        return self.chosen

    def subject(self) -> str | None:
        return next(reversed(self.chosen), None)

    def notes(self) -> Mapping[str, Label]:
        units = self.view.units
        return {
            unit: Label(points_text(units[unit].points), BRASS, INK, icon="plus") for unit in self.joinable
        }

    def keep_visible(self) -> Collection[Point]:
        units = [unit for unit in (*self.chosen, *self.joinable) if unit in self.view.standing]
        return [base.at for unit in units for base in self.view.standing[unit].values()]

    def draw_over(self, pen: Pen) -> None:
        for unit in (*self.chosen, *self.joinable):
            draw_halo(pen, self.view.standing.get(unit, {}).values(), BRASS, dashed=unit not in self.chosen)

    def card(self, gui: Gui) -> Card | None:
        if not self.chosen:
            return None
        title = self.name_of(self.chosen[0]) if len(self.chosen) == 1 else _("Group")
        card = Card(gui, title, "group" if len(self.chosen) > 1 else "activate", self._colours)
        rows = [self._row(unit) for unit in self.view.units if unit in self.chosen or self._is_listed(unit)]
        add_rows(card, "group", rows if len(rows) > 1 else [])
        if self._dropping:
            card.note(_("A drop pod and its passengers arrive together. The cap applies to each of them."))
        else:
            card.row(34, partial(self._draw_gauge, gui))
        if self._waiting:
            card.note(_("Coordination order: only what joins the waiting part counts against the cap."))
        if self._partners:
            card.warning(_("No partner is ticked, so the coordination order would be wasted."))
        if not self._refusal and len(self.chosen) == 1 and oversize(self.view, self.chosen[0]):
            card.note(_("The cap is waived, and it acts alone."))
        if self._refusal:
            card.text(self.table.seat.reason(self._refusal), 13, EXPOSED, bold=True)
        elif late := arrivals_delayed(self.view, self.chosen):
            last = self.view.turn >= self.view.setup.turns
            words = (
                _(
                    "Once this unit acts, these can never arrive, and count as destroyed: {units}.",
                    units=self.names_of(late),
                )
                if last
                else _(
                    "Once this unit acts, these cannot arrive until next turn: {units}.",
                    units=self.names_of(late),
                )
            )
            card.warning(words)
        confirm = None if self._refusal else partial(self.table.give, Activate(self.chosen))
        card.confirm_or_cancel(
            _("Activate"), confirm, self.cancel, self.table.tip(self._refusal) if self._refusal else None
        )
        return card

    def _is_listed(self, unit: str) -> bool:
        """Whether the card lists the unit: it may join, or a player would expect it to."""
        if unit not in self._join_refusals:
            return False
        refusal, view = self._join_refusals[unit], self.view
        characters = any(view.units[other].character for other in (unit, *self.chosen))
        near = any(view.within(unit, other, 2 * view.rules.formation) for other in self.chosen)
        return (
            refusal is None
            or same_kind(view, [self.chosen[0], unit])
            or (characters and near and refusal.rule != "A21")
        )

    def _row(self, unit: str) -> TickRow:
        refusal = self._join_refusals.get(unit)
        reasons = {
            "over-cap": _("Over the cap"),
            "over-joined-cap": _("Over the cap"),
            "out-of-formation": _("Out of formation"),
            "character-apart": _("Not in coherency"),
        }
        points = points_text(self.view.units[unit].points)
        return TickRow(
            f"join-{unit}",
            self.name_of(unit),
            unit in self.chosen,
            None if refusal else partial(self.click_unit, unit),
            reasons.get(refusal.code, _("Cannot join")) if refusal else points,
            tip=self.table.tip(refusal) if refusal else None,
        )

    def _draw_gauge(self, gui: Gui, row: Rect) -> None:
        """Draws the group's points against the cap."""
        value = worth(self.view, [unit for unit in self.chosen if unit not in self._waiting])
        most = cap(self.view, self._side, joined=self._joined)
        label = _("Cap, with characters") if self._joined else _("Cap")
        figures = _("{value} of {cap} pts", value=decimal(value, "0.#"), cap=decimal(most, "0.#"))
        y = row.top + gui.px(9)
        right = gui.text(figures, (row.right, y), 14, PAPER_TEXT, bold=True, anchor="midright").left
        gui.text(label, (row.left, y), 13, PAPER_NOTE, width=right - row.left)
        bar = Rect(row.left, row.bottom - gui.px(12), row.w, gui.px(10))
        gui.plate(bar, PAPER_LINE, corner=5)
        filled = Rect(bar.topleft, (max(round(bar.w * min(value / max(most, 1e-9), 1)), bar.h), bar.h))
        gui.plate(filled, EXPOSED if value > most else self._colours.banner, corner=5)
