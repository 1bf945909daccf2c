"""Who a sentence is about: its noun phrases, each replaced by a sign that stands for a `Party`."""

import re
from collections.abc import Collection
from typing import Literal, NamedTuple

from vtt.games.alternating.files.abilities.keywords import COMMON, PLACEHOLDERS, Traits, is_named, matches
from vtt.games.alternating.files.abilities.records import Context
from vtt.games.alternating.files.rosters.names import folded, words

# `named` are figures of the bearer's own unit. `others` are of a side that is not given. The last three are
# pronouns: for the subject of the sentence, and for a figure or a unit that it has mentioned.
Kind = Literal[
    "bearer",
    "unit",
    "named",
    "friends",
    "enemies",
    "others",
    "target",
    "chosen",
    "it",
    "that model",
    "that unit",
]


class Party(NamedTuple):
    """The figures or the units that a noun phrase means.

    `within` is measured from the bearer, who must have the keyword `anchor` if there is one. With
    `any_bearer` it is measured from all who have the ability, as one.
    """

    kind: Kind
    keyword: str = ""
    within: float | None = None
    wholly: bool = False
    sight: bool = False
    others: bool = False
    closest: bool = False
    anchor: str = ""
    any_bearer: bool = False

    @property
    def is_own(self) -> bool:
        return self.kind in ("bearer", "unit", "named")


BEARER, TARGET, CHOSEN = Party("bearer"), Party("target"), Party("chosen")
_K = r"\{[^}]*\}"
_LIST = rf"{_K}(?:(?:,|,? (?:or|and|and/or))(?: an?)?(?: friendly)? {_K})*"
_HEAD = r"(?:models?|units?|targets?|enemies|foes?)"
_SELF = re.compile(
    rf"this (?:(?P<unit>unit)|models?|priest|warlord|{_K}(?: (?:model|unit))?)(?:'s (?P<whose>unit))?"
    r"|(?P<all>(?:all (?:of )?)?its models)"
    r"|(?:the (?:bearer|wearer|firer|(?:firing|shooting) model|\{(?:psyker|vehicle)\})"
    r"|(?:your|the) \{?warlord\}?)"
    r"(?:'s (?P<its>unit))?(?: of (?:the )?@gear)?"
    r"|this units|such (?:an? )?(?:units?|models?)"
    r"|(?:the|their|its) (?P<own>unit)(?= (?:remained|made|has|did))"
)
_PRONOUN = re.compile(
    r"(?:it|they|them|he|him|she)\b|(?P<target>(?:the|its|their|that attack's) target(?: unit| model)?)"
    rf"|(?:that|the|those|(?:an )?affected)(?: enemy| friendly)?(?: {_K})? (?:(?P<unit>units?)"
    r"|models?(?:'s unit)?)"
    rf"|that {_K}"
)
_NOUN = re.compile(
    r"(?:(?:all|any|each|every|an?|1|the|this(?= enemy)) )?(?P<others>(?:an)?other )?(?P<closest>closest )?"
    r"(?P<sight>visible )?"
    rf"(?:(?P<side>friendly|enemy) )?(?:(?P<keywords>{_LIST})(?: (?P<head>models?|units?))?"
    rf"|(?P<bare>{_HEAD}))"
)
_ENDS = r"(?![\w{-])"
# What each faction calls the rule of one of its chapters, septs or orders.
SUB_FACTION_RULES = (
    "tactic|trait|tenet|kultur|conviction|form|code|doctrine|obsession|attribute|dogma|adaptation|creed"
)
_RULE = rf"this (?:ability|rule|{SUB_FACTION_RULES}|\{{[^}}]*\}})"
_MODIFIERS = re.compile(
    rf" (?:(?P<with_rule>(?:with|that ha(?:s|ve)) {_RULE})|from your army|on the battlefield"
    r"|(?P<with_gear>(?:(?:that (?:is|are) )?(?:equipped|armed) with|with|that (?:includes|contains|has)) "
    r"(?:an? |any |the )?@gear"
    r"|(?:equipped|armed) with this weapon)"
    r"|(?:equipped|armed) with (?P<weapons>(?:an? |\d )?\[[^]]*\](?: and (?:an? |\d )?\[[^]]*\])?)"
    r"|(?P<flies>can-fly)|(?P<walks>cannot-fly)"
    rf"|\(?(?:excluding|other than|except|that (?:is|are) not)(?: an?)? (?P<barred>{_LIST})(?: {_HEAD})?\)?"
    r"|(?P<sight>(?:that (?:is|are) |and )?visible to(?: and(?= within)| (?:it|this model|the bearer))))"
    + _ENDS
)
_WITHIN = re.compile(
    r'(?: (?:that|which|who))?(?: (?:is|are))? (?P<wholly>(?:wholly|entirely) )?within (?P<reach>\d+)"'
    r"(?P<of> of )?"
)
_ANY = re.compile(r"any |1 or more ")
_MEMBER = re.compile(r" (?:in|from|of|whose?(?= unit)) ")
# What a number counts is no party, and “target” is most often a verb.
_COUNTED = re.compile(r"(?:(?<![§\w])(?:[02-9]|\d\d)|more|fewer|same|than 1|number of) $")
_COUNTABLE = re.compile(rf"(?:friendly |enemy )?(?:{_K} )?{_HEAD}\b")
_BEFORE_A_TARGET = re.compile(r"\b(?:against|at) $")


