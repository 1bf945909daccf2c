"""The tray in which dice are thrown, at the card's home. It keeps the earlier stages of an attack."""

from dataclasses import replace

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, LINE, SECONDARY, TEXT
from vtt.drawing.icons.dice import rolled_die
from vtt.drawing.table.side_colours import side_colours_of
from vtt.ui.play.playback import AT_REST, AnimatedEvent
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.gui import Gui
from vtt.wording.lines import Line, Throw
from vtt.wording.log import log_line
from vtt.wording.special_rules.names import rule_names

_TITLE, _STAGE, _DIE, _COUNT = 52, 58, 30, 13
_MOST_STAGES = 3
# How far back in the log the line that some dice belong to is looked for.
_MOST_EVENTS = 60
# The share of a throw's time after which its failures start to fall.
_FALLING = 0.5


class DiceTray:
    """What is being played, in words, with its last few throws."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._shown: AnimatedEvent | None = None
        self._title = Line("")
        # Each throw with the side that made it. The last `_fresh` of them are being thrown now.
        self._stages: list[tuple[Throw, str]] = []
        self._fresh = 0

    def height(self, gui: Gui) -> int:
        """Its height in pixels, which is 0 while nothing is being played."""
        animated = self._table.playback.current
        if animated is not self._shown:
            self._shown = animated
            self._gather(animated)
        if not self._title.text:
            return 0
        return gui.px(
            _TITLE + (_STAGE * _MOST_STAGES + 4) * (self._table.playback.has_dice or bool(self._stages))
        )

    def _gather(self, animated: AnimatedEvent | None) -> None:
        seat, lines = self._table.seat, []
        for event in reversed(seat.session.log[: animated.log_length][-_MOST_EVENTS:] if animated else ()):
            known = event.known(seat.sides)
            if known and (line := log_line(known, seat.names)):
                # The rules that a line ends on are left to the log.
                rules = rule_names(seat.view, known.values.get("special_rules", ()))
                lines.append(replace(line, text=line.text.removesuffix(f" ({rules})")))
                if line.text:
                    break
        self._title = lines[-1] if lines else Line("")
        throws = [(throw, line.side or "") for line in reversed(lines) for throw in line.throws]
        self._stages = throws[-_MOST_STAGES:]
        own = animated and log_line(animated.event, seat.names)
        self._fresh = len(own.throws) if own else 0

    def draw(self, gui: Gui, place: Rect) -> None:
        gui.block(place)
        gui.plate(place, INK, BRASS if self._title.heading else LINE, corner=10)
        room = place.inflate(-gui.px(24), 0)
        title = room.move_to(height=gui.px(_TITLE))
        lines = gui.lines(self._title.text, 14, room.w, True)
        rows = [lines[0], *[" ".join(lines[1:])] * bool(lines[1:])]
        for index, words in enumerate(rows):
            y = title.centery + gui.px(19) * (index - (len(rows) - 1) / 2)
            gui.text(words, (room.left, y), 14, bold=True, width=room.w)
        for index, (throw, side) in enumerate(self._stages):
            row = Rect(room.left, title.bottom + gui.px(_STAGE) * index, room.w, gui.px(_STAGE))
            fresh = index >= len(self._stages) - self._fresh
            gui.surface.fill(LINE, row.move_to(height=1))
            with gui.clipped(row):
                self._draw_stage(gui, row, throw, side, self._table.playback.progress if fresh else 1)

    def _draw_stage(self, gui: Gui, row: Rect, throw: Throw, side: str, progress: float) -> None:
        tumbling, heaps = progress < AT_REST, throw.heaps
        words = " · ".join(
            filter(None, ["" if tumbling else throw.verdict, throw.working.partition(" · ")[0]])
        )
        gui.text(words, (row.left, row.top + gui.px(12)), 13, SECONDARY if tumbling else TEXT, width=row.w)
        colours = side_colours_of(self._table.view.setup, side)
        widths = [gui.px(_DIE + 3) + gui.width_of(heap.label, _COUNT, True) for heap in heaps]
        # Dice that do not fit are drawn smaller, never left out.
        squeeze = min(row.w / max(sum(widths), 1), 1)
        size = max(gui.px(_DIE * squeeze), 8)
        # The one or two dice of a test stay, whether it is passed or not.
        fallen = max(progress - _FALLING, 0) / (1 - _FALLING) * (len(throw.faces) > 2)
        x: float = row.left
        for index, ((face, tells, count, discarded), width) in enumerate(zip(heaps, widths, strict=True)):
            y = row.bottom - gui.px(19) + (0 if tells else row.h * 0.7 * fallen**2)
            if tumbling:
                face = (face + index + 3 * int(progress * 20) + 1) % throw.sides + 1
            lit = colours if tells and not tumbling else None
            sprite = rolled_die(face, throw.sides, size, lit, discarded=discarded and not tumbling)
            die = gui.put(sprite, (x + size / 2, y))
            if not tumbling:
                gui.text(count, (die.right, y), _COUNT * squeeze, TEXT if tells else SECONDARY, bold=tells)
            x += width * squeeze
