"""The play screen: its layout, and who gets each event."""

import math
from functools import partial

import pygame
from pygame import Rect

from vtt.drawing.canvas.palette import PANEL
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.rulers import inside_margins
from vtt.engine.position import Position
from vtt.geometry.points import Point
from vtt.session.commands import SkipForegone
from vtt.session.hot_seat import HotSeat
from vtt.ui.menus.matches import Match
from vtt.ui.play import tips
from vtt.ui.play.bots import BotPlayers, Spectating
from vtt.ui.play.cues import Cues
from vtt.ui.play.dialogs.menus import GameDialogs
from vtt.ui.play.hints import Hinting
from vtt.ui.play.layout import Layout, draw_fold_handles, laid_out
from vtt.ui.play.panels import action_bar, side_panel, tool_strip, top_bar
from vtt.ui.play.panels.banner import draw_secrets_banner
from vtt.ui.play.panels.dock import Dock
from vtt.ui.play.play_ui import play_ui_of
from vtt.ui.play.referee.card import Refereeing
from vtt.ui.play.referee.dialogs import RefereeDialogs
from vtt.ui.play.special_rules.using import rule_tool
from vtt.ui.play.table.following import Following
from vtt.ui.play.table.play_gestures import PlayGestures
from vtt.ui.play.table.view import TableView
from vtt.ui.play.tools.ending import ConfirmingEnd
from vtt.ui.play.tools.measuring import Measuring
from vtt.ui.play.tools.tool import Tool
from vtt.ui.shell.navigation import Navigation
from vtt.ui.shell.window import DOUBLE_CLICK_SECONDS
from vtt.ui.sound.speaker import play
from vtt.ui.widgets.gui import Action, Gui
from vtt.ui.widgets.screen import Screen
from vtt.wording.referee import waived_text

