import sys

import platformdirs
import pytest

from tests.files.samples import AMBUSH
from vtt.files.scenarios.opening import find_scenario, own_scenarios, shipped_scenarios
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import data_folder, plan_folder, report_folder, scenario_folder, settings_folder
from vtt.files.user.preferences import Preferences, preferences_file, read_preferences, write_preferences


def test_vtt_home_replaces_both_folders(home):
    assert (data_folder(), settings_folder(), scenario_folder()) == (home, home, home / "scenarios")


def test_without_vtt_home_the_folders_are_the_systems(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("VTT_HOME", "")
    assert data_folder() == platformdirs.user_data_path("sandtable", appauthor=False)
    assert settings_folder() == platformdirs.user_config_path("sandtable", appauthor=False)


def test_own_scenarios_are_found_by_content_and_broken_ones_by_name():
    assert own_scenarios() == []
    (scenario_folder() / "folder.toml").mkdir(parents=True)
    for name in ("mine.toml", "notepad.toml.txt", "._mine.toml", "mine.toml~", "mine.bak"):
        (scenario_folder() / name).write_bytes(AMBUSH.read_bytes())
    for name in ("broken.JSON", "notes.txt"):
        (scenario_folder() / name).write_text("To do")
    assert [path.name for path in own_scenarios()] == ["broken.JSON", "mine.toml", "notepad.toml.txt"]


def test_a_file_but_not_a_folder_hides_the_shipped_scenario_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "village").mkdir()
    (tmp_path / "meeting").touch()
    assert find_scenario("village") == shipped_scenarios()["village"]
    assert find_scenario("meeting").resolve() == tmp_path / "meeting"


@pytest.mark.parametrize(("name", "message"), [("vilage", "Did you mean “village”"), ("x" * 5000, "^xxx")])
def test_a_name_that_is_neither_is_refused(name, message):
    with pytest.raises(BadInput, match=message):
        find_scenario(name)


def test_preferences_are_remembered():
    assert read_preferences() == Preferences()
    write_preferences(language="fr", players=("Zoé", "Noël"))
    assert read_preferences() == Preferences(language="fr", players=("Zoé", "Noël"))


def test_damaged_preferences_give_the_defaults_and_are_kept_aside(home):
    home.mkdir()
    preferences_file().write_text('{"language": "fr", "pla')
    assert read_preferences() == Preferences()
    write_preferences(language="en")
    assert (home / "settings.json.bak").read_text() == '{"language": "fr", "pla'
    assert read_preferences().language == "en"


@pytest.mark.skipif(sys.platform != "linux", reason="It sets the folders as Linux does.")
def test_exports_go_under_documents_and_the_data_folder_is_given_as_it_really_is(tmp_path, monkeypatch):
    monkeypatch.delenv("VTT_HOME")
    (tmp_path / "real").mkdir()
    (tmp_path / "redirected").symlink_to(tmp_path / "real")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "redirected"))
    monkeypatch.setattr(platformdirs, "user_documents_path", lambda: tmp_path / "Documents")
    assert {report_folder().parent, plan_folder().parent} == {tmp_path / "Documents" / "Sandtable"}
    assert data_folder() == tmp_path / "real" / "sandtable"
