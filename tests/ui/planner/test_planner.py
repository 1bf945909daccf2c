"""The planner, through real mouse events."""

import pygame
import pytest

from tests.builders import block, dummy, piece, scenario, unit
from tests.games.alternating import kit
from tests.games.alternating.ui.test_playing import begin
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.plans import plans_of
from vtt.files.user.folders import plan_folder, scenario_folder
from vtt.ui.planner.screen import Planner
from vtt.ui.play.screen import PlayScreen
from vtt.wording.language import use_language


def plan_on(hands, draft):
    hands.navigator.plan(draft)
    return hands.wait().window.screen


def lane():
    """A street under the gun's eye, and a longer way behind a wall."""
    terrain = [piece("high-wall", (25, 20), (55, 20))]
    document = {**scenario([], [], terrain), "table": {"width": 80, "height": 60}}
    return Draft(document, scenario_folder())


def test_a_lane_is_found_closed_printed_and_played(hands):
    planner = plan_on(hands, draft := lane())
    hands.click((40, 55))
    hands.drag((34.5, 55), (40, 40))
    hands.click("arc-less", "route", (10, 28), (70, 28))
    assert planner.state.position.poses["machine-gun-1.1"].facing == pytest.approx(270, abs=2)
    assert planner.updater.shortest.arrives < 0.9
    hands.click("safest")
    assert (planner.updater.safest.arrives, planner.updater.safest.watchers) == (1, ())
    hands.click("copy-plan")
    hands.drag((40, 55), (40, 58))
    hands.click("select", (40, 58), "arc-more", "arc-more", "arc-more")
    assert planner.updater.safest.arrives < 1
    hands.click("plan-0")
    assert planner.updater.safest.arrives == 1
    hands.click("export")
    (sheet,) = plan_folder().iterdir()
    assert pygame.image.load(sheet).width > 2000
    hands.click("close")
    assert plans_of(Draft.open(draft.save("Lane")).document) == planner.state.source.plans
    hands.click("play")
    assert isinstance(hands.window.screen, PlayScreen)
    assert set(hands.position.standing) == {"machine-gun-1", "squad-1"}
    assert not hands.elided


@pytest.mark.parametrize(
    ("ruleset", "language"), [("action-points", "fr"), ("alternating", "fr"), ("alternating", "en")]
)
def test_every_tool_and_map_fits_a_small_screen(hands, ruleset, language):
    use_language(language)
    draft = Draft({"ruleset": ruleset, "table": {"width": 40, "height": 24}}, scenario_folder())
    state = plan_on(hands, draft).state
    hands.click((30, 12), "weapon", "stock-anti-tank", (30, 20), "route", (5, 5), (20, 20), "safest")
    hands.click(
        "probe", (15, 12), "map-danger", "map-reverse", "select", "scope-figure", "map-coverage", "tape"
    )
    hands.drag((30, 12), (30, 20))
    assert len(state.watchers) == 1
    hands.click("select", "remove", "undo", "redo", "side")
    assert len(state.plan.extras) == 2
    assert not hands.elided


def test_a_gun_is_not_dropped_in_a_wall_and_its_field_follows_the_drag(hands):
    planner = plan_on(hands, lane())
    hands.click((60, 40))
    before = planner.state.plan, planner.updater.survey.coverage
    hands.press((60, 40))
    hands.point_at((40, 20))
    assert planner.updater.survey.coverage != before[1]
    hands.release()
    assert planner.state.plan == before[0]
    assert "high wall" in hands.wait().words()


def test_a_plan_with_one_side_says_what_it_lacks(hands):
    plan_on(hands, lane())
    hands.click((60, 40), "play")
    assert "Each side needs a unit" in hands.words()


def test_in_a_game_a_plan_changes_nothing_until_it_is_played(hands):
    begin(hands, [kit.unit("a", (10, 10))], [kit.unit("r", (30, 10))], [block("rock", 18, 14, 22, 18)])
    play, before = hands.window.screen, hands.game
    hands.click("planner", "probe", (10, 10))
    assert "1 of 1 can fire here" in hands.words()
    hands.drag((10, 10), (12, 20))
    hands.click("to-game")
    assert (hands.window.screen, hands.game) == (play, before)
    hands.click("planner", "play", "confirm")
    assert hands.position.poses["a.1"].at == pytest.approx((12, 20), abs=0.2)
    hands.click("undo")
    assert hands.game == before


def test_it_shows_nothing_of_what_is_under_a_marker(hands):
    frames = []
    for hidden in (unit("mg", (80, 40, 180), profile="gunner", camouflaged=True), dummy("mg", (80, 40))):
        hands.start([unit("a", (20, 40))], [unit("r", (100, 80)), hidden])
        hands.click("planner", "route", (20, 40), (60, 40), "safest")
        assert isinstance(hands.window.screen, Planner)
        assert "1 marker is not counted" in hands.words()
        shown = []
        for place in ("map-danger", "map-reverse", (20, 40), "probe", (50, 40), "weapon"):
            hands.click(place)
            shown.append(hands.pixels())
        frames.append(shown)
    assert frames[0] == frames[1]


def test_in_a_game_a_route_starts_from_either_sides_unit(hands):
    hands.start([unit("a", (20, 40))], [unit("r", (70, 40))]).click(
        "planner", "side", "route", (20, 40), (40, 40)
    )
    planner = hands.window.screen
    assert (planner.state.side, planner.state.plan.extras) == ("red", ())
    assert planner.updater.shortest.watchers == ("r",)


def test_an_empty_plan_offers_the_other_and_the_two_are_compared(hands):
    planner = plan_on(hands, draft := lane())
    hands.click((40, 55))
    hands.drag((34.5, 55), (40, 40))
    hands.click("route", (10, 28), (70, 28), "plan-1", "start-from")
    assert planner.comparison.scores(0) == planner.comparison.scores(1)
    hands.click("tick-machine-gun-1")
    first, second = map(planner.comparison.scores, (0, 1))
    assert second == (1, 0, 1)
    assert max(first.dead, first.arrives) < 0.9
    # Each is the same from the other plan, where it is charted out of sight.
    comparison = plan_on(hands, draft).comparison
    assert [comparison.scores(0), comparison.scores(1)] == [first, second]


def test_a_blank_table_is_drawn_before_it_is_planned_on(hands):
    hands.navigator.choose_table(to_plan=True)
    hands.wait().click("blank", "open")
    assert hands.offered("kind-building")


def test_the_routes_of_two_plans_are_named_in_full_in_french(hands):
    use_language("fr")
    plan_on(hands, lane())
    hands.click((40, 55), "route", (10, 28), (70, 28), "copy-plan", "safest")
    assert {"le vôtre", "le plus sûr"} <= set(hands.window.gui.written)
    assert not hands.window.gui.elided