def marked(terms: str, context: Context, lexicon: Collection[str]) -> str:
    """A sentence in small letters, with {keywords} and [weapons] in brackets and its own wargear as @gear."""
    # A text may leave out a model's number, as in “MV7”.
    names = {*context.names, *(re.sub(r"^\S*\d\S* ", "", name) for name in context.names)}
    for name in sorted(names, key=lambda name: (-len(name), name)):
        if " " in name:
            terms = _replaced(terms, name, "{" + folded(name) + "}")
    gear = re.sub(r"\s*\(.*", "", context.ability)
    for name in sorted(context.weapons, key=len, reverse=True):
        terms = _replaced(terms, name, f"[{folded(name)}]")
    terms = _replaced(
        terms,
        gear.removeprefix("The "),
        "@gear",
        r"(?:\b(?:an?|its|their|his|her|the|with|any|has|have) |'s )",
    )

    def mark(found: re.Match[str]) -> str:
        word = found[0]
        small = word.lower().removesuffix("'s")
        if word[0] in "{[":
            return word
        # After another word in capitals, it is part of a name such as BLACK LEGION.
        alone = not re.search(r"\b[A-Z]{3,} $", found.string[: found.start()])
        if word[0] in "<(" or (small in PLACEHOLDERS and word.isupper() and alone):
            return "{<" + folded(word) + ">}"
        shouted = (
            word.isupper()
            and len(word) > 2
            and not re.fullmatch(_HEAD, small)
            and not re.fullmatch(r"D\d.*", word)
        )
        named = (
            word[0].isupper()
            and small not in lexicon
            and small + "s" not in lexicon
            and not re.match(r"D\d", word)
        )
        if shouted or named or small.removesuffix("s") in COMMON:
            return "{" + folded(small) + "}" + "'s" * word.endswith("'s")
        return word

    # In capitals, these small words are part of one keyword.
    terms = re.sub(r"\b[A-Z]{3,} OF (?:THE )?[A-Z]{3,}\b", lambda name: "{" + folded(name[0]) + "}", terms)
    bracketed = "|".join(PLACEHOLDERS)
    terms = re.sub(
        rf"(?i)\{{[^}}]*\}}|\[[^]]*\]|<[^>]*>|\((?:{bracketed})\)|(?<![\w@-])[^\W\d][\w'-]*", mark, terms
    )
    return terms.lower().replace("} {", " ")


def _replaced(text: str, name: str, sign: str, before: str = "") -> str:
    if not (parts := words(name)) or parts[0] not in text.lower():
        return text
    pattern = r"[\W_]+".join(f"{re.escape(part)}s?" for part in parts)
    return re.sub(
        rf"(?i)(?<![\w{{\[])({before}){pattern}(?![\w}}\]])(?![^{{\[]*[}}\]])", lambda m: m[1] + sign, text
    )


def with_parties(sentence: str, context: Context) -> tuple[str, list[Party]]:
    """A `marked` sentence with §0, §1 and so on for its noun phrases, and the party that each stands for."""
    text, parties, at = "", list[Party](), 0
    while at < len(sentence):
        starts = not re.match(r"[\w@{\[-]", sentence[at - 1 : at])
        starts &= not (_COUNTED.search(text[-12:]) and _COUNTABLE.match(sentence, at))
        starts &= not sentence.startswith("target", at) or bool(_BEFORE_A_TARGET.search(text[-12:]))
        if starts and (found := _party_at(sentence, at, context)):
            text += f"§{len(parties)}"
            parties.append(found[0])
            at = found[1]
        else:
            token = re.compile(r"\[[^]]*\]|\{[^}]*\}|.").match(sentence, at)
            text, at = text + (token[0] if token else ""), token.end() if token else at + 1
    return text, parties


def _whole(pattern: re.Pattern[str], text: str, at: int) -> re.Match[str] | None:
    found = pattern.match(text, at)
    return found if found and not re.match(r"[\w-]", text[found.end() : found.end() + 1]) else None


