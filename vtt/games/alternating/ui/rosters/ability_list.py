"""The review's list of abilities: each one's text, beside our wording of what is enforced."""

from functools import partial

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, GOOD, LINE, PANEL, PINNED, SECONDARY
from vtt.games.alternating.files.rosters.imported_army import ImportedArmy
from vtt.games.alternating.ui.rosters.corrections import Corrections
from vtt.games.alternating.ui.rosters.listing import ListedAbility
from vtt.ui.widgets.controls import Button, columns, draw_button, draw_buttons, draw_tag
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.ui.widgets.search import SearchBox
from vtt.wording.language import N_, _

_MARGIN, _TITLE, _GAP, _FOOT = 14, 40, 8, 26
_TAGS = {
    "no": (N_("Text only"), PINNED),
    "partly": (N_("Partly enforced"), BRASS),
    "whole": (N_("Enforced"), GOOD),
}
_ORIGINS = {"table": N_("Known by name"), "yours": N_("Yours")}


class AbilityList:
    """Draws the list, with its search box, and keeps what is typed there."""

    def __init__(self) -> None:
        self.search = SearchBox()
        self.abilities: list[ListedAbility] = []

    def draw(self, gui: Gui, page: Rect, army: ImportedArmy, commands: Corrections, now: float) -> None:
        top = page.move_to(h=gui.px(36))
        search, rest = columns(gui, top, (2, 3), 12)
        self.search.draw(gui, search, now)
        buttons = [
            Button("share", _("Share my corrections"), commands.share),
            Button("add-table", _("Add a file…"), commands.choose_file, icon="folder"),
        ]
        draw_buttons(gui, rest, buttons, 14)
        view, titles = (
            Rect(page.left, top.bottom + gui.px(_GAP), page.w, page.h - top.h - gui.px(_GAP)),
            army.titles(),
        )
        holders = [", ".join(titles[index] for index in each.units) for each in self.abilities]
        shown = [
            (number, each)
            for number, each in enumerate(self.abilities)
            if self.search.finds(each.ability.name, each.ability.text, holders[number])
        ]
        half = (view.w - gui.px(3 * _MARGIN)) // 2
        heights = [self._height(gui, each, half) for _number, each in shown]
        with gui.scrolling("abilities", view, sum(heights), showing=self.search.text) as y:
            for (number, each), height in zip(shown, heights, strict=True):
                if (card := Rect(view.left, y, view.w, height - gui.px(_GAP))).colliderect(view):
                    hovered = gui.add(Hotspot(f"ability-{number}", card.copy(), partial(commands.edit, each)))
                    gui.plate(card, PANEL, BRASS if hovered else LINE)
                    room = card.inflate(-2 * gui.px(_MARGIN), 0)
                    self._draw_title(gui, room, each, self._button(number, each, army, commands))
                    self._draw_texts(gui, room, each, holders[number], half)
                y += height

    @staticmethod
    def _height(gui: Gui, listed: ListedAbility, width: int) -> int:
        ours = sum(gui.height_of(words, 13, width) + gui.px(4) for words, _ink in listed.wording)
        return max(ours, gui.height_of(listed.ability.text, 13, width)) + gui.px(_TITLE + _FOOT + _GAP)

    @staticmethod
    def _button(
        number: int, listed: ListedAbility, army: ImportedArmy, commands: Corrections
    ) -> Button | None:
        if army.table.is_corrected(listed.ability):
            return Button(f"forget-{number}", _("Forget my correction"), partial(commands.forget, listed))
        tip = Tip(_("Enforce none of it, here and in later rosters."))
        as_text = Button(
            f"as-text-{number}", _("Keep as text"), partial(commands.keep_as_text, listed), tip=tip
        )
        return as_text if listed.verdict.does_something else None

    @staticmethod
    def _draw_title(gui: Gui, room: Rect, listed: ListedAbility, button: Button | None) -> None:
        verdict, y = listed.verdict, room.top + gui.px(21)
        x = gui.text(listed.ability.name, (room.left, y), 16, bold=True, width=room.w * 2 // 5).right
        tags = [_TAGS[verdict.enforced]] if not verdict.idle else [(N_("Nothing to enforce"), SECONDARY)]
        tags += [(_ORIGINS[verdict.origin], SECONDARY)] if verdict.origin in _ORIGINS else []
        for label, ink in tags:
            tag = Rect(0, 0, gui.width_of(_(label), 12, True) + gui.px(16), gui.px(20))
            draw_tag(gui, tag.move_to(midleft=(x + gui.px(10), y)), _(label), ink)
            x += tag.w + gui.px(10)
        if button:
            place = Rect(0, 0, gui.width_of(button.label, 13, True) + gui.px(28), gui.px(26))
            draw_button(gui, place.move_to(midright=(room.right, y)), button, 13)

    @staticmethod
    def _draw_texts(gui: Gui, room: Rect, listed: ListedAbility, holders: str, width: int) -> None:
        y = room.top + gui.px(_TITLE)
        gui.paragraph(
            listed.ability.text or _("The roster gives only its name."), (room.left, y), width, 13, SECONDARY
        )
        for words, ink in listed.wording:
            y = gui.paragraph(words, (room.right - width, y), width, 13, ink) + gui.px(4)
        gui.text(holders, (room.left, room.bottom - gui.px(14)), 12, BRASS, width=room.w)
