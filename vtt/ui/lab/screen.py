"""Setting up a study."""

import secrets
from functools import partial
from pathlib import Path

import pygame
from pygame import Rect

from vtt.bots.choosing import NAMES
from vtt.catalogue import game_of
from vtt.drawing.canvas.palette import BRASS, PANEL, PINNED, SECONDARY
from vtt.drawing.canvas.viewport import Viewport
from vtt.drawing.table.pen import Pen
from vtt.drawing.table.picture import draw_table
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.terrain import TerrainPainter
from vtt.files.scenarios.missions import mission_names
from vtt.files.scenarios.opening import own_scenarios, shipped_scenarios
from vtt.files.text.problems import BadInput
from vtt.playtest.changes import LabScenario
from vtt.playtest.findings import Findings
from vtt.playtest.study import LARGEST_SEED, MOST_GAMES, Study, power_text
from vtt.playtest.verdicts import NO_CHANGE
from vtt.ui.editor.rows import RowLayout
from vtt.ui.house_rules.editor import ask_to_drop_rules
from vtt.ui.lab.changes import ChangesCard
from vtt.ui.lab.results import ResultsScreen
from vtt.ui.lab.running import ProgressScreen
from vtt.ui.play.bots import PLAYERS
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_choice, draw_heading
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.ui.widgets.number_fields import Stepper, ValueFields
from vtt.ui.widgets.screen import Screen
from vtt.wording.language import _, localised

_LIST, _OPTIONS, _ROW = 300, 350, 48
_PAINT_SECONDS = 0.03
_USUAL_GAMES = (2, 10, 20, 50, 100, 200, 400, 1000, 2000, 5000, 10_000)


def _opened(path: Path, mission: str = "") -> LabScenario | BadInput:
    try:
        return LabScenario(path, mission)
    except BadInput as error:
        return error


