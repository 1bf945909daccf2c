"""The refusals of rules B1-B21."""

from vtt.wording.language import N_

REFUSALS = {
    "pa-when-active": N_("A team has PA only while its unit is active."),
    # B3-B6
    "no-pa": N_("No PA left for {unit}."),
    "short-of-pa": N_("That costs {cost} PA, with only {pa} left."),
    "too-few-pa": N_("That takes at least {cost} PA."),
    "which-team": N_("Name one of the teams of {unit}: {choices}."),
    "not-a-leader": N_("Only a leader gives PA to other units."),
    "nobody-to-command": N_("There is no unit left to command."),
    "commands-a-leader": N_("A leader cannot be commanded: {target}."),
    "already-commanded": N_("{target} cannot be commanded again this turn."),
    "beyond-radius": N_("{target}: {distance} away, and the command radius is {limit}."),
    "leader-shielded": N_("{target}: among friends, and a nearer enemy is in sight ({other})."),
    "too-far": N_("{figure} would move {distance} for {cost} PA, with only {pa} left."),
    "way-too-dear": N_("That way costs {cost} PA, with only {pa} left."),
    # B7-B10
    "no-enemy": N_("No enemy is in view. A marker cannot be assaulted until it is spotted."),
    "not-an-obstacle": N_("This is not an obstacle to cross: {terrain}."),
    "no-opening": N_("There is no door, window or breach here: {terrain}."),
    "nothing-to-enter": N_("There is no door, window or breach on this table."),
    "nothing-to-climb": N_("There is no hedge or wall to climb here."),
    "not-at-opening": N_("Not at a door, window or breach: {distance} away, and contact is {limit}."),
    "not-at-obstacle": N_("Not at the obstacle ({terrain}): {distance} away, and contact is {limit}."),
    "straggler": N_("{figure} is {distance} from the crossing, and all must be within {limit}."),
    "cannot-cross": N_("This vehicle cannot cross that: {terrain}."),
    "other-obstacle": N_("{figure} has something else in the way: {terrain}."),
    "not-beyond": N_("{figure} must land just beyond this and nothing else: {terrain}."),
    "too-far-beyond": N_("{figure} would land {distance} from where it crosses, and the limit is {limit}."),
    "ends-in-contact": N_("{figure} would touch {other}: only an assault may end in contact."),
    "no-contact": N_("An assault must end touching a base of {target}."),
    "cannot-reach": N_("{target}: {distance} away, and no way into contact was found with {pa} PA."),
    "vehicle-in-combat": N_("Vehicles neither attack nor are attacked in close combat."),
    # B11-B18
    "fired-so-stays": N_("The team has fired, so it may not move in this activation."),
    "moved-so-holds": N_("The team has moved, so it may not fire in this activation."),
    "not-steady": N_("The team is {state}, and can only rally."),
    "already-steady": N_("The team is steady, and has no need to rally."),
    "dummy-only-moves": N_("A dummy only moves."),
    "already-hidden": N_("The team is already camouflaged."),
    "fired-so-seen": N_("The team has fired in this activation, and cannot hide."),
    "not-in-cover": N_("{figure} is not in cover."),
    "enemy-too-near": N_("An enemy is {distance} away, and none may be within {limit}."),
    "no-marker": N_("There is no enemy marker to spot."),
    "not-a-marker": N_("“{name}” is not an enemy marker."),
    # B19-B21
    "loaded-so-seen": N_("A transport with passengers cannot be camouflaged."),
    "weapon-not-carried": N_("{figure} has no weapon “{name}”."),
    "weapon-used-up": N_("{figure} has nothing left to fire with “{name}”."),
    "chosen-weapons-idle": N_("{target}: none of the weapons that were chosen can fire at it."),
}
