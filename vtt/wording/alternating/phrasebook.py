"""How the alternating game words its events, refusals and ground."""

from vtt.rulesets.alternating.battle import Battle
from vtt.wording.alternating.refusals import REFUSALS
from vtt.wording.alternating.terms import TERMS
from vtt.wording.phrasebook import Phrasebook


class BattlePhrasebook(Phrasebook[Battle]):
    refusals = REFUSALS
    terms = TERMS
