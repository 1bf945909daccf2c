"""T14: how often each special rule came into play, in words."""

from statistics import fmean

from vtt.playtest.findings import Findings, Sample
from vtt.wording.language import _
from vtt.wording.numbers import decimal, percent
from vtt.wording.special_rules.names import name_of


def mean_uses_text(uses: list[int]) -> str:
    """The mean of a rule's uses in each game. A rare one is given more decimals."""
    mean = fmean(uses)
    return decimal(mean, "0.0" if mean >= 0.1 else "0.0###")


def no_count_text(sample: Sample, rule: str) -> str:
    """Why a special rule has no count, or that it is 0. Empty if it came into play."""
    if all(own.id != rule for own in sample.start.special_rules):
        return _("left out")
    uses = sample.special_uses(rule)
    return _("not counted") if uses is None else "" if any(uses) else _("never")


def special_rule_lines(findings: Findings) -> list[str]:
    """A line for each special rule: how often it came into play, under each set of rules."""

    def frequency(sample: Sample, rule: str) -> str:
        uses = sample.special_uses(rule) or []
        words = no_count_text(sample, rule) or _(
            "{mean} a game, in {share} of games",
            mean=mean_uses_text(uses),
            share=percent(fmean(map(bool, uses))),
        )
        return f"{words} ({sample.name.lower()})" if sample.name else words

    return [
        _(
            "{place}: {cause}",
            place=name_of(rule),
            cause=" · ".join(frequency(s, name) for s in findings.samples),
        )
        for name, rule in findings.special_rules.items()
        if findings.pairs
    ]
