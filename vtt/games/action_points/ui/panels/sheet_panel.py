"""The sheet of a team, a unit or a marker."""

from collections import Counter
from dataclasses import replace
from itertools import accumulate

from pygame import Rect

from vtt.drawing.canvas.palette import GOOD, PINNED, RAISED, SECONDARY, TEXT
from vtt.drawing.table import tokens
from vtt.drawing.table.side_colours import figure_colours_of
from vtt.drawing.table.troops import glyph_of
from vtt.engine.movement.coherency import coherency_shortfall
from vtt.games.action_points.analysis.sheets import current_protection, current_weapon
from vtt.games.action_points.rules.d10 import experience_test
from vtt.games.action_points.rules.morale import morale_score
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.turn.activation import pa_roll
from vtt.games.action_points.rules.turn.leaders import command_radius
from vtt.games.action_points.wording.terms import term
from vtt.ui.play.panels.notes import draw_note, note_height
from vtt.ui.play.special_rules.sheet_notes import rule_notes, token_notes
from vtt.ui.widgets.controls import columns, draw_heading
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.wording.language import _, localised
from vtt.wording.names import Names
from vtt.wording.numbers import decimal, stated_length
from vtt.wording.terms import capitalised

_MOST_WEAPONS = 4
_MOST_BADGES = 14
# With less, above a paper card, the weapons give way to the log.
_ROOM_FOR_ALL = 360
# Special rules take at most this share of what the rest of the sheet leaves, and scroll.
_RULES_SHARE = 0.45


def draw_sheet(
    gui: Gui, room: Rect, view: Skirmish, names: Names, name: str | None, *, whole: bool = False
) -> int:
    """Draws the sheet of the team, unit or marker called `name`. Returns its bottom.

    Unless it is `whole`, it leaves room for the log.
    """
    if not whole:
        draw_heading(gui, _("Unit sheet"), (room.left, room.top + gui.px(10)))
    figures = [figure.id for figure in view.figures.values() if name in (figure.team, figure.unit)]
    if name is None or not figures or view.units[view.figures[figures[0]].unit].dummy:
        return _draw_blank(gui, room, view, names, name)
    team, unit = view.teams[view.figures[figures[0]].team], view.units[view.figures[figures[0]].unit]
    y = room.top + gui.px(36)
    right = gui.text(
        capitalised(term(unit.experience)), (room.right, y), 14, SECONDARY, anchor="midright"
    ).left
    gui.text(names.of(name), (room.left, y), 20, bold=True, width=right - room.left - gui.px(8))
    _draw_figures(gui, Rect(room.left, y + gui.px(18), room.w, gui.px(30)), view, name, figures)
    first = min(figures, key=view.lost.__contains__)
    rules, speeds = view.rules_of(team.id), view.speeds(first)
    ground = {key: stated_length(view.setup, speed) if speed else "—" for key, speed in vars(speeds).items()}
    test = Tip(_("A test passes on a D10 of this or less."))
    tiles = [
        (_("PA"), Tip(_("Action points for each activation."), "B3")),
        (_("Per PA"), Tip(_("Road {road}, clear {clear}, difficult {difficult}.", **ground), "B6")),
        (_("Morale"), test),
        (_("Experience"), test),
    ]
    printed = _numbers(replace(view, special_rules=(), tokens={}) if view.has_special_rules else view, first)
    row = Rect(room.left, y + gui.px(56), room.w, gui.px(48))
    for index, (cell, value, (label, tip)) in enumerate(
        zip(columns(gui, row, (4, 6, 5, 7), 6), _numbers(view, first), tiles, strict=True)
    ):
        gui.plate(cell, RAISED)
        gui.add(Hotspot(f"stat-{index}", cell, tip=tip))
        ink = TEXT if value == printed[index] else PINNED
        gui.text(
            value, (cell.centerx, cell.top + gui.px(16)), 17, ink, bold=True, anchor="center", width=cell.w
        )
        gui.text(label, (cell.centerx, cell.top + gui.px(36)), 12, SECONDARY, anchor="center", width=cell.w)
    if room.h < gui.px(_ROOM_FOR_ALL):
        return row.bottom
    bottom = _draw_weapons(gui, Rect(room.left, row.bottom + gui.px(4), room.w, 0), view, figures, whole)
    armour, save = current_protection(view, first)
    traits = [_("Armour {armour}", armour=armour)] if armour else []
    traits += [_("Saves on {score} or less", score=save)] if save else []
    if unit.leader and (radius := command_radius(view, team.id)) is not None:
        values = {"radius": stated_length(view.setup, radius), "aptitude": unit.leader.aptitude}
        traits.append(_("Leader: radius {radius}, aptitude {aptitude}", **values))
    if rules.opportunity_fires_per_turn and name in view.standing:
        left = max(rules.opportunity_fires_per_turn - team.tries, 0)
        traits.append(_("Opportunity fire left this turn: {count}", count=left))
    traits += _whereabouts(view, names, team.id)
    if traits:
        bottom = gui.paragraph("\n".join(traits), (room.left, bottom), room.w, 13, SECONDARY)
    height = (room.bottom - bottom) * (1 if whole else _RULES_SHARE)
    return _draw_rules(gui, Rect(room.left, bottom, room.w, height), view, names, team.id)


