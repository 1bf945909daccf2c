"""The manual's rules pages: the rulebook with its default values, as Markdown."""

import json
from collections.abc import Iterable, Iterator, Sequence

from vtt.catalogue import GAMES
from vtt.engine.terrain import KINDS
from vtt.wording.rulebook.book import Article, articles, rulings
from vtt.wording.rulebook.settings import MEANINGS, TRAITS, SettingField, settings_of, trait_word
from vtt.wording.rulebook.source import source

COMMAND = "python -m vtt.wording.rulebook docs"


def page_name(ruleset: str) -> str:
    return f"rules-{ruleset}.md"


def page(ruleset: str) -> str:
    """A game's rules page, as Markdown. The language in use must be English."""
    return "\n\n".join(_blocks(ruleset)).replace("\xa0", " ") + "\n"


def _blocks(ruleset: str) -> Iterator[str]:
    """The page's headings, paragraphs and tables, in order."""
    book, rules = source(ruleset), GAMES[ruleset].ruleset().standard_rules
    yield f"<!-- Written from assets/rulebook by `{COMMAND}`. Edit that, not this. -->"
    yield from (f"# {book['page']['title']}", book["page"]["intro"])
    yield _table(("Mark", "Meaning"), MEANINGS.items())
    chapters: list[list[Article]] = []
    for article in articles(ruleset, rules):
        if article.chapter:
            chapters.append([])
        chapters[-1].append(article)
    for chapter in chapters:
        marked = any(passage.mark != "added" for article in chapter for passage in article.passages)
        yield f"## {chapter[0].chapter}"
        if not marked:
            yield f"All of these are *added*. {book['chapters'][chapter[0].id].get('note', '')}".strip()
        yield _table(("Id", "Subject", "Rule"), ((a.id, a.subject, _stated(a, marked)) for a in chapter))
        if chapter is chapters[0]:
            yield _terrain(ruleset)
    yield from ("## Rulings", "Where the rules above leave a case open. All are *added*.")
    yield _table(("Rule", "Ruling"), ((", ".join(r.rules), r.passage.text) for r in rulings(ruleset, rules)))
    yield "## Settings"
    yield "A [variant](house-rules.md) or a scenario changes these under `rules`, even one cell alone:"
    yield from (f"```toml\n{book['page']['example']}\n```", book["page"]["modifiers"])
    yield _table(("Setting", "Default", "Rule", "Mark", "Meaning"), _settings(ruleset))


def _stated(article: Article, marked: bool) -> str:
    """A rule's text, with each passage after its mark if `marked`."""
    return " ".join(f"*{p.mark.title()}:* {p.text}" if marked else p.text for p in article.passages)


def _terrain(ruleset: str) -> str:
    traits = GAMES[ruleset].ruleset().terrain_traits
    rows = (
        (f"`{name}`", *(trait_word(ruleset, trait, getattr(kind, trait)) for trait in traits))
        for name, kind in KINDS.items()
    )
    return _table(("Terrain", *(TRAITS[trait] for trait in traits)), rows)


def _settings(ruleset: str) -> Iterator[Sequence[str]]:
    for setting in settings_of(ruleset):
        for head, dials in setting.rows.items():
            choices = " or ".join(f'`"{choice}"`' for choice in dials[0].choices)
            meaning = f"{setting.label}. {setting.meaning}"
            if choices:
                meaning += f": {choices}"
            name = ".".join((setting.name, *head))
            yield (f"`{name}`", ", ".join(map(_default, dials)), *setting.clause, meaning)


def _default(field: SettingField) -> str:
    value = f"{field.default:g}" if field.form is float else json.dumps(field.default)
    return f"{field.keys[-1]} {value}" if field.keys[1:] else value


def _table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(cells)} |" for cells in (heads, *rows))
    return "\n".join([head, "|---" * len(heads) + "|", *body])
