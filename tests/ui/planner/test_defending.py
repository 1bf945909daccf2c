"""The Defend tool, storeys and named plans, through real mouse events."""

import pygame
import pytest

from tests.builders import block, opening, piece, scenario, unit
from tests.ui.planner.test_planner import lane, plan_on
from vtt.analysis.planning.plans import Plan
from vtt.files.saves.saved_game import SavedGame
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.plans import plans_of
from vtt.files.user.folders import scenario_folder
from vtt.session.commands import KeepPlans
from vtt.wording.language import use_language


def belfry():
    """A tower behind a long wall, at whose foot is dead ground."""
    tower = block("building", 46, 14, 54, 26, storeys=3, openings=[opening((46, 15), (46, 25), "window")])
    terrain = [tower, piece("high-wall", (34, 0), (34, 40), height=10)]
    return Draft({**scenario([], [], terrain), "table": {"width": 60, "height": 40}}, scenario_folder())


def test_a_second_gun_closes_the_dead_ground_of_one_in_a_tower(hands):
    planner = plan_on(hands, belfry())
    hands.click((48, 20))
    blind = planner.updater.survey.coverage.single.area
    hands.click("storey-2")
    assert planner.updater.survey.coverage.single.area > blind + 200
    hands.click("route", (30.5, 5), (30.5, 35))
    assert planner.updater.run.arrives == 1
    hands.click("defend", "zone", "zone-table", "goal-route")
    assert len(planner.tool.search.layouts) == 3
    hands.click("layout-1", "layout-0", "keep-layout")
    assert (planner.state.index, len(planner.state.all_watchers)) == (1, 2)
    assert planner.updater.run.arrives < 0.7
    assert planner.state.position.level("machine-gun-1.1") == 2
    assert not hands.elided


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_brief_with_four_guns_and_two_boxes_fits_a_small_screen(hands, language):
    use_language(language)
    draft = Draft({"ruleset": "alternating", "table": {"width": 24, "height": 14}}, scenario_folder())
    planner = plan_on(hands, draft)
    hands.click("defend", *["add-gun", "stock-anti-tank"] * 3, "goal-area", "zone", "zone-drawn")
    hands.drag((14, 1), (23, 13))
    hands.drag((18, 5), (22, 9))
    brief = planner.tool.search.brief
    assert (len(brief.guns), round(brief.zone.area), round(brief.goal.area)) == (4, 108, 16)
    assert not hands.offered("add-gun")
    assert hands.window.gui.surface.get_rect().contains(hands.window.gui.find("keep-layout").rect)
    assert planner.state.source.plans[0].is_blank
    assert not hands.elided


def rename(hands, name):
    hands.click("plans", "rename-plan")
    hands.type(name)
    hands.key(pygame.K_RETURN)


def test_plans_are_added_named_deleted_and_saved_with_the_table(hands):
    state = plan_on(hands, draft := lane()).state
    hands.click((40, 55), "copy-plan", "copy-plan", "plans", "new-plan")
    rename(hands, "Ambush")
    assert [state.plan_name(index) for index in range(4)] == ["Plan A", "Plan B", "Plan C", "Ambush"]
    hands.click("plans", "open-plan-1", "plans", "delete-plan")
    saved = plans_of(Draft.open(draft.save("Lane")).document)
    assert [(plan.name, len(plan.extras)) for plan in saved] == [("", 1), ("", 1), ("Ambush", 0)]
    hands.click("plans", "open-plan-2", "undo", "undo", "undo")
    assert len(state.source.plans) == 3


def test_the_plans_of_a_game_are_saved_with_it(hands, tmp_path):
    hands.start([unit("a", (20, 40))], [unit("r", (70, 40))]).click("planner", "weapon", (60, 20))
    rename(hands, "Their gun")
    source = hands.window.screen.state.source
    SavedGame(source.seat).write(tmp_path / "game.sandtable", "game")
    hands.navigator.open_save(tmp_path / "game.sandtable")
    hands.wait().click("planner")
    assert hands.window.screen.state.source.plans == source.plans
    assert source.plans[0].name == "Their gun"


def test_a_player_who_acts_in_secret_finds_his_plans_and_changes_them_in_secret(hands):
    hands.start(
        [unit("a", (20, 40), camouflaged=True)], [unit("r", (100, 80))], [block("woods", 10, 30, 30, 50)]
    )
    seat = hands.table.seat
    seat.submit(KeepPlans("blue", (Plan(name="Open"),)))
    hands.click("act-in-secret", "lift-curtain", "planner")
    assert hands.window.screen.state.plan_name(0) == "Open"
    rename(hands, "Secret")
    assert {owner: plans[0].name for owner, plans in seat.plans.items()} == {
        "blue": "Open",
        "blue blue": "Secret",
    }