def _party_at(text: str, at: int, context: Context, depth: int = 0) -> tuple[Party, int] | None:
    """The noun phrase that starts there, and where it ends."""
    if found := _whole(_SELF, text, at):
        party = Party("unit" if any(found.groups()) else "bearer")
        member = re.compile(rf"'s ({_LIST})(?: models?)?").match(text, found.end())
        return (Party("named", _keyword(member[1])), member.end()) if member else (party, found.end())
    if found := _whole(_PRONOUN, text, at):
        kind: Kind = "it" if " " not in found[0] else "that unit" if found["unit"] else "that model"
        return Party("target" if found["target"] else kind), found.end()
    if depth > 2 or not (found := _whole(_NOUN, text, at)):
        return None
    keyword, head = _keyword(found["keywords"] or ""), found["head"] or found["bare"] or ""
    kind = "friends" if found["side"] == "friendly" else "others"
    kind = "enemies" if found["side"] or head in ("enemies", "foe", "foes") else kind
    kind = "friends" if found["side"] == "friendly" else kind
    sight, others, closest = map(bool, found.group("sight", "others", "closest"))
    party = Party(kind, keyword, sight=sight, others=others, closest=closest)
    party, end = _modified(party, head, text, found.end(), context, depth)
    if party.kind == "others" and party.within is None and _is_own_name(party.keyword, context):
        party = party._replace(kind="named")
    elif party == Party("others") and head == "model" and context.source == "weapon":
        party = BEARER if text.startswith((" attacks", " makes", " fights", " fires", " is "), end) else party
    return party, end


def _modified(party: Party, head: str, text: str, at: int, context: Context, depth: int) -> tuple[Party, int]:
    """The party as the words after its noun narrow it, and where those end."""
    while True:
        if found := _MODIFIERS.match(text, at):
            party, at = _narrowed(party, head, found), found.end()
        elif (found := _WITHIN.match(text, at)) and party.within is None and not party.is_own:
            anchor = (
                _party_at(text, found.end(), context, depth + 1) if found["of"] else (BEARER, found.end())
            )
            if not (anchor and is_bearer(anchor[0], context)):
                return party, at
            party = around(party, anchor[0], float(found["reach"]), wholly=bool(found["wholly"]))
            party, at = party._replace(any_bearer=bool(_ANY.match(text, found.end()))), anchor[1]
        elif (found := _MEMBER.match(text, at)) and not head.startswith("unit") and party.kind == "others":
            if not (whole := _party_at(text, found.end(), context, depth + 1)) or (
                party.keyword and not whole[0].is_own
            ):
                return party, at
            party, head, at = Party("named", party.keyword) if party.keyword else whole[0], "unit", whole[1]
        else:
            return party, at


def around(party: Party, anchor: Party, reach: float, *, wholly: bool = False) -> Party:
    """The party that is within reach of the bearer, whom the text calls `anchor`."""
    kind = party.kind
    if kind in ("others", "named") and (party.keyword or anchor.kind in ("friends", "enemies")):
        kind = "enemies" if anchor.kind == "enemies" else "friends"
    named = "" if "@" in anchor.keyword else _or_singular(anchor.keyword)
    return party._replace(kind=kind, within=int(reach), wholly=wholly, anchor=named)


def _narrowed(party: Party, head: str, found: re.Match[str]) -> Party:
    wanted, _, barred = party.keyword.partition(" except ")
    if (found["with_rule"] or found["with_gear"]) and party.kind == "others":
        return party._replace(kind="unit" if head.startswith("unit") and not wanted else "bearer")
    if found["with_rule"] or found["with_gear"]:
        return party._replace(keyword=f"{wanted} @same".strip())
    if found["weapons"]:
        gear = re.sub(r"\ban? |[\[\]]", "", found["weapons"])
        return party._replace(
            kind="named" if party.kind == "others" else party.kind, keyword=f"{wanted} with {gear}".strip()
        )
    if found["flies"]:
        wanted = " or ".join(f"{each} fly".strip() for each in wanted.split(" or "))
    barred = " or ".join(filter(None, [barred, "fly" if found["walks"] else _keyword(found["barred"] or "")]))
    return party._replace(
        keyword=wanted + f" except {barred}" * bool(barred), sight=party.sight or bool(found["sight"])
    )


def _keyword(listed: str) -> str:
    """A list of {keywords} as one phrase. In “<clan> infantry or biker”, the clan goes with both."""
    first, *rest = re.findall(r"\{([^}]*)\}", listed) or [""]
    faction, _, last = first.rpartition(" ")
    shared = faction and last.removesuffix("s") in COMMON
    return " or ".join(
        [
            first,
            *(f"{faction} {each}" if shared and each.removesuffix("s") in COMMON else each for each in rest),
        ]
    )


def _is_own_name(keyword: str, context: Context) -> bool:
    return bool(keyword) and all(is_named(words(each), context.names) for each in keyword.split(" or "))


def is_bearer(party: Party, context: Context) -> bool:
    """Whether a party that a distance is measured from is the bearer, by whatever name or keyword."""
    named = party.kind == "that model" and not party.keyword
    if party.is_own or named or party.kind == "it" or party.keyword.endswith("@same"):
        return True
    traits = Traits(context.keywords, context.names)
    general = all(word in COMMON for word in words(party.keyword))
    return party.within is None and not general and matches(_or_singular(party.keyword), traits, traits)


def _or_singular(keyword: str) -> str:
    """A name in capitals may have a plural that no rule of ours knows."""
    return f"{keyword} or {keyword[:-2]}" if keyword.endswith("es") and " except " not in keyword else keyword
