from tests.ui.lab.test_lab import lab
from vtt.files.scenarios.opening import shipped_scenarios

__all__ = ["lab"]


def test_a_variant_names_the_changes_that_it_replaces(lab):
    lab.click("variant-saved", "variant-fog-of-war")
    assert "replaced" not in lab.words()
    lab.click("variant-saved", "variant-fast-and-deadly")
    assert "The variant replaced these changes: " in lab.words()


def test_changes_stay_with_their_scenario_and_are_not_left_unasked(lab):
    lab.click("variant-saved", "variant-fog-of-war")
    lab.drop(shipped_scenarios()["meeting"])
    assert not lab.offered("variant-remove-0")
    lab.click("scenario-0")
    assert lab.offered("variant-remove-0")
    lab.click("back")
    assert "Drop your changes?" in lab.words()
