"""A branch as stops, and the secrets that they keep."""

import pytest

from tests.builders import block, bystander, column, dummy, position, unit
from tests.report.games import match_of, play, story_of
from vtt.engine.orders import Default
from vtt.engine.referee.rulings import FixDice
from vtt.games.action_points.rules.camouflage.spotting import Spot
from vtt.report.page import report_html
from vtt.report.story import Story
from vtt.session.commands import Begin, BranchFrom, ForceDice, GiveOrder, Intervene
from vtt.ui.menus.matches import Match

WOODS = [block("woods", 50, 30, 70, 55), block("woods", 10, 30, 30, 55, id="copse")]


@pytest.mark.parametrize("scenario", ["first-patrol", "first-blood"])
def test_at_an_open_table_each_order_is_a_stop_and_the_log_is_whole(scenario):
    seat = play(match_of(scenario, open_table=True).seated(), 60)
    story = story_of(seat)
    assert [stop.moment for stop in story.stops] == seat.session.now.path()[1:]
    assert story.events(-1, story.last) == list(seat.session.log)
    assert set(story.activations.values()) == set(seat.view.setup.side)
    second = story.step(story.turns[1], "turn", 1)
    assert [story.stops[index].turn for index in (second - 1, second)] == [1, 2]
    assert story.step(second, "activation", -1) == max(i for i in story.activations if i < second)


def lurking(under, tries):
    """Red's marker is drawn, tries to spot blue's in vain, and ends its activation."""
    scouts = unit("scouts", *column(20, 40, 2), camouflaged=True)
    seat = Match(position([scouts], [under, bystander()], WOODS), seed=0).seated()
    seat.submit(ForceDice({"spot": [10]}, ["nest", "scouts"]))
    seat.submit(Begin())
    for _ in range(tries):
        seat.submit(GiveOrder(Spot(seat.session.game.position.teams["scouts"].marker, 1)))
    seat.submit(GiveOrder(Default()))
    return seat


def test_what_a_marker_did_in_secret_adds_no_stop_and_changes_no_report():
    real, fake = (
        lurking(unit("nest", *column(60, 40, 3), camouflaged=True), 2),
        lurking(dummy("nest", (60, 43)), 0),
    )
    assert real.session.journal.count > fake.session.journal.count
    one, other = story_of(real), story_of(fake)
    assert (one.last, one.activations, one.lines) == (other.last, other.activations, other.lines)
    assert report_html(one) == report_html(other)


def test_a_secret_deployment_does_not_tell_which_markers_came_together():
    story = story_of(play(match_of("village").seated(), 11))
    givers = [[moment.side for moment in stop.moments] for stop in story.stops]
    assert givers[-2:] == [["british"], ["german", "german"]]


def test_a_finished_branch_keeps_its_secrets_while_another_is_played():
    seat = match_of("village").seated()
    seat.submit(Begin())
    while seat.decision:
        seat.submit(GiveOrder(Default()))
    main = seat.session.journal.branch
    assert not story_of(seat).view(story_of(seat).turns[2]).unknown
    seat.submit(BranchFrom(main.now.path()[20], "again"))
    story = Story(seat, main)
    assert story.view(story.last).unknown


def test_a_ruling_is_marked():
    seat = play(match_of("first-blood").seated(), 0)
    seat.submit(Intervene(FixDice("hit", (6,))))
    assert [bool(stop.rulings) for stop in story_of(seat).stops] == [False, True]


def test_a_step_by_activation_stops_before_the_unit_is_picked():
    story = story_of(play(match_of("first-blood").seated(), 40))
    index = story.last
    for _ in range(6):
        index = story.step(index, "activation", -1)
        game = story.stops[index].moment.game
        assert (game.decision.kind, game.position.active) == ("activation", ())
