"""A wrong call exits with 2, and says why in the user's language."""

import pytest
from click.testing import CliRunner

from vtt.cli import main


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("rendre", "Vouliez-vous dire «\xa0render\xa0»"),
        ("render village", "Il manque --output"),
        ("render", "Il manque PARTIE"),
        ("--jsno", "«\xa0--jsno\xa0» n’existe pas"),
        ("--help=1", "--help ne prend pas de valeur"),
        ("render village -o", "-o demande une valeur"),
        ("scenarios --jsno", "«\xa0--json\xa0»"),
        ("scenarios --json=1", "--json ne prend pas de valeur"),
        ("check a b", "«\xa0b\xa0» est un argument de trop"),
        ("play village --seed x", "--seed\xa0: Il faut un nombre entier"),
        ("playtest village --games 0", "nombre entier de 1 à"),
        ("import a -o b.toml --ruleset chess", "action-points, alternating"),
    ],
)
def test_a_wrong_call_is_explained_in_french(call, words):
    result = CliRunner().invoke(main, ["--lang", "fr", *call.split()])
    assert result.exit_code == 2
    assert words in result.stderr
    assert "Error" not in result.stderr
