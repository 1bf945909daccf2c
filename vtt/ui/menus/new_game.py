"""Choosing a scenario and agreeing its terms."""

from dataclasses import replace
from pathlib import Path

import pygame
from pygame import Rect

from vtt.bots.bot import BotName
from vtt.catalogue import game_of
from vtt.drawing.canvas.palette import BRASS, PANEL, PINNED, SECONDARY
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.picture import draw_table
from vtt.drawing.terrain import TerrainPainter
from vtt.engine.position import Position
from vtt.files.armies.listing import all_armies
from vtt.files.editing.house_rules import with_house_rules
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.missions import with_mission
from vtt.files.text.problems import BadInput
from vtt.session.house_rules.sets import HouseRules
from vtt.ui.armies.choice import ArmyChoice
from vtt.ui.editor.tools.texts import lacks_units
from vtt.ui.house_rules.editor import ask_to_drop_rules
from vtt.ui.house_rules.picker import RulesPicker
from vtt.ui.menus.match_options import MatchOptions
from vtt.ui.menus.matches import Match
from vtt.ui.menus.players import draw_players
from vtt.ui.menus.scenario_list import ScenarioList, scenario_summary
from vtt.ui.play.play_ui import play_ui_of
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_button, draw_buttons
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Action, Gui
from vtt.ui.widgets.screen import Screen
from vtt.ui.widgets.text_fields import TextFields
from vtt.wording.language import _, localised

_LIST, _TERMS, _OWN_TERMS = 310, 380, 322
_PAINT_SECONDS = 0.03


