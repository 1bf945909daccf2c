"""The choice of plan in the top bar: the two that are compared, and a list of them all."""

from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect

from vtt.analysis.planning.plans import LONGEST_NAME, MOST_PLANS, Plan
from vtt.ui.planner.state import PlannerState
from vtt.ui.widgets.controls import Button, Style, columns, draw_button
from vtt.ui.widgets.dropdown import Dropdown
from vtt.ui.widgets.gui import Gui, Hotspot, Tip
from vtt.ui.widgets.name_dialog import NameDialog
from vtt.wording.language import _

WIDTH = 262


def draw_plans(gui: Gui, rect: Rect, state: PlannerState, dropdown: Dropdown) -> None:
    *tabs, more, copy = columns(gui, rect, (92, 92, 30, 36), 4)
    for cell, index in zip(tabs, sorted((state.index, state.other)), strict=True):
        name = state.plan_name(index)
        style: Style = "brass" if index == state.index else "plain"
        draw_button(
            gui,
            cell,
            Button(f"plan-{index}", name, partial(state.open, index), style=style, tip=Tip(name)),
            14,
        )
    gui.add(Hotspot("", Rect(), partial(state.open, state.other), (pygame.K_TAB,)))
    gui.list_key("Tab", _("Switch between the two plans"))
    dropdown.draw(gui, more, "plans", "", _choices(state))
    plan = replace(state.source.plans[state.index], name="")
    duplicate = partial(state.add_plan, plan) if state.has_room and not plan.is_blank else None
    tip = Tip(_("Copy this plan, to try a change in the copy."))
    draw_button(gui, copy, Button("copy-plan", "", duplicate, None, "duplicate", "bare", tip))


def _choices(state: PlannerState) -> list[Button]:
    count = len(state.source.plans)
    return [
        *(
            Button(
                f"open-plan-{index}",
                state.plan_name(index),
                partial(state.open, index),
                style="chosen" if index == state.index else "plain",
            )
            for index in range(count)
        ),
        Button(
            "new-plan",
            _("New plan"),
            partial(state.add_plan, Plan()) if count < MOST_PLANS else None,
            None,
            "plus",
        ),
        Button("rename-plan", _("Rename this plan…"), partial(_ask_name, state)),
        Button("delete-plan", _("Delete this plan"), state.delete_plan, None, "cross"),
    ]


def _ask_name(state: PlannerState) -> None:
    navigation = state.source.navigation

    def rename(name: str) -> None:
        navigation.dismiss()
        state.change(replace(state.source.plans[state.index], name=name.strip()))

    title, words = _("Rename this plan"), _("The name is shown in the planner, and on the printed map.")
    name = state.plan_name(state.index)
    navigation.ask(
        NameDialog(title, words, name, _("Rename"), rename, navigation.dismiss, longest=LONGEST_NAME)
    )
