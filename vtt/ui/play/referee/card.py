"""The referee's card: a page each for figures, profiles, tokens, the table, dice, rules and the score."""

from functools import partial

from pygame import Rect

from vtt.drawing.canvas.palette import BRASS, INK, SIDE_COLOURS
from vtt.drawing.table.pen import Pen
from vtt.engine.deployment.places import unplaced
from vtt.engine.referee.interventions import (
    Intervention,
    MoveFigures,
    RemoveFigure,
    SetDial,
    SetScore,
    restorable,
    table_refusal,
)
from vtt.engine.referee.powers import Dial
from vtt.engine.referee.rulings import MOST_DICE, FixCard, Lift, PauseAfterRolls, RollFreely, UseRealDice
from vtt.engine.referee.troops import TakeOff
from vtt.geometry.points import Point, Pose
from vtt.ui.play.panels.card import Card
from vtt.ui.play.referee.ground_page import GroundPage
from vtt.ui.play.referee.rows import ARROWS, browser, divider, stepper, switch
from vtt.ui.play.referee.tool import FigureHandling
from vtt.ui.play.referee.troop_pages import TroopPages
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.play.tools.moving import WHEEL_ANGLE
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button, draw_choice
from vtt.ui.widgets.gui import Action, Gui, Tip
from vtt.wording.language import _
from vtt.wording.phrasebook import phrasebook_of
from vtt.wording.terms import capitalised

_COLOURS = SIDE_COLOURS[0]._replace(banner=BRASS, glyph=INK)


