"""This game's part of the one-page guide."""

from vtt.games.action_points.rules.settings import Rules
from vtt.games.action_points.wording.in_force import opportunity_fire_text
from vtt.ui.menus.help import Topic
from vtt.wording.language import N_, _

_FIRE = (
    "shoot",
    N_("Fire and opportunity fire"),
    N_(
        "Tests are rolled on a D10, and low is good. Each PA spent moving or firing in an enemy's "
        "sight gives it a chance to fire. Click any team to see the ground that it covers."
    ),
)
# For the rules as written.
TOPICS = (
    (
        "card",
        N_("Cards and PA"),
        N_(
            "Each unit has a card. When it is drawn, the unit spends its action points (PA), shown on the "
            "die among its figures. End the activation to draw the next card."
        ),
    ),
    (
        "move",
        N_("Moving"),
        N_(
            "Drag any figure and its team follows, over hedges and through doors. Then drag a ghost to "
            "adjust it, click the ground to go on from there, and confirm."
        ),
    ),
    _FIRE,
    (
        "hide",
        N_("Camouflage"),
        N_(
            "A marker hides a team, or nothing at all. It must be spotted before it is fired at. Its owner "
            "holds Peek to look under it, while the other player looks away."
        ),
    ),
)


def topics_under(rules: Rules) -> list[Topic]:
    """The topics, with the rules in force."""
    if not rules.opportunity_fires_per_turn:
        return list(TOPICS)
    words = _(
        "Tests are rolled on a D10, and low is good. {opportunity_fire} Click any team to see the ground "
        "that it covers.",
        opportunity_fire=opportunity_fire_text(rules),
    )
    icon, title, _as_written = _FIRE
    return [(icon, title, words) if topic == _FIRE else topic for topic in TOPICS]
