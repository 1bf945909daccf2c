"""The few things that are read from an ability's sentences. What has a condition is left as text (A32)."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from vtt.games.alternating.files.rosters import values
from vtt.games.alternating.rules.forces import Reserve

_CONDITION = re.compile(
    r"\b(?:if|while|whilst|within|until|when|once|against|choose|select|friendly|si|tant|contre|amies?)\b|:"
)
_INVULNERABLE = re.compile(
    r"(?P<who>.{1,90}?) (?:has|have|gains?|receives?|a|ont|bénéficien?t? d')"
    r" ?(?:an?|une) (?:(?P<before>[2-6])\+ invul\w*\.?(?: sav\w+(?: throw)?)?"
    r"|(?:invulnerable save of|sauvegarde invulnérable (?:de|à)) (?P<after>[2-6])\+)"
    r"(?:\.?$|,? (?:which|but|and|increas\w+|et|mais)\b)"
)
_IGNORES = re.compile(
    r"(?:in addition, )?(?:roll (?:a|one) (?:d6|dice) )?(?:each time|when|whenever) (?P<who>.{1,60}?)"
    r" (?:would lose|loses) a wound(?:, roll (?:a|one) (?:d6|dice))?[;,.] on a (?:roll of )?(?P<score>[2-6])"
    r".{0,40}(?:not lost|not lose)"
)
_TO_HIT = re.compile(
    r"(?:when (?:a model )?(?:attacking|attacks|making an attack|resolving an attack made) with this weapon"
    r"|each time an attack is made with this weapon), (?:you must )?"
    r"(subtract|add) ([12]) (?:from|to) (?:the|that attack's) hit rolls?\.?"
)
_CAPACITY = re.compile(r"(?:transport capacity of|can transport|transporter|transport de)\D{0,16}(\d{1,3})\b")
_NEEDS = re.compile(r"\bif [^,.]{1,60}? (?:has|have|equipped with) (?:an? )?([^,.]{1,60})")
_EDGE = re.compile(r'within \d+" of [^.]{0,40}\bedge|\d+(?:"| ?ps) d[^.]{0,20}\bbord')


class Grant(NamedTuple):
    """A roll that a sentence gives: `who` is its subject, and `score` the number to reach."""

    who: str
    score: int


def _plain(text: str) -> str:
    return " ".join(re.sub("[”“″]|''", '"', text.lower().replace("’", "'")).split())


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.) ", _plain(text))


def _unconditional(text: str) -> Iterator[str]:
    """The sentences up to the first that offers a choice, since what follows may depend on it."""
    for sentence in _sentences(text):
        yield sentence
        if re.search(r"\b(?:choose|select|pick|once per|following|choisissez)\b", sentence):
            return


@lru_cache(1024)
def invulnerable_saves(text: str) -> list[Grant]:
    """The invulnerable saves that a text gives with no condition."""
    matches = (_INVULNERABLE.match(sentence) for sentence in _unconditional(text))
    return [
        Grant(m["who"], int(m["before"] or m["after"]))
        for m in matches
        if m and not _CONDITION.search(m["who"])
    ]


def mentions_invulnerable_save(text: str) -> bool:
    return bool(re.search(r"\d\+ invul|invul\w* (?:save of|de|à) \d", _plain(text)))


@lru_cache(1024)
def ignored_wounds(text: str) -> list[Grant]:
    """The rolls to ignore a lost wound that a text gives with no condition."""
    matches = (_IGNORES.match(sentence) for sentence in _unconditional(text))
    return [Grant(m["who"], int(m["score"])) for m in matches if m and not _CONDITION.search(m["who"])]


def to_hit(text: str) -> int:
    """What a weapon's text adds to its hit rolls, or 0."""
    found = next(filter(None, map(_TO_HIT.fullmatch, _unconditional(text))), None)
    if not found:
        return 0
    return int(found[2]) if found[1] == "add" else -int(found[2])


def wounds_on(text: str) -> int:
    """The score of a poison, or 0."""
    found = re.search(r"wounds (?:its target )?on (?:an? )?(?:roll of )?([2-6])\+", _plain(text))
    return int(found[1]) if found else 0


def capacity(text: str, *, labelled: bool) -> int | None:
    """How many figures a transport's text says it carries.

    Under a heading that is `labelled` as a capacity, any number will do.
    """
    found = _CAPACITY.search(_plain(text))
    if not found and labelled:
        found = re.search(r"\b(\d{1,3})\b", text)
    return int(found[1]) if found else None


def is_open_topped(text: str) -> bool:
    """Whether a text lets a transport's passengers shoot."""
    pattern = r"(?:models|units) embarked (?:on|within|in) (?:this \w+|it) can (?:attack|shoot)"
    return bool(re.search(pattern, _plain(text)))


def must_disembark(text: str) -> bool:
    """Whether a text makes a transport's passengers get out at once, as a drop pod's do."""
    return bool(re.search(r"must immediately disembark|doivent (?:débarquer )?immédiatement", _plain(text)))


def splits(text: str, figures: int) -> bool:
    """A23: whether a text lets a unit of that many figures split in two.

    A roster does not say what a full squad is, so it is taken to be ten.
    """
    plain = _plain(text)
    if not re.search(r"split (?:it )?into two units", plain):
        return False
    if stated := re.search(r"contain\w* (\d{1,2}) models", plain):
        return figures >= int(stated[1])
    return figures >= (10 if "maximum" in plain else 2)


def arrival(text: str) -> tuple[Reserve, str] | None:
    """A16: the way of arriving from reserve that a text gives, and the wargear that it needs, if any."""
    plain = _plain(text)
    held_back = re.search(r"during deployment|pendant le déploiement|lors du déploiement", plain)
    later = re.search(r"movement phases?|reinforcements step|phases? de mouvement", plain)
    if not (held_back and later and re.search(r'more than 9"|plus de 9', plain)):
        return None
    needs = _NEEDS.search(plain[: later.start()])
    wargear = needs[1] if needs else ""
    if _EDGE.search(plain):
        return "outflank", wargear
    anywhere = re.search(r"anywhere|n'importe où", plain) and not re.search(r"within \d", plain)
    return ("deep-strike", wargear) if anywhere else None


def power_effect(text: str) -> dict[str, Any] | None:
    """A30: a power's effect as an army file holds it, or None.

    Only mortal wounds on one enemy, or a bonus for one friend, with no further roll, are understood.
    """
    plain = _plain(text)
    if not re.search(r"select (?:an?|one) [^.]{0,60}unit", plain) or re.search(r"\broll (?:a|one|\d)", plain):
        return None
    sight = {"needs_sight": "visible" in plain}
    hurts = re.search(r"\. (?:that|the) unit suffers (\S+) mortal wounds?\.", plain)
    if hurts and "enemy" in plain and (wounds := values.amount(hurts[1])):
        return {**sight, "mortal_wounds": wounds}
    helps = re.search(r"add ([12]) to (?:all|any) (hit|wound) rolls made for that unit[ .]", plain)
    if helps and "enemy" not in plain:
        return {**sight, "target": "friend", "modifiers": {helps[2]: int(helps[1])}}
    return None
