"""Choosing a scenario and agreeing its terms."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from vtt.bots.bot import BotName
from vtt.drawing.palette import BRASS, LINE, PANEL, PINNED, RAISED, SECONDARY, TEXT, WHITE, mixed
from vtt.drawing.pen import Pen
from vtt.drawing.picture import draw_table
from vtt.drawing.terrain import TerrainPainter
from vtt.drawing.viewport import Viewport
from vtt.engine.position import Position
from vtt.files.army_shelf import all_armies
from vtt.files.drafts import Draft
from vtt.files.folders import scenario_folder
from vtt.files.problems import BadInput
from vtt.files.scenarios import open_scenario, own_scenarios, shipped_scenarios
from vtt.rulesets.catalogue import ruleset_of
from vtt.ui.armies.forces import Forces
from vtt.ui.controls import Button, draw_button, draw_buttons
from vtt.ui.doors import Doors
from vtt.ui.dropdown import Dropdown
from vtt.ui.editor.texts import lacks_units, size_text
from vtt.ui.games import billing_of
from vtt.ui.gui import Gui, Hotspot
from vtt.ui.house_rules.picker import Picker
from vtt.ui.matches import Match
from vtt.ui.play.games import fittings_of
from vtt.ui.players import draw_players
from vtt.ui.terms import Terms
from vtt.ui.text_fields import TextFields
from vtt.ui.window import Screen
from vtt.wording.language import _, ngettext, spoken

_LIST, _TERMS, _ROW, _OWN_TERMS = 310, 380, 80, 322
_PAINT_SECONDS = 0.03


def _opened(path: Path) -> Position | BadInput:
    try:
        return open_scenario(path, illegal_lists=True)
    except BadInput as error:
        return error


def _summary(position: Position) -> str:
    turns = ngettext("{count} turn", "{count} turns", position.setup.turns)
    points = " / ".join(map(str, billing_of(position).points(position)))
    return " · ".join([*[_("{points} pts", points=points)] * bool(points), size_text(position.setup), turns])


def _misfit(scenario: Position, army: Position) -> tuple[bool, bool, int]:
    """A lesson's table is small, and one whose forces are in place is made for them."""
    limits = [max(billing_of(each).points(each), default=0) for each in (scenario, army)]
    return scenario.setup.teaching, bool(scenario.poses), abs(limits[0] - limits[1])


