"""The refusals of the alternating game, by code. Each is also the tip of a greyed button."""

from vtt.wording.language import N_

REFUSALS = {
    "is-acting": N_("{unit}: acting now. End that activation first."),
    "not-on-the-table": N_("{unit}: not on the table."),
    # T14
    "given-up": N_("{unit} gave this up for “{special}”."),
    "too-late-to-give-up": N_("Too late for “{special}”: {unit} already did what it gives up."),
    "flies-too-short": N_("{unit} must move at least {limit}, not {distance}."),
    "flies-straight": N_("{unit} must fly in a straight line."),
    "turns-too-far": N_("{unit} may turn at most {count}° before this move."),
    # Shared codes: this game has units, not teams
    "no-nearer": N_("The unit is split and must close up: {figure} would still be {distance} from {other}."),
    "must-regroup": N_("The unit is split and can regroup, so it must: {figure} is {distance} from {other}."),
    "no-room": N_("There is no room for the unit on the other side: {terrain}."),
    "not-an-enemy": N_("“{name}” is not an enemy unit on the table."),
    "unarmed": N_("This unit has no weapon."),
    "die-is-cast": N_("Too late to take back: a die was rolled."),
    "unknown-card": N_("There is no card “{name}”: this game has no cards."),
    "not-active": N_("“{name}” cannot act now: it is for {unit} to act."),
    "not-a-foe": N_("“{name}” is not an enemy unit that can be chosen. {suggestion}"),
    # A22, T9: the muster
    "unequal-limits": N_("Both armies must have the same limit, not {first} and {second} points."),
    "unequal-lists": N_(
        "The lists are unequal: {first} points against {second}. One is over {percent}% smaller."
    ),
    "list-over-limit": N_("The list of {side} is worth {points} points, and the agreed limit is {cap}."),
    "unit-over-cap": N_("{unit}: {points} points, and the cap is {cap} ({percent}% of {army} points)."),
    "already-placed": N_("{unit}: already on the table."),
    "no-such-arrival": N_("{unit} cannot arrive from reserve this way: {reserve}."),
    # A3, A4, A17, A20-A24: whom to activate
    "nobody-chosen": N_("Choose a unit to activate."),
    "not-your-unit": N_("“{name}” is not one of your units in play. {suggestion}"),
    "activated-already": N_("{unit}: already activated this turn."),
    "inert": N_("{unit}: inert until the next turn, since the side has passed."),
    "window-closed": N_("{unit} must wait for the next turn: deep strikers and outflankers go first."),
    "carried-in-reserve": N_("{unit}: aboard {target}, which must first arrive from reserve."),
    "acts-alone": N_("{unit}: not on the table, and so activated alone."),
    "not-akin": N_(
        "{unit} cannot act with {other}: a group needs one codex entry and detachment, or one squadron."
    ),
    "engaged-and-free": N_("{unit}: engaged, and so cannot be activated with a unit that is not."),
    "out-of-formation": N_(
        "Out of formation: {distance} between {unit} and {other}, and the limit is {limit}."
    ),
    "broke-formation": N_("{unit} broke formation, and must next be activated alone."),
    "character-apart": N_("To act together, {unit} and {other} must be within {limit}, not {distance}."),
    "over-cap": N_("That is {points} points at once, and the cap is {cap}."),
    "over-joined-cap": N_("That is {points} points at once, and the cap with characters is {cap}."),
    "oversize-acts-alone": N_("{unit}: above the cap, and so must act alone."),
    "part-waits": N_("{unit} gave a coordination order, and must be in your next activation."),
    "coordinated-already": N_("This activation follows a coordination order, and cannot give another."),
    "too-late-to-coordinate": N_("A coordination order is given before any other action."),
    "no-partner": N_("It needs a partner within {limit}: of its squadron or entry, and free to activate."),
    # A5-A9, A13: the chain of actions
    "done-already": N_("{unit} cannot {action} twice in one activation."),
    "out-of-order": N_("It cannot {action} after: {chain}."),
    "needs-assault-weapons": N_("It needs assault weapons or pistols to {action} after: {chain}."),
    "slow-fire": N_("It cannot {action}: it fired something other than assault weapons and pistols."),
    "handy-weapons-only": N_("After a sprint, only assault weapons and pistols fire."),
    "in-melee": N_("{unit}: activated in a melee, and so may only strike, use powers or flee."),
    "alert-only": N_("Going on alert is a unit's only action, psychic powers aside."),
    # A21, A25: moving
    "immobile": N_("{unit} cannot move with a Move of 0."),
    # No rule refuses this, but a saved log may tell that a referee overruled it.
    "moves-as-one": N_("Units activated together move at the same time, and that move has been made."),
    "too-wide-to-land": N_("{figure} cannot land in this: {terrain}. It fits through no door or breach."),
    "beyond-move": N_("{figure} would move {distance}, and the limit is {limit}."),
    "passes-too-near": N_("{figure} would pass within {limit} of an enemy: {other}."),
    # A26: shooting
    "no-guns": N_("{unit}: no ranged weapon."),
    "target-or-fire": N_("Choose what to shoot: one target, or a target for each weapon."),
    "no-such-weapon": N_("This unit has no ranged weapon “{name}”. {suggestion}"),
    "figure-cannot-fire": N_("“{name}” cannot fire that weapon at {target}."),
    "fires-once": N_("{figure} fires each weapon once, in one mode."),
    "grenade-instead": N_("{figure} throws a grenade or fires its other weapons, not both."),
    "fires-alone": N_("{figure} fires that weapon alone, or its others."),
    "pistols-or-others": N_("{figure} fires its pistols or its other weapons, not both."),
    "one-grenade": N_("Too many grenades: a unit throws at most {count}."),
    "target-engaged": N_("{target} cannot be shot at in a melee."),
    "character-screened": N_("{target}: a character, and a nearer enemy is in sight ({other})."),
    # A7, A11, A28, A29: charging and striking
    "no-assault-left": N_("{unit}: no assault action left this turn."),
    "charges-first": N_("{unit} cannot charge now: a group makes all its charges before its melee."),
    "no-charge-target": N_("Choose a unit to charge."),
    "not-shot-at": N_("After shooting, charge a unit that was shot at, not {target}."),
    "beyond-charge": N_("{target}: {distance} away, and a charge is declared within {limit}."),
    "falls-short": N_("The charge must end within {limit} of {target}, not {distance} from it."),
    "not-engaged": N_("{unit}: not in a melee, and so must charge first."),
    "not-an-opponent": N_("This unit cannot strike “{name}”. {suggestion}"),
    "not-towards": N_("{figure} must end no farther from the nearest enemy: {other}."),
    "piles-in-first": N_("Attacks are divided once the unit has piled in."),
    "cannot-reach": N_("“{name}” cannot strike at {other}."),
    "no-such-melee-weapon": N_("This figure has no melee weapon “{name}”. {suggestion}"),
    "too-many-attacks": N_("Each blow of {figure} takes at least one attack, and it has {count} in all."),
    "weapon-limit": N_("Too many attacks with that weapon: {figure} makes at most {count}."),
    # A15: flight
    "nothing-to-flee": N_("{unit} can flee only from a melee or from a charge."),
    "flight-only": N_("Fleeing a melee takes the whole activation: {unit} cannot flee and do anything else."),
    "too-late-to-flee": N_("{unit}: already activated this turn, and so cannot flee a charge."),
    "waiting-cannot-flee": N_("{unit} gave a coordination order, and so cannot flee a charge."),
    "no-farther": N_("{unit} must end farther from {other}."),
    # A8, A30: powers
    "not-a-psyker": N_("{unit}: no psyker in the unit."),
    "no-casts-left": N_("{unit} can try no more powers in this activation."),
    "power-tried": N_("That power has been tried in this activation: choose another."),
    "no-such-power": N_("This unit knows no power “{name}”. {suggestion}"),
    "smites-the-nearest": N_("This power strikes the nearest visible enemy: {target}."),
    "lacks-keyword": N_("{target}: this power needs the keyword “{name}”."),
    "cannot-deny": N_("“{name}” cannot deny this power. {suggestion}"),
    # A16: reserves
    "far-from-side-edge": N_("{figure} must be wholly within {limit} of a side edge."),
    # A18, A19: transports
    "may-not-ride": N_("{unit} cannot embark: {target} carries only “{name}”."),
    "embarks-after-a-move": N_("A unit embarks straight after its move or its sprint."),
    "just-disembarked": N_("{unit} disembarked this turn, and cannot embark until the next."),
    "has-embarked": N_("{unit} embarked, which ends the activation."),
    "must-disembark": N_("{unit} must disembark first: the transport has landed."),
    "disembarks-first": N_("A unit disembarks before its other actions."),
    "transport-just-arrived": N_("{target} arrived this turn, so its passengers stay aboard until the next."),
    "transport-too-fast": N_("{target} moved {distance} this turn, and the limit to disembark is {limit}."),
    "transport-engaged": N_("{target}: in a melee, so the passengers cannot shoot or use powers."),
    "firing-points": N_("{target}: too few firing points. Left for this unit: {count}."),
}
