"""The parts of the report on who won, by how much and how soon."""

import htpy as h

from vtt.playtest.findings import Findings, Measure
from vtt.playtest.report.charts import Series, gap_mark, histogram, rate_bar
from vtt.playtest.study import power_text
from vtt.playtest.verdicts import figure_text, gap_text, gap_verdict, measure_cells, measure_headings
from vtt.report.document import table, verdict_label
from vtt.report.style import side_class
from vtt.wording.language import _


def in_side_colours(findings: Findings, side: str | None, *parts: h.Node) -> h.Node:
    """Wraps the parts so that their badges and bars take the side's colours."""
    return h.span(class_=side_class(findings.study.setup, side))[parts]


def side_name(findings: Findings, side: str) -> h.Node:
    """A side's name, after its badge."""
    return in_side_colours(findings, side, h.i(".badge"), findings.sides[side])


def wins(findings: Findings) -> h.Node:
    """The table of win rates and draws, with a bar for each."""
    rows = []
    for side, measure in zip([*findings.sides, None], findings.results, strict=True):
        for index, (sample, value) in enumerate(zip(findings.samples, measure.values, strict=True)):
            words = figure_text(value, True)
            name = side_name(findings, side) if side else measure.label
            bar = in_side_colours(findings, side, rate_bar(value, words, bool(index)))
            rows.append(
                ["" if index else name, sample.name, f"{sample.wins[side]} / {len(sample.ended)}", bar, words]
            )
    note = _(
        "Brackets and whiskers give 95% intervals: ranges that hold the true value 19 times in 20. "
        "The dashed line marks 50%."
    )
    power = power_text(len(findings.pairs), paired=bool(findings.study.variant_changes))
    return [h.p(".aside")[note, " ", power], table(["", "", _("Games"), "", _("Win rate")], rows)]


def comparison(findings: Findings) -> h.Node:
    """The table of every measure under both sets of rules, with the difference."""

    def cells(measure: Measure) -> list[h.Node]:
        *figures, words = measure_cells(measure)
        assert measure.gap
        return [*figures, gap_mark(measure.gap, words), verdict_label(words, measure.gap.clear)]

    note = _(
        "Both sets of rules were played on the same seeds, and are compared game by game. A difference is "
        "clear when its interval leaves out 0, the dashed line; that of a rate is in percentage points. "
        "About one row in 20 looks clear by chance alone."
    )
    return [h.p(".aside")[note], table([*measure_headings(findings), ""], map(cells, findings.measures))]


def _means(findings: Findings, measure: Measure) -> h.Node:
    values = zip(findings.samples, measure.values, strict=True)
    means = " · ".join(f"{sample.name} {figure_text(value, False)}".strip() for sample, value in values)
    return h.p[h.b[measure.label], " — ", _("mean: {means}", means=means)]


def margins(findings: Findings) -> h.Node:
    """The mean score margin, and its histogram."""
    first, second = findings.sides.values()
    caption = _(
        "Share of games, in %, by the points of {first} less those of {second}.", first=first, second=second
    )
    series = [
        Series(sample.name, [outcome.margin for outcome in sample.ended]) for sample in findings.samples
    ]
    return [_means(findings, findings.margin), histogram(series, caption)]


def lengths(findings: Findings) -> h.Node:
    """How long the games were, in turns and decisions, and how many ended with a side wiped out."""
    series = [Series(sample.name, [outcome.turns for outcome in sample.ended]) for sample in findings.samples]
    chart = histogram(
        series, _("Share of games, in %, by their last turn."), (1, findings.study.setup.most_turns)
    )
    rows = [
        [
            sample.name,
            figure_text(sample.decisions(), False),
            figure_text(sample.share(lambda outcome: outcome.wiped_out), True),
        ]
        for sample in findings.samples
    ]
    heads = ["", _("Decisions a game"), _("Ended with a side wiped out")]
    return [_means(findings, findings.length), chart, table(heads, rows)]


def going_first(findings: Findings) -> h.Node:
    """The table of each side's win rate when it goes first, and when it goes second."""
    rows = []
    for side in findings.sides:
        for index, sample in enumerate(findings.samples):
            cells: list[h.Node] = ["–", "–", "–", "", h.span(".aside")[_("too few games")]]
            if found := sample.going_first(side):
                *rates, gap = found
                cells = [*(figure_text(each, True) for each in rates), gap_text(gap, True)]
                cells += [gap_mark(gap, gap_verdict(gap)), verdict_label(gap_verdict(gap), gap.clear)]
            rows.append(["" if index else side_name(findings, side), sample.name, *cells])
    method = _(
        "That is left to chance, so the gap "
        "between a side’s two win rates is what going first is worth to it."
    )
    heads = ["", "", _("Wins, going first"), _("Wins, going second"), _("Difference"), "", ""]
    return [h.p(".aside")[_(findings.samples[0].scorer.going_first_note), " ", method], table(heads, rows)]
