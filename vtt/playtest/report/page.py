"""The whole report, and writing it with its CSV."""

from collections.abc import Callable
from pathlib import Path
from statistics import fmean

import htpy as h
from markupsafe import Markup

from vtt.files.special_rules.warnings import warnings_for
from vtt.files.user.outputs import write_output
from vtt.playtest.findings import Findings
from vtt.playtest.report import casualties, results
from vtt.playtest.special_counts import mean_uses_text, no_count_text
from vtt.playtest.spreadsheet import games_csv, sheet_paths
from vtt.playtest.verdicts import CAVEAT, NO_CHANGE, fault_text, faults_text, scope_text, verdict_text
from vtt.report.document import document, table
from vtt.session.house_rules.sets import HouseRules
from vtt.wording.language import N_, _, localised
from vtt.wording.numbers import percent
from vtt.wording.rulebook.book import articles
from vtt.wording.rulebook.changes import change_text
from vtt.wording.special_rules.names import name_of
from vtt.wording.special_rules.sentences import rule_text

_STYLE = Markup("""
:root { --banner: #7d8791; --dark: #2c343b; }
.result { background: var(--brass); font-size: 24px; text-wrap: balance; }
main { padding-top: 24px; }
svg { max-width: 100%; }
td { white-space: nowrap; }
table:not(.rules) td:first-child, .rules td:nth-child(2) { white-space: normal; }
.units td:first-child { width: 22%; }
svg .track { fill: var(--paper-line); opacity: .4; }
svg .solid { fill: var(--banner); stroke: var(--dark); }
svg .hollow { fill: #fff; stroke: var(--dark); stroke-width: 1.5; }
svg .halo { stroke: #fff; stroke-width: 4.5; stroke-linecap: round; }
svg .whisker { stroke: var(--paper-text); stroke-width: 2; }
svg .tick { font-weight: 700; }
.key span { margin-left: 10px; white-space: nowrap; }
.maps { display: grid; grid-template-columns: 1fr 1fr; gap: 0 16px; }
.ramp { display: inline-block; width: 110px; height: 11px; border-radius: 3px; }
pre { padding: 10px 12px; border-radius: 7px; background: #fffdf7; font-size: 13px; white-space: pre-wrap; }
@media (max-width: 640px) { .maps { grid-template-columns: 1fr; } }
""")


def write_report(findings: Findings, path: Path) -> list[Path]:
    """Writes the report with its CSV beside it. Returns the copies kept of other files that they replace.

    Raises `BadInput`.
    """
    sheets = sheet_paths(path)
    contents = {sheet: games_csv(findings, separator) for sheet, separator in zip(sheets, ",;", strict=False)}
    contents[path] = report_html(findings, sheets[-1].name).encode(errors="replace")
    copies = [write_output(file, content, "playtest") for file, content in contents.items()]
    return list(filter(None, copies))


def report_html(findings: Findings, sheet: str) -> str:
    """The lab's report. `sheet` is the name of the CSV file beside it."""
    study = findings.study
    parts: dict[str, tuple[str, Callable[[Findings], h.Node]]] = {"tested": (N_("What was tested"), _tested)}
    if findings.faults:
        parts["errors"] = (N_("Games that went wrong"), _faults)
    if findings.pairs:
        parts["wins"] = (N_("Win rates"), results.wins)
        if study.variant_changes:
            parts["comparison"] = (N_("What the variant changes"), results.comparison)
        parts |= {
            "margin": (N_("Score margin"), results.margins),
            "length": (N_("Game length"), results.lengths),
            "first": (N_("The worth of going first"), results.going_first),
            "losses": (N_("Losses by cause"), casualties.losses),
            "units": (N_("What each unit dealt and took"), casualties.units),
            "maps": (N_("Where figures fell"), casualties.heat_maps),
            "rules": (N_("How often each rule came into play"), _rules),
        }
        if findings.special_rules:
            parts["special"] = (N_("How often each special rule came into play"), _special_rules)
    parts["games"] = (N_("Replaying a game"), lambda findings: _replaying(findings, sheet))
    header = [h.p[scope_text(findings)], h.div(".result")[verdict_text(findings)]]
    links = {key: _(name) for key, (name, _part) in parts.items()}
    sections = (h.section(id=key)[h.h2[links[key]], part(findings)] for key, (_name, part) in parts.items())
    main = [h.blockquote[_(CAVEAT)], *sections]
    return document(_("Playtest report"), localised(study.setup.title), header, links, main, _STYLE)


