"""What the planner plans on: a scenario being edited, or a game in play."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from functools import partial
from typing import ClassVar

import pygame

from vtt.analysis.planning.fire_model import fire_model_of
from vtt.analysis.planning.plans import ApplyPlan, Plan, at_least_two, laid_out
from vtt.analysis.routes.runs import Run
from vtt.catalogue import ruleset_of
from vtt.engine.movement.paths import require_room
from vtt.engine.offers import refusal_of
from vtt.engine.position import Position
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.plans import plans_of, with_plans
from vtt.files.scenarios.stock_units import stock_of
from vtt.session.commands import KeepPlans
from vtt.session.hot_seat import HotSeat
from vtt.ui.menus.matches import Match
from vtt.ui.play.tabletop import Tabletop
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action, Tip
from vtt.ui.widgets.keys import chord_name
from vtt.ui.widgets.notices import Notice
from vtt.wording.language import _
from vtt.wording.phrasebook import names_for
from vtt.wording.refusals import refusal_text

Plans = tuple[Plan, ...]


class PlanSource(ABC):
    """The position that the planner works on, and the place where its plans are kept.

    `side` is the one whose fire is looked at first. `stock` has the units that a plan may add.
    """

    in_game: ClassVar[bool] = False

    def __init__(self, navigation: Navigation, position: Position, side: str) -> None:
        self.navigation, self.side = navigation, side
        self.stock = stock_of(ruleset_of(position).id)

    @property
    @abstractmethod
    def position(self) -> Position: ...

    @property
    @abstractmethod
    def plans(self) -> Plans: ...

    @abstractmethod
    def set_plans(self, plans: Plans) -> None:
        """Replaces all the plans, as one step to undo."""

    @abstractmethod
    def undo_and_redo(self) -> tuple[Action | None, Action | None]:
        """The actions that undo and redo, each None if there is no such step."""

    @abstractmethod
    def subtitle(self) -> str:
        """The line under the table's title."""

    @abstractmethod
    def exit_button(self) -> Button:
        """The button that leaves the planner."""

    def buttons(self) -> list[Button]:
        """The source's own buttons in the top bar."""
        return []

    @property
    def seat(self) -> HotSeat[Position] | None:
        """The hot seat of the game in play, or None for a draft."""
        return None

    @abstractmethod
    def play_button(self, plan: Plan, watchers: Collection[str], run: Run | None) -> Button:
        """The button that plays on from a plan."""


class DraftSource(PlanSource):
    """A scenario being edited, which keeps the plans in its document."""

    def __init__(self, navigation: Navigation, draft: Draft) -> None:
        super().__init__(navigation, draft.position, draft.position.setup.sides[1].id)
        self._draft = draft
        self._read = (draft.document, plans_of(draft.document))

    @property
    def position(self) -> Position:
        return self._draft.position

    @property
    def plans(self) -> Plans:
        if self._read[0] is not self._draft.document:
            self._read = (self._draft.document, plans_of(self._draft.document))
        return self._read[1]

    def set_plans(self, plans: Plans) -> None:
        self._draft.change(with_plans(self._draft.document, plans))

    def undo_and_redo(self) -> tuple[Action | None, Action | None]:
        draft = self._draft
        return draft.undo if draft.can_undo else None, draft.redo if draft.can_redo else None

    def subtitle(self) -> str:
        return _("Planning table")

    def exit_button(self) -> Button:
        return Button("main-menu", "", self.navigation.main_menu, None, "menu", "bare", Tip(_("Main menu")))

    def buttons(self) -> list[Button]:
        navigation, draft = self.navigation, self._draft
        tip = Tip(_("Save the table with its plans.") + " " + chord_name("S"))
        return [
            Button("edit", _("Edit table"), partial(navigation.edit, draft)),
            Button(
                "save", "", navigation.save_draft, None, "save", "chosen" if draft.unsaved else "plain", tip
            ),
        ]

    def play_button(self, plan: Plan, watchers: Collection[str], run: Run | None) -> Button:
        return Button("play", _("Play it out"), partial(self._play, plan, watchers, run), style="brass")

    def _play(self, plan: Plan, watchers: Collection[str], run: Run | None) -> None:
        position = laid_out(self.position, self.stock, plan)
        sides = {position.units[unit].side for unit in position.survivors}
        refusal = refusal_of(partial(require_room, position, position.footprints))
        faults = (
            [refusal_text(refusal, names_for(position))]
            if refusal
            else [_("The table has problems. Click Edit table to see and mend them.")]
            * bool(self._draft.problems)
        )
        if len(sides) < 2:
            faults = [_("Each side needs a unit. Put a gun down with Weapon, and an attacker with Route.")]
        if faults:
            self.navigation.tell(_("This plan cannot be played yet"), "\n".join(faults))
            return
        routes = {plan.runner: run} if plan.runner and run else {}
        ready = fire_model_of(position).on_watch(watchers)
        self.navigation.play(
            Match(
                ready,
                self.navigation.preferences.players,
                open_table=True,
                mustered=True,
                solo=True,
                routes=routes,
            )
        )


