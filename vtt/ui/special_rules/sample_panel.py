"""The odds of a sample attack, without the rule and with it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from pygame import Rect

from vtt.analysis.planning.fire_model import fire_model_of
from vtt.analysis.sample_attack import LOSSES_TESTED, Circumstance, Manner, Outcome, Sample, differ
from vtt.catalogue import game_of, ruleset_of
from vtt.drawing.canvas.palette import BRASS, LINE, SECONDARY, TEXT
from vtt.engine.position import Position
from vtt.files.scenarios.stock_units import stock_of
from vtt.ui.special_rules.draft import RuleDraft
from vtt.ui.widgets.controls import Button, Style, columns, draw_choice, draw_heading, draw_switch
from vtt.ui.widgets.gui import Gui
from vtt.ui.widgets.menu import Menu, draw_menu_button
from vtt.wording.language import N_, _
from vtt.wording.numbers import decimal, percent, stated_length
from vtt.wording.phrasebook import names_for

HEIGHT = 380
_MANNERS: Mapping[Manner, str] = {
    "shooting": N_("Shooting"),
    "reaction": N_("Reaction"),
    "melee": N_("Melee"),
}
_CIRCUMSTANCES: Mapping[Circumstance, str] = {
    "cover": N_("In cover"),
    "far": N_("Far off"),
    "moved": N_("After moving"),
}
_OUTCOMES: Mapping[Outcome, str] = {
    "range": N_("Longest range"),
    "dice": N_("Dice rolled"),
    "hits": N_("Hits, on average"),
    "wounds": N_("Wounds, on average"),
    "losses": N_("Losses, on average"),
    "shaken": N_("The target loses morale"),
    "routs": N_("Morale fails after {count} losses"),
    "destroyed": N_("The target is destroyed"),
    "wins": N_("The attacker wins"),
}
_CHANCES = ("shaken", "routs", "destroyed", "wins")


class SamplePanel:
    """Two units that the player can pick, and the odds of one's attack on the other.

    Until he picks, it looks for an attack that the rule changes.
    """

    def __init__(self, draft: RuleDraft, menu: Menu) -> None:
        self._draft, self._menu = draft, menu
        position = _with_two_sides(draft.setting.position)
        others = tuple(rule for rule in position.special_rules if rule.id != draft.now.rule.id)
        self._attack = game_of(position).sample_attack()(replace(position, special_rules=others))
        self._names = names_for(position)
        self._picked: Sample | None = None
        self._known: tuple[object, Sample | None, Mapping[Outcome, tuple[float, float]]] = (None, None, {})

    def odds(self) -> tuple[Sample | None, Mapping[Outcome, tuple[float, float]]]:
        """The sample, and its figures without the rule and with it. Effects with a fault are left out."""
        state = self._draft.now
        if self._known[0] != (key := (state, self._picked)):
            rule = state.finished or replace(
                state.rule, effects=tuple(filter(self._draft.fitting.is_sound, state.rule.effects))
            )
            sample = self._picked or self._attack.telling(rule)
            self._known = key, sample, self._attack.compared(rule, sample) if sample else {}
        return self._known[1:]

    def draw(self, gui: Gui, room: Rect) -> None:
        sample, odds = self.odds()
        if sample is None:
            return
        draw_heading(gui, _("A sample attack"), (room.left, room.top + gui.px(8)))
        row = Rect(room.left, room.top + gui.px(24), room.w, gui.px(34))
        left, arrow, right = columns(gui, row, [8, 1, 8], 2)
        gui.icon("right", arrow.center, 18, SECONDARY)
        for place, role in ((left, "attacker"), (right, "target")):
            name = self._names.of(getattr(sample, role))
            draw_menu_button(gui, place, f"sample-{role}", name, partial(self._ask, place, sample, role))
        manners = {manner: _(words) for manner, words in _MANNERS.items()}
        row.move_ip(0, gui.px(40))
        draw_choice(
            gui, row, "sample", manners, sample.manner, lambda manner: self._pick(sample, manner=manner)
        )
        row.move_ip(0, gui.px(38))
        offered = () if sample.manner == "melee" else self._attack.circumstances
        needs = [gui.width_of(_(_CIRCUMSTANCES[each]), 14) + gui.px(34) for each in offered]
        for cell, each in zip(columns(gui, row, needs, 4), offered, strict=True):
            toggle = partial(self._pick, sample, circumstances=sample.circumstances ^ {each})
            draw_switch(
                gui, cell, f"sample-{each}", _(_CIRCUMSTANCES[each]), each in sample.circumstances, toggle
            )
        self._draw_odds(gui, Rect(room.left, row.bottom + gui.px(2), room.w, gui.px(26)), odds)
        words = (
            _("Supposing that the rule is in play, and that its conditions hold.")
            if differ(odds)
            else _("The rule makes no difference to this attack.")
        )
        gui.paragraph(words, (room.left, room.top + gui.px(HEIGHT - 52)), room.w, 13, SECONDARY)

    def _draw_odds(self, gui: Gui, row: Rect, odds: Mapping[Outcome, tuple[float, float]]) -> None:
        before, after = row.right - gui.px(92), row.right
        for x, words in ((before, _("Without")), (after, _("With it"))):
            gui.text(words.upper(), (x, row.centery), 12, SECONDARY, bold=True, anchor="midright")
        for outcome, (was, now) in odds.items():
            gui.surface.fill(LINE, Rect(row.bottomleft, (row.w, 1)))
            row = row.move(0, row.h)
            changes = self._figure(outcome, was) != self._figure(outcome, now)
            gui.text(
                _(_OUTCOMES[outcome], count=LOSSES_TESTED),
                row.midleft,
                14,
                TEXT if changes else SECONDARY,
                width=row.w - gui.px(160),
            )
            gui.text(self._figure(outcome, was), (before, row.centery), 14, SECONDARY, anchor="midright")
            ink = BRASS if changes else SECONDARY
            gui.text(
                self._figure(outcome, now), (after, row.centery), 14, ink, bold=changes, anchor="midright"
            )

    def _figure(self, outcome: Outcome, value: float) -> str:
        if outcome == "range":
            return stated_length(self._attack.position.setup, value)
        return (
            percent(value) if outcome in _CHANCES else decimal(value, "0.#" if outcome == "dice" else "0.00")
        )

    def _ask(self, anchor: Rect, sample: Sample, role: str) -> None:
        attack = self._attack
        groups: dict[str, list[Button]] = {}
        for team in attack.teams if role == "attacker" else attack.targets(sample.attacker):
            style: Style = "chosen" if team == getattr(sample, role) else "plain"
            choice = Button(
                f"pick-{team}", self._names.of(team), partial(self._pick, sample, **{role: team}), style=style
            )
            groups.setdefault(self._names.colour(attack.position.owners[team]), []).append(choice)
        self._menu.open(anchor, "", list(groups.items()))

    def _pick(self, sample: Sample, **changes: Any) -> None:
        """Changes the sample. If the attacker joins its target's side, the former attacker is the target."""
        picked = sample._replace(**changes)
        opposed = picked.target in self._attack.targets(picked.attacker)
        self._picked = picked if opposed else picked._replace(target=sample.attacker)


def _with_two_sides(position: Position) -> Position:
    """The position with the game's stock units on any side that shows none of its own."""
    stock = stock_of(ruleset_of(position).id)
    present = {position.units[unit].side for unit in position.survivors if not position.units[unit].dummy}
    for side in (side for side in position.setup.side if side not in present):
        for number, model in enumerate(stock.units.values()):
            name = f"sample {len(position.units)}-{number}"
            figures = {
                f"{name}.{rank}": replace(
                    stock.figures[figure], id=f"{name}.{rank}", side=side, unit=name, team=name
                )
                for rank, figure in enumerate(stock.survivors[model.id], 1)
            }
            position = fire_model_of(position).enlisted(replace(model, id=name, side=side), figures)
    return position
