from tests.ui.test_lab import lab

__all__ = ["lab"]


def test_a_variant_names_the_changes_that_it_replaces(lab):
    lab.click("variant-saved", "variant-fog-of-war")
    assert "replaced" not in lab.words()
    lab.click("variant-saved", "variant-fast-and-deadly")
    assert "The variant replaced these changes: " in lab.words()
