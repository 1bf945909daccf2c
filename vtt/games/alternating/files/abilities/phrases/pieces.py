"""The parts that the patterns of several predicates are made of."""

from vtt.games.alternating.files.abilities.phrases.circumstances import THIS_WEAPON

OWNER = (
    rf"(?:(?:all of )?(?P<who>§)'s? |(?P<attack>(?:that|the|this) (?:attack|hit)'s |(?:{THIS_WEAPON})'s )"
    r"|THEIR)"
)
WHO = r"(?:(?P<who>§) )?"
IT = r"(?:(?:§|that (?:attack|hit)|the attack) )?"
MORE = r"(?:additional|extra|bonus|further)"
