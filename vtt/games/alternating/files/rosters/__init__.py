"""Making an army of a roster from BattleScribe or New Recruit."""

SUFFIXES = (".ros", ".rosz", ".json")
