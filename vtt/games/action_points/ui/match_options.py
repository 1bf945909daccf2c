"""This game's options on the new-game screen."""

from dataclasses import replace
from functools import partial
from typing import cast

from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.wording.in_force import limit_text
from vtt.ui.menus.match_options import MatchOptions
from vtt.ui.widgets.controls import draw_choice, draw_heading, draw_switch
from vtt.wording.language import _


def draw_terms(terms: MatchOptions) -> None:
    gui, match, row, note = terms.gui, terms.match, terms.row, terms.note
    rules = cast(Skirmish, match.position).rules
    flip = partial(terms.agree, replace(match, open_table=not match.open_table))
    draw_heading(gui, _("Action points (PA)"), row(0, 28).midleft)
    modes = {"fixed": _("Fixed"), "rolled": _("Rolled")}
    draw_choice(
        gui, row(28), "pa", modes, rules.action_points, lambda mode: terms.set_rules(action_points=mode)
    )
    fixed = _("By experience: {green}, {trained} or {veteran} PA.", **vars(rules.fixed_pa))
    note(
        72,
        fixed if rules.action_points == "fixed" else _("Each team rolls a D6 when its card is drawn."),
    )
    draw_heading(gui, _("Opportunity fire, per team and turn"), row(106, 28).midleft, terms.room.w)
    limit = rules.opportunity_fires_per_turn
    limits = {tries: str(tries) for tries in sorted({1, 2, 3, limit} - {0})} | {0: _("No limit")}
    draw_choice(
        gui, row(134), "limit", limits, limit, lambda tries: terms.set_rules(opportunity_fires_per_turn=tries)
    )
    note(178, limit_text(rules))
    draw_heading(gui, _("Secrecy"), row(226, 28).midleft)
    draw_switch(gui, row(252, 28), "open-table", _("Open table"), match.open_table, flip)
    note(284, _("Shows what is under every marker, for one person playing both sides."))
