"""Sentences on the rules that a house rule can change, for tips and help."""

from vtt.games.action_points.rules.settings import Rules
from vtt.wording.language import _, ngettext


def opportunity_fire_text(rules: Rules) -> str:
    """B16: what draws opportunity fire, and how often."""
    if not rules.opportunity_fires_per_turn:
        return _("Each PA spent moving or firing in an enemy's sight lets it test morale and shoot.")
    return ngettext(
        "Moving or firing in an enemy's sight lets it test morale and shoot: {count} try a turn.",
        "Moving or firing in an enemy's sight lets it test morale and shoot: {count} tries a turn.",
        rules.opportunity_fires_per_turn,
    )


def limit_text(rules: Rules) -> str:
    """B16: what the limit on opportunity fire means, and whether it is a house rule."""
    if not rules.opportunity_fires_per_turn:
        return _("The rule as written: a team may try at every enemy PA, and open ground is deadly.")
    return ngettext(
        "A house rule: each team has {count} try a turn. As written, it may try at every enemy PA.",
        "A house rule: each team has {count} tries a turn. As written, it may try at every enemy PA.",
        rules.opportunity_fires_per_turn,
    )
