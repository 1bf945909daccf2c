"""The referee's rows for a figure's profile, a team's tokens and the sides' counters."""

from collections.abc import Callable, Sequence
from functools import partial

from vtt.engine.referee.adjustments import Adjustment, AdjustRoll, kept_adjustments
from vtt.engine.referee.interventions import Intervention, table_refusal
from vtt.engine.referee.powers import Characteristic
from vtt.engine.referee.tallies import LONGEST_NAME, SetCounter, SetTokens, counters_in_play, tokens_in_play
from vtt.engine.referee.troops import ChangeProfile
from vtt.engine.special.bearers import members
from vtt.engine.special.conditions import token_count
from vtt.engine.special.tokens import MOST_IN_A_COUNTER
from vtt.engine.special.vocabulary import MOST_TOKENS
from vtt.ui.play.panels.card import Card
from vtt.ui.play.referee.rows import a_few_of, browser, divider, removable, stepper, switch
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action
from vtt.ui.widgets.name_dialog import NameDialog
from vtt.wording.language import _
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.referee import adjustment_text, weapon_name

_MOST_TOKENS_SHOWN, _MOST_COUNTERS_SHOWN = 5, 3


class TroopPages:
    """Adds those rows to the referee's card."""

    def __init__(self, table: Tabletop, navigation: Navigation) -> None:
        self._table, self._navigation = table, navigation
        self._comrades = True
        self._places: dict[str, int] = {}

    def _action_for(self, intervention: Intervention) -> Action:
        return partial(self._table.intervene, intervention)

    def add_profile(self, card: Card, figure: str) -> None:
        seat, view = self._table.seat, self._table.seat.view
        if refusal := table_refusal(seat.session.game):
            card.warning(seat.reason(refusal))
            return
        # By weapon, after the figure's own.
        groups: dict[str, list[Characteristic]] = {}
        for number in seat.session.game.ruleset.referee.characteristics(view, figure):
            groups.setdefault(number.name.rpartition("/")[0], []).append(number)
        if groups and members(view, view.figures[figure].team)[1:]:
            flip = partial(setattr, self, "_comrades", not self._comrades)
            switch(card, "with-comrades", _("Change its comrades too"), self._comrades, flip)
        for number in groups.pop("", ()):
            self._characteristic_row(card, figure, number)
        if groups:
            divider(card)
            shown = browser(
                card, "weapon", [weapon_name(view, figure, name) for name in groups], self._places
            )
            for number in list(groups.values())[shown]:
                self._characteristic_row(card, figure, number)

    def _characteristic_row(self, card: Card, figure: str, number: Characteristic) -> None:
        book, name = phrasebook_of(self._table.seat.view), number.name.rpartition("/")[2]
        less, more = (
            self._action_for(ChangeProfile(figure, number.name, by, self._comrades))
            if number.least <= number.value + by <= number.most
            else None
            for by in (-1, 1)
        )
        reading = book.characteristic_reading(figure, name, number.value)
        stepper(
            card,
            f"profile-{name}",
            _(book.characteristics[name]),
            reading,
            (less, more),
            narrow=len(reading) < 7,
        )

    def add_tokens(self, card: Card, team: str) -> None:
        view = self._table.seat.view
        known = tokens_in_play(view)
        for name in a_few_of(card, "tokens", known, _MOST_TOKENS_SHOWN, self._places):
            count = token_count(view, team, name)
            self._count_row(card, f"token-{name}", name, count, MOST_TOKENS, partial(SetTokens, team, name))

        def give(name: str) -> Intervention:
            return SetTokens(team, name, token_count(view, team, name) + 1)

        words = _("The unit gets one. A special rule that asks for a token of this name will count it.")
        ask = partial(self._ask_name, _("New token"), words, known, give)
        card.buttons(Button("new-token", _("New token…"), ask, None, "token", "paper"), height=32)
        for purpose, kept in kept_adjustments(view, team).items():
            label = f"{_(phrasebook_of(view).rolls[purpose])} · {adjustment_text(kept, purpose, view)}"
            removable(
                card,
                f"drop-{purpose}",
                label,
                self._action_for(AdjustRoll((team,), purpose, Adjustment(), True)),
            )

    def add_counters(self, card: Card) -> None:
        view, names = self._table.seat.view, self._table.seat.names
        known = counters_in_play(view)
        for name in a_few_of(card, "counters", known, _MOST_COUNTERS_SHOWN, self._places):
            divider(card)
            card.text(name, bold=True)
            for side in view.setup.side:
                value, setting = view.counters.get(side, {}).get(name, 0), partial(SetCounter, side, name)
                self._count_row(
                    card, f"counter-{name}-{side}", names.side(side), value, MOST_IN_A_COUNTER, setting
                )

        def start(name: str) -> Intervention:
            side = view.setup.sides[0].id
            return SetCounter(side, name, view.counters.get(side, {}).get(name, 0))

        words = _("Each side gets a counter of this name, such as command points.")
        ask = partial(self._ask_name, _("New counter"), words, known, start)
        card.buttons(Button("new-counter", _("New counter…"), ask, None, "counter", "paper"), height=32)

    def _count_row(
        self, card: Card, name: str, label: str, count: int, most: int, setting: Callable[[int], Intervention]
    ) -> None:
        less, more = (
            self._action_for(setting(n)) if 0 <= n <= most else None for n in (count - 1, count + 1)
        )
        stepper(card, name, label, str(count), (less, more))

    def _ask_name(
        self, title: str, words: str, known: Sequence[str], make: Callable[[str], Intervention]
    ) -> None:
        """Asks for a name. One that differs from a `known` one only in its capitals is taken for that."""

        def accept(typed: str) -> None:
            self._navigation.dismiss()
            if name := typed.strip():
                self._table.intervene(make(next((n for n in known if n.casefold() == name.casefold()), name)))

        dismiss = self._navigation.dismiss
        self._navigation.ask(NameDialog(title, words, "", _("Add"), accept, dismiss, longest=LONGEST_NAME))
