"""Building the units of an alternating game, and checking who rides and what they are worth."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vtt.engine.events import Refusal
from vtt.engine.position import Transport
from vtt.files.scenarios.starting_position import FigurePlacer, check_arrival
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.text.problems import Keys, unknown
from vtt.games.alternating.files.forms import UnitForm
from vtt.games.alternating.files.profiles import fielded
from vtt.games.alternating.rules.forces import Ability, Figure, Profile, Reserve, Unit
from vtt.games.alternating.rules.position import Battle
from vtt.games.alternating.rules.records import Status
from vtt.games.alternating.rules.turn import muster
from vtt.wording.language import N_, _
from vtt.wording.names import Ids
from vtt.wording.refusals import refusal_text

_AS_WRITTEN = {"points", "type", "entry", "origin", "character", "splits"}


class SideList(NamedTuple):
    """One side's list of units, with their profiles. `keys` is where the file has it."""

    side: str
    units: Sequence[UnitForm]
    profiles: Mapping[str, Profile]
    keys: Keys


class UnitBuilder:
    """Builds the units and figures of the sides' lists, and reports their faults to `findings`."""

    def __init__(self, side_lists: Sequence[SideList], kill_points: int, findings: ProblemCollector) -> None:
        self._findings, self._kill_points = findings, kill_points
        self._forms: dict[str, UnitForm] = {}
        self._keys: dict[str, Keys] = {}
        self._sides = {side_list.side: side_list.keys for side_list in side_lists}
        self.placer = FigurePlacer(findings)
        self.units: dict[str, Unit] = {}
        self.figures: dict[str, Figure] = {}
        self.status: dict[str, Status] = {}
        self.wounds: dict[str, int] = {}
        for side_list in side_lists:
            for index, form in enumerate(side_list.units):
                self._unit(side_list, form, [*side_list.keys, "units", index])
        for form in self._forms.values():
            self._check_id(form)
            self._check_ride(form)

    def _unit(self, side_list: SideList, form: UnitForm, keys: Keys) -> None:
        self._findings.claim([*keys, "id"], "unit", form.id)
        if form.id in self.units:
            return
        self._forms[form.id], self._keys[form.id] = form, keys
        arrivals: list[Reserve] = ["edge", form.reserve or "edge", *form.may_arrive]
        self.units[form.id] = Unit(
            id=form.id,
            side=side_list.side,
            name=form.name or form.id,
            colour=form.colour or "",
            kill_points=self._kill_points if form.kill_points is None else form.kill_points,
            arrives=form.arrives or 0,
            commander=form.commander,
            detachment=form.detachment or side_list.side,
            arrivals=tuple(dict.fromkeys(arrivals)),
            transport=Transport(**dict(form.transport)) if form.transport else None,
            abilities=tuple(
                Ability(name=a.name, text=a.text, enforced=a.enforced, left=tuple(a.left))
                for a in form.abilities
            ),
            **{key: getattr(form, key) for key in _AS_WRITTEN},
        )
        # A passenger is in reserve through its transport alone.
        reserve = None if form.embarked_in else form.reserve or ("edge" if form.arrives else None)
        check_arrival(form, form.figures, keys, self._findings)
        self.status[form.id] = Status(reserve=reserve, embarked_in=form.embarked_in, alert=form.alert)
        if form.alert and (reserve or form.embarked_in):
            self._findings.add([*keys, "alert"], _("A unit in reserve or embarked cannot be on alert."))
        for names, entry, place in self.placer.named_entries(form.id, form.figures, side_list.profiles, keys):
            if entry.at and (form.reserve or form.embarked_in):
                self._findings.add([*place, "at"], _("A figure in reserve or embarked has no “at”."))
            profile = fielded(side_list.profiles[entry.profile], form)
            if entry.wounds_lost >= profile.wounds:
                cause = _(
                    "A figure must have a wound left, and this one starts with {wounds}.",
                    wounds=profile.wounds,
                )
                self._findings.add([*place, "wounds_lost"], cause)
            elif entry.wounds_lost:
                self.wounds |= dict.fromkeys(names, entry.wounds_lost)
            for name in names:
                self.placer.place_figure(name, entry, place)
                self.figures[name] = Figure(
                    id=name, side=side_list.side, unit=form.id, team=form.id, profile=profile
                )

    def _check_id(self, form: UnitForm) -> None:
        place: Keys = [*self._keys[form.id], "id"]
        whole, _colon, suffix = form.id.rpartition(":")
        if "." in form.id:
            self._findings.add(place, _("A unit’s id cannot hold a dot, which marks its figures."))
        elif whole in self.units and (suffix in ("a", "b") or f"{whole}.{suffix}" in self.figures):
            cause = _("“{name}” is kept for a part of “{unit}”, should it split.", name=form.id, unit=whole)
            self._findings.add(place, cause)

    def _check_ride(self, form: UnitForm) -> None:
        keys, side = self._keys[form.id], self.units[form.id].side
        if form.embarked_in is None:
            return
        if form.embarked_in not in self.units:
            transports = [name for name, unit in self.units.items() if unit.transport and unit.side == side]
            cause = unknown(N_("Unknown transport “{name}”."), form.embarked_in, transports)
            self._findings.add([*keys, "embarked_in"], cause)
        elif form.arrives and form.arrives != self._forms[form.embarked_in].arrives:
            cause = _(
                "A passenger arrives with its transport: give “arrives” to “{name}”.", name=form.embarked_in
            )
            self._findings.add([*keys, "arrives"], cause)
        elif form.reserve and not self.status[form.embarked_in].reserve:
            cause = _(
                "A passenger arrives with its transport: give “reserve” to “{name}”.", name=form.embarked_in
            )
            self._findings.add([*keys, "reserve"], cause)

    def check_seats(self, position: Battle) -> None:
        """Reports each embarked unit that its transport cannot carry.

        The lists are divided first, since each hull of a squadron then has seats of its own.
        """
        parts = muster.divided(position)
        for unit, status in parts.status.items():
            try:
                if status.embarked_in:
                    muster.require_seats(parts, unit, status.embarked_in)
            except Refusal as refusal:
                self._refuse(parts, [*self._keys_of(parts, unit), "embarked_in"], refusal)

    def check_points(self, position: Battle) -> None:
        """A22: reports each unit or side that is over its limits."""
        parts = muster.divided(position)
        for fault in muster.list_faults(position):
            if "unit" in fault.values:
                self._refuse(parts, self._keys_of(parts, fault.values["unit"]), fault)
            else:
                self._refuse(parts, self._sides.get(fault.values.get("side", ""), ["sides"]), fault)

    def _keys_of(self, parts: Battle, unit: str) -> Keys:
        """Where the file has the unit that a part of a divided list comes from."""
        return self._keys[self.figures[parts.survivors[unit][0]].unit]

    def _refuse(self, position: Battle, keys: Keys, refusal: Refusal) -> None:
        self._findings.add(keys, f"{refusal_text(refusal, Ids(position))} ({refusal.rule})")
