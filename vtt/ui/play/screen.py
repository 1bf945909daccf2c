"""The play screen: its layout, and who gets each event."""

import math
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.table.pen import Pen
from vtt.engine.position import Position
from vtt.geometry.points import Point
from vtt.session.hot_seat import HotSeat
from vtt.ui.menus.matches import Match
from vtt.ui.play import tips
from vtt.ui.play.bots import BotPlayers, Spectating
from vtt.ui.play.dialogs.menus import GameDialogs
from vtt.ui.play.hints import Hinting
from vtt.ui.play.panels import action_bar, side_panel, tool_strip, top_bar
from vtt.ui.play.panels.banner import draw_secrets_banner
from vtt.ui.play.panels.card import Card
from vtt.ui.play.play_ui import play_ui_of
from vtt.ui.play.referee.card import Refereeing
from vtt.ui.play.referee.dialogs import RefereeDialogs
from vtt.ui.play.special_rules.buttons import RuleButtons
from vtt.ui.play.special_rules.using import rule_tool
from vtt.ui.play.table.play_gestures import PlayGestures
from vtt.ui.play.table.view import TableView
from vtt.ui.play.tools.measuring import Measuring
from vtt.ui.play.tools.tool import Tool
from vtt.ui.shell.navigation import Navigation
from vtt.ui.shell.window import DOUBLE_CLICK_SECONDS
from vtt.ui.widgets.gui import Action, Gui
from vtt.ui.widgets.screen import Screen
from vtt.wording.referee import waived_text

_DOUBLE_CLICK_PIXELS = 10
_MODIFIERS = range(pygame.K_LCTRL, pygame.K_RGUI + 1)


