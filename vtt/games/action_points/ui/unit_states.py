"""Morale, experience, camouflage, cards and rides, in the editor."""

from functools import partial
from typing import get_args

from vtt.files.editing.units import unit_entry
from vtt.games.action_points.rules.forces import Experience, State
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.wording.terms import term
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.unit_states import UnitStateEditor
from vtt.wording.language import _
from vtt.wording.terms import capitalised


class ActionPointsUnitStates(UnitStateEditor[Skirmish]):
    """The scenario editor's rows for this game's units and sides."""

    states_on_the_table = ("state", "camouflaged")

    def fill_unit(self, layout: RowLayout, unit: str) -> None:
        entry, put = unit_entry(self.editor.written_out, unit), partial(self.put, unit)
        for key, label, codes, usual in (
            ("state", _("Morale"), get_args(State), "steady"),
            ("experience", _("Experience"), get_args(Experience), "trained"),
        ):
            options = {code: capitalised(term(code)) for code in codes}
            layout.pick(key, label, options, entry.get(key, usual), partial(put, key))
        if not entry.get("dummy"):
            layout.switch(
                "camouflaged", _("Camouflaged"), entry.get("camouflaged", False), partial(put, "camouflaged")
            )
        if entry.get("figures"):
            layout.switch(
                "dummy", _("A dummy: only a marker"), entry.get("dummy", False), partial(put, "dummy")
            )
        cards = self.position.units[unit].cards
        layout.number(
            "cards", _("Cards"), cards, lambda count: put("cards", count * (count > 1)), (1, 6), whole=True
        )
        figures = (self.position.figures[name] for name in self.position.survivors.get(unit, ()))
        if not (entry.get("dummy") or entry.get("transport") or any(f.profile.vehicle for f in figures)):
            self.fill_transport(layout, unit, entry.get("embarked_in"))

    def whereabouts(self, unit: str) -> str:
        riding = any(map(self.position.carrier_of, self.position.teams_off_table(unit)))
        return _("embarked") if riding else super().whereabouts(unit)

    def fill_side(self, layout: RowLayout, index: int) -> None:
        on = self.editor.written_out["sides"][index].get("may_camouflage", False)
        put = partial(self.editor.set, ["sides", index], "may_camouflage")
        layout.switch(f"may-camouflage-{index}", _("Camouflaged if deployed in cover"), on, put)
