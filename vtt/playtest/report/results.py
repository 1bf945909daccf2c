"""The parts of the report on who won, by how much and how soon."""

import htpy as h

from vtt.playtest.findings import Findings, Measure
from vtt.playtest.report.charts import Series, gap_mark, histogram, rate_bar
from vtt.playtest.study import power_text
from vtt.playtest.verdicts import figure_text, gap_text, headings, reading, row
from vtt.report.document import table, verdict_label
from vtt.report.style import side_class
from vtt.wording.language import _


def styled(findings: Findings, side: str | None, *parts: h.Node) -> h.Node:
    """In the side's colours."""
    return h.span(class_=side_class(findings.study.setup, side))[parts]


def side_name(findings: Findings, side: str) -> h.Node:
    return styled(findings, side, h.i(".badge"), findings.sides[side])


def wins(findings: Findings) -> h.Node:
    rows = []
    for side, measure in zip([*findings.sides, None], findings.results, strict=True):
        for index, (arm, value) in enumerate(zip(findings.arms, measure.values, strict=True)):
            words = figure_text(value, True)
            name = side_name(findings, side) if side else measure.label
            bar = styled(findings, side, rate_bar(value, words, bool(index)))
            rows.append(["" if index else name, arm.name, f"{arm.wins[side]} / {len(arm.ended)}", bar, words])
    note = _(
        "Brackets and whiskers give 95% intervals: ranges that hold the true value 19 times in 20. "
        "The dashed line marks 50%."
    )
    power = power_text(len(findings.pairs), paired=bool(findings.study.against))
    return [h.p(".aside")[note, " ", power], table(["", "", _("Games"), "", _("Win rate")], rows)]


def comparison(findings: Findings) -> h.Node:
    def cells(measure: Measure) -> list[h.Node]:
        *figures, words = row(measure)
        assert measure.gap
        return [*figures, gap_mark(measure.gap, words), verdict_label(words, measure.gap.clear)]

    note = _(
        "Both sets of rules were played on the same seeds, and are compared game by game. A difference is "
        "clear when its interval leaves out 0, the dashed line; that of a rate is in percentage points. "
        "About one row in 20 looks clear by chance alone."
    )
    return [h.p(".aside")[note], table([*headings(findings), ""], map(cells, findings.measures))]


def _means(findings: Findings, measure: Measure) -> h.Node:
    values = zip(findings.arms, measure.values, strict=True)
    means = " · ".join(f"{arm.name} {figure_text(value, False)}".strip() for arm, value in values)
    return h.p[h.b[measure.label], " — ", _("mean: {means}", means=means)]


def margins(findings: Findings) -> h.Node:
    first, second = findings.sides.values()
    caption = _(
        "Share of games, in %, by the points of {first} less those of {second}.", first=first, second=second
    )
    series = [Series(arm.name, [outcome.margin for outcome in arm.ended]) for arm in findings.arms]
    return [_means(findings, findings.margin), histogram(series, caption)]


def lengths(findings: Findings) -> h.Node:
    series = [Series(arm.name, [outcome.turns for outcome in arm.ended]) for arm in findings.arms]
    chart = histogram(series, _("Share of games, in %, by their last turn."), (1, findings.study.setup.turns))
    rows = [
        [
            arm.name,
            figure_text(arm.decisions(), False),
            figure_text(arm.share(lambda outcome: outcome.wiped_out), True),
        ]
        for arm in findings.arms
    ]
    heads = ["", _("Decisions a game"), _("Ended with a side wiped out")]
    return [_means(findings, findings.length), chart, table(heads, rows)]


def going_first(findings: Findings) -> h.Node:
    rows = []
    for side in findings.sides:
        for index, arm in enumerate(findings.arms):
            cells: list[h.Node] = ["–", "–", "–", "", h.span(".aside")[_("too few games")]]
            if found := arm.going_first(side):
                *rates, gap = found
                cells = [*(figure_text(each, True) for each in rates), gap_text(gap, True)]
                cells += [gap_mark(gap, reading(gap)), verdict_label(reading(gap), gap.clear)]
            rows.append(["" if index else side_name(findings, side), arm.name, *cells])
    method = _(
        "That is left to chance, so the gap "
        "between a side’s two win rates is what going first is worth to it."
    )
    heads = ["", "", _("Wins, going first"), _("Wins, going second"), _("Difference"), "", ""]
    return [h.p(".aside")[_(findings.arms[0].scorer.going_first), " ", method], table(heads, rows)]