def _whereabouts(view: Skirmish, names: Names, team: str) -> list[str]:
    """B19, T15: lines on what the team rides in or carries, and on its part in the mission."""
    unit, lines = view.unit_of(team), []
    if carrier := view.carrier_of(team):
        lines.append(_("Embarked in {transport}", transport=names.of(carrier)))
    if unit.transport:
        riders = ", ".join(map(names.of, view.passengers(unit.id))) or _("nobody")
        lines.append(_("Seats: {seats}. Aboard: {units}", seats=unit.transport.capacity, units=riders))
    if unit.cards > 1:
        lines.append(_("Cards in the pile: {count}", count=unit.cards))
    return lines + [_("Its side’s commander")] * (unit.commander and bool(view.setup.mission.commander))


def _numbers(view: Skirmish, figure: str) -> list[str]:
    """The PA, the speed, the morale and the experience of a figure's team."""
    team, speed = view.figures[figure].team, view.speeds(figure).clear
    scores = morale_score(view, team), experience_test(view, team, {}).score
    return [_pa_text(view, team), stated_length(view.setup, speed) if speed else "—", *map(str, scores)]


def _pa_text(view: Skirmish, team: str) -> str:
    roll = pa_roll(view, team)
    if roll.dice and not roll.effects:
        return _("D6")
    return "–".join(dict.fromkeys(str(end(roll.chances())) for end in (min, max)))


def _draw_rules(gui: Gui, room: Rect, view: Skirmish, names: Names, team: str) -> int:
    """Draws the team's tokens and special rules. Returns their bottom."""
    carried = (w for figure in view.figures.values() if figure.team == team for w in figure.profile.weapons)
    weapons = {weapon.id: localised(weapon.name) for weapon in carried}
    if not (notes := [*token_notes(view, team), *rule_notes(view, names, team, weapons)]):
        return room.top
    tops = list(accumulate((note_height(gui, note, room.w) for note in notes), initial=0))
    page = Rect(room.left, room.top + gui.px(4), room.w, min(tops[-1], room.h))
    with gui.scrolling("sheet-rules", page, tops[-1], showing=team) as top:
        for note, y in zip(notes, tops, strict=False):
            draw_note(gui, Rect(page.left, top + y, page.w, 0), note)
    return page.bottom


def _draw_blank(gui: Gui, room: Rect, view: Skirmish, names: Names, name: str | None) -> int:
    """Draws what stands in for a sheet: for a marker, a dummy, or no selection."""
    words = _("Click a team to read its sheet and see its field of fire.")
    top = room.top + gui.px(24)
    if name is not None:
        top = gui.text(names.of(name), (room.left, room.top + gui.px(36)), 20, bold=True, width=room.w).bottom
        marker = _("A camouflaged team, or a dummy. Spot it, or come close, to find out.")
        words = (
            marker if name in view.unknown else _("A dummy: a marker with nothing under it. It only moves.")
        )
    return gui.paragraph(words, (room.left, top), room.w, 14, SECONDARY)


def _draw_figures(gui: Gui, row: Rect, view: Skirmish, name: str, figures: list[str]) -> None:
    team, right = view.teams.get(name), row.right
    if team and name in view.standing:
        split = bool(coherency_shortfall(view.rules, view.standing[name]))
        state = _("Split") if split and team.state == "steady" else capitalised(term(team.state))
        ink = GOOD if team.state == "steady" and not split else PINNED
        right = gui.text(state, row.midright, 14, ink, anchor="midright").left - gui.px(6)
    shown = sorted(figures, key=view.lost.__contains__)[:_MOST_BADGES]
    size = min(gui.px(29), (right - row.left) // len(shown) - gui.px(3))
    for index, figure in enumerate(shown):
        style: tokens.Style = "lost" if figure in view.lost else "solid"
        sprite = tokens.base(
            "round", size, size, 0, figure_colours_of(view, figure), glyph_of(view, figure), style
        )
        gui.put(sprite, (row.left + size / 2 + index * (size + gui.px(3)), row.centery))


def _draw_weapons(gui: Gui, room: Rect, view: Skirmish, figures: list[str], whole: bool) -> int:
    living = [name for name in figures if name not in view.lost]
    carried = [current_weapon(view, name, w) for name in living for w in view.figures[name].profile.weapons]
    weapons, counts = {weapon.id: weapon for weapon in carried}, Counter(weapon.id for weapon in carried)
    rows = [(_("Weapon"), _("Range"), _("Dice"), _("Hit"))] if weapons else []
    for weapon in list(weapons.values())[: None if whole else _MOST_WEAPONS]:
        notes = [f"× {counts[weapon.id]}"] if counts[weapon.id] > 1 else []
        notes += [f"{decimal(weapon.arc, '0.#')}°"] if weapon.arc else []
        notes += [_("pen. {value}", value=weapon.penetration)] if weapon.penetration else []
        if weapon.uses:
            bearers = (name for name in living if weapon.id in view.figures[name].profile.weapon_ids)
            notes.insert(0, _("({count} left)", count=sum(view.uses_left(name, weapon) for name in bearers)))
        dice, reach = str(weapon.rate * counts[weapon.id]), stated_length(view.setup, weapon.range)
        rows.append((" ".join([localised(weapon.name), *notes]), reach, dice, f"1–{weapon.accuracy}"))
    for index, (first, *rest) in enumerate(rows):
        y, ink = room.top + gui.px(12 + 20 * index), TEXT if index else SECONDARY
        gui.text(first, (room.left, y), 13, ink, width=room.w - gui.px(134))
        for words, right in zip(rest, (84, 46, 0), strict=True):
            gui.text(words, (room.right - gui.px(right), y), 13, ink, anchor="midright")
    table = room.move_to(height=gui.px(4 + 20 * len(rows)))
    legend = _(
        "The dice that these weapons roll for each shot, all together, and the faces of a D10 that hit."
    )
    gui.add(Hotspot("weapons-table", table, tip=Tip(legend, "B11")))
    return table.bottom
