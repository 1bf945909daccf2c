"""Where a player's own files go. `VTT_HOME` replaces both folders."""

import os
from pathlib import Path

import platformdirs

_APPLICATION = "sandtable"


def data_folder() -> Path:
    return Path(os.environ.get("VTT_HOME") or platformdirs.user_data_path(_APPLICATION, appauthor=False))


def settings_folder() -> Path:
    return Path(os.environ.get("VTT_HOME") or platformdirs.user_config_path(_APPLICATION, appauthor=False))


def scenario_folder() -> Path:
    return data_folder() / "scenarios"


def army_folder() -> Path:
    return data_folder() / "armies"


def save_folder() -> Path:
    return data_folder() / "saves"


def autosave_folder() -> Path:
    return data_folder() / "autosaves"


def report_folder() -> Path:
    return data_folder() / "reports"


def plan_folder() -> Path:
    return data_folder() / "plans"