class Refereeing(FigureHandling):
    """The tool of referee mode, with its card."""

    shows_sheet, has_list = False, True

    def __init__(self, table: Tabletop, navigation: Navigation) -> None:
        super().__init__(table)
        self._troops, self._ground = TroopPages(table, navigation), GroundPage(table)
        self._page = "figures"
        self._free_dice = 1
        # Where the lists of lost figures and of cards are open.
        self._browsed: dict[str, int] = {}

    def pick(self, figure: str | None) -> None:
        super().pick(figure)
        if figure and self._page not in ("profile", "tokens"):
            self._page = "figures"

    def grab(self, point: Point) -> bool:
        return self._page != "table" and super().grab(point)

    def click(self, point: Point, adding: bool) -> bool:
        if self._page != "table":
            return super().click(point, adding)
        self._ground.click(point)
        return True

    def draw_over(self, pen: Pen) -> None:
        if self._page == "table":
            self._ground.draw(pen, self.pointer)
        super().draw_over(pen)

    def _action_for(self, intervention: Intervention) -> Action:
        return partial(self.table.intervene, intervention)

    def draw_list(self, gui: Gui, room: Rect) -> int:
        """Draws the card at the head of the side panel, where it hides no figure. The log has the rest."""
        card = Card(gui, _("Referee"), "whistle", _COLOURS)
        if self.adding or self.bringing:
            card.text(_("Click where it should stand."))
            card.buttons(Button("cancel", _("Cancel"), self.cancel, style="paper"), height=34)
        else:
            self._add_page(card)
        place = Rect((0, 0), card.size).move_to(midtop=(room.centerx, room.top - gui.px(4)))
        card.draw(place)
        return place.bottom

    def _add_page(self, card: Card) -> None:
        def draw_tabs(pages: dict[str, str], row: Rect) -> None:
            draw_choice(
                card.gui, row, "referee", pages, self._page, partial(setattr, self, "_page"), paper=True
            )

        card.row(
            26, partial(draw_tabs, {"figures": _("Figures"), "profile": _("Profile"), "tokens": _("Tokens")})
        )
        card.row(
            26,
            partial(
                draw_tabs, {"table": _("Table"), "dice": _("Rolls"), "rules": _("Rules"), "score": _("Score")}
            ),
        )
        divider(card)
        writers = {
            "figures": self._figures_page,
            "profile": self._profile_page,
            "tokens": self._tokens_page,
            "table": self._ground.add_to,
            "dice": self._dice_page,
            "rules": self._rules_page,
            "score": self._score_page,
        }
        writers[self._page](card)

    def _name_row(self, card: Card, *names: str) -> None:
        card.text(capitalised(" · ".join(dict.fromkeys(map(self.table.seat.names.of, names)))), bold=True)

    def _profile_page(self, card: Card) -> None:
        if figure := self.figure:
            self._name_row(card, self.view.figures[figure].team, figure)
            self._troops.add_profile(card, figure)
        else:
            card.text(_("Click a figure to change its profile, or its unit's."))

    def _tokens_page(self, card: Card) -> None:
        if figure := self.figure:
            self._name_row(card, self.view.figures[figure].team)
            self._troops.add_tokens(card, self.view.figures[figure].team)
        else:
            card.text(_("Click a figure to give its unit tokens, or to take them off."))

    def _figures_page(self, card: Card) -> None:
        table, view, names = self.table, self.view, self.table.seat.names
        if refusal := table_refusal(table.seat.session.game):
            card.warning(table.seat.reason(refusal))
        elif self.figure:
            self._figure_rows(card, self.figure)
        else:
            card.text(_("Drag any figure to wherever it fits. Click one to change it, remove it or copy it."))
            self._team_switch(card)
            if absent := self.absent:
                unit = absent[
                    browser(card, "absent", [capitalised(names.of(unit)) for unit in absent], self._browsed)
                ]
                pick = partial(self.pick, unplaced(view, unit)[0])
                card.buttons(
                    Button("pick-absent", _("Pick this unit, which is off the table"), pick, style="paper"),
                    height=32,
                )
            if away := self.taken_off:
                team = away[
                    browser(card, "away", [capitalised(names.of(team)) for team in away], self._browsed)
                ]
                put_back = partial(setattr, self, "bringing", team)
                card.buttons(
                    Button("put-back", _("Put this unit back on the table"), put_back, style="paper"),
                    height=32,
                )
            if lost := restorable(view):
                labels = [" · ".join(dict.fromkeys(map(names.of, (view.figures[n].unit, n)))) for n in lost]
                back = partial(self.add, lost[browser(card, "lost", labels, self._browsed)])
                card.buttons(
                    Button("bring-back", _("Bring back this casualty"), back, style="paper"), height=32
                )

    def _team_switch(self, card: Card) -> None:
        flip = partial(setattr, self, "whole_team", not self.whole_team)
        switch(card, "whole-team", _("Drag its comrades with it"), self.whole_team, flip)

    def _figure_rows(self, card: Card, figure: str) -> None:
        view = self.view
        self._name_row(card, view.figures[figure].team, figure)
        if figure not in view.poses:
            self._absent_rows(card, figure)
        for dial in self.table.seat.session.game.ruleset.referee.dials(view, figure):
            self._dial_row(card, figure, dial)
        turns = []
        if pose := view.poses.get(figure):
            self._team_switch(card)
            for way, icon, words, by in (
                ("left", "undo", _("Turn left"), -1),
                ("right", "turn", _("Turn right"), 1),
            ):
                turned = MoveFigures({figure: Pose(*pose.at, pose.facing + by * WHEEL_ANGLE)})
                turns.append(
                    Button(f"wheel-{way}", "", self._action_for(turned), None, icon, "paper", Tip(words))
                )
        card.buttons(
            *turns,
            Button(
                "copy",
                _("Copy"),
                partial(self.add, figure),
                style="paper",
                tip=Tip(_("Add another like it to its unit.")),
            ),
            Button(
                "remove",
                _("Remove"),
                self._action_for(RemoveFigure(figure)),
                style="paper",
                tip=Tip(_("It counts as a casualty.")),
            ),
            height=32,
        )
        if pose:
            take_off = self._action_for(TakeOff(tuple(view.teams_in(view.figures[figure].unit))))
            tip = Tip(_("It is not destroyed, gives no points, and can be put back."))
            card.buttons(
                Button("take-off", _("Take the unit off the table"), take_off, style="paper", tip=tip),
                height=32,
            )

    def _absent_rows(self, card: Card, figure: str) -> None:
        """Adds rows for a unit that is off the table, whose figures cannot be clicked."""
        unit = self.view.figures[figure].unit
        figures = unplaced(self.view, unit)
        if figures[1:]:
            index = figures.index(figure)
            back, on = (partial(self.pick, figures[(index + by) % len(figures)]) for by in (-1, 1))
            reading = _("Figure {number} of {total}", number=index + 1, total=len(figures))
            stepper(card, "comrade", "", reading, (back, on), icons=ARROWS)
        bring = partial(setattr, self, "bringing", unit)
        card.buttons(Button("bring-on", _("Put the unit on the table"), bring, style="paper"), height=32)

    def _dial_row(self, card: Card, figure: str, dial: Dial) -> None:
        book, name = phrasebook_of(self.view), f"dial-{dial.name}"
        label, reading = _(book.dials[dial.name]), book.reading(dial.name, dial.value)
        locked = Tip(self.table.seat.reason(dial.locked)) if dial.locked else None
        if (dial.least, dial.most) == (0, 1):
            flip = self._action_for(SetDial(figure, dial.name, 1 - dial.value))
            switch(card, name, label, bool(dial.value), flip, locked)
            return
        less, more = (
            self._action_for(SetDial(figure, dial.name, value))
            if dial.least <= value <= dial.most and not locked
            else None
            for value in (dial.value - 1, dial.value + 1)
        )
        stepper(
            card,
            name,
            label,
            reading,
            (less, more),
            locked,
            ("minus", "plus") if reading.isdigit() else ARROWS,
        )

    def _dice_page(self, card: Card) -> None:
        table, game, count = self.table, self.table.seat.session.game, self._free_dice
        real = game.dice.real
        switch(
            card,
            "real-dice",
            _("We roll real dice, and type them in"),
            real,
            self._action_for(UseRealDice(not real)),
        )
        pauses = game.dice.pauses and not game.dice.paid_rerolls
        flip = self._action_for(PauseAfterRolls(not pauses))
        switch(card, "pause-after-rolls", _("Pause after each roll, to re-roll a die"), pauses, flip)
        fix = partial(setattr, table, "dialog", "fix-dice")
        card.buttons(Button("fix-dice", _("Fix the next dice…"), fix, style="paper"), height=32)
        self._card_rows(card)
        less, more = (
            partial(setattr, self, "_free_dice", n) if 1 <= n <= MOST_DICE else None
            for n in (count - 1, count + 1)
        )
        divider(card)
        stepper(card, "free", _("Free dice to roll"), str(count), (less, more))
        card.buttons(
            *(
                Button(
                    f"roll-d{sides}",
                    _("{count}D{sides}", count=count, sides=sides),
                    self._action_for(RollFreely(count, sides)),
                    style="paper",
                )
                for sides in (3, 6, 10)
            ),
            height=32,
        )

    def _card_rows(self, card: Card) -> None:
        """Adds rows that fix the next card, among those that the screen may show."""
        game, book, names = self.table.seat.session.game, phrasebook_of(self.view), self.table.seat.names
        if not (deck := game.ruleset.cards(self.view)):
            return
        divider(card)
        chosen = deck[
            browser(card, "card", [capitalised(book.card(name, names)) for name in deck], self._browsed)
        ]
        fixed = game.dice.forced_cards[:1] == (chosen,)
        waits = game.ruleset.referee.card_turn(self.view, chosen) is not None
        label = _("Draw it first next turn") if waits else _("Draw this card next")
        switch(card, "fix-card", label, fixed, self._action_for(FixCard(None if fixed else chosen)))

    def _rules_page(self, card: Card) -> None:
        card.note(_("Ticked rules are lifted for the next order. For any other, click its refusal."))
        labels = phrasebook_of(self.view).subjects
        for subject, codes in self.table.seat.session.game.ruleset.referee.subjects.items():
            lifted = codes[0] in self.view.waived
            switch(
                card,
                f"lift-{subject}",
                _(labels[subject]),
                lifted,
                self._action_for(Lift(subject, not lifted)),
            )

    def _score_page(self, card: Card) -> None:
        for side in self.view.setup.side:
            points = self.view.score[side]
            less, more = (
                self._action_for(SetScore(side, n)) if n >= 0 else None for n in (points - 1, points + 1)
            )
            stepper(card, f"score-{side}", self.table.seat.names.side(side), str(points), (less, more))
        self._troops.add_counters(card)
