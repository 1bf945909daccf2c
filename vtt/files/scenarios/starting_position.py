"""The steps of building an opening position that every game shares."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np

from vtt.engine.movement.paths import overlapped
from vtt.engine.position import Position
from vtt.engine.settings import TableRules
from vtt.engine.setup import Mission
from vtt.engine.special.conditions import has_keyword
from vtt.engine.steps import P
from vtt.files.armies.forms import AnyUnitForm
from vtt.files.documents.forms import FigureForm, ScenarioForm
from vtt.files.scenarios.limits import require_bounded, require_few_figures
from vtt.files.scenarios.tables import ProblemCollector
from vtt.files.text.problems import BadInput, Keys, unknown
from vtt.files.text.records import overlaid, parsed, plain
from vtt.geometry.points import Pose
from vtt.wording.language import N_, _

R = TypeVar("R", bound=TableRules)
F = TypeVar("F", bound=FigureForm)


def require_few_in_entries(entries: Iterable[FigureForm], place: str = "sides") -> None:
    """Raises `BadInput` if the entries add up to more figures than a scenario takes."""
    require_few_figures(sum(entry.count for entry in entries), place)


def house_rules(defaults: R, form: ScenarioForm, findings: ProblemCollector) -> R:
    """The `defaults` with the scenario's `rules` applied; or unchanged, if those have a fault."""
    try:
        return parsed(type(defaults), overlaid(plain(defaults), form.rules), ["rules"])
    except BadInput as error:
        findings.problems += error.problems
        return defaults


def setup_fields(form: ScenarioForm, title: str) -> dict[str, Any]:
    """The fields of a `Setup` that are taken as written. `title` is for a scenario that gives none."""
    written = {key: getattr(form, key) for key in ("place", "briefing", "teaching", "turns")}
    return {"title": form.title or title, "mission": Mission(**dict(form.mission)), **written}


def with_commanders(position: P, is_a_leader: Callable[[Any], bool]) -> P:
    """T15: the position with a commander for each side that names none, if his loss scores.

    That is its warlord, or else the first unit that `is_a_leader`.
    """
    units = dict(position.units)
    for side in position.setup.side if position.setup.mission.commander else ():
        own = [unit for unit in units.values() if unit.side == side and unit.id in position.survivors]
        warlords = [unit for unit in own if has_keyword(position, unit.id, "warlord")]
        if not any(unit.commander for unit in own):
            for unit in [*warlords, *filter(is_a_leader, own)][:1]:
                units[unit.id] = replace(unit, commander=True)
    return replace(position, units=units)


def check_arrival(
    form: AnyUnitForm, entries: Iterable[FigureForm], keys: Keys, findings: ProblemCollector
) -> None:
    """T15: reports a unit that is to arrive, and yet is on the table."""
    if form.arrives and any(entry.at for entry in entries):
        findings.add([*keys, "arrives"], _("A unit that arrives later has no “at” for its figures."))


class FigurePlacer:
    """Names the figures, and remembers where each stands and where the file says so."""

    def __init__(self, findings: ProblemCollector) -> None:
        self._findings = findings
        self._places: dict[str, Keys] = {}
        self.poses: dict[str, Pose] = {}
        self.levels: dict[str, int] = {}

    def named_entries(
        self, unit: str, entries: Sequence[F], profiles: Mapping[str, object], keys: Keys
    ) -> Iterator[tuple[list[str], F, Keys]]:
        """Each valid entry of the unit at `keys`, as (the ids of its figures, the entry, its own keys)."""
        if not entries:
            self._findings.add([*keys, "figures"], _("A unit needs at least one figure."))
        number = 1
        for index, entry in enumerate(entries):
            place: Keys = [*keys, "figures", index]
            if entry.profile not in profiles:
                cause = unknown(N_("Unknown profile “{name}”."), entry.profile, list(profiles))
                self._findings.add([*place, "profile"], cause)
            elif entry.at and entry.count > 1:
                self._findings.add([*place, "count"], _("Several figures cannot share one “at”."))
            else:
                yield [f"{unit}.{number + copy}" for copy in range(entry.count)], entry, place
            number += entry.count

    def place_figure(self, name: str, entry: FigureForm, keys: Keys) -> None:
        """Records a figure: its id, its place in the file, and its pose if the entry gives one."""
        self._findings.claim(keys, "solid", name)
        self._places[name] = [*keys, "at"]
        if entry.at:
            self.poses[name] = Pose(*entry.at, entry.facing % 360)
        if entry.level and entry.at:
            self.levels[name] = entry.level
        elif entry.level:
            self._findings.add([*keys, "level"], _("Only a figure that has an “at” can start upstairs."))

    def upstairs(self, position: P) -> P:
        """T13: the position with each figure on its storey. One that cannot be there is reported."""
        for name, level in self.levels.items():
            place, top = (
                [*self._places[name][:-1], "level"],
                position.setup.top_floor(position.footprints[name]),
            )
            if not position.climbs(name):
                self._findings.add(place, _("{figure} is not of a kind that can go upstairs.", figure=name))
            elif level > top:
                cause = _(
                    "No storey {level} holds the whole base of {figure}. The ground floor is 0.",
                    level=level,
                    figure=name,
                )
                self._findings.add(place, cause)
            else:
                position = position.at_levels({name: level})
        return position

    def check_room(self, position: Position) -> None:
        """Reports each figure that is off the table or overlaps something.

        Raises `BadInput` for a position that is past the limits.
        """
        require_bounded(position)
        placed = list(position.footprints.items())
        centres = np.array([complex(*footprint.at) for _name, footprint in placed])
        radii = np.array([footprint.base.radius for _name, footprint in placed])
        for rank, (name, footprint) in enumerate(placed):
            near = np.flatnonzero(abs(centres[:rank] - centres[rank]) <= radii[:rank] + radii[rank])
            earlier = dict(placed[index] for index in near)
            solids, place = position.movement_terrain(name).solids, self._places[name]
            if not solids.on_table(footprint):
                self._findings.add(place, _("The base of {figure} is not wholly on the table.", figure=name))
            else:
                hit = solids.hit(footprint)
                if other := hit.id if hit else overlapped(footprint, earlier, position.setup.rules.tolerance):
                    cause = _("The base of {figure} overlaps “{other}”.", figure=name, other=other)
                    self._findings.add(place, cause)
