"""B7-B9, and T12 as it bears on them."""

import pytest

from tests.builders import SHAPES, block, column, dummy, opening, piece, start, unit
from vtt.games.action_points.rules.movement.crossing import Cross
from vtt.geometry.points import step

shapes = pytest.mark.parametrize(("profile", "along", "across"), SHAPES)
HOUSE = block("building", 20, 10, 50, 40, openings=[opening((20, 18), (20, 22)), opening((30, 40), (34, 40))])


def line(kind, **keys):
    return piece(kind, (20, 0), (20, 60), **keys)


@shapes
@pytest.mark.parametrize("kind", ["hedge", "low-wall"])
@pytest.mark.parametrize("way", [1, -1])
def test_a_low_obstacle_costs_one_pa_and_the_team_lands_just_beyond(profile, along, across, kind, way):
    game = start(
        [unit("a", *column(20 - way * (along + 0.5), 20, 2, 4), profile=profile)], terrain=[line(kind)]
    )
    assert (game.do(Cross(kind)).rolls(), game.pa("a")) == ([], 2)
    assert [*game.at("a.1"), *game.at("a.2")] == pytest.approx(
        [20 + way * along, 20, 20 + way * along, 24], abs=0.1
    )


@shapes
@pytest.mark.parametrize(("kind", "rule"), [("hedge", "B7"), ("high-wall", "B8")])
def test_contact_is_one_figure_within_half_a_centimetre_and_all_within_ten(
    profile, along, across, kind, rule
):
    def refusal(first, last):
        squad = unit("a", (20 - along - first, 20), (20 - along - last, 24), profile=profile)
        return start([squad], terrain=[line(kind)]).refusal(Cross(kind))

    assert refusal(0.5, 10) is None
    assert refusal(0.51, 10) == f"{rule} not-at-obstacle"
    assert refusal(0.5, 10.01) == f"{rule} straggler"


@pytest.mark.parametrize(
    ("profile", "terrain", "refusal"),
    [
        ("tank", line("hedge"), None),
        ("truck", line("hedge"), "B7 cannot-cross"),
        ("tank", line("bocage"), "B8 cannot-cross"),
        ("truck", line("ruin-wall"), "B8 cannot-cross"),
        ("tank", HOUSE, "B9 cannot-cross"),
    ],
)
def test_what_vehicles_may_cross(profile, terrain, refusal):
    assert (
        start([unit("a", (15, 20), profile=profile)], terrain=[terrain]).refusal(Cross(terrain["id"]))
        == refusal
    )


@pytest.mark.parametrize("kind", ["bocage", "ruin-wall", "high-wall"])
def test_a_high_obstacle_takes_an_experience_test_and_a_failed_try_draws_no_fire(kind):
    game = start([unit("a", (18.5, 20))], [unit("w", (5, 20))], [line(kind)], dice={"experience": [6, 5]})
    game.do(Cross(kind))
    assert (game.at("a.1"), game.pa("a"), game.decision.kind) == ((18.5, 20), 2, "action")
    game.do(Cross(kind))
    assert (game.at("a.1"), game.pa("a")) == (pytest.approx((21.25, 20), abs=0.1), 1)


@shapes
def test_a_building_is_entered_and_left_by_an_opening_for_one_pa(profile, along, across):
    game = start([unit("a", *column(20 - along, 16, 3, 4), profile=profile)], terrain=[HOUSE])
    assert game.do(Cross("building")).rolls() == []
    assert all(20 < game.at(name)[0] < 31 for name in game.alive("a"))
    game.do(Cross("building"))
    assert all(game.at(name)[0] < 20 for name in game.alive("a"))
    assert game.pa("a") == 1


def test_the_nearest_opening_is_used():
    game = start([unit("a", (32, 41.5))], terrain=[HOUSE])
    game.do(Cross("building"))
    assert game.at("a.1") == pytest.approx((32, 38.75), abs=0.1)


@pytest.mark.parametrize(
    ("figures", "terrain", "refusal"),
    [
        ([(18.75, 30)], HOUSE, "B9 not-at-opening"),
        (column(18.75, 20, 3, 7), HOUSE, "B9 straggler"),
        ([(18.75, 30)], block("building", 20, 10, 50, 40), "B9 no-opening"),
        ([(18.75, 30)], block("water", 20, 10, 22, 40), "B7 not-an-obstacle"),
    ],
)
def test_contact_with_a_building_is_with_its_opening(figures, terrain, refusal):
    assert start([unit("a", *figures)], terrain=[terrain]).refusal(Cross(terrain["id"])) == refusal


def test_unknown_terrain_is_no_matter_of_rules():
    assert start([unit("a", (10, 10))]).refusal(Cross("moat")) == "None unknown-terrain"


