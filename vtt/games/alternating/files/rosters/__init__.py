"""Making an army of a roster from BattleScribe or New Recruit."""

from vtt.games.alternating.files.rosters.armies import ImportedArmy, import_roster
from vtt.games.alternating.files.rosters.reading import is_roster

__all__ = ["SUFFIXES", "ImportedArmy", "import_roster", "is_roster"]

SUFFIXES = (".ros", ".rosz", ".json")