class GameSource(PlanSource):
    """A game in play, of which the planner sees only what the screen may show.

    Each player's plans are kept apart, and saved with the game.
    """

    in_game = True

    def __init__(self, navigation: Navigation, table: Tabletop, back: Action) -> None:
        seat, view = table.seat, table.seat.view
        player = seat.decision.side if seat.decision else view.setup.sides[0].id
        chosen = next((f.side for f in view.figures.values() if f.team == table.selected), None)
        # At a prompt it is the player's own fire that is in question, and otherwise the enemy's.
        reacts = seat.decision and seat.decision.kind == "reaction"
        super().__init__(navigation, view, chosen or (player if reacts else view.setup.opponent(player)))
        self._table, self._view, self._back = table, view, back
        self._owner = "" if seat.solo and seat.open_table else " ".join([player, *sorted(seat.sides)])
        self._past = table.plans.setdefault(self._owner, [])
        self._future: list[Plans] = []

    @property
    def position(self) -> Position:
        return self._view

    @property
    def seat(self) -> HotSeat[Position]:
        return self._table.seat

    @property
    def plans(self) -> Plans:
        # With his secrets showing, a player starts from the plans that he made in the open.
        kept = self.seat.plans
        return at_least_two(kept.get(self._owner, kept.get(self._owner.partition(" ")[0], ())))

    def set_plans(self, plans: Plans) -> None:
        if plans != self.plans:
            self._future[:] = [plans]
            self._step(self._future, self._past)

    def _step(self, source: list[Plans], left: list[Plans]) -> None:
        left.append(self.plans)
        self.seat.submit(KeepPlans(self._owner, source.pop()))

    def undo_and_redo(self) -> tuple[Action | None, Action | None]:
        past, future = self._past, self._future
        return partial(self._step, past, future) if past else None, partial(
            self._step, future, past
        ) if future else None

    def subtitle(self) -> str:
        return _("Turn {turn} · plans change nothing", turn=self._view.turn)

    def exit_button(self) -> Button:
        return Button("back", "", self._back, None, "left", "bare", Tip(_("Back to the game")))

    def buttons(self) -> list[Button]:
        return [Button("to-game", _("Back to the game"), self._back)]

    def play_button(self, plan: Plan, watchers: Collection[str], run: Run | None) -> Button:
        ask = partial(self._ask, ApplyPlan(self.stock, plan)) if plan.at or plan.levels else None
        tip = None if ask else Tip(_("This plan moves no figure."))
        return Button("play", _("Play it out"), ask, style="brass", tip=tip)

    def _ask(self, change: ApplyPlan) -> None:
        navigation, seat = self.navigation, self._table.seat
        if refusal := change.check(seat.session.game):
            navigation.tell(_("This plan cannot be played yet"), seat.reason(refusal))
            return
        words = _("The referee puts the figures where this plan has them. That is logged, and can be undone.")
        buttons = [
            Button("cancel", _("Cancel"), navigation.dismiss, pygame.K_ESCAPE),
            Button(
                "confirm", _("Play it out"), partial(self._take_up, change), pygame.K_RETURN, style="brass"
            ),
        ]
        navigation.ask(Notice(_("Play on from this plan?"), words, buttons))

    def _take_up(self, change: ApplyPlan) -> None:
        """Has the referee put the figures where the plan has them, and goes back to the game."""
        if self._table.intervene(change):
            self.set_plans(
                tuple(Plan(name=plan.name) if plan == change.plan else plan for plan in self.plans)
            )
        self._back()