@pytest.mark.parametrize(("y", "rule", "rolls"), [(20, "B9", 0), (40, "B8", 1)])
def test_an_opening_in_a_high_wall_needs_no_test(y, rule, rolls):
    wall = line("high-wall", openings=[opening((20, 18), (20, 22), "breach")])
    report = start([unit("a", (18.5, y))], terrain=[wall], dice={"experience": [1]}).do(Cross("high-wall"))
    assert (report.one("crosses")["rule"], len(report.rolls())) == (rule, rolls)


@pytest.mark.parametrize("kind", ["hedge", "high-wall"])
@pytest.mark.parametrize("beyond", [piece("low-wall", (22, 0), (22, 60)), block("water", 20, 0, 22, 60)])
def test_no_second_obstacle_is_passed_and_no_room_costs_nothing(kind, beyond):
    assert start([unit("a", (18.5, 20))], terrain=[line(kind), beyond]).refusal(Cross(kind)) == "T12 no-room"


def test_a_figure_does_not_jump_another_obstacle_on_its_way_to_the_crossing():
    terrain = [line("hedge"), piece("low-wall", (16, 0), (16, 60))]
    game = start([unit("a", (18.5, 20), (14, 20))], terrain=terrain)
    assert game.refusal(Cross("hedge")) == "B7 other-obstacle"


def test_a_landing_goes_round_a_base_in_the_way_without_touching_an_enemy():
    game = start([unit("a", (18.5, 20))], [unit("b", (21.3, 20), profile="civilian")], [line("hedge")])
    game.do(Cross("hedge"))
    assert game.at("a.1")[0] > 21.24
    assert 0.003 < game.position.gap("a", "b") < 1.5


@pytest.mark.parametrize(
    ("at", "refusal"),
    [
        ({"a.1": (24, 20)}, None),
        ({"a.1": (24.5, 20)}, "B7 too-far-beyond"),
        ({"a.1": (18, 20)}, "B7 not-beyond"),
        ({"a.1": (21, 20)}, "T12 on-terrain"),
        ({"a.1": (22, 21), "a.2": (22, 23)}, "T12 on-a-base"),
        ({"a.1": (21.5, 17), "a.2": (21.5, 27)}, "T3 incoherent"),
        ({"far.1": (22, 20)}, "T11 not-its-figure"),
    ],
)
def test_the_player_may_choose_places_near_the_crossing(at, refusal):
    game = start([unit("a", (18.5, 20), (18.5, 24))], terrain=[line("hedge")])
    assert game.refusal(Cross("hedge", at)) == refusal
    if refusal is None:
        game.do(Cross("hedge", at))
        assert game.at("a.1") == (24, 20)


def test_figures_already_beyond_stay():
    game = start([unit("a", (18.5, 20), (18.5, 24), (24, 22))], terrain=[line("hedge")])
    game.do(Cross("hedge"))
    assert game.at("a.3") == (24, 22)
    assert min(game.at(name)[0] for name in game.alive("a")) > 20


@pytest.mark.parametrize("heading", range(0, 360, 30))
@pytest.mark.parametrize("closed", [False, True])
def test_an_enclosure_is_entered_from_any_side_and_at_any_corner(heading, closed):
    corners = [step((40, 40), 60 * n, 12) for n in range(6)]
    fence = (
        piece("hedge", *corners, corners[0])
        if closed
        else piece("yard", *corners, id="hedge", movement="low")
    )
    rim = 12 if heading % 60 == 0 else 10.4
    game = start([unit("a", step((40, 40), heading, rim + 1.5))], terrain=[fence])
    game.do(Cross("hedge"))
    assert game.at("a.1") == pytest.approx(step((40, 40), heading, rim - 1.5), abs=1)


def test_a_team_spread_past_the_end_of_a_hedge_crosses_it():
    game = start([unit("a", *column(18.5, 58, 3, 4))], terrain=[line("hedge")])
    game.do(Cross("hedge"))
    assert min(game.at(name)[0] for name in game.alive("a")) > 20


def test_a_team_at_the_end_of_a_bent_hedge_crosses_it_whole():
    # The last figure is nearer to the hedge's other arm, but on the same side of it.
    bent = piece("hedge", (20, 0), (20, 24), (5, 24))
    game = start([unit("a", (18.5, 18), (15, 19), (11, 21))], terrain=[bent])
    game.do(Cross("hedge"))
    assert all(x > 20 or y > 24 for x, y in map(game.at, game.alive("a")))


def test_landing_on_a_hidden_enemy_eases_off_it_without_contact_and_reveals_it():
    red = [unit("b", (21.3, 20), camouflaged=True, profile="civilian")]
    game = start([unit("a", (18.5, 20))], red, [line("hedge")], rules={"camouflage_clearance": 0.2})
    game.do(Cross("hedge"))
    assert game.at("a.1")[0] > 21.24
    assert 0.003 < game.position.gap("a", "b") < 1.5


def test_a_dummy_crosses():
    game = start([dummy("d", (18.5, 20)), unit("a", (5, 80))], terrain=[line("hedge")])
    assert game.do(Cross("hedge")).seen_by("red").kinds == ["marker-moved"]
    assert game.at("d.1")[0] > 20
