"""Reserves, transports, alert, wounds and the points limit, in the editor."""

from functools import partial
from typing import get_args

from vtt.files.editing.entries import changed
from vtt.files.editing.units import with_figures, with_unit, with_unit_off_table
from vtt.files.scenarios.drafts import Document
from vtt.games.alternating.rules.forces import Reserve
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.wording.terms import points_text, word
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.unit_states import UnitStateEditor
from vtt.wording.language import _, localised
from vtt.wording.terms import capitalised

# That of the shipped armies.
_USUAL_LIMIT = 1500


class AlternatingUnitStates(UnitStateEditor[Battle]):
    """The scenario editor's rows for this game's units, figures and points limit."""

    def fill_unit(self, layout: RowLayout, unit: str) -> None:
        units, status = self.position.units, self.position.status[unit]
        reserves = {"": _("No"), **{kind: capitalised(word(kind)) for kind in get_args(Reserve)}}
        layout.pick(
            "reserve", _("Reserve"), reserves, status.reserve or "", partial(self._hold_back, unit, "reserve")
        )
        transports = {
            name: localised(u.name) for name, u in units.items() if u.transport and u.side == units[unit].side
        }
        if transports and units[unit].type == "infantry":
            embark = partial(self._hold_back, unit, "embarked_in")
            layout.pick(
                "embarked", _("Embarked"), {"": _("No"), **transports}, status.embarked_in or "", embark
            )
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
        return _("in reserve") if status.reserve else super().whereabouts(unit)

    def _hold_back(self, unit: str, key: str, value: str) -> None:
        """Takes a unit off the table into reserve or a transport, or clears `key` if `value` is empty."""
        if value:
            self.editor.change(
                with_unit(
                    with_unit_off_table(self.editor.written_out, unit), unit, alert=None, **{key: value}
                )
            )
        else:
            self.put(unit, key, None)

    def _set_limit(self, points: float) -> None:
        document = self.editor.written_out
        self.editor.change(
            {**document, "sides": [{**side, "army_points": points} for side in document["sides"]]}
        )