class PlayScreen(Screen):
    """The table, its panels and its dialogs, for one game in play."""

    def __init__(self, navigation: Navigation, match: Match, seat: HotSeat[Position]) -> None:
        self._play_ui = play_ui_of(seat.view)(seat)
        self.table, self._navigation = self._play_ui.table, navigation
        if match.shows_briefing:
            self.table.dialog = "briefing"
        self._table_view = TableView(self._play_ui, match.routes)
        self._side_panel = side_panel.SidePanel(self._play_ui)
        self._dialogs = GameDialogs(self._play_ui, navigation, match)
        self._referee, self._referee_dialogs = (
            Refereeing(self.table, navigation),
            RefereeDialogs(self.table, navigation),
        )
        self._bots, self._rule_buttons = BotPlayers(self.table), RuleButtons(self.table)
        self._gestures = PlayGestures(self.table)
        self._tool, self._instrument = Tool(self.table), Tool(self.table)
        # Whether every event since the last frame was part of a drag or a zoom; None if there was none.
        self._gestured: bool | None = None
        self._hovers_table = False
        self._exit_buttons: list[Rect] = []
        self._cached_panels: tuple[object, Action] | None = None
        self._tool_for: object = None
        self._instrument_for: object = None
        self._last_press: tuple[float, Point, object] = (-math.inf, (0, 0), None)

    @property
    def tool(self) -> Tool:
        """The tool for the pending decision, or the referee's. It is replaced once it is out of date."""
        table = self.table
        if table.instrument == "referee":
            self._referee.catch_up()
            return self._referee
        if self._tool_for != self._situation() or self._tool.outdated():
            earlier, self._tool = self._tool, self._fresh_tool()
            if table.overruled and type(earlier) is type(self._tool):
                self._tool.resume(earlier, table.overruled)
            if earlier.carried and self._gestures.dragging:
                self._tool.grab(earlier.carried)
            table.overruled = None
            self._tool_for = self._situation()
        return self._tool

    def _fresh_tool(self) -> Tool:
        table = self.table
        if table.seat.session.bot_decides:
            return Spectating(table)
        if table.instrument == "hint":
            return Hinting(self._play_ui, self._bots.bot_runner)
        return rule_tool(table) or self._play_ui.tool()

    def _situation(self) -> object:
        """Everything that the choice of tool depends on."""
        table = self.table
        return (table.revision, table.mode, table.actor, table.seat.curtain, table.instrument == "hint")

    @property
    def instrument(self) -> Tool | None:
        """The ruler or the sight tool, if one is in use."""
        table = self.table
        if table.instrument not in ("ruler", "sight"):
            self._instrument_for = None
            return None
        if self._instrument_for != (table.instrument, table.revision) or self._instrument.outdated():
            self._instrument = Measuring(table, sight=table.instrument == "sight")
            self._instrument_for = (table.instrument, table.revision)
        return self._instrument

    def intercept(self, event: pygame.Event, now: float) -> bool:
        table = self.table
        self._gestures.track_keys(event)
        if event.type == pygame.WINDOWFOCUSLOST:
            # The release of the key or the button will go to another window.
            table.end_peek()
        on_table = event.type == pygame.MOUSEWHEEL and self._hovers_table
        gesture = on_table or (event.type == pygame.MOUSEMOTION and self._gestures.dragging)
        self._gestured = gesture and self._gestured is not False
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        keyed = event.type == pygame.KEYDOWN and event.key not in _MODIFIERS
        pausing = (
            self._bots.controls.collidepoint(event.pos) if clicked else keyed and event.key == pygame.K_SPACE
        )
        if clicked and any(rect.collidepoint(event.pos) for rect in self._exit_buttons):
            # Between two bots something is nearly always moving, so this click must do more than skip.
            table.notice = None
            table.playback.skip()
        elif (clicked or keyed) and not (pausing and self._bots.controls):
            if not (clicked and table.notice_place.collidepoint(event.pos)):
                table.notice = None
            # A key counts as a place of its own, off the screen.
            if self._is_double_press(event.pos if clicked else (event.key * 100, -100), now):
                return True
            if table.playback.current:
                table.playback.skip()
                # The key or the click that skips is not also an answer, and nor is a second press.
                table.revision += 1
                return True
        if self._gestures.dragging and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            if event.type == pygame.MOUSEBUTTONUP and (box := self._gestures.box):
                table.choose_actor_in(*box)
            self._gestures.handle(event, self.instrument or self.tool, event.pos)
            # The release of another button than the drag's may be that of Peek.
            return event.type == pygame.MOUSEMOTION or not self._gestures.dragging
        return False

    def _is_double_press(self, place: Point, now: float) -> bool:
        """Whether this is the second half of a double press, whose first half opened another decision."""
        then, place_before, state_before = self._last_press
        state = (self.table.revision, self.table.seat.curtain)
        if (
            not self.table.just_undone
            and self.table.instrument != "referee"
            and now - then < DOUBLE_CLICK_SECONDS
            and math.dist(place, place_before) < _DOUBLE_CLICK_PIXELS
            and state_before != state
        ):
            return True
        self._last_press = (now, place, state)
        return False

    def handle(self, event: pygame.Event, gui: Gui) -> None:
        table = self.table
        if table.dialog or table.seat.curtain:
            return
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self._escape()
            return
        if (
            event.type == pygame.MOUSEBUTTONDOWN
            and event.button == pygame.BUTTON_LEFT
            and not table.instrument
        ):
            table.choose_actor_at(table.camera.viewport.point(event.pos))
        self._gestures.handle(event, self.instrument or self.tool, gui.mouse)

    def announce(self, news: str) -> bool:
        table = self.table
        if table.dialog or table.seat.curtain:
            return False
        table.news = f"{news} {waived_text(table.seat.view)}".strip()
        return True

    def _escape(self) -> None:
        table = self.table
        if table.instrument:
            if not self._referee.cancel():
                table.instrument = None
        elif not self.tool.cancel():
            table.dialog = None if table.selected else "menu"
            table.select(None)

    def draw(self, gui: Gui, now: float) -> None:
        table, screen = self.table, gui.surface.get_rect()
        table.drop_secrets()
        table.playback.speed = self._navigation.preferences.speed
        table.playback.advance(now)
        self._bots.play(now)
        self._gestures.advance(gui, now)
        table.follow()
        if gui.disputed and not table.dialog:
            table.dispute(gui.disputed)
        gui.disputed, gui.hears_disputes = None, not table.dialog
        if (side := table.seat.curtain) and not table.playback.current:
            self._play_ui.draw_curtain(gui, side)
            self._dialogs.draw(gui)
            self._referee_dialogs.draw(gui)
            self.busy = False
            return
        top = Rect(0, 0, screen.w, gui.px(top_bar.HEIGHT))
        panel = Rect(0, 0, gui.px(side_panel.WIDTH), screen.h - top.h).move_to(topright=top.bottomright)
        bottom = Rect(0, screen.h - gui.px(action_bar.HEIGHT), panel.left, gui.px(action_bar.HEIGHT))
        strip = Rect(0, top.bottom, gui.px(tool_strip.WIDTH), bottom.top - top.bottom)
        advice = Rect(
            strip.right + 1, top.bottom, panel.left - strip.right - 1, gui.px(tips.HEIGHT) * table.tips
        )
        band = Rect(advice.bottomleft, (advice.w, gui.px(self._play_ui.band_height())))
        specials = band.move_to(height=gui.px(RuleButtons.height(table.seat.view))).move_to(bottom=bottom.top)
        area = Rect(band.bottomleft, (band.w, specials.top - band.bottom))
        tool = Tool(table) if table.playback.current else self.tool
        if isinstance(tool, Hinting):
            tool.poll()
        tools = [] if table.playback.current else [tool, *filter(None, [self.instrument])]
        gestured = self._gestured and not (table.playback.current or self._bots.due)
        self._gestured = None
        self._table_view.draw(gui, area, tools, self._gestures.box, now, hurried=bool(gestured))

        def draw_panels() -> None:
            if table.tips:
                quiet = (
                    table.playback.current or table.seat.session.bot_decides or table.instrument == "referee"
                )
                tips.draw_tip_strip(gui, advice, table, None if quiet else self._play_ui.advice())
            if band.h:
                gui.block(band)
                self._play_ui.draw_band(gui, band, tool)
            self._play_ui.draw_strip(gui, tool_strip.draw_tool_strip(gui, strip, table, self._dialogs.plan))
            if specials.h:
                self._rule_buttons.draw(gui, specials)
            actions = partial(self._play_ui.actions, tool)
            action_bar.draw_action_bar(gui, bottom, table, tool, actions, self._bots)
            self._side_panel.draw(gui, panel, tool, self._table_view.card and self._table_view.card[1])
            top_bar.draw_top_bar(gui, top, panel.w, table, tool)

        # A drag or a zoom changes little but the table, so the panels are drawn once for the whole of it.
        cache_key = (
            gui,
            screen,
            gui.hovered,
            tool,
            tool.prompt(),
            tool.subject(),
            self._table_view.card and self._table_view.card[1],
        )
        if not gestured:
            self._cached_panels = None
            draw_panels()
        elif self._cached_panels and self._cached_panels[0] == cache_key:
            self._cached_panels[1]()
        else:
            edge = strip.move_to(width=strip.w + 1)
            self._cached_panels = (
                cache_key,
                gui.recorded([top, panel, bottom, edge, advice, band, specials], draw_panels),
            )
        if self._table_view.card:
            Card.draw(*self._table_view.card)
        self._dialogs.draw(gui)
        self._referee_dialogs.draw(gui)
        if table.dialog:
            # A dialog may name hidden teams too, and its veil has dimmed the table's banner.
            draw_secrets_banner(Pen(gui, table.camera.viewport), table.seat)
        self._exit_buttons = [spot.rect for spot in gui.hotspots if spot.id in ("menu", "turn")]
        self._hovers_table = gui.under(gui.mouse) is None
        thinking = self._bots.due or (isinstance(tool, Hinting) and tool.thinking)
        self.busy = (
            bool(table.playback.current) or thinking or self._gestures.busy or not self._table_view.painted
        )
