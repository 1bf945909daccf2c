"""T14: the special rules of one game, as a chapter of its rulebook."""

from collections.abc import Iterable

from vtt.engine.special.records import SpecialRule
from vtt.wording.language import N_, _, localised
from vtt.wording.names import Names
from vtt.wording.rulebook.book import Article, Passage, TextSpan
from vtt.wording.special_rules.bearers import bearers_text
from vtt.wording.special_rules.names import name_of
from vtt.wording.special_rules.sentences import rule_text

# The mark of a special rule, its word, and what it means.
OWN_MARK, OWN_WORD = "own", N_("your own")
OWN_MEANING = N_("A special rule of this game: the players’ own, and not the author’s.")


def special_articles(names: Names, rules: Iterable[SpecialRule]) -> list[Article]:
    """An article for each rule, in the order of their names: what it does, its own text, and who has it."""
    articles = []
    for number, rule in enumerate(sorted(rules, key=lambda rule: name_of(rule).casefold()), 1):
        own = " ".join(localised(rule.text).split())
        passages = [
            (OWN_MARK, rule_text(names.position, rule)),
            ("", own and _("In its own words: “{text}”", text=own)),
            ("", bearers_text(names, rule)),
        ]
        chapter = _("Special rules of this game") if number == 1 else ""
        worded = tuple(Passage(mark, (TextSpan(words),)) for mark, words in passages if words)
        articles.append(Article(f"S{number}", name_of(rule), chapter, worded, (), ()))
    return articles
