"""The buttons for the actions of special rules, above the card's home."""

from functools import partial

from pygame import Rect

from vtt.analysis.rules_in_play import action_uses_left, templates_of
from vtt.drawing.canvas.palette import BRASS, DISABLED, LINE, PANEL, SECONDARY, TEXT
from vtt.engine.offers import Offer
from vtt.engine.special.bearers import index_of
from vtt.engine.special.records import SpecialRule
from vtt.engine.special.using import OFFER
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.widgets.controls import Button, draw_button
from vtt.ui.widgets.gui import Gui, Tip
from vtt.wording.language import _, ngettext
from vtt.wording.special_rules.names import rule_name
from vtt.wording.special_rules.sentences import rule_text

_ROW, _GAP, _INDENT, _PAGER = 42, 4, 34, 28
_MOST_ROWS, _MOST_BESIDE_A_CARD = 5, 1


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
        self._chosen = ""

    def _offers(self) -> dict[str, Offer]:
        """The actor's offers by rule. They keep their order, so that a button stays under the pointer."""
        table = self._table
        quiet = table.playback.current or table.seat.session.bot_decides or table.instrument == "referee"
        return dict(table.rule_offers(table.actor)) if table.actor and not quiet else {}

    def height(self, gui: Gui, *, beside_a_card: bool) -> int:
        """The height of the buttons, in pixels. Beside a card, they show only if one can be used."""
        offers, most = self._offers(), _MOST_BESIDE_A_CARD if beside_a_card else _MOST_ROWS
        count = len(offers)
        if beside_a_card and all(offer.refusal for offer in offers.values()):
            return 0
        return gui.px(_ROW) * min(count, most) + gui.px(_PAGER) * (count > most)

    def draw(self, gui: Gui, place: Rect) -> None:
        table, view, offers = self._table, self._table.seat.view, self._offers()
        team, rules, shown = table.actor or "", index_of(view).by_id, list(offers)
        gui.block(place)
        if len(shown) > (rows := place.h // gui.px(_ROW)):
            pages = [shown[start : start + rows] for start in range(0, len(shown), rows)]
            # The page turns to an action that has just been chosen, or to a new actor's first open one.
            chosen = table.mode.removeprefix(OFFER)
            if chosen in shown and chosen != self._chosen:
                self._page = (team, shown.index(chosen) // rows)
            elif self._page[0] != team:
                first = next((n for n, name in enumerate(shown) if not offers[name].refusal), 0)
                self._page = (team, first // rows)
            self._chosen = chosen
            shown = pages[
                self._turn_pages(gui, place.move_to(height=gui.px(_PAGER - _GAP)), team, len(pages))
            ]
        else:
            self._chosen = ""
        for index, name in enumerate(shown):
            cell = Rect(
                place.left, place.bottom - gui.px(_ROW) * (rows - index), place.w, gui.px(_ROW - _GAP)
            )
            button = self._button(team, rules[name], offers[name])
            draw_button(gui, cell, button)
            accent, ink, soft = (BRASS, TEXT, SECONDARY) if button.click else (DISABLED,) * 3
            gui.icon(icon_of(rules[name]), (cell.left + gui.px(17), cell.centery), 20, accent)
            x, room = cell.left + gui.px(_INDENT), cell.w - gui.px(_INDENT + 4)
            gui.text(rule_name(view, name), (x, cell.centery - gui.px(8)), 14, ink, bold=True, width=room)
            gui.text(
                terms_text(table, team, rules[name]), (x, cell.centery + gui.px(9)), 12, soft, width=room
            )

    def _turn_pages(self, gui: Gui, row: Rect, team: str, count: int) -> int:
        """Draws the arrows that turn `count` pages, and returns the number of the open one."""
        page = self._page[1] % count
        gui.plate(row, PANEL, LINE)
        words = _("Special actions: {page} of {count}", page=page + 1, count=count)
        gui.text(words, row.center, 13, SECONDARY, anchor="center")
        arrow = row.move_to(width=gui.px(44))
        for icon, step, cell in (("left", -1, arrow), ("right", 1, arrow.move_to(right=row.right))):
            turn = partial(setattr, self, "_page", (team, page + step))
            draw_button(
                gui, cell, Button(f"rules-{icon}", "", turn, icon=icon, tip=Tip(_("More special actions")))
            )
        return page

    def _button(self, team: str, rule: SpecialRule, offer: Offer) -> Button:
        table, view = self._table, self._table.seat.view
        if offer.refusal:
            return Button(offer.action, "", None, tip=table.tip(offer.refusal))
        # One with nothing to aim, to show or to give up is ordered by the click itself, if it can be undone.
        given_up = (rule.action or {}).keys() & view.vocabulary.costs.keys() - {"pa"}
        asks = rule.aims_at or given_up or templates_of(view, team, rule, "", None)

        def click() -> None:
            if asks or table.seat.is_final(offer.orders[team]):
                table.choose(offer.action)
            else:
                table.give(offer.orders[team])

        chosen = table.mode == offer.action and not table.instrument
        return Button(
            offer.action, "", click, style="chosen" if chosen else "plain", tip=Tip(rule_text(view, rule))
        )
