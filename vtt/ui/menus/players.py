"""Who plays each side, on the new-game screen."""

from dataclasses import replace
from functools import partial

from pygame import Rect

from vtt.bots.bot import BotName
from vtt.drawing.canvas.palette import PANEL, SECONDARY, mixed
from vtt.drawing.table.side_colours import side_colours_of
from vtt.ui.menus.match_options import MatchOptions
from vtt.ui.play.bots import PLAYERS
from vtt.ui.widgets.controls import Button, columns, draw_choice, draw_heading
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Hotspot, Tip
from vtt.ui.widgets.text_fields import TextFields
from vtt.wording.language import _, localised


def draw_players(terms: MatchOptions, names: TextFields, dropdown: Dropdown, now: float) -> None:
    """Draws the mode of play, and each side's name field and choice of player or bot."""
    gui, match = terms.gui, terms.match
    setup, row = match.position.setup, terms.row
    _draw_mode(terms)
    fields, seats = zip(*(columns(gui, row(top), (1, 1)) for top in (100, 168)), strict=True)
    names.draw(gui, fields, now)
    for side, field, typed in zip(setup.sides, fields, names.texts, strict=True):
        y = field.top - gui.px(15)
        gui.badge(side_colours_of(setup, side.id), (field.left + gui.px(8), y), 16)
        ink = side_colours_of(setup, side.id).text
        gui.text(
            localised(side.name),
            (field.left + gui.px(24), y),
            15,
            ink,
            bold=True,
            width=terms.room.w - gui.px(24),
        )
        if not typed and not names.focused:
            gui.text(
                _("Player's name"),
                (field.left + gui.px(14), field.centery),
                15,
                mixed(SECONDARY, PANEL, 0.4),
            )
    for index, (field, seat) in enumerate(zip(fields, seats, strict=True)):
        gui.add(Hotspot(f"player-{index}", field.copy()))
        _draw_player_choice(terms, field.union(seat) if match.bots[index] else seat, index, names, dropdown)


def _draw_player_choice(
    terms: MatchOptions, rect: Rect, index: int, names: TextFields, dropdown: Dropdown
) -> None:
    """Draws one side's choice of player or bot. A bot has no name, so its choice covers that field."""
    gui, match = terms.gui, terms.match

    def seat(bot: BotName | None) -> None:
        names.blur()
        terms.agree(replace(match, bots=(match.bots[0], bot) if index else (bot, match.bots[1])))

    choices = [
        Button(
            f"bot-{bot}",
            _(name),
            partial(seat, bot),
            style="chosen" if bot == match.bots[index] else "plain",
        )
        for bot, name in PLAYERS.items()
    ]
    dropdown.draw(gui, rect, f"plays-{index}", _(PLAYERS[match.bots[index]]), choices)


def _draw_mode(terms: MatchOptions) -> None:
    """Draws the heading, and the choice between two players and solo play."""
    gui, match, row = terms.gui, terms.match, terms.row(26)
    draw_heading(gui, _("Players"), terms.row(0, 24).midleft)
    if any(match.bots):
        terms.note(28, _("Against a bot, undo is unlimited. You see only your own secrets."))
        return
    modes = {"two": _("Two players"), "solo": _("Solo playtest")}
    mode = "solo" if match.solo else "two"
    draw_choice(
        gui,
        row,
        "mode",
        modes,
        mode,
        lambda new: terms.agree(replace(match, solo=new == "solo", open_table=new == "solo")),
    )
    tips = {
        "two": _("Once a die is rolled, going back needs the opponent's consent."),
        "solo": _("You play both sides. Undo is unlimited, and needs nobody's consent."),
    }
    for name, words in tips.items():
        if spot := gui.find(f"mode-{name}"):
            gui.add(replace(spot, tip=Tip(words)))
