"""Reading a text sentence by sentence. A sentence counts only if every word of it is understood."""

import copy
import re
from functools import cache, lru_cache

from vtt.files.special_rules.entries import read_rules
from vtt.files.text.problems import BadInput
from vtt.games.alternating.files.abilities.clauses import Clause, Frame, Part
from vtt.games.alternating.files.abilities.effects import effects_of
from vtt.games.alternating.files.abilities.idioms import (
    aircraft,
    defences,
    deployment,
    psychic,
    remarks,
    sequels,
    transports,
    weapons,
)
from vtt.games.alternating.files.abilities.idioms.registry import Handler
from vtt.games.alternating.files.abilities.keywords import enemy_condition
from vtt.games.alternating.files.abilities.parties import marked, with_parties
from vtt.games.alternating.files.abilities.phrases import (
    attacks,
    characteristics,
    circumstances,
    orders,
    rolls,
    shooting,
    timing,
)
from vtt.games.alternating.files.abilities.records import (
    Context,
    Entry,
    Reading,
    UnreadError,
    shallow,
    with_condition,
)
from vtt.games.alternating.files.abilities.sentences import REFERENCE, Sentence, sentences_of
from vtt.games.alternating.files.rosters.names import slug
from vtt.games.alternating.rules.special.vocabulary import VOCABULARY

# Of two phrases that are as long, the earlier wins.
_PHRASES = [
    phrase
    for module in (timing, rolls, characteristics, attacks, shooting, orders, circumstances)
    for phrase in module.PHRASES.phrases
]
_IDIOMS: list[tuple[re.Pattern[str], Handler]] = [
    idiom
    for module in (remarks, deployment, transports, aircraft, defences, psychic, weapons, sequels)
    for idiom in module.IDIOMS.patterns
]
# In letters: a longer sentence is not read, and an idiom is looked for in no more.
_LONGEST, _IDIOM_SPAN = 600, 900
_CARRIES_ON = re.compile(
    r"(?:on an? |if (?:you|it|they|he|she) do|when you do|until |that |otherwise|if the \w+ roll is|it )"
)
_STANDS_ALONE = re.compile(r"in addition|furthermore|additionally|finally")
# An unread sentence with these words may set the terms for those that follow it, or limit those before it.
_LEADS_ON = re.compile(
    r"\b(?:select|choose|pick|following|below|once per|table|either|roll|instead|declare|can use)\b|:"
)
_LIMITS = re.compile(
    r"\b(?:this|that|these|the|its) (?:ability|rule|bonus|invulnerable save|save|effect|aura|re-roll"
    r"|weapon can only)\b"
    r"|^(?:however|this (?:does|has|is|can)|unless|otherwise|if you do)|not affected|no effect|ceases"
)
_GAINS = re.compile(
    r"(?:if your army is battle.forged, )?(?P<who>.+?) gains? (?:this|the following) ability"
    r"(?:: (?P<rest>.*))?",
    re.IGNORECASE,
)
_ROUND = re.compile(r"(?i)battle round (?P<turn>\d)\+? ?[-–:] ?[^:]{0,40}: (?P<rest>.*)")
_STRATAGEM = re.compile(
    r"(?i)use this stratagem (?:in|at the start of|during) (?:your|the|any) (?:\w+ )?(?:phase|turn)"
    r"(?:,? when (?P<who>.*) is (?:chosen|selected) to \w+(?: with)?)?"
)
_SAVE_AND_MORE = re.compile(
    r"(?P<save>[^,]* \d\+ invul\w*(?: save)?),? (?P<more>(?:and|increasing|which (?:rises|increases)) .*)"
)
_COST = re.compile(r"(?i)(\d) ?CP\b")


@cache
def _lexicon() -> frozenset[str]:
    """The words that the grammar knows. Any other word with a capital is taken for a keyword."""
    sources = " ".join(re.sub(r"\(\?P<\w+>|\\\w", " ", pattern.pattern) for pattern, _handler in _PHRASES)
    pronouns = (
        "they them he him she such another every friendly enemy closest visible bearer wearer priest warlord"
    )
    pronouns += (
        " model models unit units target targets those these affected chosen selected wearing equipped armed "
        "excluding battle-forged remained"
    )
    return frozenset(re.findall(r"[a-z][a-z-]*", f"{sources} {pronouns}"))


@lru_cache(2048)
def read_text(text: str, context: Context) -> Reading:
    """What a text comes to. The result is shared, and must not be changed."""
    reader = _Reader(context)
    reader.read(sentences_of(text))
    reading = reader.reading
    reading.effects = [shallow(_less_bonus(effect, reading.effects)) for effect in reading.effects]
    try:
        if reading.effects:
            read_rules(VOCABULARY, {"rule": reading.entry})
    except BadInput:
        return Reading(left=[text])
    return Reading(left=[text]) if "@" in repr(reading.entry) else reading


def _less_bonus(effect: Entry, effects: list[Entry]) -> Entry:
    """A text's limit on a weapon's attacks counts those that the weapon adds, and a rule's does not."""
    if effect.get("characteristic") != "attack_limit":
        return effect
    added = sum(each["add"] for each in effects if each.get("characteristic") == "bonus_attacks")
    return {**effect, "set": max(effect["set"] - added, 0)}