class LabScreen(Screen):
    """The lab's first screen, to choose a scenario, its changes, the bots and the number of games."""

    def __init__(self, navigation: Navigation) -> None:
        self._navigation = navigation
        self._scenarios = {path: _opened(path) for path in (*shipped_scenarios().values(), *own_scenarios())}
        self._dropdown = Dropdown()
        self._typing = ValueFields(partial(setattr, self, "_error"))
        self._bots: list[str] = [NAMES[0], NAMES[0]]
        self._numbers = {"games": 100, "seed": secrets.randbelow(LARGEST_SEED)}
        self._results: ResultsScreen | None = None
        self._chosen: Path | None = None
        # For each scenario, the changes of its baseline and of its variant.
        self._changes: dict[Path, tuple[ChangesCard, ChangesCard]] = {}
        self._studied: list[list[str]] = [[]]
        played = (
            p
            for p, s in self._scenarios.items()
            if isinstance(s, LabScenario) and not s.position.setup.teaching
        )
        self._choose(next(played))

    @property
    def typing(self) -> bool:
        return self._typing.name is not None

    def intercept(self, event: pygame.Event, now: float) -> bool:
        if event.type == pygame.DROPFILE:
            path = Path(event.file)
            self._scenarios[path] = _opened(path)
            self._chosen = None
            self._changes.pop(path, None)
            self._choose(path)
        return self._typing.intercept(event)

    def leave(self, then: Action) -> None:
        """Leaves the lab, asking first if there are changes that no study has played."""
        if any(each.given not in self._studied for pair in self._changes.values() for each in pair):
            ask_to_drop_rules(
                self._navigation, _("The changes that you set up here have not been played."), then
            )
        else:
            then()

    def _choose(self, path: Path) -> None:
        if path == self._chosen:
            return
        self._chosen = path
        self._scenario = self._scenarios[path]
        self._error = ""
        if isinstance(self._scenario, LabScenario):
            if path not in self._changes:
                baseline = ChangesCard(self._navigation, self._scenario, self._dropdown)
                self._changes[path] = (
                    baseline,
                    ChangesCard(self._navigation, self._scenario, self._dropdown, baseline),
                )
            self._baseline, self._variant = self._changes[path]
            self._painter = TerrainPainter(self._scenario.position.setup.table)

    def draw(self, gui: Gui, now: float) -> None:
        screen, margin = gui.surface.get_rect(), -2 * gui.px(22)
        left, right = screen.move_to(w=gui.px(_LIST)), screen.move_to(w=gui.px(_OPTIONS), right=screen.right)
        middle = Rect(left.right, 0, right.left - left.right, screen.h).inflate(margin, margin)
        gui.surface.fill(PANEL, left)
        gui.surface.fill(PANEL, right)
        self._draw_list(gui, left.inflate(margin, margin))
        self.busy = self.typing
        if isinstance(self._scenario, LabScenario):
            self._draw_rules(gui, middle, self._scenario)
            self._draw_options(gui, right.inflate(margin, margin), self._scenario, now)
        else:
            top = gui.paragraph(_("This scenario cannot be opened"), middle.topleft, middle.w, 22, bold=True)
            gui.paragraph(str(self._scenario), (middle.left, top + gui.px(12)), middle.w, 14, PINNED)
        self._dropdown.draw_list(gui)

    def _draw_list(self, gui: Gui, room: Rect) -> None:
        top = gui.paragraph(_("Playtest lab"), room.topleft, room.w, 26, bold=True)
        pitch = _("Bots play a scenario many times, to show who it favours and what a rule change does.")
        top = gui.paragraph(pitch, (room.left, top + gui.px(2)), room.w, 13, SECONDARY) + gui.px(16)
        foot, step = room.move_to(h=gui.px(46), bottom=room.bottom), gui.px(_ROW)
        rows = Rect(room.left, top, room.w, foot.top - top - gui.px(66))
        with gui.scrolling("scenarios", rows, step * len(self._scenarios)) as top:
            for index, (path, opened) in enumerate(self._scenarios.items()):
                title = (
                    localised(opened.position.setup.title) if isinstance(opened, LabScenario) else path.name
                )
                button = Button(
                    f"scenario-{index}",
                    title,
                    partial(self._choose, path),
                    style="chosen" if path == self._chosen else "plain",
                )
                draw_button(gui, Rect(rows.left, top + index * step, rows.w, step - gui.px(6)), button, 14)
        if self._results:
            last = Button(
                "results", _("Last results"), partial(self._navigation.show, self._results), icon="history"
            )
            draw_button(gui, foot.move(0, -gui.px(54)), last)
        draw_button(gui, foot, Button("back", _("Back"), self._navigation.main_menu, pygame.K_ESCAPE, "left"))

    def _draw_rules(self, gui: Gui, room: Rect, scenario: LabScenario) -> None:
        position, table = scenario.position, scenario.position.setup.table
        gui.text(
            localised(position.setup.title), (room.left, room.top + gui.px(16)), 22, bold=True, width=room.w
        )
        gui.text(_(game_of(position).name), (room.left, room.top + gui.px(44)), 14, BRASS, width=room.w)
        preview = Rect(room.left, room.top + gui.px(64), room.w, room.h * 0.33)
        pen = Pen(gui, Viewport.fitting((table.width, table.height), (*preview.topleft, *preview.size)))
        with gui.clipped(preview):
            self.busy |= not draw_table(pen, position, self._painter, budget=_PAINT_SECONDS)
        cards = room.move(0, preview.bottom - room.top + gui.px(16)).clip(room)
        for changes, card in zip(
            (self._baseline, self._variant), columns(gui, cards, [1, 1], 16), strict=True
        ):
            changes.draw(gui, card)

    def _draw_options(self, gui: Gui, room: Rect, scenario: LabScenario, now: float) -> None:
        def row(top: float, height: float = 38) -> Rect:
            return Rect(room.left, room.top + gui.px(top), room.w, gui.px(height))

        setup, games, seed = scenario.position.setup, self._numbers["games"], self._numbers["seed"]
        names: dict[str, str] = {name: _(label) for name, label in PLAYERS.items() if name}
        for index, side in enumerate(setup.sides):
            colours = side_colours_of(setup, side.id)
            x, y = row(index * 84, 28).midleft
            gui.badge(colours, (x + gui.px(8), y), 16)
            gui.text(
                localised(side.name),
                (x + gui.px(24), y),
                15,
                colours.text,
                bold=True,
                width=room.w - gui.px(24),
            )
            choose = partial(self._bots.__setitem__, index)
            draw_choice(gui, row(index * 84 + 30), f"bot-{index}", names, self._bots[index], choose)
        draw_heading(gui, _("Number of games"), row(180, 28).midleft)
        fewer = max((count for count in _USUAL_GAMES if count < games), default=None)
        more = min((count for count in _USUAL_GAMES if count > games), default=None)
        self._typing.draw_stepper(gui, row(210), self._stepper("games", 1, MOST_GAMES, fewer, more), now)
        gui.paragraph(
            power_text(games, paired=bool(self._variant.given)), row(258).topleft, room.w, 14, BRASS
        )
        draw_heading(gui, _("Seed"), row(356, 28).midleft)
        seeds = self._stepper("seed", 0, 10**9, seed - 1 if seed else None, seed + 1)
        self._typing.draw_stepper(gui, row(386), seeds, now)
        gui.paragraph(
            _("This number decides every die. Keep it to get the same games, or change it to get others."),
            row(434).topleft,
            room.w,
            13,
            SECONDARY,
        )
        layout = RowLayout(gui, row(494), self._typing, self._dropdown, now)
        if missions := mission_names(setup.game):
            layout.pick(
                "mission", _("Mission"), {"": _("As written"), **missions}, scenario.mission, self._lay
            )
        layout.note(self._error, PINNED)
        tip = Tip(_("You can cancel at any time, and keep the games that are done."))
        start = Button(
            "start",
            _("Play the games"),
            partial(self._start, scenario),
            pygame.K_RETURN,
            "flag",
            "brass",
            tip,
        )
        draw_button(gui, row(0, 54).move_to(bottom=room.bottom), start, 17)

    def _lay(self, mission: str) -> None:
        """Lays a mission on the chosen scenario's table. The changes that were listed for it stay."""
        assert self._chosen
        if isinstance(laid := _opened(self._chosen, mission), BadInput):
            self._error = str(laid)
        else:
            self._scenario = self._scenarios[self._chosen] = laid

    def _stepper(self, name: str, least: int, most: int, *neighbours: int | None) -> Stepper:
        """The field for the number of games or the seed. `neighbours` are where − and + lead."""

        def enter(text: str) -> None:
            if text.isdecimal() and least <= int(text) <= most:
                self._numbers[name], self._error = int(text), ""
            else:
                self._typing.refuse(_("Type a whole number from {least} to {most}.", least=least, most=most))

        less, more = (None if number is None else partial(enter, str(number)) for number in neighbours)
        return Stepper(name, str(self._numbers[name]), enter, less, more)

    def _start(self, scenario: LabScenario) -> None:
        first, second = self._bots
        games, seed = self._numbers["games"], self._numbers["seed"]
        try:
            study = Study(scenario, (first, second), games, seed, self._baseline.given, self._variant.given)
        except BadInput as error:
            self._error = error.problems[0].cause
            return
        self._error = _(NO_CHANGE) if study.variant_changes_nothing else ""
        if not study.variant_changes_nothing:
            self._studied += [self._baseline.given, self._variant.given]
            self._navigation.show(ProgressScreen(study, self._show_results))

    def _show_results(self, findings: Findings) -> None:
        if findings.rounds or findings.faults:
            self._results = ResultsScreen(self._navigation, findings, partial(self._navigation.show, self))
            self._navigation.show(self._results)
        else:
            self._navigation.show(self)
