"""The refusals of the alternating game, by code."""

from vtt.wording.language import N_

REFUSALS = {
    # A22, T9: the muster
    "unequal-limits": N_("Both armies must have the same limit, not {first} and {second} points."),
    "list-over-limit": N_("The list of {side} is worth {points:g} points, and the agreed limit is {cap:g}."),
    "unit-over-cap": N_(
        "{unit} is worth {points:g} points, and the cap is {cap:g}: {percent:g}% of {army} points."
    ),
    "not-a-transport": N_("“{name}” is not a friendly transport."),
    "only-infantry-ride": N_("{unit} cannot embark: only infantry ride in a transport."),
    "no-seats": N_("{target} has no room for {unit}. Seats needed: {size}. Seats left: {seats}."),
    "already-placed": N_("{unit} is already on the table."),
    "no-such-arrival": N_("{unit} cannot arrive from reserve in that way."),
}