class NewGame(Screen):
    def __init__(self, doors: Doors) -> None:
        self._doors = doors
        self._scenarios = {path: _opened(path) for path in (*shipped_scenarios().values(), *own_scenarios())}
        self._names = TextFields(doors.preferences.players)
        self._open_table = self._solo = False
        self._bots: tuple[BotName | None, BotName | None] = (None, None)
        self._dropdown = Dropdown()
        self._forces = Forces(self._dropdown, self._field)
        self._choose(next(iter(self._scenarios)))

    def bring(self, path: Path) -> None:
        """A side takes that army. If this table is of another game, one of its own is chosen."""
        self._forces.armies = all_armies()
        army = next((army for army in self._forces.armies if army.path == path), None)
        if army is None or (position := army.position) is None or army.trouble:
            self._doors.tell(_("This file cannot be opened"), army.trouble if army else str(path))
            return
        self._forces.bring(army)
        games = {p: s for p, s in self._scenarios.items() if not isinstance(s, BadInput)}
        tables = [path for path, game in games.items() if ruleset_of(game).id == army.ruleset]
        roomy = min(tables, key=lambda path: _misfit(games[path], position))
        stays = self._chosen in tables and not games[self._chosen].setup.teaching
        self._choose(self._chosen if stays else roomy)

    def _choose(self, path: Path) -> None:
        self._chosen, opened = path, self._scenarios[path]
        self._forces.forget_limit()
        self._match = (
            None
            if isinstance(opened, BadInput)
            else Match(
                self._forces.on(path, opened), open_table=self._open_table, solo=self._solo, bots=self._bots
            )
        )
        self._picker = self._match and Picker(
            self._doors, self._match.position, self._dropdown, self._names.blur
        )
        self._painter = self._match and TerrainPainter(self._match.position.setup.table)

    def _field(self) -> None:
        """The armies or their limit have changed, and the house rules stay."""
        opened = self._scenarios[self._chosen]
        if self._match and self._picker and not isinstance(opened, BadInput):
            position = self._picker.laid_on(self._forces.on(self._chosen, opened))
            self._match = replace(self._match, position=position)

    @property
    def typing(self) -> bool:
        return self._names.focused or self._forces.typing.name is not None

    def intercept(self, event: pygame.Event, now: float) -> bool:
        if event.type == pygame.DROPFILE:
            self._scenarios[Path(event.file)] = _opened(Path(event.file))
            self._choose(Path(event.file))
        if self._forces.typing.intercept(event):
            return True
        return self._match is not None and not self._dropdown.is_open and self._names.handle(event)

    def draw(self, gui: Gui, now: float) -> None:
        screen, margin = gui.surface.get_rect(), gui.px(24)
        left, right = Rect(0, 0, gui.px(_LIST), screen.h), Rect(0, 0, gui.px(_TERMS), screen.h)
        right.right = screen.right
        middle = Rect(left.right, 0, right.left - left.right, screen.h).inflate(-2 * margin, -2 * margin)
        for panel in (left, right):
            gui.surface.fill(PANEL, panel)
        self._draw_list(gui, left.inflate(-2 * gui.px(20), -2 * margin))
        terms, self.busy = right.inflate(-2 * margin, -2 * margin), self.typing
        buttons = [
            Button("armies", _("Armies"), self._doors.show_armies, icon="group"),
            Button("import", _("Import a roster"), self._doors.import_roster, icon="folder"),
            Button("edit", _("Edit this scenario"), self._edit, icon="pencil"),
        ]
        draw_buttons(gui, middle.move_to(height=gui.px(46), bottom=middle.bottom), buttons)
        middle.h -= gui.px(54)
        idle = lacks_units(self._match.position) if self._match else ""
        if self._match:
            self._draw_scenario(gui, middle, self._match.position, now)
            if idle:
                self._names.blur()
                words = _("Choose an army for each side, under the table.")
                gui.paragraph(f"{idle}\n\n{words}", terms.topleft, terms.w, 16, PINNED)
            else:
                self._draw_terms(gui, terms, self._match, now)
        else:
            gui.text(
                _("This scenario cannot be opened"), (middle.left, middle.top + gui.px(16)), 22, bold=True
            )
            problems, room = str(self._scenarios[self._chosen]), middle.move(0, gui.px(48)).clip(middle)
            with gui.scrolling("problems", room, gui.height_of(problems, 14, room.w)) as top:
                gui.paragraph(problems, (room.left, top), room.w, 14, PINNED)
        musters = self._match and billing_of(self._match.position).muster
        start = Button(
            "start",
            _("Muster the armies") if musters else _("Start the game"),
            self._start if self._match and not idle else None,
            pygame.K_RETURN,
            "flag",
            "brass",
        )
        draw_button(gui, Rect(terms.left, terms.bottom - gui.px(54), terms.w, gui.px(54)), start, 17)
        self._dropdown.draw_list(gui)

    def _draw_list(self, gui: Gui, room: Rect) -> None:
        gui.text(_("New game"), (room.left, room.top + gui.px(16)), 26, bold=True, width=room.w)
        rows = Rect(room.left, room.top + gui.px(52), room.w, room.h - gui.px(205))
        with gui.scrolling("scenarios", rows, gui.px(_ROW) * len(self._scenarios)) as top:
            for index, (path, opened) in enumerate(self._scenarios.items()):
                row = Rect(rows.left, top + index * gui.px(_ROW), rows.w, gui.px(_ROW - 8))
                hovered = gui.add(Hotspot(f"scenario-{index}", row.copy(), partial(self._choose, path)))
                chosen = path == self._chosen
                gui.plate(
                    row, mixed(RAISED, WHITE, 0.08 * hovered), BRASS if chosen else LINE, rim=1 + chosen
                )
                title, game, note, ink = path.name, _("Cannot be opened"), "", PINNED
                if not isinstance(opened, BadInput):
                    title, game = spoken(opened.setup.title), _(billing_of(opened).name)
                    note, ink = _summary(opened), BRASS
                    if lacks_units(opened):
                        note = _("No units to play with yet")
                x, width = row.left + gui.px(14), row.w - gui.px(24)
                gui.text(title, (x, row.top + gui.px(17)), 15, bold=True, width=width)
                gui.text(game, (x, row.top + gui.px(37)), 13, ink, width=width)
                gui.text(note, (x, row.top + gui.px(56)), 13, SECONDARY, width=width)
        hint = _("To play a scenario of your own, drop its file on this window, or keep it in:")
        bottom = gui.paragraph(hint, (room.left, rows.bottom + gui.px(6)), room.w, 12, SECONDARY)
        gui.paragraph(str(scenario_folder()), (room.left, bottom), room.w, 12, TEXT)
        back = Button("back", _("Back"), self._back, pygame.K_ESCAPE, "left")
        draw_button(gui, Rect(room.left, room.bottom - gui.px(46), room.w, gui.px(46)), back)

    def _draw_scenario(self, gui: Gui, room: Rect, position: Position, now: float) -> None:
        setup = position.setup
        height = min(room.w * setup.table.height / setup.table.width, room.h * 0.46)
        preview = Rect(room.topleft, (room.w, height))
        viewport = Viewport.fitting(
            (setup.table.width, setup.table.height), (*preview.topleft, *preview.size)
        )
        with gui.clipped(preview):
            if self._painter:
                self.busy |= not draw_table(
                    Pen(gui, viewport), position.known(()), self._painter, budget=_PAINT_SECONDS
                )
        gui.text(spoken(setup.title), (room.left, preview.bottom + gui.px(34)), 24, bold=True, width=room.w)
        where = " · ".join(filter(None, [spoken(setup.place), _summary(position)]))
        gui.text(where, (room.left, preview.bottom + gui.px(64)), 14, BRASS, width=room.w)
        bottom = self._forces.draw(gui, room.move_to(top=preview.bottom + gui.px(86)), position, now)
        page = Rect(room.left, bottom + gui.px(6), room.w, room.bottom - bottom - gui.px(6))
        billing, briefing = billing_of(position), spoken(setup.briefing)
        if briefing and self._forces.replace_any(position):
            briefing = _("Written for the scenario’s own armies: {briefing}", briefing=briefing)
        pitch = _("{place}: {cause}", place=_(billing.name), cause=_(billing.pitch))
        height = gui.height_of(briefing, 15, page.w) + gui.px(12) + gui.height_of(pitch, 13, page.w)
        with gui.scrolling("briefing", page, height) as top:
            bottom = gui.paragraph(briefing, (page.left, top), page.w, 15)
            gui.paragraph(pitch, (page.left, bottom + gui.px(12)), page.w, 13, SECONDARY)

    def _draw_terms(self, gui: Gui, room: Rect, match: Match, now: float) -> None:
        terms = Terms(gui, room, match, self._agree)
        draw_players(terms, self._names, self._dropdown, now)
        if self._picker:
            self._picker.draw(terms, 216)
        fittings_of(match.position).draw_terms(replace(terms, room=terms.row(_OWN_TERMS)))

    def _agree(self, match: Match) -> None:
        self._match, self._open_table, self._solo = match, match.open_table, match.solo
        self._bots = match.bots

    def _edit(self) -> None:
        self._names.blur()
        try:
            draft = Draft.open(self._chosen)
        except BadInput as error:
            self._doors.tell(_("This file cannot be opened"), str(error))
        else:
            self._doors.edit(draft)

    def _back(self) -> None:
        self._names.blur()
        self._doors.main_menu()

    def _start(self) -> None:
        self._names.blur()
        first, second = (name.strip() for name in self._names.texts)
        self._doors.remember(players=(first, second))
        if self._match:
            self._doors.play(replace(self._match, players=(first, second)))
