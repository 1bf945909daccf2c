import json
import unicodedata

import pytest

from tests.files.samples import AMBUSH, ambush
from vtt.files.documents.reading import read_document
from vtt.files.text.parsing import LARGEST_MEGABYTES
from vtt.files.text.problems import BadInput

TEXTS = {
    "toml": AMBUSH.read_text(encoding="utf-8"),
    "json": json.dumps(ambush(), indent=1, ensure_ascii=False),
}
SAVED_AS = {
    "plain": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "old-mac": lambda text: text.replace("\n", "\r").encode(),
    "split-accents": lambda text: unicodedata.normalize("NFD", text).encode(),
    "pasted": lambda text: f"\n```text\n{text}\n```\n".encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "any.name"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(path)

    return read


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("syntax", TEXTS)
def test_a_document_reads_the_same_however_it_was_saved(read, syntax, saved):
    assert read(SAVED_AS[saved](TEXTS[syntax])) == ambush()


@pytest.mark.parametrize("text", ["a = [3.0, 2.5]", '{"a": [3.0, 2.5]}'])
def test_a_whole_number_may_be_written_with_a_point(read, text):
    assert repr(read(text)) == "{'a': [3, 2.5]}"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (" \n", "The file is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        ("a = 1\nb = \n", "line 2, column 5: This is not valid TOML"),
        ("\n```toml\na = 1\nb = \n```", "line 4, column 5"),
        ("a = [1,", "at the end: This is not valid TOML"),
        ("a = 1\na = 2\n", "line 2.*TOML"),
        ("a =\u200e1", "column 4.*special space .U.200E"),
        ("a = “x”", "column 5.*“ .U.201C"),
        ('{"a": 1,\n "b" 2}', "line 2, column 6: This is not valid JSON"),
        ('{"a": 1,\n}', "JSON.*comma"),
        ('// mine\n{"a": 1}', "line 1, column 1.*JSON has no comments"),
        ('# mine\n{"a": 1}', "line 1, column 1.*JSON has no comments"),
        ('{"a": 1, "a": 2}', "“a” is given twice"),
        ('[{"a": 1}]', "A JSON object"),
        ('{"a": "\\ud800"}', "not valid Unicode"),
        pytest.param("a = " + "[" * 50 + "]" * 50, "nested too deeply", id="deep"),
        pytest.param("a = " + "[" * 5000, "nested too deeply", id="deeper-toml"),
        pytest.param('{"a":' * 100_000, "nested too deeply", id="deeper-json"),
        pytest.param("a = " + "9" * 5000, "too long", id="long-toml-number"),
        pytest.param('{"a": ' + "9" * 5000 + "}", "too long", id="long-json-number"),
    ],
)
def test_a_broken_document_gets_its_place_and_cause(read, content, message):
    with pytest.raises(BadInput, match=message):
        read(content)


def test_a_no_break_space_is_a_space_except_in_quotes(read):
    text = "# it's\na~=~'~x'\n~b = [1,~\"\\\"~\"]\nc = '''it's~'''~".replace("~", "\xa0")
    assert read(text) == {"a": "\xa0x", "b": [1, '"\xa0'], "c": "it's\xa0"}


def test_a_huge_file_is_refused(read):
    with pytest.raises(BadInput, match=f"larger than {LARGEST_MEGABYTES} MB"):
        read(b" " * (LARGEST_MEGABYTES * 2**20 + 1))


def test_a_folder_and_a_missing_file_are_refused(tmp_path):
    with pytest.raises(BadInput, match="folder"):
        read_document(tmp_path)
    with pytest.raises(BadInput, match="cannot be read"):
        read_document(tmp_path / "missing")
