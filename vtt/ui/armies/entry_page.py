"""One entry of an army as a column of rows, each with a few plain words beside it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, LINE, PANEL, SECONDARY, WHITE, rgb
from vtt.files.armies.listing import Document
from vtt.files.editing.armies import Kind, names_of
from vtt.files.editing.entries import Entry
from vtt.files.text.problems import Keys
from vtt.ui.armies.special_rules import ArmyRuleList
from vtt.ui.armies.state import ArmyEditorState
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.tools.texts import reworded
from vtt.ui.special_rules.questions import ask_for_word
from vtt.ui.special_rules.setting import keywords_in, suggested_keywords
from vtt.ui.widgets.controls import Button, columns, draw_button
from vtt.ui.widgets.gui import Gui, Hotspot
from vtt.ui.widgets.number_fields import Stepper
from vtt.wording.language import _, localised
from vtt.wording.special_rules.names import keyword_name

_CONTROLS, _LABEL, _MOST_KEYWORDS = 500, 0.44, 50
_PAINTS = (
    "#6B6F3A", "#2F5D3A", "#C9B27C", "#5E452B", "#9E2B25", "#E3C23C",
    "#1F8A8A", "#27386B", "#6A3D8F", "#7C858C", "#22262A", "#ECE7DA",
)  # fmt: skip


class EntryPage(RowLayout):
    """The rows of the army's open entry, each of which reads and writes one key.

    The keys are those of `table`: the entry itself, or a table `within` it. A row's `tip` is written beside
    it, and its `usual` value is what a missing key means.
    """

    def __init__(
        self, gui: Gui, room: Rect, editor: ArmyEditorState, rules: ArmyRuleList, now: float
    ) -> None:
        controls = room.move_to(width=min(gui.px(_CONTROLS), round(room.w * 0.6)))
        super().__init__(gui, controls, editor.typing, editor.dropdown, now)
        self.editor, self.table, self._rules = editor, editor.entry, rules
        self._margin = Rect(controls.right + gui.px(20), 0, room.w - controls.w - gui.px(28), 0)
        self._label = controls.w * _LABEL
        self._keys: Keys = []
        # The room that a long explanation needs under its row.
        self._extra_gap = 0

    @property
    def army(self) -> Document:
        return self.editor.draft.document

    @property
    def put(self) -> Callable[..., None]:
        """A function that sets keys of the current table, given as keyword arguments."""
        return partial(self.editor.put, self.editor.place, self._keys)

    def get(self, key: str, usual: Any = None) -> Any:
        """The value of a key of the current table, or `usual` if it has none."""
        value = self.table.get(key)
        return usual if value is None else value

    def id_of(self, key: str) -> str:
        """The id of a key's control, which is unique on the page."""
        return "-".join(map(str, [*self._keys, key]))

    def setter(self, key: str, usual: Any = None) -> Callable[[Any], None]:
        """A function that sets one key. It leaves the `usual` value out of the file."""
        put = self.put
        return lambda value: put(**{key: None if value == usual else value})

    @contextmanager
    def within(self, *keys: str | int) -> Iterator[None]:
        """Makes the rows inside the block work on the nested table that `keys` lead to."""
        before = self._keys, self.table
        inner: Any = self.table
        for key in keys:
            inner = inner[key] if isinstance(key, int) else inner.get(key) or {}
        self._keys, self.table = [*self._keys, *keys], inner
        yield
        self._keys, self.table = before

    def explain(self, words: str, height: float = 34) -> None:
        """Writes an explanation beside the next row, which is `height` tall."""
        gui, margin = self.gui, self._margin
        needed = gui.height_of(words, 13, margin.w) if words else 0
        spare = max(needed - gui.px(height - 2), 0)
        self.top += spare // 2
        gui.paragraph(
            words, (margin.left, self.top + (gui.px(height) - needed) // 2), margin.w, 13, SECONDARY
        )
        self._extra_gap = spare // 2

    def beside(self, width: float) -> Rect:
        """Room for a button beside the next row."""
        return Rect(self._margin.left, self.top, self.gui.px(width + 30), self.gui.px(34))

    def row(self, height: float = 34, gap: float = 7) -> Rect:
        rect = super().row(height, gap)
        self.top += self._extra_gap
        self._extra_gap = 0
        return rect

    def words(self, key: str, label: str, tip: str = "", usual: str = "", longest: int = 60) -> None:
        """Adds a text field for a key. One with a `usual` text cannot be emptied."""
        text, put = self.get(key), self.setter(key)
        self.explain(tip)
        accept = lambda words: put(reworded(text, words or usual))  # noqa: E731
        self.entry(self.id_of(key), label, localised(text or usual), accept, longest)

    def amount(
        self, key: str, label: str, limits: tuple[float, float], tip: str = "", usual: float | None = None,
        step: float = 1, *, whole: bool = True, unit: str = "",
    ) -> None:  # fmt: skip
        """Adds a number for a key."""
        value = self.get(key, usual)
        self.explain(tip)
        number = 0 if isinstance(value, str) else value
        self.number(
            self.id_of(key), label, number, self.setter(key, usual), limits, step, whole=whole, unit=unit
        )

    def value(
        self, key: str, label: str, steps: Sequence[str], tip: str = "", usual: str | None = None,
        words: Mapping[str, str] | None = None,
    ) -> None:  # fmt: skip
        """Adds a stepper for a value such as "D6" or "3+".

        The buttons go through the `steps`, and any other value can be typed. A step that is a word of the
        file is shown, and can be typed, as the player's own `words` have it.
        """
        self.explain(tip)
        text, put, said = str(self.get(key, usual or "")), self.setter(key), words or {}
        value = next((step for step in steps if step.lower() in (text.lower(), f"{text}+")), text)

        def accept(typed: str) -> None:
            stem = typed.casefold().rstrip(".")
            typed = next((step for step, own in said.items() if own.casefold().rstrip(".") == stem), typed)
            put(int(typed) if typed.isdecimal() and len(typed) < 6 else typed or None)

        ranks = [steps.index(value) + way if value in steps else 0 for way in (-1, 1)]
        less, more = (partial(accept, steps[rank]) if 0 <= rank < len(steps) else None for rank in ranks)
        shown = said.get(value, value)
        self.stepper(label, Stepper(self.id_of(key), shown, accept, less, more, shown or _("unchanged")))

    def option(
        self, key: str, label: str, options: Mapping[str, str], tip: str = "", usual: str = ""
    ) -> None:
        """Adds a drop-down list for a key."""
        self.explain(tip)
        self.pick(self.id_of(key), label, options, self.get(key, usual), self.setter(key, usual))

    def flag(self, key: str, label: str, tip: str = "", *, usual: bool = False) -> None:
        """Adds a tick box for a key that is true or false."""
        self.explain(tip, 28)
        self.switch(self.id_of(key), label, self.get(key, usual), self.setter(key, usual))

    def has(self, key: str, label: str, start: object, tip: str = "") -> bool:
        """Adds a tick box for whether a key is there, and returns whether it is. Ticking sets `start`."""
        put, present = self.setter(key), self.get(key) is not None
        self.explain(tip, 28)
        self.switch(self.id_of(f"has-{key}"), label, present, lambda on: put(start if on else None))
        return present

    def removable(self, name: str, remove: Callable[[], object] | None, draw: Callable[[], object]) -> None:
        """Adds the row that `draw` makes, with a bin button at its end."""
        room, side = self.room, self.gui.px(36)
        self.room = room.move_to(width=room.w - side - self.gui.px(6))
        bin_ = Rect(room.right - side, self.top, side, self.gui.px(34))
        draw()
        self.room = room
        draw_button(self.gui, bin_, Button(f"{name}-remove", "", remove, icon="bin"))

    def without(self, key: str, index: int) -> Callable[[], None]:
        """An action that removes one item from the list at `key`."""
        items = self.get(key)
        return partial(self.setter(key), [*items[:index], *items[index + 1 :]])

    def more(self, key: str, label: str, item: Entry, most: int, tip: str = "") -> None:
        """Adds a button that appends `item` to the list at `key`, until that has `most`."""
        items = self.get(key, [])
        click = partial(self.setter(key), [*items, item]) if len(items) < most else None
        self.explain(tip, 36)
        self.buttons(Button(self.id_of(f"{key}-add"), label, click, icon="plus"))

    def references(self, key: str, kind: Kind, invitation: str, tip: str = "") -> None:
        """Adds the rows of a list of other entries' ids, and a drop-down list to add one."""
        names, held, put = names_of(self.army, kind), self.get(key, []), self.setter(key, [])
        for index, name in enumerate(held):

            def swap(other: str, index: int = index) -> None:
                put([*held[:index], other, *held[index + 1 :]])

            row = self.id_of(f"{key}-{index}")
            draw = partial(self.pick, row, "", {name: name} | names, name, swap)
            self.removable(row, self.without(key, index), draw)
        choices = [Button(f"add-{n}", words, partial(put, [*held, n])) for n, words in names.items()]
        fresh = partial(self.editor.add_for, kind, self.editor.place, self._keys, key)
        self.explain(tip)
        choices.append(Button("add-new", _("A new one…"), fresh))
        self._dropdown.draw(self.gui, self.row(), self.id_of(f"{key}-add"), invitation, choices, BRASS)

    def special_rules(self, heading: str, mode: str = "") -> None:
        """Adds the special rules of the open entry or of its `mode`, and a drop-down list to add one."""
        rules, held, put = self._rules, self.get("special_rules", []), self.setter("special_rules", [])
        kind: Any = self.editor.kind
        given = {kind: (f"{self.editor.id}:{mode}" if mode else self.editor.id,)}
        cards = {card.rule.id: card for card in rules.cards}
        self.heading(heading)
        for index, name in enumerate(held):
            row, card = self.id_of(f"special_rules-{index}"), cards.get(name)
            button = Button(
                row, card.name if card else name, card and partial(rules.edit, card.rule), icon="pencil"
            )
            self.explain(card.words if card else "", 36)
            self.removable(row, self.without("special_rules", index), partial(self.buttons, button))
        choices = [
            Button("add-new", _("Write a new rule"), partial(rules.write, given), icon="plus"),
            Button("add-ready", _("Take a ready rule…"), partial(rules.open_shelf, given), icon="book"),
            *(
                Button(f"add-{n}", card.name, partial(put, [*held, n]))
                for n, card in cards.items()
                if n not in held
            ),
        ]
        self.explain("" if held or mode else _("The table enforces them, and the odds count them."))
        name = self.id_of("special_rules-add")
        self._dropdown.draw(self.gui, self.row(), name, _("Add a special rule"), choices, BRASS)

    def keywords(self) -> None:
        """Adds the entry's keywords, and a drop-down list to add one."""
        held, put = self.get("keywords", []), self.setter("keywords", [])

        def add(word: str) -> None:
            put(list(dict.fromkeys([*held, word])))

        def reword(index: int, word: str) -> None:
            put([*held[:index], *filter(None, [word]), *held[index + 1 :]])

        self.heading(_("Keywords"))
        for index, word in enumerate(held):
            row = self.id_of(f"keywords-{index}")
            self.removable(
                row,
                self.without("keywords", index),
                partial(self.entry, row, "", word, partial(reword, index)),
            )
        known = dict.fromkeys([*keywords_in(self.editor.draft.position), *suggested_keywords()])
        choices = [
            Button(
                "add-new",
                _("Type another…"),
                partial(ask_for_word, self.editor.navigation, _("Keyword"), add),
            ),
            *(
                Button(f"add-{word}", keyword_name(word), partial(add, word))
                for word in known
                if word not in held
            ),
        ]
        if len(held) < _MOST_KEYWORDS:
            self.explain(_("A special rule can ask for them, as in “friendly scouts”."))
            self._dropdown.draw(
                self.gui, self.row(), self.id_of("keywords-add"), _("Add a keyword"), choices, BRASS
            )

    def paint(self, tip: str) -> None:
        """Adds the swatches and the text field for the entry's colour."""
        gui, put, current = self.gui, self.setter("colour", ""), self.get("colour", "")
        self.heading(_("Colour"))
        self.explain(tip)
        none, *cells = columns(gui, self.row(), [1] * (len(_PAINTS) + 1), 4)
        draw_button(
            gui,
            none,
            Button("colour-none", "", partial(put, ""), icon="cross", style="plain" if current else "chosen"),
        )
        for index, (cell, code) in enumerate(zip(cells, _PAINTS, strict=True)):
            hovered = gui.add(Hotspot(f"colour-{index}", cell.copy(), partial(put, code)))
            gui.plate(cell, rgb(code), BRASS if hovered or code == current else LINE, corner=6, rim=2)
            if code == current:
                gui.icon("check", cell.center, 18, PANEL if sum(rgb(code)) > 420 else WHITE)
        self.entry("colour", _("Any other, as #RRGGBB"), current, put, 7)

    def _labelled(self, label: str, share: float = _LABEL) -> Rect:
        return super()._labelled(label, self._label / self.room.w)
