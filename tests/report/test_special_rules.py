"""T14: special rules in the battle report, its reckoning of luck, and the rulebook."""

import pytest

from tests.builders import block, position, unit
from tests.games.alternating.rules import test_special_rules as battle
from tests.report.games import story_of
from vtt.engine.events import Event
from vtt.engine.orders import Shoot
from vtt.games.action_points.report import ActionPointsReportAdapter
from vtt.games.alternating.report import AlternatingReportAdapter
from vtt.games.alternating.rules.shooting import order as shooting
from vtt.report.adapter import Trial
from vtt.report.page import report_html
from vtt.session.commands import Begin, ForceDice, GiveOrder, SetSideOrder
from vtt.ui.menus.matches import Match
from vtt.wording.phrasebook import names_for
from vtt.wording.rulebook.special import OWN_MARK, special_articles

RULES = {
    "keen": {
        "name": "Keen <eye>",
        "text": "Years of\npractice.",
        "effects": [{"roll": "accuracy", "reroll": "failed"}],
    },
    "lurk": {"name": "Lurker", "effects": [{"roll": "morale", "modifier": 1}]},
}


def ambush():
    blue = [unit("a", (20, 40), special_rules=["keen"])]
    red = [unit("b", (30, 40), (30, 43)), unit("c", (100, 70), camouflaged=True, special_rules=["lurk"])]
    return position(blue, red, [block("woods", 90, 60, 110, 80)], special_rules=RULES)


def test_a_re_rolled_die_is_one_test_and_an_extra_hit_is_no_pass():
    effects = {"roll": "hit", "reroll": "failed"}, {"roll": "hit", "natural": 6, "extra_hits": 2}
    events = battle.duel(*effects, dice={"hit": [1, 6], "wound": [1]}).do(shooting.Shoot("b"))
    roll = next(event for event in events if event.kind == "roll")
    missed = (roll.values["needs"] - 1) / 6
    assert (roll.values["dice"], roll.values["passes"]) == ([1, 6], 3)
    assert AlternatingReportAdapter().trials(roll) == [Trial(1, pytest.approx(1 - missed**2), 1)]


def test_a_total_under_a_rule_is_judged_at_its_own_chance():
    values = {"purpose": "morale", "dice": [6, 2], "discarded": [0], "total": 1, "leadership": 4, "losses": 1}
    roll = Event("roll", {**values, "special_rules": ["it"], "chance": 0.9, "passed": True})
    assert AlternatingReportAdapter().trials(roll) == [Trial(1, 0.9, 1)]


@pytest.mark.parametrize(
    ("adapter", "faces", "face", "trial"),
    [
        (AlternatingReportAdapter, [5, 6], 5, (2 / 6, 1)),
        (AlternatingReportAdapter, [1, 1], 1, (5 / 6, 0)),
        (ActionPointsReportAdapter, [1, 3], 4, (0.3, 0)),
        (ActionPointsReportAdapter, [9, 10], 4, (0.8, 1)),
    ],
)
def test_the_die_of_a_rule_is_lucky_at_the_good_end(adapter, faces, face, trial):
    roll = Event("roll", {"purpose": "special", "dice": [face], "faces": faces})
    assert adapter().trials(roll) == [pytest.approx((1, *trial))]


def test_the_report_lists_the_rules_that_are_no_secret_and_strikes_out_re_rolled_dice():
    seat = Match(ambush(), seed=0).seated()
    seat.submit(ForceDice({"accuracy": [10, 9]}, ["a"]))
    seat.submit(SetSideOrder("red", "hold"))
    seat.submit(Begin())
    seat.submit(GiveOrder(Shoot("b")))
    page = report_html(story_of(seat))
    assert "<b>Keen &lt;eye&gt;</b><br>It re-rolls its failed accuracy tests." in page
    assert '<i class="die d10 discarded">10</i>' in page
    assert "Lurker" not in page


def test_the_rulebook_words_each_rule_that_a_side_knows_as_the_players_own():
    def book(side):
        view = ambush().known([side])
        return special_articles(names_for(view), view.special_rules)

    (keen,) = book("blue")
    assert [article.subject for article in book("red")] == ["Keen <eye>", "Lurker"]
    assert [(passage.mark, passage.text) for passage in keen.passages] == [
        (OWN_MARK, "It re-rolls its failed accuracy tests."),
        ("", "In its own words: “Years of practice.”"),
        ("", "This rule is given to: a. It comes with the scenario."),
    ]