class _Reader:
    """Reads one text. `scope` is the condition that a heading has put on all that follows."""

    def __init__(self, context: Context) -> None:
        self.reading, self._context = Reading(), context
        self._scope: Entry = {}
        self._turn: Entry = {}
        self._last: Clause | None = None
        # The sentences that have set something up, and wait for the one that says what it does.
        self._waiting: list[str] = []
        self._blocked = self._lost_thread = self._limited = False

    def read(self, sentences: list[Sentence]) -> None:
        reading, at = self.reading, 0
        while at < len(sentences):
            at += self._idiom(sentences[at:]) or self._sentence(sentences[at])
        reading.left += self._waiting
        if self._limited:
            self.reading = Reading(left=[sentence.written for sentence in sentences])

    def _idiom(self, sentences: list[Sentence]) -> int:
        """Reads an idiom at the start of the sentences, and says how many of them it takes."""
        text = "".join(sentence.plain.replace(".", "") + ". " for sentence in sentences[:6])[:_IDIOM_SPAN]
        for pattern, handler in _IDIOMS if not (self._blocked or self._waiting) else ():
            if found := pattern.match(text):
                trial = copy.deepcopy(self.reading)
                try:
                    handler(trial, found, self._context)
                except UnreadError:
                    continue
                known = len(self.reading.effects)
                trial.effects[known:] = map(self._scoped, trial.effects[known:])
                vars(self.reading).update(vars(trial))
                return found[0].count(".")
        return 0

    def _scoped(self, effect: Entry) -> Entry:
        scope = (
            {"bearer": self._scope} if self._scope and "for" in effect and "on" not in effect else self._scope
        )
        return with_condition(with_condition(effect, scope), self._turn)

    def _sentence(self, sentence: Sentence) -> int:
        terms, plain = sentence.terms, sentence.plain
        named = re.fullmatch(r"(?i)see (?!page|pg|codex)(.+)", terms)
        if named or not plain or REFERENCE.fullmatch(plain):
            self.reading.includes += [named[1]] if named else []
            return 1
        if found := _ROUND.fullmatch(terms):
            terms, self._turn = found["rest"], {"turn": {"least": int(found["turn"])}}
        try:
            if self._blocked or len(terms) > _LONGEST or (self._lost_thread and _CARRIES_ON.match(plain)):
                raise UnreadError
            if found := _GAINS.fullmatch(terms):
                self._scope, terms = self._who_gains(found["who"]), found["rest"]
            if terms:
                self._parse(sentence, terms)
            self._lost_thread = False
        except UnreadError:
            self._leave(self._after_a_save(sentence))
        return 1

    def _after_a_save(self, sentence: Sentence) -> Sentence:
        """Reads a plain save at the start of a sentence that only goes on to add more. Returns the rest."""
        found, rest = _SAVE_AND_MORE.fullmatch(sentence.terms), _SAVE_AND_MORE.fullmatch(sentence.written)
        if not (found and rest) or self._blocked or self._waiting:
            return sentence
        try:
            self._parse(sentence, found["save"])
        except UnreadError:
            return sentence
        return Sentence(f"… {rest['more']}", f"in addition, {found['more']}")

    def _leave(self, sentence: Sentence) -> None:
        """Leaves a sentence unread, with all that may depend on it. A few words alone may name a rule."""
        plain = sentence.plain
        is_a_name = re.fullmatch(r"[^\d,:;\"]{1,40}", plain) and not re.search(
            r"\b(?:is|are|it|can|not)\b", plain
        )
        if is_a_name and len(plain.split()) <= 4 and not (self._waiting or _LEADS_ON.match(plain)):
            self.reading.includes.append(re.sub(r"\s*\(.*", "", sentence.written))
            return
        self._limited |= (
            self.reading.does_something and bool(_LIMITS.search(plain)) and not _STANDS_ALONE.match(plain)
        )
        self._blocked |= bool(self._waiting or _LEADS_ON.search(plain)) and not (
            sentence.listed or self._turn
        )
        self.reading.left += [*self._waiting, sentence.written]
        self._waiting, self._lost_thread = [], True

    def _who_gains(self, who: str) -> Entry:
        """The condition in a heading such as “all Troops units in Ork Detachments gain this ability”."""
        who = re.sub(r"(?i) units in (spearhead|vanguard|outrider) detachments", r" \1", who)
        who = re.sub(r"(?i) in [\w<> ']+? detachments?|\ball | (?:units|models)\b", "", who)
        if re.search(r"(?i)\b(?:if|while|that|with|other|except|excluding|within)\b", who):
            raise UnreadError
        return {"keyword": " or ".join(re.split(r", | and | or ", who.lower()))}

    def _frame(self, plain: str) -> tuple[Frame, Part]:
        """What a sentence starts from: nothing, or all that the one before it has set up."""
        last = self._last
        if last and self._waiting:
            return copy.deepcopy((last.frame, last.lead))
        in_action = last and (last.frame.action is not None or last.frame.on == "cast")
        if last and (
            _CARRIES_ON.match(plain)
            or (in_action and (last.frame.on == "cast" or not _STANDS_ALONE.match(plain)))
        ):
            lead = Part(
                conditions=list(last.lead.conditions) if not in_action else [],
                by=last.lead.by,
                at=last.lead.at,
            )
            lead.die = last.lead.die if in_action and not plain.startswith("on ") else None
            return copy.deepcopy(last.frame), lead
        if last and last.lead.face and _STANDS_ALONE.match(plain) and "additional hit roll" in plain:
            return Frame(), copy.deepcopy(last.lead)
        return Frame(on="cast" if self._context.source == "power" else ""), Part()

    def _parse(self, sentence: Sentence, terms: str) -> None:
        context, (frame, lead) = self._context, self._frame(terms.lower())
        if stratagem := _STRATAGEM.fullmatch(terms):
            if not (cost := _COST.search(context.ability)):
                raise UnreadError
            frame.action = {"counter": "CP", "spend": int(cost[1]), "uses": 1, "per": "turn", "shared": True}
            terms = (
                f"select {stratagem['who']}" if stratagem["who"] and "this" not in stratagem["who"] else ""
            )
            terms = terms.replace("select a ", "select a friendly ").replace(
                "select an ", "select a friendly "
            )
        text, parties = with_parties(marked(terms, context, _lexicon()), context)
        clause = Clause(context, parties, frame, lead)
        clause.last_target = self._last.last_target if self._last else {}
        clause.names_a_save = bool(re.search("(?i)armou?r|armure|invul|cover", sentence.written))
        _read_phrases(clause, text)
        if not clause.parts:
            if not (frame.rolls or frame.action is not None or frame.chosen or frame.losing):
                raise UnreadError
            self._last, self._waiting = clause, [*self._waiting, sentence.written]
            return
        effects = effects_of(clause)
        self._take_action(frame)
        if clause.instead and "mortal_wounds" in effects[0]:
            self._narrow_last(effects[0])
        for effect in effects:
            if (scoped := self._scoped(self._of_power(effect))) not in self.reading.effects:
                self.reading.effects.append(scoped)
        self.reading.of_weapon |= frame.of_weapon
        self._last, self._waiting = clause, []

    def _of_power(self, effect: Entry) -> Entry:
        return (
            with_condition(effect, {"power": slug(self._context.ability)})
            if effect.get("on") == "cast"
            else effect
        )

    def _narrow_last(self, effect: Entry) -> None:
        """Takes the faces of an effect that comes “instead” from the one before it."""
        last = self.reading.effects[-1] if self.reading.effects else {}
        key = "natural" if "natural" in effect else "modified"
        if not (
            isinstance(last.get(key), dict) and isinstance(effect.get(key), dict) and "mortal_wounds" in last
        ):
            raise UnreadError
        last[key] = {**last[key], "most": effect[key]["least"] - 1}
        effect |= with_condition(effect, last.get("if", {}))

    def _take_action(self, frame: Frame) -> None:
        """Records the action or the power that a sentence belongs to. An ability has only one."""
        reading, chosen = self.reading, frame.chosen
        friendly = chosen is not None and chosen.kind == "friends"
        if frame.on == "cast" and chosen:
            keyword = chosen.keyword if friendly else enemy_condition(chosen.keyword).get("keyword", "")
            if chosen.keyword and not keyword:
                raise UnreadError
            aim = {
                "target": "friend" if friendly else "enemy",
                "needs_sight": chosen.sight,
                "nearest": chosen.closest,
            }
            reading.keys |= {**aim, "keyword": keyword, **({"range": chosen.within} if chosen.within else {})}
        elif frame.action is not None:
            action = {**frame.action, **frame.uses}
            if chosen:
                if chosen.closest or "@" in chosen.keyword:
                    raise UnreadError
                action |= {"target": "friend" if friendly else "enemy"} | (
                    {"sight": True} if chosen.sight else {}
                )
                action |= {"range": chosen.within} if chosen.within else {}
                wanted = {"keyword": chosen.keyword} if friendly else enemy_condition(chosen.keyword)
                action = with_condition(action, {"target": wanted} if chosen.keyword else {})
            if reading.action is not None and any(
                reading.action.get(key) != value for key, value in action.items()
            ):
                raise UnreadError
            if reading.action is None and "unless" in action:
                reading.effects.append(
                    {"on": "use", "give": "has prayed", "until": "turn-end", "to": "bearer"}
                )
            reading.action = reading.action or action
        elif chosen and frame.on != "charge":
            raise UnreadError


def _read_phrases(clause: Clause, text: str) -> None:
    """Reads a sentence from left to right, taking the longest phrase each time. Raises `UnreadError`."""
    at = 0
    while at < len(text):
        if text[at] in " ,;:-–()":
            at += 1
            continue
        matches = [(found, handler) for pattern, handler in _PHRASES if (found := pattern.match(text, at))]
        if not matches:
            raise UnreadError(text[at:], text)
        found, handler = max(matches, key=lambda pair: pair[0].end())
        handler(clause, found)
        at = max(found.end(), at + 1)
