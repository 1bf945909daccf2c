import pytest

from tests.builders import position, unit
from vtt.wording.language import use_language
from vtt.wording.numbers import measured, percent, stated

SETUP = position([unit("squad", (10, 10))]).setup


@pytest.mark.parametrize(
    ("length", "label"), [(5, "5.0"), (5.002, "5.0"), (5.003, "5.1"), (4.91, "5.0"), (0, "0.0")]
)
def test_a_label_never_rounds_a_failing_distance_to_a_passing_one(length, label):
    assert measured(SETUP, length) == f"{label}\xa0cm"


def test_only_a_certainty_reads_as_one():
    assert [percent(share) for share in (0, 0.001, 0.999, 1)] == ["0%", "1%", "99%", "100%"]


def test_french_has_decimal_commas():
    use_language("fr")
    assert (stated(SETUP, 2.5), measured(SETUP, 12.34), percent(0.6)) == (
        "2,5\xa0cm",
        "12,4\xa0cm",
        "60\xa0%",
    )
