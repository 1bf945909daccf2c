"""The French of rosters, put into the English terms that the grammar reads.

Only set phrases are replaced. A sentence with any other French word in it is left unread.
"""

import re

_IS_FRENCH = re.compile(r"(?i)\b(?:cette|une|les|des|jets?|vous|figurines?|unités?|porteur|arme)\b")
_ROLLS = {
    "touche": "hit", "blessure": "wound", "sauvegarde": "save", "charge": "charge", "dégâts": "damage",
    "avance": "advance",
}  # fmt: skip
_STATS = {
    "force": "Strength", "endurance": "Toughness", "attaques": "Attacks", "commandement": "Leadership",
    "mouvement": "Move", "dégâts": "Damage", "pénétration d'armure": "AP",
}  # fmt: skip
_PHRASES = [
    (re.compile(rf"(?i)(?<![\w-])(?:{pattern})(?![\w-])"), english)
    for pattern, english in (
        (r"(\d+) ?(?:ps|pouces|pas)", r'\1"'),
        (r"pendant le déploiement|lors du déploiement", "during deployment"),
        (r"(?:une )?sauvegarde invulnérable (?:de|à) (\d\+)", r"a \1 invulnerable save"),
        (r"qui (?:passe|monte|est portée|est améliorée) à", "which rises to"),
        (r"bénéficien?t? d'|ont|possèden?t?|(?<=unité )a|(?<=figurine )a|(?<=porteur )a", "has "),
        *(
            (rf"(?:ses |leurs |les? |un )?jets? (?:de |d'){roll} (?:ratés?|manqués?)", f"failed {name} rolls")
            for roll, name in _ROLLS.items()
        ),
        *(
            (rf"(?:ses |leurs |les? |un )?jets? (?:de |d'){roll} non modifiés?", f"unmodified {name} rolls")
            for roll, name in _ROLLS.items()
        ),
        *(
            (rf"(?:ses |leurs |les? |un )?jets? (?:de |d'){roll}", f"{name} rolls")
            for roll, name in _ROLLS.items()
        ),
        *(
            (rf"(?:la |sa |leur )?caractéristique (?:de |d'){stat}", f"the {name}")
            for stat, name in _STATS.items()
        ),
        (r"(?:les )?tests? de moral ratés?", "failed morale tests"),
        (r"(?:les |ses )?tests? de moral", "morale tests"),
        (r"(?:les |ses )?tests? psychiques?", "psychic tests"),
        (r"(?:vous pouvez |peu(?:ven)?t )?relance[rz]", "re-roll"),
        (r"(?:vous (?:devez|pouvez) )?ajoute[rz] (\d+) (?:aux?|à)", r"add \1 to"),
        (
            r"(?:vous devez |votre adversaire doit )?(?:soustra(?:ire|yez)|retranche[rz]) (\d+) (?:aux?|à"
            r"|des?|du)",
            r"subtract \1 from",
        ),
        (r"(?:à )?chaque fois qu(?:e|')|lorsqu(?:e|')|quand", "when "),
        (r"tant qu(?:e|')", "while "),
        (r"(?:toutes )?les figurines de cette unité|une figurine de cette unité|cette unité", "this unit"),
        (r"cette figurine|le porteur", "this model"),
        (r"(?:vous attaquez|attaque) avec cette arme", "attacks with this weapon"),
        (r"avec cette arme", "with this weapon"),
        (r"cette arme", "this weapon"),
        (r"(?:les |des |aux )?unités? ((?-i:[<A-Z][A-Z<> ]*) )?amies?", r"friendly \1units"),
        (r"(?:les |des |aux )?unités? ennemies?", "enemy units"),
        (r"chaque unité", "each unit"),
        (r'(?:situées? )?(?:à|dans un rayon de) (\d+")(?: ou moins)?', r"within \1"),
        (r"touche automatiquement(?: sa cible)?", "automatically hits"),
        (r"blesse (?:toujours )?sur", "wounds on"),
        (r"(?:perd(?:rait)?|devrait perdre) (?:un|1) (?:point de vie|pv)", "loses a wound"),
        (
            r"(?:elle|il) ne (?:le perd pas|perd pas ce (?:point de vie|pv))"
            r"|ce (?:point de vie|pv) n'est pas perdu",
            "that wound is not lost",
        ),
        (r"(?:jetez|lancez) (?:un|1) ?(?:d6|dé)", "roll a D6"),
        (r"sur (?:un )?(?:résultat de )?(?=\d)", "on a "),
        (r"est réduite? à 0 (?:points? de vie|pv)|est détruite", "is destroyed"),
        (r"avant de la retirer du champ de bataille", ""),
        (r"(?:elle|il) explose", "it explodes"),
        (r"subit (\w+) blessures? mortelles?", r"suffers \1 mortal wounds"),
        (
            r"combat, (?:il|elle) peut (?:faire|effectuer) (\w+) attaques? supplémentaires?",
            r"fights, it can make \1 additional attacks",
        ),
        (r"en mêlée|au corps à corps|(?:à|en|pendant) (?:la )?phase de combat", "in the Fight phase"),
        (r"(?:à|en|pendant) (?:la )?phase de tir", "in the Shooting phase"),
        (r"contre les armes de tir", "against ranged weapons"),
        (r"qui ciblent|ciblant|contre", "against"),
        (r"réussit automatiquement|réussissent automatiquement", "automatically passes"),
        (r"de plus|en outre", "in addition"),
        (r"une", "1"),
        (r"pour|faits? pour", "for"),
        (r"de", "of"),
        (r"et", "and"),
        (r"si", "if"),
    )
]


def in_english(sentence: str) -> str:
    """A French sentence with its set phrases in English. Any other comes back as it is."""
    if not _IS_FRENCH.search(sentence):
        return sentence
    sentence = re.sub(r"(?i)\b(qu'|lorsqu'|bénéficien?t? d')", r"\1 ", sentence)
    for pattern, english in _PHRASES:
        sentence = pattern.sub(english, sentence)
    return sentence
