from pathlib import Path

import pytest

from tests import builders
from vtt.files.editing.house_rules import house_rules_of, with_house_rules
from vtt.files.editing.pieces import reshaped, with_pieces, without_pieces
from vtt.files.editing.snapping import WallSnapper, with_gaps_closed
from vtt.files.editing.transforms import is_rectangle, squared, turning
from vtt.files.editing.units import without_figures
from vtt.files.scenarios.drafts import Draft
from vtt.ui.editor.tools.texts import size_text
from vtt.wording.language import LANGUAGES, use_language
from vtt.wording.phrasebook import names_for

HOUSE = [(10, 10), (20, 10), (20, 18), (10, 18)]


def walled(*lines, kind="high-wall"):
    draft = Draft.blank("action-points")
    draft.change(with_pieces(draft.document, [{"kind": kind, "points": line} for line in lines]))
    return draft


def gaps(draft):
    return WallSnapper(draft.position.setup.table).gaps(draft.position.setup.rules.tolerance)


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        ([[[5, 5], [20, 5]], [[20.3, 5], [30, 5]]], 1),
        ([[[5, 5], [20, 9]], [[11, 6.9], [11, 20]]], 1),
        ([[[5, 5], [20, 5], [20, 20], [5, 20], [5, 5.3]]], 1),
        ([[[5, 0.3], [5, 20]]], 1),
        ([[[5, 5], [20, 5]], [[20.3, 5], [30, 5]], [[20.1, 5.3], [20, 20]]], 2),
        ([[[5, 5], [20, 5]], [[20, 5], [30, 5]]], 0),
        ([[[5, 5], [20, 5]], [[21, 5], [30, 5]]], 0),
        ([[[5, 5], [20, 5]], [[11, 4.8], [11, 20]]], 0),
    ],
    ids=["ends", "tee", "own end", "edge", "three ends", "joined", "wide", "overshoot"],
)
def test_hairline_gaps_are_found_and_closed(lines, count):
    draft = walled(*lines)
    assert len(gaps(draft)) == count
    draft.change(with_gaps_closed(draft.document, gaps(draft)))
    assert gaps(draft) == []


def test_a_gap_in_a_hedge_is_no_fault():
    assert gaps(walled([[5, 5], [20, 5]], [[20.3, 5], [30, 5]], kind="hedge")) == []


def test_an_end_pulls_harder_than_the_wall_beside_it():
    magnets = WallSnapper(walled([[5, 5], [20, 5]]).position.setup.table)
    assert magnets.pull((19.5, 5.1), 1) == (20, 5)
    assert magnets.pull((12, 5.6), 1) == (12, 5)
    assert magnets.pull((12, 5.6), 1, ["high-wall-1"]) is None


@pytest.mark.parametrize(
    ("corners", "door"),
    [
        ([(10, 6), (30, 6), (20, 18), (10, 18)], [[18.5, 6], [21.5, 6]]),
        ([(10, 10), (12, 10), (20, 18), (10, 18)], [[10, 10], [12, 10]]),
        ([(10, 10), (20, 10), (20, 18)], [[13.5, 10], [16.5, 10]]),
        ([(10, 10), (14, 10), (20, 10), (20, 18), (10, 18)], [[14, 10], [17, 10]]),
    ],
)
def test_a_door_follows_its_wall(corners, door):
    house = {"points": HOUSE, "openings": [{"kind": "door", "points": [[13.5, 10], [16.5, 10]]}]}
    assert reshaped(house, corners, closed=True)["openings"][0]["points"] == door


@pytest.mark.parametrize("index", range(4))
def test_a_turned_rectangle_stays_one_when_a_corner_is_dragged(index):
    corners = list(map(turning((0, 0), 25), HOUSE))
    after = squared(corners, index, (40, 3))
    assert is_rectangle(after)
    assert (after[index], after[index - 2]) == ((40, 3), corners[index - 2])


def test_deleting_a_piece_renames_no_other():
    line = {"kind": "hedge", "points": [[1, 1], [5, 1]]}
    draft = Draft.blank("action-points")
    draft.change({**draft.document, "terrain": [line, line, line]})
    draft.change(with_pieces(without_pieces(draft.document, [0]), [line]))
    assert list(draft.position.setup.table.piece) == ["hedge-2", "hedge-3", "hedge-1"]


def test_a_plan_follows_the_figures_that_are_renumbered():
    document = builders.scenario([builders.unit("a", (5, 5), (9, 5), (13, 5))], [builders.unit("b", (50, 5))])
    at = {"a.1": [1, 1, 0], "a.2": [2, 2, 0], "a.3": [3, 3, 0], "b.1": [4, 4, 0]}
    after = without_figures({**document, "plans": [{"at": at}, {}]}, "a", ["a.1"])
    assert after["plans"] == [{"at": {"a.1": [2, 2, 0], "a.2": [3, 3, 0], "b.1": [4, 4, 0]}}, {}]
    assert without_figures(after, "a", ["a.1", "a.2"])["plans"][0] == {"at": {"b.1": [4, 4, 0]}}


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_side_with_no_name_goes_by_its_colour_in_every_language(code):
    position = Draft.blank("action-points").position
    use_language(code)
    assert [side.name[code] for side in position.setup.sides] == [
        names_for(position).side(s) for s in ("blue", "red")
    ]


def test_a_square_table_reads_as_square():
    document = {"ruleset": "action-points", "table": {"width": 20.32, "height": 20.32}}
    assert size_text(Draft(document, Path()).position.setup) == "20.32 × 20.32\xa0cm"


def test_both_sides_of_a_table_are_in_the_unit_on_display(monkeypatch):
    monkeypatch.setattr("vtt.wording.numbers._shown_unit", "cm")
    assert size_text(Draft.blank("alternating").position.setup) == "182.88 × 121.92\xa0cm"


def test_a_change_to_a_kind_reaches_its_only_piece_and_a_former_variant_s_kind_stays(tmp_path):
    (tmp_path / "mine.toml").write_text('ruleset = "action-points"\n[kinds.orchard]\nlike = "woods"', "utf-8")
    terrain = [
        {"kind": "orchard", "points": [[0, 0], [9, 0], [9, 9]]},
        {"kind": "hedge", "points": [[20, 0], [29, 0]], "cover": "dense"},
    ]
    blank = Draft.blank("action-points").document
    draft = Draft({**blank, "variant": "mine", "terrain": terrain}, tmp_path)
    house = house_rules_of(draft).with_traits("hedge", cover="none").with_traits("crater", cover="dense")
    draft.change(with_house_rules(draft, house, "standard"))
    assert (house_rules_of(draft), draft.problems) == (house, [])
    assert "variant" not in draft.document
