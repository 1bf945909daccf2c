"""Reserves, transports, alert, wounds and the points limit, in the editor."""

from functools import partial
from typing import get_args

from vtt.files.editing.entries import changed
from vtt.files.editing.units import with_figures
from vtt.files.scenarios.drafts import Document
from vtt.games.alternating.rules.forces import Reserve
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.wording.terms import points_text, word
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.unit_states import UnitStateEditor
from vtt.wording.language import _
from vtt.wording.terms import capitalised

# That of the shipped armies.
_USUAL_LIMIT = 1500


class AlternatingUnitStates(UnitStateEditor[Battle]):
    """The scenario editor's rows for this game's units, figures and points limit."""

    states_on_the_table = ("alert",)

    def fill_unit(self, layout: RowLayout, unit: str) -> None:
        units, status = self.position.units, self.position.status[unit]
        reserves = {"": _("No"), **{kind: capitalised(word(kind)) for kind in get_args(Reserve)}}
        layout.pick(
            "reserve", _("Reserve"), reserves, status.reserve or "", partial(self.hold_back, unit, "reserve")
        )
        if units[unit].type == "infantry":
            self.fill_transport(layout, unit, status.embarked_in)
        if status.alert or not self.position.held_back(unit):
            layout.switch("alert", _("On alert"), status.alert, partial(self.put, unit, "alert"))

    def fill_figure(self, layout: RowLayout, figure: str) -> None:
        unit, wounds = self.position.figures[figure].unit, self.position.figures[figure].profile.wounds

        def wound(lost: float) -> None:
            self.editor.change(
                with_figures(self.editor.written_out, unit, {figure: {"wounds_lost": lost or None}})
            )

        if wounds > 1:
            layout.number(
                "wounds-lost",
                _("Wounds lost"),
                self.position.wounds.get(figure, 0),
                wound,
                (0, wounds - 1),
                whole=True,
            )

    def fill_roster(self, layout: RowLayout) -> None:
        if self.position.units:
            limit = max(self.position.setup.army_points.values())
            layout.number(
                "army-points", _("Points limit"), limit, self._set_limit, (1, 1_000_000), 250, whole=True
            )

    def welcomed(self, document: Document) -> Document:
        """The scenario with the usual points limit, if it has neither a limit nor units yet.

        A22: against a limit that is only their own sum, the first units would all be too large.
        """
        if self.position.units or any(side.get("army_points") for side in document["sides"]):
            return document
        after: Document = changed(document, ["sides", 0], army_points=_USUAL_LIMIT)
        return after

    def summary(self, unit: str) -> str:
        return f"{super().summary(unit)} · {points_text(self.position.units[unit].points)}"

    def whereabouts(self, unit: str) -> str:
        status = self.position.status[unit]
        if status.embarked_in:
            return _("embarked")
        in_reserve = status.reserve and not self.position.units[unit].arrives
        return _("in reserve") if in_reserve else super().whereabouts(unit)

    def _set_limit(self, points: float) -> None:
        document = self.editor.written_out
        self.editor.change(
            {**document, "sides": [{**side, "army_points": points} for side in document["sides"]]}
        )
