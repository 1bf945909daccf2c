"""The battle report, and its reckoning of luck."""

import re
from html import unescape

import pytest

from tests.builders import column, position, unit
from tests.report.games import match_of, play, story_of
from vtt.engine.events import Event
from vtt.engine.orders import Shoot
from vtt.engine.referee.rulings import FixDice
from vtt.files.user.writing import file_stem
from vtt.games.alternating.report import AlternatingReportAdapter
from vtt.report.adapter import Trial
from vtt.report.document import dated_file_name
from vtt.report.luck import CHANCE_LIMIT, PurposeLuck, luck_by_side
from vtt.report.page import export_report, report_html
from vtt.session.commands import Begin, ForceDice, GiveOrder, Intervene, RenameBranch, SetNote, SetSideOrder
from vtt.ui.menus.matches import Match
from vtt.wording.language import use_language

NASTY = '<script>alert("é")</script> & {x}'


@pytest.mark.parametrize("scenario", ["first-patrol", "first-blood"])
def test_a_finished_game_is_told_in_one_file(scenario):
    seat = play(match_of(scenario, (NASTY, "Camille")).with_rules(cover_reach=1.75).seated(), 2000)
    seat.submit(SetNote(seat.session.now.path()[9], f"note {NASTY}"))
    seat.submit(RenameBranch(seat.session.journal.branch, f"branch {NASTY}"))
    story = story_of(seat)
    page = report_html(story)
    words = unescape(re.sub("<[^>]*>", "", page))
    assert page.count("data:image/jpeg") == seat.view.turn + 1
    assert "<script" not in page
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    assert (words.count(f"note {NASTY}"), words.count(f"branch {NASTY}")) == (2, 1)
    assert re.search(r"1.75.* \(default: ", words)
    assert all(line.text in words for lines in story.lines for line in lines)
    rolled = sum(len(event.values["dice"]) for event in seat.session.log if event.kind == "roll")
    assert sum(fortune.dice for fortune in luck_by_side(story).values()) == rolled > 0


def firefight():
    seat = Match(position([unit("a", *column(20, 40, 3))], [unit("b", *column(30, 40, 9))]), seed=0).seated()
    seat.submit(ForceDice({}, ["a"]))
    seat.submit(SetSideOrder("red", "hold"))
    seat.submit(Begin())
    return seat


def test_a_report_never_replaces_another_and_is_in_the_language_in_use():
    story = story_of(firefight())
    first = export_report(story)
    use_language("fr")
    second = export_report(story)
    assert 'lang="en"' in first.read_text("utf-8")
    assert 'lang="fr"' in second.read_text("utf-8")
    assert "Tour 1" in second.read_text("utf-8")


def test_the_rulings_are_listed_if_there_are_any():
    seat = Match(position([unit("a", (20, 40))]), seed=0).seated()
    seat.submit(Begin())
    assert 'id="rulings"' not in report_html(story_of(seat))
    seat.submit(Intervene(FixDice("morale", (1, 9))))
    listed = report_html(story_of(seat)).partition('id="rulings"')[2].partition("</section>")[0]
    assert "Turn 1, order 1" in listed


@pytest.mark.parametrize(
    ("title", "subject", "name"),
    [
        ("Première patrouille", "Brouillard de guerre", "Première Brouillard de guerre"),
        ("Le carrefour de Saint-Orvel", "Brouillard de guerre", "Le carrefour Brouillard de guerre"),
        ("x" * 99, "", "x" * 39),
    ],
)
def test_a_file_s_name_is_cut_between_words_and_keeps_its_date(title, subject, name):
    assert re.fullmatch(rf"{name} \d{{4}}-\d\d-\d\d", file_stem(dated_file_name(title, subject)))


def test_fixed_dice_are_set_apart_until_they_are_used_up():
    seat = firefight()
    seat.submit(Intervene(FixDice("accuracy", (10, 10, 10))))
    for _ in range(2):
        seat.submit(GiveOrder(Shoot("b")))
    blue = luck_by_side(story_of(seat))["blue", "computer"]
    assert (blue.set_apart, len(blue.tallies["accuracy"].faces)) == ({"accuracy": 3}, 3)


def test_luck_is_judged_on_the_exact_odds():
    def tests(count, passes):
        return PurposeLuck(6, False, [1] * count, [Trial(count, 0.5, passes)]).luck

    assert tests(10, 5) == pytest.approx(0, abs=1e-9)
    assert tests(4, 4) < CHANCE_LIMIT < tests(6, 6) == pytest.approx(-tests(6, 0))
    assert PurposeLuck(6, False, [6] * 3).luck > CHANCE_LIMIT
    assert PurposeLuck(6, True, [6] * 3).luck < -CHANCE_LIMIT


@pytest.mark.parametrize(
    ("values", "trial"),
    [
        ({"dice": [2, 5, 6], "needs": 5, "passes": 2}, (3, 1 / 3, 2)),
        ({"dice": [3, 4], "total": 7, "at_least": 7}, (1, 21 / 36, 1)),
        ({"dice": [5, 4], "total": 9, "at_most": 8}, (1, 26 / 36, 0)),
        ({"dice": [4], "total": 4, "leadership": 7, "losses": 3}, (1, 4 / 6, 1)),
    ],
)
def test_the_odds_of_a_d6_test(values, trial):
    assert AlternatingReportAdapter().trials(Event("roll", values)) == [pytest.approx(trial)]


def test_hidden_figures_are_not_counted_as_none_and_no_limit_is_not_called_zero():
    forces = position([unit("a", *column(20, 40, 3))], [unit("b", (90, 40), camouflaged=True)])
    seat = Match(forces, seed=0).with_rules(opportunity_fires_per_turn=1).seated()
    seat.submit(Begin())
    page = report_html(story_of(seat))
    assert re.findall("Figures lost: ([^<]*)", page) == ["0 of 3", "0 (the total is still secret)"]
    assert "Opportunity fires per turn: 1 (default: no limit)" in page
