import pytest

from vtt.files.documents.reading import read_document
from vtt.files.text.problems import BadInput


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["ÉÉÉ", "« Été »", "Œ €", "6° × ½"])
@pytest.mark.parametrize("banner", ["", "#" * 70 + "\n"])
def test_text_that_looks_like_no_language_is_read_rightly(tmp_path, encoding, name, banner):
    (path := tmp_path / "file.toml").write_bytes(f'{banner}name = "{name}"\n'.encode(encoding))
    assert read_document(path) == {"name": name}


def test_one_windows_byte_in_utf_8_is_refused_on_its_line_and_garbles_nothing(tmp_path):
    (path := tmp_path / "file.toml").write_bytes(
        'name = "Été à Caen"\n\n'.encode() + "# café".encode("cp1252")
    )
    with pytest.raises(BadInput, match="line 3: The file is in UTF-8"):
        read_document(path)


@pytest.mark.parametrize("comment", ["// mine\n", "/* mine\n*/\n"])
@pytest.mark.parametrize(("text", "named"), [('name = "x"', "TOML"), ('{"name": "x"}', "JSON")])
def test_a_comment_of_another_language_does_not_hide_the_format(tmp_path, comment, text, named):
    (path := tmp_path / "file.toml").write_text(comment + text, "utf-8")
    with pytest.raises(BadInput, match=f"not valid {named}"):
        read_document(path)


@pytest.mark.parametrize("name", ["Sœurs", "Œil", "À", "6″", "Łódź", "Курск", "戦", "😀"])
def test_one_short_word_in_utf_8_is_not_taken_for_windows_1252(tmp_path, name):
    (path := tmp_path / "file.toml").write_text(f'name = "{name}"\n', "utf-8")
    assert read_document(path) == {"name": name}


def test_only_the_fences_round_the_whole_text_are_taken_off(tmp_path):
    (path := tmp_path / "file.toml").write_text('# Mine\n```toml\nnote = """\n```\n"""\n```\n', "utf-8")
    assert read_document(path) == {"note": "```\n"}