def _tested(findings: Findings) -> h.Node:
    """The lists of the scenario's house rules, and of the changes for the baseline and the variant."""
    study = findings.study
    house = HouseRules.of(study.scenario.position)
    own = [
        change_text(house.ruleset, c, from_default=True) for c in house.changes_from(house.standard_here())
    ]
    lists = {
        _("The scenario’s house rules"): own or [_("Every setting has its default.")],
        **study.changes(),
    }
    if study.variant_changes_nothing:
        lists[list(lists)[-1]] = [_(NO_CHANGE)]
    return [[h.b[name], h.ul[[h.li[line] for line in lines]]] for name, lines in lists.items() if lines]


def _faults(findings: Findings) -> h.Node:
    """The games that went wrong, each with its traceback."""
    listed = [
        h.details[h.summary[fault_text(job, outcome.fault)], h.pre[outcome.fault.traceback]]
        for job, outcome in findings.faults
        if outcome.fault
    ]
    return [h.p[h.b[faults_text(len(listed))]], *listed]


def _rules(findings: Findings) -> h.Node:
    """How often each rule came into play, and which never did."""
    first = findings.samples[0]
    counted = first.scorer.rules
    subjects = {
        each.id: each.subject for each in articles(findings.study.lineups[0].ruleset, first.start.setup.rules)
    }

    def named(rules: list[str]) -> str:
        return ", ".join(f"{rule} {subjects[rule]}" for rule in rules)

    parts = []
    for sample in findings.samples:
        unused = sample.unused_rules()
        words = (
            _("Never came into play: {rules}.", rules=named(unused))
            if unused
            else _("Every rule that is counted came into play.")
        )
        parts.append(h.p[h.b[" · ".join(filter(None, [sample.name, words]))]])
    uncounted = named([rule for rule, what in counted.items() if not what])
    note = _(
        "These games say nothing of a rule that never came up: the table may give no occasion for it, or the "
        "bots may not use it. Not counted, because they leave no trace in a game: {rules}.",
        rules=uncounted,
    )
    rows: list[list[h.Node]] = []
    for rule, what in counted.items():
        if what:
            cells = [cell for sample in findings.samples for cell in _frequency(sample.uses(rule))]
            rows.append([(h.b[rule], " ", subjects[rule]), _(what), *cells])
    heads = [_("Rule"), _("What is counted"), *_frequency_heads(findings)]
    return [*parts, h.p(".aside")[note], table(heads, rows, "rules")]


def _special_rules(findings: Findings) -> h.Node:
    """How often each special rule came into play, and which never did."""
    parts = []
    for sample in (sample for sample in findings.samples if sample.start.special_rules):
        counts = ((rule, sample.special_uses(rule.id)) for rule in sample.start.special_rules)
        unused = ", ".join(name_of(rule) for rule, uses in counts if uses is not None and not any(uses))
        words = (
            _("Never came into play: {rules}.", rules=unused)
            if unused
            else _("Every rule that is counted came into play.")
        )
        parts.append(h.p[h.b[" · ".join(filter(None, [sample.name, words]))]])
    rows: list[list[h.Node]] = []
    for name, rule in findings.special_rules.items():
        start = next(sample.start for sample in findings.samples[::-1] if rule in sample.start.special_rules)
        warnings = [(" ", h.b[cause]) for cause in dict.fromkeys(warnings_for(start, rule))]
        rows.append([h.b[name_of(rule)], (rule_text(start, rule), *warnings)])
        for sample in findings.samples:
            uses = sample.special_uses(name)
            rows[-1] += [no_count_text(sample, name), ""] if uses is None else _frequency(uses)
    note = _(
        "A rule counts once for each attack, test, move or action that it touches, however many dice are "
        "rolled. One that only forbids or allows something, or changes a setting or a range, leaves no trace "
        "in a game, and is not counted."
    )
    heads = [_("Rule"), _("What it does"), *_frequency_heads(findings)]
    return [*parts, h.p(".aside")[note], table(heads, rows, "rules")]


def _frequency_heads(findings: Findings) -> list[str]:
    return [
        head
        for sample in findings.samples
        for head in (" · ".join(filter(None, [sample.name, _("times a game")])), _("Share of games"))
    ]


def _frequency(uses: list[int]) -> list[h.Node]:
    """Two cells, from a rule's uses in each game: their mean, and the share of games with any."""
    if not any(uses):
        return [h.b[_("never")], ""]
    return [mean_uses_text(uses), percent(fmean(map(bool, uses)))]


def _replaying(findings: Findings, sheet: str) -> h.Node:
    """How to watch a game of the study again."""
    words = _(
        "Every game is a row of {file}, beside this report. In the window, click a game in the lab’s list to "
        "watch it. This command writes game 1 as a save; open that, and its timeline plays the game back:",
        file=sheet,
    )
    again = _("Without “--replay”, it plays the whole study again, with the same results.")
    return [h.p[words], h.pre[findings.study.command("--replay", "1")], h.p[again]]
