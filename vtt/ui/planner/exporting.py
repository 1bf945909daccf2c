"""Writing a plan's sheet, and telling where it is."""

import pygame

from vtt.drawing.plans.plan_map import PlanMap
from vtt.drawing.plans.plan_sheet import plan_sheet
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import plan_folder
from vtt.files.user.writing import fresh_path, write_atomically
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.notices import Notice, open_outside
from vtt.wording.language import _, localised


def export_plan(
    navigation: Navigation, plan_map: PlanMap, plan: str, heading: str, owner: str | None
) -> None:
    """Writes a plan as a picture in the plans folder, and offers to open it.

    `owner` is the player whose secrets the map shows, if it shows any.
    """
    try:
        path = fresh_path(plan_folder(), f"{localised(plan_map.position.setup.title)[:36]} {plan}", ".png")
        write_atomically(path, plan_sheet(plan_map, f"{plan} · {heading}").png())
    except BadInput as error:
        navigation.tell(_("The map was not written"), str(error))
        return
    words = _("It has the scale, the legend, and where each gun stands from two edges of the table:")
    if owner:
        words = _("It shows the secrets of {side}.", side=owner) + " " + words

    def show() -> None:
        if trouble := open_outside(path):
            navigation.tell(_("The map is ready"), f"{trouble}\n{path}")

    buttons = [
        Button("close", _("Close"), navigation.dismiss, pygame.K_ESCAPE),
        Button("open-map", _("Open it"), show, pygame.K_RETURN, style="brass"),
    ]
    navigation.ask(Notice(_("The map is ready"), f"{words}\n{path}", buttons))
