"""A friend's file chooses its own names, which must stay text and never become a path."""

from html import escape

import pygame
import pytest

from tests.files.samples import ambush, written
from tests.report.games import play, story_of
from tests.ui.hands import Hands
from vtt.files.saves.autosave import Autosave
from vtt.files.saves.folder import path_for
from vtt.files.saves.saved_game import SavedGame
from vtt.files.scenarios.opening import open_scenario
from vtt.files.scenarios.variants import variant_path
from vtt.files.scenarios.writing import scenario_path
from vtt.files.user.writing import fresh_path
from vtt.report.page import export_report
from vtt.ui.menus.matches import Match
from vtt.ui.widgets.text_fields import TextFields

NAME = "../../<i>{0}{x}%s"


def test_a_scenarios_names_stay_text_in_its_report_and_its_files_stay_at_home(tmp_path, home):
    places = ["title", "briefing", "sides.0.id", "sides.1.name", "sides.0.units.0.name", "objectives.0.name"]
    places += ["profiles.trooper.name", "weapons.carbine.name", "sides.0.units.0.teams.a", "terrain.0.id"]
    source = written(ambush(dict.fromkeys(places, NAME)), tmp_path)
    seat = play(Match(open_scenario(source), (NAME, "Camille"), seed=3, mustered=True).seated(), 25)
    autosave = Autosave(SavedGame(seat, NAME, NAME))
    autosave()
    report = export_report(story_of(seat))
    page = report.read_text("utf-8")
    assert escape(NAME) in page
    assert "<i>{0}" not in page
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == {source, report, autosave.path}
    assert report.resolve().parent.parent == autosave.path.resolve().parent.parent == home


@pytest.mark.parametrize("name", [NAME, "/etc/x", "..\\..\\x", "..", "C:x"])
def test_a_name_makes_one_file_name(home, name):
    paths = [
        path_for(name),
        scenario_path(name),
        variant_path(name, "alternating"),
        fresh_path(home / "plans", name, ".png"),
    ]
    assert {path.resolve().parent.parent for path in paths} == {home}


def test_a_text_field_draws_markup_as_it_is_typed():
    hands = Hands()
    gui, rect = hands.window.gui, pygame.Rect(0, 0, 400, 40)

    def drawn(text):
        gui.surface.fill("black")
        TextFields([text], 40).draw(gui, [rect], 0)
        return pygame.image.tobytes(gui.surface.subsurface(rect), "RGB")

    try:
        # As markup, each pair would look alike.
        assert drawn("<b></b>x") != drawn("x")
        assert drawn("&lt;") != drawn("<")
    finally:
        hands.close()
