"""The tips of a teaching game, and which of them fits the situation."""

from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.ui.tabletop import ActionPointsTabletop
from vtt.games.action_points.wording.in_force import opportunity_fire_text
from vtt.wording.language import N_, _, ngettext

# Those that no house rule can make untrue.
_TIPS = {
    "first-move": N_(
        "A card was drawn, and its unit has action points (PA) on a die. Drag one of its figures towards the "
        "flag: the team follows, and each numbered tick costs 1 PA."
    ),
    "crossing": N_(
        "Drag over a hedge, or into a house, and the crossing is planned for you. Click an enemy first to "
        "see the ground that it can fire on."
    ),
    "shoot": N_(
        "Each weapon rolls D10s, and low is good. Hits may kill, or shake the target into a morale test."
    ),
    "assault": N_(
        "An assault moves into contact, under opportunity fire, and then both teams fight. It ends the "
        "team's activation."
    ),
    "objective": N_(
        "At the end of each turn the flag scores for the side with more figures in its ring. Point at a "
        "greyed button to learn what it needs."
    ),
}


def tip_for(situation: str | None, rules: Rules) -> str | None:
    """The tip for a situation, in the player's language, with the rules in force."""
    match situation:
        case "reaction":
            return _(
                "Opportunity fire. {trigger} A mover that is pinned stops where it is.",
                trigger=opportunity_fire_text(rules),
            )
        case "rally":
            return ngettext(
                "A team that is not steady can only rally: each try costs {pa} PA, and a pass wins back "
                "{count} step.",
                "A team that is not steady can only rally: each try costs {pa} PA, and a pass wins back "
                "{count} steps.",
                rules.rally_morale_steps,
                pa=rules.rally_cost,
            )
        case "can-shoot" if min(rules.long_range, rules.fire_cover.light, rules.fire_cover.dense) > 0:
            return _(
                "An enemy is in sight: click it to see the odds. Cover and long range make hits rarer, "
                "and the enemy may fire back."
            )
        case "can-shoot":
            return _("An enemy is in sight: click it to see the odds. The enemy may fire back.")
        case "spent" if rules.end_of_turn_card:
            return _(
                "The die is spent. Press End to draw the next card: when the end-of-turn card comes up, "
                "the turn is over."
            )
        case "spent":
            return _(
                "The die is spent. Press End to draw the next card: when the pile is empty, the turn is over."
            )
    return _(_TIPS[situation]) if situation in _TIPS else None


def situation(table: ActionPointsTabletop) -> str | None:
    """The key of the tip that fits the pending decision."""
    decision, view, actor = table.seat.decision, table.seat.view, table.actor
    if decision is None or decision.kind != "action":
        return decision.kind if decision else None
    if actor is None:
        return None
    offers = table.offers(actor)
    if not table.can_act(actor):
        return "spent"
    if not offers["rally"].refusal:
        return "rally"
    if table.mode in ("shoot", "assault"):
        return table.mode
    if not any(event.kind == "marches" for event in table.seat.session.log):
        return "first-move"
    if not offers["shoot"].refusal:
        return "can-shoot"
    return "crossing" if view.turn == 1 else "objective"
