"""A beginner who follows the teaching game's tips meets its lessons, and can win it."""

from tests.games.action_points.bots.beginner import beginners_game
from vtt.files.scenarios.opening import find_scenario, open_scenario


def test_a_beginner_comes_under_opportunity_fire_rallies_and_wins_his_share():
    start = open_scenario(find_scenario("first-patrol"))
    games = [beginners_game(start, seed) for seed in range(8)]
    reasons = {event.values.get("reason") for events in games for event in events}
    assert {"opportunity", "reaction", "fire", "rally"} <= reasons
    assert sum(events[-1].values["winner"] == "american" for events in games) >= 3
