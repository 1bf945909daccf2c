"""What the panels round the table say, and that it fits."""

import pygame
import shapely

from tests import builders
from tests.builders import block, opening
from tests.games.alternating import kit
from tests.games.alternating.kit import spare, unit
from tests.games.alternating.ui.test_playing import begin
from tests.ui.play.test_bots import hinted
from vtt.engine.orders import Shoot
from vtt.files.scenarios.opening import open_scenario, shipped_scenarios
from vtt.ui.menus.matches import Match
from vtt.ui.menus.scenario_list import ScenarioList
from vtt.wording.language import use_language

PLAYERS = ("Jean-Christophe", "Marie-Hélène")


def test_long_french_names_are_cut_neither_at_the_muster_nor_in_the_roster(hands):
    use_language("fr")
    hands.navigator.play(Match(open_scenario(shipped_scenarios()["broken-spire"]), PLAYERS))
    hands.wait().wait().click("start")
    assert hands.elided == set()
    assert not any("…" in words for words in hands.window.gui.written)


def test_a_long_name_peeks_by_its_initials(hands):
    position = builders.position([builders.unit("a", (20, 20), camouflaged=True)])
    hands.navigator.play(Match(position, PLAYERS))
    assert "J.-C." in hands.wait().words()
    assert hands.elided == set()


def test_a_chip_chooses_the_unit_to_deploy(hands):
    begin(hands, [unit("a", None), unit("b", None)])
    hands.click("tab-armies")
    assert "To deploy" in hands.tip("roster-b").text
    hands.click("roster-b", "deploy-one")
    assert hands.position.teams_of("blue") == ["b"]


def test_an_army_is_brought_to_a_table_that_holds_it():
    small, large = (shipped_scenarios()[name] for name in ("ash-market", "broken-spire"))
    army = kit.position([unit("a", (10, 10))], army_points=1000)
    assert ScenarioList().table_for(army, small) == large


def test_a_step_that_may_follow_is_a_button_unless_it_is_refused(hands):
    begin(hands, [unit("a", (10, 10))], [unit("b", (30, 10))])
    hands.click("a.1", "confirm", "open-shoot")
    assert hands.table.mode == "shoot"
    assert not hands.offered("open-charge")
    assert hands.tip("open-charge") == hands.tip("charge")


def test_a_sheet_wears_the_units_colour_and_heads_its_abilities_once(hands):
    abilities = [{"name": "Ward", "text": "Already applied: a save."}, "Oath"]
    begin(hands, [unit("a", (10, 10), colour="#00FF00", abilities=abilities), spare("s")])
    hands.click("a.1", "tab-unit")
    assert "Abilities, for the players to apply Ward Already applied: a save. Oath" in hands.words()
    page = hands.window.gui.find("sheet-a").rect
    title = hands.window.gui.surface.subsurface(page.move_to(height=44, bottom=page.top))
    assert pygame.mask.from_threshold(title, (0, 255, 0), (90, 90, 90)).count() > 50


def test_a_hints_line_is_one_that_sees_the_target(hands, monkeypatch):
    house = block("building", 24, 10, 30, 22.5)
    hands.start([builders.unit("a", (22, 20), (20, 24.5))], [builders.unit("r", (34, 23))], [house])
    hinted(hands, monkeypatch, Shoot("r", unit="a"))
    (line,) = hands.window.screen.tool.sightlines()
    assert not shapely.LineString(line).intersects(shapely.box(24, 10, 30, 22.5))


def test_a_shot_through_two_windows_lifts_the_roof(hands):
    windows = [opening((x, 18), (x, 22), "window") for x in (24, 30)]
    house = block("building", 24, 10, 30, 30, openings=windows)
    hands.start([builders.unit("a", (15, 20))], [builders.unit("r", (40, 20))], [house])
    hands.click("shoot")
    (spot,) = hands.window.screen.tool.roofless_spots()
    assert shapely.box(24, 10, 30, 30).contains(shapely.Point(spot.at))


def test_the_result_says_where_the_points_came_from(hands):
    objectives = [{"at": [20, 20], "points": 3}]
    hands.start([builders.unit("a", (20, 20))], objectives=objectives, turns=1)
    hands.click("end", "end")
    assert "3 points Figures lost: 0 of 1 +3 Objective 1 · turn 1" in hands.words()
    hands.click("new-game")
    assert hands.offered("scenario-0")
