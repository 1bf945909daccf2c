import json
import tomllib
import unicodedata

import pytest
import tomli_w
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.files.samples import AMBUSH, CLASH, GONE, ambush, clash, mutated, parts, written
from vtt.files.documents.reading import read_document
from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.opening import check_file, open_scenario
from vtt.files.scenarios.variants import open_variant
from vtt.files.text.lines import Lines
from vtt.files.text.problems import BadInput, key_path
from vtt.shipped import ASSETS
from vtt.wording.language import use_language

seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=30, suppress_health_check=list(HealthCheck)
)

ARMY = {key: clash()[key] for key in ("weapons", "powers", "profiles")} | {
    "army_points": 1500,
    "units": [{"id": "squad", "points": 100, "figures": [{"profile": "trooper", "count": 5}]}],
}
VARIANT = tomllib.loads((ASSETS / "variants" / "fog-of-war.toml").read_text(encoding="utf-8"))
SAMPLES = {"ambush": ambush({"title": "Forêt"}), "clash": clash(), "army": ARMY, "variant": VARIANT}
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
# Their text, or their keys, are the author's own, and keep their case.
OWN_TEXT = {"id", "name", "title", "description", "entry", "abilities", "text", "teams", "team", "en", "fr"}
OWN_KEYS = {"weapons", "profiles", "powers", "kinds", "modes", "teams"}
NOTATION = {"ws", "bs", "save", "strength", "attacks", "shots", "damage", "invulnerable", "ignore_wounds"}


def respelt(value, chance, key=""):
    def word(text, own):
        cased = text if own else chance.choice([text, text.upper(), text.title()])
        spaced = cased if own or key in NOTATION else chance.choice([cased, cased.replace("-", " ")])
        return chance.choice(["", " ", "\xa0"]) + spaced + chance.choice(["", " ", "\xa0"])

    if isinstance(value, dict):
        return {
            word(k, key in OWN_KEYS): respelt(v, chance, "name" if key == "teams" else k)
            for k, v in value.items()
        }
    if isinstance(value, list):
        return [respelt(item, chance, key) for item in value]
    if isinstance(value, bool):
        return word(chance.choice(["yes", "oui", "true"] if value else ["no", "non", "false"]), False)
    if isinstance(value, str):
        return word(value, key in OWN_TEXT)
    return chance.choice([value, word(str(value).replace(".", chance.choice(".,")), True)])


@pytest.mark.parametrize("sample", SAMPLES)
@seeded
@given(chance=st.randoms(use_true_random=True), encoding=st.sampled_from(ENCODINGS), toml=st.booleans())
def test_any_respelling_gives_the_same_result(tmp_path, sample, chance, encoding, toml):
    expected, document = check_file(written(SAMPLES[sample], tmp_path)), respelt(SAMPLES[sample], chance)
    text = tomli_w.dumps(document) if toml else json.dumps(document, indent=1, ensure_ascii=False)
    path = tmp_path / "scenario.TXT"
    path.write_bytes(text.replace("\n", chance.choice(["\n", "\r\n"])).encode(encoding))
    assert check_file(path) == expected


@pytest.mark.parametrize("sample", SAMPLES)
@seeded
@given(
    chance=st.randoms(use_true_random=True),
    junk=st.text("[]{}\"'=,.#\n\\ aé0-", max_size=3),
    toml=st.booleans(),
)
def test_any_corruption_is_read_or_refused_with_a_cause(tmp_path, sample, chance, junk, toml):
    text = tomli_w.dumps(SAMPLES[sample]) if toml else json.dumps(mutated(SAMPLES[sample], chance), indent=1)
    cut, path = chance.randrange(len(text)), tmp_path / "damaged"
    path.write_text(text[:cut] + junk + text[cut + chance.randrange(4) :] if toml else text, encoding="utf-8")
    try:
        causes = [check_file(path)]
    except BadInput as error:
        causes = [problem.cause for problem in error.problems]
    assert causes
    assert all(causes)


