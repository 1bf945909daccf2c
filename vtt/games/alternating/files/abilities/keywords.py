"""Keywords as a text writes them, such as “<chapter> core or <chapter> character except psyker”."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from vtt.games.alternating.files.abilities.records import Entry, all_of, any_of
from vtt.games.alternating.files.rosters.names import folded, same, similar, split_count, words

TYPES = ("infantry", "vehicle", "monster", "biker", "cavalry", "beast", "swarm", "drone", "battlesuit")
# Those that any army may have. A text may write them in small letters.
COMMON = (
    *TYPES,
    "character",
    "psyker",
    "titanic",
    "building",
    "aircraft",
    "fly",
    "transport",
    "core",
    "daemon",
)
# What a player replaces with a name of his own. Some texts leave out the angle brackets.
PLACEHOLDERS = (
    *("chapter", "legion", "regiment", "order", "clan", "sept", "dynasty", "craftworld", "masque", "kabal"),
    *("wych cult", "haemonculus coven", "hive fleet", "cult", "forge world", "household"),
)
# Those that fight beside any chapter, sept or order and belong to none. Catalogues leave out too many
# placeholders for a missing one to tell.
_AUXILIARIES = frozenset(
    (
        *("kroot", "vespid", "incubi", "scourges", "mandrakes", "phoenix lord", "brood brothers", "fallen"),
        *("officio prefectus", "militarum auxilla", "aeronautica imperialis", "scholastica psykana"),
        *("agent of the imperium", "officio assassinorum", "sanctified", "cult imperialis", "unaligned"),
        "ynnari",
    )
)
_PLACEHOLDER = re.compile(r"<([^>]*)>")


class Traits(NamedTuple):
    """What a keyword is matched against: one figure's keywords, names and weapons, and its detachment."""

    keywords: frozenset[str]
    names: tuple[str, ...]
    weapons: tuple[str, ...] = ()
    detachment: str = ""


def is_per_detachment(phrase: str) -> bool:
    return "<" in phrase


def is_auxiliary(traits: Traits) -> bool:
    """Whether a figure belongs to no chapter, sept or order, whatever its detachment's."""
    return not _AUXILIARIES.isdisjoint(traits.keywords)


def matches(phrase: str, traits: Traits, bearer: Traits) -> bool:
    """Whether a figure is one that the phrase means, in a rule of the `bearer`."""
    wanted, _, barred = phrase.partition(" except ")
    if barred and matches(barred, traits, bearer):
        return False
    return any(_matches_all(each, traits, bearer) for each in wanted.split(" or "))


def _matches_all(phrase: str, traits: Traits, bearer: Traits) -> bool:
    phrase, _, gear = f" {phrase}".partition(" with ")
    if gear and not all(_carries(each, traits) for each in gear.split(" and ")):
        return False
    for name in map(folded, _PLACEHOLDER.findall(phrase)):
        # One detachment may mix factions, each with a placeholder of its own.
        other = name in bearer.keywords and not any(name in keyword for keyword in traits.keywords)
        other |= is_auxiliary(traits) and not is_auxiliary(bearer)
        if other or traits.detachment != bearer.detachment:
            return False
    return _is_covered(words(_PLACEHOLDER.sub("", phrase)), traits.keywords, traits.names)


def _carries(gear: str, traits: Traits) -> bool:
    count, name = split_count(gear)
    return sum(similar(name, weapon) for weapon in traits.weapons) >= count


@lru_cache(8192)
def _is_covered(phrase: tuple[str, ...], keywords: frozenset[str], names: tuple[str, ...]) -> bool:
    """Whether the words can be cut into runs, each of which is a keyword or part of a name."""
    if not phrase:
        return True
    known = {words(keyword) for keyword in keywords}
    return any(
        (_is_known(phrase[:end], known) or is_named(phrase[:end], names))
        and _is_covered(phrase[end:], keywords, names)
        for end in range(len(phrase), 0, -1)
    )


def _is_known(run: tuple[str, ...], known: Collection[tuple[str, ...]]) -> bool:
    """Whether the words are one of the keywords. A catalogue may misspell one of several words."""
    alike = (keyword for keyword in known if len(keyword) == len(run) > 1)
    return run in known or any(same(" ".join(run), " ".join(keyword)) for keyword in alike)


def is_named(phrase: tuple[str, ...], names: Collection[str]) -> bool:
    """Whether the words stand for one of the names: a part of it will do, and so will a slip of the pen."""
    if len(phrase) == 1 and phrase[0] in COMMON:
        return False
    singular = tuple(re.sub("(?<=[^aeiou])(?:z|e)$", "", word) for word in phrase)
    return any(
        set(phrase) <= set(words(name))
        or set(singular) <= set(words(name))
        or (len(phrase) <= len(words(name)) and similar(" ".join(phrase), name))
        for name in names
    )


def enemy_condition(phrase: str) -> Entry:
    """The condition that an enemy has those keywords. Its army is unknown, so each is asked for alone."""
    wanted, _, barred = phrase.partition(" except ")
    conditions = [any_of([_all_keywords(each) for each in wanted.split(" or ")])] if wanted else []
    return all_of([*conditions, *([{"not": enemy_condition(barred)}] if barred else [])])


def _all_keywords(phrase: str) -> Entry:
    parts = folded(phrase).split()
    common = [word.removesuffix("s") for word in parts if word.removesuffix("s") in COMMON]
    rest = " ".join(word for word in parts if word.removesuffix("s") not in COMMON)
    return all_of([{"keyword": keyword} for keyword in (rest, *common) if keyword])
