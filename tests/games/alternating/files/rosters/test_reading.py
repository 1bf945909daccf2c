import copy
import json
import re
import tracemalloc
import zipfile
from random import Random

import pytest

from tests.games.alternating.files.rosters.kit import (
    as_json,
    as_xml,
    fen_host,
    gun,
    line,
    model,
    pick,
    profile,
    roster,
    saved,
    zipped,
)
from vtt.files.text.problems import BadInput
from vtt.games.alternating.files.rosters.armies import import_roster
from vtt.games.alternating.files.rosters.reading import is_roster

XML, JSON = as_xml(fen_host()), as_json(fen_host())
HERO = model("Hero", line("Hero"), points=5)


def refusal(folder, content):
    with pytest.raises(BadInput) as caught:
        import_roster(saved(folder, content))
    assert str(caught.value).startswith(str(folder / "list.ros"))
    return str(caught.value)


def nested(depth):
    return pick("Box", nested(depth - 1)) if depth else HERO


SAVED_AS = {
    "json": JSON,
    "json from a chat": f"// Mine\n```json\n{JSON}\n```\n",
    "json with a BOM": JSON.encode("utf-8-sig"),
    "json in UTF-16": JSON.encode("utf-16"),
    "BOM and CRLF": XML.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": XML.encode("utf-16"),
    "Windows-1252": XML.encode("cp1252"),
    "a blank line first": "\n" + XML,
    "a comment first": XML.replace("\n", "\n<!-- mine -->", 1),
    "no namespace": re.sub(' xmlns="[^"]*"', "", XML),
    "a prefix": re.sub(r"<(/?)(?=\w)", r"<\1bs:", XML).replace("xmlns=", "xmlns:bs="),
    "values as attributes": re.sub(
        "(<characteristic [^>]*)>([^<]*)</characteristic>", r"\1 value='\2'/>", XML
    ),
    "zipped": zipped({"a.ros": XML}),
    "zipped with more": zipped({"__MACOSX/._a.ros": "\0\5", "read me": "Hello", "lists/A.XML": XML}),
    "zipped json": zipped({"a.json": JSON}, zipfile.ZIP_STORED),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_roster_is_the_same_however_it_is_saved_or_named(tmp_path, way):
    path = saved(tmp_path, SAVED_AS[way], "liste é.TXT")
    assert is_roster(path)
    assert import_roster(path).document() == import_roster(saved(tmp_path, XML)).document()


@pytest.mark.parametrize(
    "content", ["", 'name = "roster"', '{"units": [{"roster": {}}]}', "<html><roster/>", zipped({"a": "b"})]
)
def test_other_files_are_not_rosters(tmp_path, content):
    assert not is_roster(saved(tmp_path, content))
    assert re.search("empty|not a roster", refusal(tmp_path, content))
    assert not is_roster(tmp_path)


OTHER_LINE = profile("Hero", "Unit", {"M": "5", "T": "3", "SV": "4+", "W": "2", "LD": "7+", "OC": "1"})
REFUSED = {
    "is empty: it has no units": lambda: roster(pick("Size of battle", kind="unit")),
    "40,000 10th Edition”": lambda: roster(HERO, gameSystemName="Warhammer 40,000 10th Edition"),
    "for “Mud Wars”": lambda: roster(model("Hero", OTHER_LINE), gameSystemName="Mud Wars"),
    "for “Mud Team”": lambda: roster(model("Hero", line("Hero", Max="1")), gameSystemName="Mud Team"),
    "with its profiles": lambda: roster(model("Hero", points=5)),
    "line 2, column": lambda: XML[:-30],
    "not valid JSON": lambda: JSON[:-30],
    "damaged or locked": lambda: zipped({"a.ros": XML})[:-30],
    "several rosters": lambda: zipped({"a.ros": XML, "b.ros": XML}),
    "unusual way": lambda: zipped({"a.ros": XML}, zipfile.ZIP_BZIP2),
    "more than 200 files": lambda: zipped({f"{n}.ros": "" for n in range(201)}),
    "XML entities": lambda: '<!DOCTYPE roster [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><roster name="&b;"/>',
    "larger than 10 MB": lambda: XML + " " * 10 * 2**20,
    "more than 64 levels": lambda: roster(nested(40)),
    "64 levels deep": lambda: as_json(roster(nested(40))),
    "nested more": lambda: '{"roster": {"a": ' + "[" * 50_000,
    "200000 elements": lambda: '{"roster": {"a": [' + "{}," * 200_000,
    "10000 selections": lambda: as_json(roster(*[pick("Flag")] * 10_001)),
    "at most 100 figures, not 101": lambda: roster({**HERO, "number": 101}),
    "at most 200 units": lambda: roster(*[HERO] * 201),
    "1000 figures": lambda: roster(*[{**HERO, "number": 100}] * 11),
    "at most 50 profiles": lambda: roster(pick("Zoo", *(line(f"Pet {n}") for n in range(51)))),
    "Hero: A number up to 1000 is needed here, not “many”": lambda: roster({**HERO, "number": "many"}),
    "not “nan”": lambda: roster(model("Hero", line("Hero"), points="nan")),
    "“selections” is not a list": lambda: as_json(roster({**HERO, "selections": 3})),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_says_what_the_roster_is_or_which_limit_it_passes(tmp_path, cause):
    assert cause in refusal(tmp_path, REFUSED[cause]())
    assert is_roster(tmp_path / "list.ros")


def test_a_zip_that_swells_is_refused_in_bounded_memory(tmp_path):
    content = zipped({"a.ros": XML + " " * 60 * 2**20})
    tracemalloc.start()
    try:
        assert "Unzipped, the roster is larger" in refusal(tmp_path, content)
        assert tracemalloc.get_traced_memory()[1] < 40 * 2**20
    finally:
        tracemalloc.stop()


def test_an_unknown_game_with_the_same_profiles_is_read_with_a_word(tmp_path):
    army = import_roster(saved(tmp_path, roster(HERO, gameSystemName="Club rules")))
    assert "“Club rules”, and is read as" in army.warnings()[0]


ODD = [
    *(None, True, 0, -1, 2.5, 1e308, [], {}, [[]], [{}], "", " ", "*", "-", "N/A", "0", "99", "9" * 5000),
    *("²", "٣", "0D6", "99D6", "x0", "3-1", "{0}", "\ud800", "\0", "é" * 6000, "model", "2x", "(", "Melee"),
    *(gun("Sling"), line("Wader"), [HERO], [line("Barge (1-3 wounds)", W="N/A")]),
]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def changed(random):
    plain = fen_host()
    for _change in range(random.randint(1, 4)):
        holder, key = random.choice(list(places(plain)))
        holder[key] = copy.deepcopy(random.choice(ODD))
    return json.dumps({"roster": plain}).encode()


def bruised(random):
    content = bytearray(random.choice([XML.encode(), JSON.encode(), zipped({"a.ros": XML})]))
    at = random.randrange(len(content))
    content[at : at + random.choice([0, 1, 1, 40])] = random.randbytes(random.randint(0, 2))
    return bytes(content)


def outcome(folder, content):
    """Whether it gave an army, which must then be sound and fit to be written."""
    path = saved(folder, content)
    is_roster(path)
    try:
        army = import_roster(path)
    except BadInput as error:
        # A fault at a key of the army would be the import's own, and nothing that a player can mend.
        faults = [each for each in error.problems if re.match(r"(units|profiles|weapons)\W", each.place)]
        assert not faults
        return False
    assert all(unit.figures for unit in army.units)
    return bool(json.dumps([army.document(), army.warnings()], ensure_ascii=False).encode())


@pytest.mark.parametrize("damage", [changed, bruised])
def test_a_damaged_roster_gives_a_sound_army_or_a_refusal(tmp_path, damage):
    assert {outcome(tmp_path, damage(Random(seed))) for seed in range(150)} == {True, False}