@pytest.mark.parametrize(
    ("sample", "place", "text", "value"),
    [
        (ambush, "weapons.carbine.range", '6"', 15.24),
        (ambush, "weapons.carbine.range", "2,5", 2.5),
        (ambush, "weapons.carbine.range", "0,125 m", 12.5),
        (ambush, "weapons.carbine.range", "1\u202f500", 1500),
        (ambush, "weapons.carbine.range", "1.500,5", 1500.5),
        (ambush, "weapons.cannon.arc", "90°", 90),
        (ambush, "profiles.trooper.base", "2,5 cm", 25),
        (ambush, "profiles.carrier.base.rectangle.0", "2”", 50.8),
        (ambush, "rules.speeds.foot.road", "5 in", 12.7),
        (ambush, "rules.long_range_from", "75 %", 0.75),
        (ambush, "rules.spot_per_extra_pa", "−2", -2),
        (ambush, "rules.end_of_turn_card", "Oui", True),
        (ambush, "sides.0.units.0.experience", "Veteran", "veteran"),
        (ambush, "sides.0.units.1.leader.radius", "10 pouces", 25.4),
        (ambush, "terrain.1.kind", "Low wall", "low-wall"),
        (clash, "table.width", "6'", 72),
        (clash, "profiles.tank.move", "25,4 cm", 10),
        (clash, "powers.scorch.charge", "7+", 7),
        (clash, "rules.overwatch_hits_on", "5+", 5),
        (clash, "sides.0.army_points", "2000 pts", 2000),
        (clash, "weapons.maul.strength", " +1", "+1"),
    ],
)
def test_a_value_is_read_in_its_own_unit(tmp_path, sample, place, text, value):
    assert read_document(written(sample({place: text}), tmp_path)) == sample({place: value})


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"weapons.carbine.range": "1,500"}, "range: “1,500” could be 1.5 or 1500"),
        ({"rules.coherency": "1.500"}, "rules.coherency: “1.500” could be 1.5 or 1500"),
        ({"turns": "6 cm"}, "turns: .* this is not a length"),
        ({"weapons.carbine.accuracy": "3+"}, "accuracy: .* not a roll to reach"),
        ({"objectives.0.at": [2, 5, 10]}, "at: .* write 2.5 and not 2,5"),
        ({"Turns": 3}, "turns: The key “turns” is given twice"),
        (
            {"profiles.Trooper": {"base": 30}, "sides.0.units.1.figures.0.profile": "TROOPER"},
            "“TROOPER” could be “trooper” or “Trooper”",
        ),
    ],
)
def test_an_ambiguous_value_is_refused_with_its_cause(tmp_path, changes, message):
    with pytest.raises(BadInput, match=message):
        open_scenario(written(ambush(changes), tmp_path))


def test_the_editor_gets_real_numbers(tmp_path):
    draft = Draft.open(written(ambush({"objectives.0.at": ["2,5", "15 cm"], "$schema": "x"}), tmp_path))
    assert draft.document == ambush({"objectives.0.at": [2.5, 15]})


def test_a_file_is_found_and_its_ids_known_however_they_are_spelt(tmp_path):
    written(ARMY, tmp_path, unicodedata.normalize("NFD", "ARMÉE.JSON"))
    unit = {"id": "a", "points": 9, "figures": [{"profile": "Trooper"}]}
    sides = [
        {"id": "x", "army": "armée", "army_points": 1500, "units": [unit]},
        {"id": "y", "army": "Iron Vigil"},
    ]
    document = clash({"sides": sides, "profiles": GONE, "weapons": GONE, "variant": "Hard going"})
    position = open_scenario(written(document, tmp_path))
    assert (position.figures["a.1"].profile.id, position.setup.rules.difficult_cost) == ("trooper", 2)


def test_faults_of_every_sort_come_together_each_on_its_line(tmp_path):
    (tmp_path / "mine.toml").write_text('ruleset = "action-points"\n[rules]\nmorale = 99\n')
    text = (
        AMBUSH.read_text(encoding="utf-8").replace("turns = 2", 'turns = "two"').replace("= 6,", "= -6,", 1)
    )
    text = text.replace('profile = "carrier"', 'profile = "carier"').replace("format = 1", 'variant = "mine"')
    (path := tmp_path / "faulty.toml").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput) as caught:
        open_scenario(path)
    assert sorted(str(caught.value).replace(f"{path}: ", "").splitlines()) == [
        "rules.coherency (line 6): This must be more than 0, not -6.",
        "sides[2].units[1].figures[1].profile (line 66): Unknown profile “carier”. Did you mean “carrier”?",
        'turns (line 4): A whole number is needed here, not "two".',
        "variant: mine.toml (line 1): rules.morale (line 3): This must be at most 10, not 99.",
    ]


def test_a_variant_has_lines_too(tmp_path):
    (path := tmp_path / "mine.toml").write_text('ruleset = "alternating"\n\n[Rules]\n"Pile in" = -1\n')
    with pytest.raises(BadInput, match=r"rules.pile_in \(line 4\)"):
        open_variant(path)


@pytest.mark.parametrize(
    "text", [CLASH.read_text(encoding="utf-8"), json.dumps(clash(), indent=1)], ids=["toml", "json"]
)
def test_every_key_is_found_on_a_line_that_holds_it(text):
    lines, rows = Lines(text), text.split("\n")
    named = [keys for keys, _value in parts(clash()) if isinstance(keys[-1], str)]
    assert [keys for keys in named if keys[-1] not in rows[lines.of(key_path(keys)) - 1]] == []


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("range = 2,5", "write 2.5"),
        ("a = { range = 2,5 }", "write 2.5"),
        ("fly = yes", "Text goes in plain quotes"),
        ('a = "x\nb = 1', "closing quote"),
        ('a = "C:\\maps"', "backslash twice"),
        ("a = [1 2]", "comma or a closing bracket"),
        ("[a]\n[a]", "given twice"),
        ("kill points = 1", "goes in quotes"),
        ('{"a" 1}', "colon"),
    ],
)
def test_a_parsers_complaint_is_put_in_our_own_words(tmp_path, text, hint):
    (path := tmp_path / "broken").write_text(text)
    with pytest.raises(BadInput, match=hint):
        read_document(path)
    use_language("fr")
    with pytest.raises(BadInput) as caught:
        read_document(path)
    assert not any(
        word in str(caught.value) for word in ("Expect", "Invalid", "Illegal", "Unclosed", "Cannot")
    )
