import pytest

from tests.builders import position, unit
from vtt.wording.language import use_language
from vtt.wording.numbers import measured_length, percent, percents, show_lengths_in, stated_length

SETUP = position([unit("squad", (10, 10))]).setup


@pytest.mark.parametrize(
    ("length", "label"), [(5, "5.0"), (5.002, "5.0"), (5.003, "5.1"), (4.91, "5.0"), (0, "0.0")]
)
def test_a_label_never_rounds_a_failing_distance_to_a_passing_one(length, label):
    assert measured_length(SETUP, length) == f"{label}\xa0cm"


def test_only_a_certainty_reads_as_one():
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]


def test_french_has_decimal_commas():
    use_language("fr")
    assert (stated_length(SETUP, 2.5), measured_length(SETUP, 12.34), percent(0.6)) == (
        "2,5\xa0cm",
        "12,4\xa0cm",
        "60\xa0%",
    )


@pytest.mark.parametrize(
    ("shares", "read"),
    [
        ((0.406, 0.497, 0.097), "40% 50% 10%"),
        ((0.334, 0.333, 0.333), "34% 33% 33%"),
        ((0.998, 0.001, 0.001), "98% 1% 1%"),
        ((1, 1e-12, -1e-12), "100% 0% 0%"),
    ],
)
def test_the_parts_of_a_whole_add_up(shares, read):
    assert percents(shares) == read.split()


def test_a_converted_length_is_stated_to_a_tenth():
    assert stated_length(SETUP, 1.25) == "1.25\xa0cm"
    show_lengths_in("in")
    assert [stated_length(SETUP, 70), stated_length(SETUP, 0.1), stated_length(SETUP, 70, finely=True)] == [
        '27.6"',
        '0.04"',
        '27.56"',
    ]
