import platformdirs
import pytest

from tests.files.samples import AMBUSH
from vtt.files.folders import data_folder, scenario_folder, settings_folder
from vtt.files.preferences import Preferences, preferences_file, read_preferences, write_preferences
from vtt.files.problems import BadInput
from vtt.files.scenarios import find_scenario, own_scenarios, shipped_scenarios


def test_vtt_home_replaces_both_folders(home):
    assert (data_folder(), settings_folder(), scenario_folder()) == (home, home, home / "scenarios")


def test_without_vtt_home_the_folders_are_the_systems(monkeypatch):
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
    write_preferences(Preferences(language="fr", players=("Zoé", "Noël")))
    assert read_preferences() == Preferences(language="fr", players=("Zoé", "Noël"))


def test_damaged_preferences_give_the_defaults_and_are_kept_aside(home):
    home.mkdir()
    preferences_file().write_text('{"language": "fr", "pla')
    assert read_preferences() == Preferences()
    write_preferences(Preferences(language="en"))
    assert (home / "settings.unread").read_text() == '{"language": "fr", "pla'
    assert read_preferences().language == "en"
