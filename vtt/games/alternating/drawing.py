"""Wounds, assaults and spent units, on the table."""

from collections.abc import Mapping
from functools import cache

from pygame import Rect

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
    SideColours,
    mixed,
)
from vtt.drawing.icons.future_vehicles import HULLS
from vtt.drawing.table.labels import Label
from vtt.drawing.table.markings import Markings
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.games.alternating.rules.melee.fight import overwhelmed
from vtt.games.alternating.rules.position import Battle
from vtt.wording.language import _
from vtt.wording.names import Names

# More wounds than this are easier read as a number than counted.
_MOST_PIPS = 7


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
        """Draws the wounds of each figure in sight that has more than one."""
        view = self.view
        tough = [figure for figure in bases if view.figures[figure].profile.wounds > 1]
        # The hurt come last, so that nothing covers their counters.
        for figure in sorted(tough, key=lambda figure: bool(view.wounds.get(figure))):
            _draw_wounds(pen, bases[figure], view.wounds_left(figure), view.figures[figure].profile.wounds)

    def in_full(self, name: str) -> bool:
        return name in self.view.active

    def counters(self, name: str, names: Names) -> list[Label]:
        view, status = self.view, self.view.status[name]
        counters = []
        if self._is_spent(name):
            counters.append(Label("", INK, SECONDARY, icon="check"))
        if status.waiting:
            counters.append(Label("", BRASS, INK, icon="coordinate"))
        if status.alert:
            counters.append(Label(_("Alert"), PINNED, PAPER_TEXT, icon="alert"))
        assaults = f"{status.assaults}/{view.rules_of(name).assaults_per_turn}"
        colours = side_colours_of(view.setup, self.side_of(name))
        if view.engaged(name):
            # In a crowd, a bare count could be anybody's.
            words = assaults if self.in_full(name) else f"{names.of(name)} {assaults}"
            counters.insert(0, Label(words, colours.deep, WHITE, icon="strike", border=colours.text))
        elif status.assaults:
            counters.append(Label(assaults, colours.deep, WHITE, icon="strike"))
        if overwhelmed(view, name):
            counters.append(Label(_("Overwhelmed"), EXPOSED, WHITE, icon="overwhelmed"))
        if aboard := sum(len(view.survivors[unit]) for unit in view.passengers(name)):
            counters.append(Label(str(aboard), icon="embark"))
        if any(spell.target == name and spell.caster in view.survivors for spell in view.spells):
            counters.append(Label("", BLOCKED_SIGHT, WHITE, icon="psychic"))
        return counters


def _draw_wounds(pen: Pen, base: Rect, left: int, wounds: int) -> None:
    """Draws a figure's wounds at the foot of its base: pips if it is unhurt and has few, or a number."""
    canvas = pen.canvas
    if left == wounds <= _MOST_PIPS:
        pip = max(min(base.w // 8, canvas.px(5)), 2)
        bar = Rect(0, 0, wounds * (pip + 1) + 1, pip + 2).move_to(center=base.midbottom)
        canvas.surface.fill(INK, bar)
        pen.taken.append(bar)
        for index in range(wounds):
            canvas.surface.fill(TEXT, Rect(bar.left + 1 + index * (pip + 1), bar.top + 1, pip, pip))
        return
    hurt = left < wounds
    words = f"{left}/{wounds}" if hurt and base.w >= canvas.px(30) else str(left)
    plate = Rect(0, 0, canvas.width_of(words, 12, hurt) + canvas.px(6), canvas.px(14))
    # On a small base it hangs off the rim, or it would hide the glyph.
    plate.center = (base.centerx, base.bottom + (canvas.px(3) if base.h < canvas.px(30) else -canvas.px(3)))
    canvas.plate(plate, EXPOSED if hurt else INK, WHITE if hurt else None, corner=7 if hurt else 3)
    canvas.text(words, plate.center, 12, WHITE if hurt else SECONDARY, bold=hurt, anchor="center")
    pen.taken.append(plate)