_DOUBLE_CLICK_PIXELS = 10
_REFLEX_SECONDS, _HANDOVER_SECONDS = 0.3, 1.8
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
        self._bots, self._dock = BotPlayers(self.table), Dock(self._play_ui)
        self._cues, self._following = Cues(self.table), Following(self.table)
        # When play last went on by itself.
        self._played_until = self._answered_at = -math.inf
        # Where the pointer last came to, and whose decision it then was.
        self._rested: tuple[Point, str | None] = ((0, 0), None)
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
            if earlier.carried and self._gestures.dragging and self._tool.grab(earlier.carried):
                self._tool.drag(earlier.pointer or earlier.carried)
            table.overruled = None
            self._tool_for = self._situation()
        return self._tool

    def _fresh_tool(self) -> Tool:
        table = self.table
        if table.seat.session.bot_decides:
            return Spectating(table)
        if table.instrument == "hint":
            return Hinting(self._play_ui, self._bots.bot_runner)
        if table.mode == "end":
            return ConfirmingEnd(table, self._play_ui.end_warning())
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
            if clicked and self._dock.place.collidepoint(event.pos) and self._is_too_soon(now):
                return True
            self._answered_at, self._rested = now, (self._rested[0], self._deciding_side)
        if event.type == pygame.MOUSEMOTION and math.dist(event.pos, self._rested[0]) > _DOUBLE_CLICK_PIXELS:
            self._rested = (event.pos, self._deciding_side)
        if self._gestures.dragging and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP):
            if event.type == pygame.MOUSEBUTTONUP and (box := self._gestures.box):
                table.choose_actor_in(*box)
            self._gestures.handle(event, self.instrument or self.tool, event.pos)
            # The release of another button than the drag's may be that of Peek.
            return event.type == pygame.MOUSEMOTION or not self._gestures.dragging
        return False

    @property
    def _deciding_side(self) -> str | None:
        decision = self.table.seat.decision
        return decision.side if decision and not self.table.playback.current else None

    def _is_too_soon(self, now: float) -> bool:
        """Whether a click on the card was meant to skip ahead, or for the card that was there before.

        The other player's card waits longer, unless the pointer has moved since it came.
        """
        waited = now - self._played_until
        inherited = not self.table.seat.solo and self._rested[1] not in (None, self._deciding_side)
        return waited < _REFLEX_SECONDS or (
            inherited and now - max(self._played_until, self._answered_at) < _HANDOVER_SECONDS
        )

    def _is_double_press(self, place: Point, now: float) -> bool:
        """Whether this is the second half of a double press, whose first half opened another decision."""
        then, place_before, state_before = self._last_press
        rolling = self.table.rolling
        state = (self.table.revision, self.table.seat.curtain, rolling and rolling.earlier.handfuls)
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
        table, preferences = self.table, self._navigation.preferences
        table.drop_secrets()
        if table.seat.skips_foregone != preferences.skips_foregone:
            table.seat.submit(SkipForegone(preferences.skips_foregone))
        table.playback.speed = preferences.speed
        if table.playback.current or table.seat.session.bot_decides:
            self._played_until = now
        table.playback.advance(now)
        self._bots.play(now)
        self._gestures.advance(gui, now)
        if sound := self._cues.next():
            play(sound, preferences.volume)
        if gui.disputed and not table.dialog:
            table.dispute(gui.disputed)
        gui.disputed, gui.hears_disputes = None, not table.dialog
        if (side := table.seat.curtain) and not table.playback.current:
            self._play_ui.draw_curtain(gui, side)
            self._dialogs.draw(gui)
            self._referee_dialogs.draw(gui)
            self.busy = False
            return
        tool = Tool(table) if table.playback.current else self.tool
        tool.prepare()
        tools = [] if table.playback.current else [tool, *filter(None, [self.instrument])]
        gestured = bool(
            (self._gestured or (self._gestured is None and tool.dragged))
            and not (table.playback.current or self._bots.due)
        )
        self._gestured = None
        layout = laid_out(gui, table, needs_panel=tool.has_list)
        self._dock.lay_out(gui, tool, layout.top.bottom)
        table.camera.reframe(inside_margins(gui, layout.area), gui.scale, beside_card=not layout.panel.w)
        if not self._gestures.dragging:
            self._following.follow(tool, closely=preferences.follows)
        self._table_view.draw(
            gui, layout.area, tools, self._dock.place, self._gestures.box, now, hurried=gestured
        )
        self._draw_panels(gui, layout, tool, gestured=gestured)
        draw_fold_handles(gui, layout, table, needs_panel=tool.has_list)
        self._dock.draw(gui)
        self._dialogs.draw(gui)
        self._referee_dialogs.draw(gui)
        if table.dialog:
            # A dialog may name hidden teams too, and its veil has dimmed the table's banner.
            draw_secrets_banner(Pen(gui, table.camera.viewport), table.seat)
        self._exit_buttons = [spot.rect for spot in gui.hotspots if spot.id in ("menu", "turn")]
        self._hovers_table = gui.under(gui.mouse) is None
        thinking = self._bots.due or tool.thinking
        self.busy = (
            bool(table.playback.current) or thinking or self._gestures.busy or not self._table_view.painted
        )

    def _draw_panels(self, gui: Gui, layout: Layout, tool: Tool, *, gestured: bool) -> None:
        """A drag or a zoom changes little but the table, so the panels are drawn once for the whole of it."""
        draw = partial(self._draw_afresh, gui, layout, tool)
        cache_key = (
            gui,
            layout,
            tool.dragged or gui.hovered,
            tool,
            tool.prompt(),
            tool.subject(),
            self._dock.place,
        )
        if not gestured:
            self._cached_panels = None
            draw()
        elif self._cached_panels and self._cached_panels[0] == cache_key:
            self._cached_panels[1]()
        else:
            edge = layout.strip.move_to(width=layout.strip.w + 1)
            rects = [layout.top, layout.panel, layout.bottom, layout.corner, edge, layout.advice]
            self._cached_panels = (cache_key, gui.recorded(rects, draw))

    def _draw_afresh(self, gui: Gui, layout: Layout, tool: Tool) -> None:
        table, play_ui = self.table, self._play_ui
        if table.tips:
            quiet = table.playback.current or table.seat.session.bot_decides or table.instrument == "referee"
            tips.draw_tip_strip(gui, layout.advice, table, None if quiet else play_ui.advice())
        # Folded, the tools are drawn out of sight, so that their keys still work.
        with gui.clipped(layout.strip.move_to(width=layout.strip.w + bool(layout.strip.w))):
            strip = layout.strip.move_to(width=gui.px(tool_strip.WIDTH))
            cells = tool_strip.draw_tool_strip(gui, strip, table, self._navigation, self._dialogs.plan)
            play_ui.draw_strip(gui, cells)
        action_bar.draw_action_bar(
            gui, layout.bottom, table, tool, partial(play_ui.actions, tool), self._bots
        )
        if layout.panel.w:
            self._side_panel.draw(gui, layout.panel, tool, self._dock.place.top)
        else:
            gui.surface.fill(PANEL, layout.corner)
            gui.block(layout.corner)
        top_bar.draw_top_bar(gui, layout.top, layout.corner.w, table, tool)
