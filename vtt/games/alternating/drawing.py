"""Wounds, assaults and spent units, on the table."""

from collections.abc import Mapping
from functools import cache

import pygame
import shapely
from pygame import Rect
from shapely.ops import substring

from vtt.drawing.canvas.palette import (
    BLOCKED_SIGHT,
    BRASS,
    DISABLED,
    EXPOSED,
    INK,
    PAPER_TEXT,
    PINNED,
    SECONDARY,
    TEXT,
    WHITE,
    Colour,
    SideColours,
    mixed,
    rgb,
)
from vtt.drawing.icons.future_vehicles import HULLS
from vtt.drawing.table.labels import Label
from vtt.drawing.table.markings import Markings
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.games.alternating.analysis.roles import Role, roles_of
from vtt.games.alternating.rules.melee.fight import overwhelmed
from vtt.games.alternating.rules.position import Battle
from vtt.geometry.bases import Footprint
from vtt.wording.names import Names

_WOUND = rgb("#FF3B30")


@cache
def _greyed(colours: SideColours) -> SideColours:
    """A side's colours, greyed for a unit that has been activated."""
    base, text, hatch = (
        mixed(colour, DISABLED, 0.55) for colour in (colours.base, colours.text, colours.hatch)
    )
    glyph = colours.glyph if colours.notched else TEXT
    return colours._replace(base=base, text=text, hatch=hatch, glyph=glyph, faded=True)


class AlternatingMarkings(Markings[Battle]):
    """What the alternating game adds to the table: wounds, status counters and greyed spent units."""

    named_large = False

    def colours(self, figure: str) -> SideColours:
        colours = super().colours(figure)
        unit = self.view.figures[figure].unit
        # One on alert has yet to fire, and stands on ground hatched in its own colour.
        return _greyed(colours) if self._is_spent(unit) and not self.view.status[unit].alert else colours

    def _is_spent(self, unit: str) -> bool:
        """Whether the unit's activation is over for this turn."""
        return self.view.status[unit].activated and unit not in self.view.active

    def has_arc(self, figure: str) -> bool:
        profile = self.view.figures[figure].profile
        arcs = (mode.arc for weapon in profile.weapons for mode in weapon.modes)
        return profile.glyph in HULLS or any(arc is not None for arc in arcs)

    def draw_markers(self, pen: Pen, bases: Mapping[str, Rect]) -> None:
        """Marks squads' leaders and special weapons, and the wounded, on the rims of their bases."""
        view, roles = self.view, roles_of(self.view)
        for figure, base in bases.items():
            if figure in roles:
                _draw_role(pen, base, roles[figure])
            if lost := view.wounds.get(figure):
                _draw_wounds(pen, view.footprints[figure], lost / view.figures[figure].profile.wounds)

    def title(self, name: str, names: Names, fill: Colour, ink: Colour) -> Label:
        title = super().title(name, names, fill, ink)
        return title._replace(text=f"{self.rank(name) + 1} · {title.text}")

    def tag(self, name: str, names: Names) -> Label:
        """The unit's number in the roster."""
        tag = super().tag(name, names)._replace(text=str(self.rank(name) + 1))
        return tag._replace(fill=INK, ink=SECONDARY) if self._is_spent(name) else tag

    def in_full(self, name: str) -> bool:
        return name in self.view.active

    def counters(self, name: str, names: Names) -> list[Label]:
        view, status = self.view, self.view.status[name]
        counters = []
        if hurt := [figure for figure in view.standing[name] if view.wounds.get(figure)]:
            left = (f"{view.wounds_left(each)}/{view.figures[each].profile.wounds}" for each in hurt)
            counters.append(Label(" ".join(left), EXPOSED, WHITE, icon="wound"))
        if status.waiting:
            counters.append(Label("", BRASS, INK, icon="coordinate"))
        if status.alert:
            counters.append(Label("", PINNED, PAPER_TEXT, icon="alert"))
        if overwhelmed(view, name):
            counters.append(Label("", EXPOSED, WHITE, icon="overwhelmed"))
        elif view.engaged(name) or status.assaults:
            assaults = f"{status.assaults}/{view.rules_of(name).assaults_per_turn}"
            deep = side_colours_of(view.setup, self.side_of(name)).deep
            counters.append(Label(assaults * bool(status.assaults), deep, WHITE, icon="strike"))
        if aboard := sum(len(view.survivors[unit]) for unit in view.passengers(name)):
            counters.append(Label(str(aboard), icon="embark"))
        if any(spell.target == name and spell.caster in view.survivors for spell in view.spells):
            counters.append(Label("", BLOCKED_SIGHT, WHITE, icon="psychic"))
        return counters


def _draw_role(pen: Pen, base: Rect, role: Role) -> None:
    """Draws a brass chevron above a leader, or a white diamond at the shoulder of a special weapon."""
    size = min(max(base.w * 0.3, 4.5), pen.canvas.px(8))
    if role == "leader":
        x, y = float(base.centerx), base.top - 0.1 * size
        corners = [(x - 1.1 * size, y + 0.6 * size), (x, y - size), (x + 1.1 * size, y + 0.6 * size)]
    else:
        x, y = base.right - 0.1 * base.w, base.top + 0.1 * base.h
        corners = [(x - size, y), (x, y - size), (x + size, y), (x, y + size)]
    pygame.draw.polygon(pen.canvas.surface, BRASS if role == "leader" else WHITE, corners)
    pygame.draw.aalines(pen.canvas.surface, INK, True, corners)


def _draw_wounds(pen: Pen, base: Footprint, share: float) -> None:
    """Reddens the `share` of a base's rim that stands for its lost wounds, and at least a third of it."""
    rim = shapely.LineString(base.outline().buffer(1 / pen.viewport.zoom).exterior)
    lost = substring(rim, 0, max(share, 1 / 3), normalized=True)
    pen.outline(lost, _WOUND, 3, casing=None)
