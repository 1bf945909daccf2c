"""The row of buttons for the actions of special rules, above the action bar."""

from functools import partial

from pygame import Rect

from vtt.analysis.rules_in_play import action_uses_left, templates_of
from vtt.drawing.canvas.palette import BRASS, DISABLED, LINE, PANEL, SECONDARY, TEXT
from vtt.engine.offers import Offer
from vtt.engine.position import Position
from vtt.engine.special.bearers import index_of
from vtt.engine.special.records import SpecialRule
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import _, ngettext
from vtt.wording.special_rules.names import rule_name
from vtt.wording.special_rules.sentences import rule_text

_HEIGHT, _WIDEST, _GAP, _INDENT, _ARROW = 46, 230, 4, 34, 34


def icon_of(rule: SpecialRule) -> str:
    """The icon of a rule's action."""
    if any(effect.get("place", {}).get("kind") == "smoke" for effect in rule.effects):
        return "smoke"
    if rule.aims_at == "spot":
        return "template"
    return "token" if any("give" in effect for effect in rule.effects) else "special"


def terms_text(table: Tabletop, team: str, rule: SpecialRule) -> str:
    """The price of a rule's action, and the uses that the team has left."""
    action, left = rule.action or {}, action_uses_left(table.seat.view, team, rule)
    spent = f"{action.get('spend', 1)} {action['counter']}" if "counter" in action else ""
    price = " + ".join(filter(None, [table.price_text(action), spent])) or _("No cost")
    return price if left is None else f"{price} · {ngettext('{count} use left', '{count} uses left', left)}"


class RuleButtons:
    """Draws a button for each action that the actor has from a rule. Those that do not fit are on pages."""

    def __init__(self, table: Tabletop) -> None:
        self._table = table
        self._page: tuple[str, int] = ("", 0)

    @staticmethod
    def height(view: Position) -> int:
        """The row's height. It keeps its room for the whole game, so that the table stays still."""
        return _HEIGHT * any(rule.action is not None for rule in view.special_rules)

    def draw(self, gui: Gui, bar: Rect) -> None:
        table, view = self._table, self._table.seat.view
        gui.surface.fill(PANEL, bar)
        gui.surface.fill(LINE, Rect(bar.topleft, (bar.w, 1)))
        gui.block(bar)
        row = bar.inflate(-gui.px(16), -gui.px(7)).move(0, 1)
        quiet = table.playback.current or table.seat.session.bot_decides or table.instrument == "referee"
        team = "" if quiet else table.actor or ""
        offers = table.rule_offers(team) if team else {}
        if not offers:
            left = gui.icon("special", (row.left + gui.px(14), row.centery), 16, DISABLED).right + gui.px(8)
            gui.text(_("No special action now"), (left, row.centery), 13, DISABLED)
            return
        rules = index_of(view).by_id
        words = {name: (rule_name(view, name), terms_text(table, team, rules[name])) for name in offers}
        widths = {
            name: min(
                max(gui.width_of(title, 14, True), gui.width_of(terms, 12)) + gui.px(_INDENT + 10),
                gui.px(_WIDEST),
            )
            for name, (title, terms) in words.items()
        }
        left = row.left
        for name in self._turn_pages(gui, row, team, widths):
            cell = Rect(left, row.top, widths[name], row.h)
            button = self._button(team, rules[name], offers[name])
            draw_button(gui, cell, button)
            accent, ink, soft = (BRASS, TEXT, SECONDARY) if button.click else (DISABLED,) * 3
            gui.icon(icon_of(rules[name]), (cell.left + gui.px(17), cell.centery), 20, accent)
            x, room = cell.left + gui.px(_INDENT), cell.w - gui.px(_INDENT + 4)
            gui.text(words[name][0], (x, cell.centery - gui.px(8)), 14, ink, bold=True, width=room)
            gui.text(words[name][1], (x, cell.centery + gui.px(9)), 12, soft, width=room)
            left = cell.right + gui.px(_GAP)

    def _turn_pages(self, gui: Gui, row: Rect, team: str, widths: dict[str, int]) -> list[str]:
        """The rules on the open page. If there are several pages, it draws the arrows that turn them."""
        gap, arrow = gui.px(_GAP), gui.px(_ARROW)
        if sum(widths.values()) + gap * (len(widths) - 1) <= row.w:
            return list(widths)
        pages: list[list[str]] = [[]]
        for name in widths:
            if pages[-1] and sum(widths[other] + gap for other in (*pages[-1], name)) > row.w - 3.2 * arrow:
                pages.append([])
            pages[-1].append(name)
        page = self._page[1] % len(pages) if self._page[0] == team else 0
        gui.text(
            f"{page + 1}/{len(pages)}", (row.right - 1.6 * arrow, row.centery), 13, SECONDARY, anchor="center"
        )
        for icon, step, left in (("left", -1, row.right - 3.2 * arrow), ("right", 1, row.right - arrow)):
            turn = partial(setattr, self, "_page", (team, page + step))
            button = Button(f"rules-{icon}", "", turn, icon=icon, tip=Tip(_("More special actions")))
            draw_button(gui, Rect(left, row.top, arrow, row.h), button)
        return pages[page]

    def _button(self, team: str, rule: SpecialRule, offer: Offer) -> Button:
        table, view = self._table, self._table.seat.view
        if offer.refusal:
            return Button(offer.action, "", None, tip=table.tip(offer.refusal))
        # One with nothing to aim, to show or to give up is ordered by the click itself.
        given_up = (rule.action or {}).keys() & view.vocabulary.costs.keys() - {"pa"}
        asks = rule.aims_at or given_up or templates_of(view, team, rule, "", None)
        click = partial(table.choose, offer.action) if asks else partial(table.give, offer.orders[team])
        chosen = table.mode == offer.action and not table.instrument
        return Button(
            offer.action, "", click, style="chosen" if chosen else "plain", tip=Tip(rule_text(view, rule))
        )