class NewGame(Screen):
    """The new-game screen: the scenarios, the chosen one with its armies, and the match's options."""

    def __init__(self, navigation: Navigation) -> None:
        self._navigation = navigation
        self._scenarios = ScenarioList()
        self._names = TextFields(navigation.preferences.players)
        self._open_table = self._solo = False
        self._bots: tuple[BotName | None, BotName | None] = (None, None)
        self._dropdown = Dropdown()
        self._mixes: list[HouseRules] = []
        self._forces = ArmyChoice(self._dropdown, self._refresh_armies)
        self._match: Match | None = None
        self._picker: RulesPicker | None = None
        self._painter: TerrainPainter | None = None
        self._choose(next(iter(self._scenarios.opened)))

    def bring(self, path: Path) -> None:
        """Gives that army to a side. If this table is of another game, one of the army's is chosen."""
        self._forces.armies = all_armies()
        army = next((army for army in self._forces.armies if army.path == path), None)
        if army is None or (position := army.position) is None or army.trouble:
            self._navigation.tell(_("This file cannot be opened"), army.trouble if army else str(path))
            return
        self._forces.bring(army)
        self._choose(self._scenarios.table_for(position, self._chosen))

    def _pick(self, path: Path) -> None:
        """Chooses a scenario. One that is chosen already keeps its terms."""
        if path != self._chosen:
            self._choose(path)

    def _choose(self, path: Path) -> None:
        if self._picker:
            self._picker.keep_mix()
        self._chosen, opened = path, self._scenarios.opened[path]
        self._forces.forget_limit()
        if isinstance(opened, BadInput):
            self._match = self._picker = self._painter = None
            return
        position = self._forces.on(path, opened)
        self._match = Match(position, open_table=self._open_table, solo=self._solo, bots=self._bots)
        self._picker = RulesPicker(self._navigation, position, self._dropdown, self._names.blur, self._mixes)
        self._painter = TerrainPainter(position.setup.table)

    def _refresh_armies(self) -> None:
        """Rebuilds the position after the armies or their limit have changed, keeping the house rules."""
        opened = self._scenarios.opened[self._chosen]
        if self._match and self._picker and not isinstance(opened, BadInput):
            position = self._picker.applied_to(self._forces.on(self._chosen, opened))
            self._match = replace(self._match, position=position)

    @property
    def typing(self) -> bool:
        return self._names.focused or self._forces.typing.name is not None

    def intercept(self, event: pygame.Event, now: float) -> bool:
        if event.type == pygame.DROPFILE:
            self._scenarios.add(Path(event.file))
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
        terms = right.inflate(-2 * margin, -2 * margin)
        self.busy = self.typing
        buttons = [
            Button("armies", _("Armies"), self._navigation.show_armies, icon="group"),
            Button("import", _("Import a roster"), self._navigation.import_roster, icon="folder"),
            Button("edit", _("Edit this scenario"), self._edit, icon="pencil"),
        ]
        draw_buttons(gui, middle.move_to(height=gui.px(46), bottom=middle.bottom), buttons)
        middle.h -= gui.px(54)
        no_units = lacks_units(self._match.position) if self._match else ""
        if self._match:
            self._draw_scenario(gui, middle, self._match.position, now)
            if no_units:
                self._names.blur()
                words = _("Choose an army for each side, under the table.")
                gui.paragraph(words, terms.topleft, terms.w, 16, PINNED)
            else:
                self._draw_terms(gui, terms, self._match, now)
        else:
            gui.text(
                _("This scenario cannot be opened"), (middle.left, middle.top + gui.px(16)), 22, bold=True
            )
            problems = str(self._scenarios.opened[self._chosen])
            room = middle.move(0, gui.px(48)).clip(middle)
            with gui.scrolling(
                "problems", room, gui.height_of(problems, 14, room.w), showing=problems
            ) as top:
                gui.paragraph(problems, (room.left, top), room.w, 14, PINNED)
        musters = self._match and game_of(self._match.position).screens().muster
        start = Button(
            "start",
            _("Muster the armies") if musters else _("Start the game"),
            self._start if self._match and not no_units else None,
            pygame.K_RETURN,
            "flag",
            "brass",
        )
        draw_button(gui, Rect(terms.left, terms.bottom - gui.px(54), terms.w, gui.px(54)), start, 17)
        self._dropdown.draw_list(gui)

    def _draw_list(self, gui: Gui, room: Rect) -> None:
        gui.text(_("New game"), (room.left, room.top + gui.px(16)), 26, bold=True, width=room.w)
        rows = Rect(room.left, room.top + gui.px(52), room.w, room.h - gui.px(121))
        self._scenarios.draw(gui, rows, self._chosen, self._pick)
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
        gui.text(
            localised(setup.title), (room.left, preview.bottom + gui.px(34)), 24, bold=True, width=room.w
        )
        where = " · ".join(filter(None, [localised(setup.place), scenario_summary(position)]))
        gui.text(where, (room.left, preview.bottom + gui.px(64)), 14, BRASS, width=room.w)
        bottom = self._forces.draw(gui, room.move_to(top=preview.bottom + gui.px(86)), position, now)
        page = Rect(room.left, bottom + gui.px(6), room.w, room.bottom - bottom - gui.px(6))
        briefing = localised(setup.briefing)
        if briefing and self._forces.replace_any(position) and not self._forces.mission_on(position):
            briefing = _("Written for the scenario’s own armies: {briefing}", briefing=briefing)
        pitch = _(game_of(position).pitch)
        height = gui.height_of(briefing, 15, page.w) + gui.px(12) + gui.height_of(pitch, 13, page.w)
        with gui.scrolling("briefing", page, height, showing=briefing) as top:
            bottom = gui.paragraph(briefing, (page.left, top), page.w, 15)
            gui.paragraph(pitch, (page.left, bottom + gui.px(12)), page.w, 13, SECONDARY)

    def _draw_terms(self, gui: Gui, room: Rect, match: Match, now: float) -> None:
        terms = MatchOptions(gui, room, match, self._agree)
        draw_players(terms, self._names, self._dropdown, now)
        if self._picker:
            self._picker.draw(terms, 216)
        play_ui_of(match.position).draw_terms(replace(terms, room=terms.row(_OWN_TERMS)))

    def _agree(self, match: Match) -> None:
        self._match, self._open_table, self._solo = match, match.open_table, match.solo
        self._bots = match.bots

    def _edit(self) -> None:
        self._names.blur()
        try:
            draft = Draft.open(self._chosen)
            if mission := self._forces.mission_on(draft.position):
                draft.change(with_mission(draft.document, draft.position.setup, mission))
            if self._picker and self._picker.changed:
                # The rules of an army that a player has brought stay in its own file.
                house = self._picker.carried_to(HouseRules.of(draft.position))
                draft.change(with_house_rules(draft, house, self._picker.choice[1]))
        except BadInput as error:
            self._navigation.tell(_("This file cannot be opened"), str(error))
        else:
            self._mixes.clear()
            self._navigation.edit(draft)

    def leave(self, then: Action) -> None:
        """Calls `then`, after asking if rules were edited that no file holds."""

        def drop() -> None:
            self._mixes.clear()
            then()

        if self._mixes:
            ask_to_drop_rules(
                self._navigation, _("Your own mix of house rules is not saved as a variant."), drop
            )
        else:
            then()

    def _back(self) -> None:
        self._names.blur()
        self._navigation.main_menu()

    def _start(self) -> None:
        self._names.blur()
        first, second = (name.strip() for name in self._names.texts)
        if (first, second) != self._navigation.preferences.players:
            self._navigation.remember(players=(first, second))
        if self._match:
            self._mixes.clear()
            self._navigation.play(replace(self._match, players=(first, second)))
