"""A hint: the tactical bot's order for the player's own decision, previewed on the table."""

from collections.abc import Collection
from functools import partial

from vtt.bots.bot import Choice
from vtt.drawing.canvas.palette import BRASS, INK
from vtt.drawing.table.labels import Label, label_beside
from vtt.drawing.table.overlays import draw_halo
from vtt.drawing.table.pen import DASHED, Pen
from vtt.drawing.table.side_colours import side_colours_of
from vtt.drawing.table.troops import marker_footprints
from vtt.geometry.bases import Footprint
from vtt.geometry.points import Point
from vtt.geometry.sight.lines import Eye
from vtt.session.bot_runner import BotRunner
from vtt.ui.play.bots import BOT_WAIT_SECONDS
from vtt.ui.play.panels.card import Card
from vtt.ui.play.play_ui import PlayUi
from vtt.ui.play.table.order_previews import OrderPreview
from vtt.ui.play.table.paths import draw_ways
from vtt.ui.play.table.sightlines import Line, clear_line
from vtt.ui.play.tools.ghosts import Ghosts
from vtt.ui.play.tools.tool import Tool
from vtt.ui.widgets.gui import Gui
from vtt.wording.language import _


class Hinting(Tool):
    """The tool that shows a hint, and offers to play it."""

    def __init__(self, play_ui: PlayUi, bot_runner: BotRunner) -> None:
        super().__init__(play_ui.table)
        self._play_ui, self._bot_runner = play_ui, bot_runner
        self._choice: Choice | None = None
        self.preview = OrderPreview()
        decision = self.table.seat.decision
        self._colours = side_colours_of(self.view.setup, decision.side if decision else "")

    @property
    def thinking(self) -> bool:
        return self._choice is None

    def prepare(self) -> None:
        """Fetches the bot's answer."""
        if self.thinking:
            self._choice = self._bot_runner.choice(self.table.seat.session.now, "tactical", BOT_WAIT_SECONDS)
            if self._choice:
                self.preview = self._play_ui.preview(self._choice.order)

    def prompt(self) -> tuple[str, str]:
        return _("A hint"), _("Follow it, or close it")

    def cancel(self) -> bool:
        self.table.instrument = None
        return True

    def card(self, gui: Gui) -> Card | None:
        card = Card(gui, _("Hint"), "hint", self._colours)
        card.text(self._choice.reason.text(self.table.seat.names) if self._choice else _("Thinking…"))
        card.confirm_or_cancel(
            _("Do it"), self._choice and partial(self.table.give, self._choice.order), self.cancel
        )
        return card

    def highlighted(self) -> Collection[str]:
        return list(self._choice.reason.names.values()) if self._choice else []

    def ghosts(self) -> Collection[Footprint]:
        return Ghosts(self.table, self.view, self.preview.ends).footprints.values()

    def keep_visible(self) -> Collection[Point]:
        marked = (
            base for name in (*self.preview.actors, *self.preview.targets) for base in self._bases(name)
        )
        return [*(base.at for base in (*self.ghosts(), *marked)), *self.preview.spots]

    def sightlines(self) -> Collection[Line]:
        actors = (
            [] if self.preview.ends else [eye for name in self.preview.actors for eye in self._eyes(name)]
        )
        lines = (clear_line(self.view, actors, self._eyes(target)) for target in self.preview.targets)
        return [line for line in lines if line]

    def draw_under(self, pen: Pen) -> None:
        draw_ways(pen, self.view, self.preview.tracks, self._colours)
        for line in self.sightlines():
            pen.line(line, BRASS, 3, dash=DASHED, keep_clear=True)

    def draw_over(self, pen: Pen) -> None:
        preview = self.preview
        Ghosts(self.table, self.view, preview.ends).draw(pen)
        actors = [base for name in preview.actors for base in self._bases(name)]
        draw_halo(pen, () if preview.ends else actors, BRASS, dashed=True)
        spots = [[Footprint.point(spot)] for spot in preview.spots]
        for bases in filter(None, [*map(self._bases, preview.targets), *spots]):
            draw_halo(pen, bases, BRASS)
            first, *others = map(pen.bounds, bases)
            label_beside(
                pen, first.unionall(others).inflate(8, 8), [Label(_("Target"), BRASS, INK, icon="hint")]
            )

    def _bases(self, name: str) -> list[Footprint]:
        marker = marker_footprints(self.view).get(name)
        return [marker] if marker else [eye.footprint for eye in self._eyes(name)]

    def _eyes(self, name: str) -> list[Eye]:
        """The eyes of a marker, a figure, a team or a unit."""
        view = self.view
        if name in marker_footprints(view):
            return [self.table.marker_eye(name)]
        if name in view.footprints:
            return [view.eye(name)]
        return [
            eye
            for team in ([name] if name in view.standing else view.teams_in(name))
            for eye in view.eyes(team)
        ]
