"""B11: rolling a volley and its effects."""

from collections.abc import Sequence
from dataclasses import replace

from vtt.engine.events import Event
from vtt.engine.fire.casualties import Casualties, Losses, takeable_losses
from vtt.engine.real_dice import Target
from vtt.engine.special.limits import begin_attack
from vtt.engine.special.occasions import happen, set_off_by_dice
from vtt.engine.special.records import Situation, in_the_open, naming
from vtt.engine.special.tokens import marked, spend
from vtt.engine.steps import Play
from vtt.engine.throwing import Thrown, automatic_faces, masked, tell_if_automatic, throw_tests
from vtt.games.action_points.rules.camouflage.hiding import reveal
from vtt.games.action_points.rules.d10 import take_tests
from vtt.games.action_points.rules.morale import Shaken
from vtt.games.action_points.rules.position import Skirmish, use_mark
from vtt.games.action_points.rules.shooting.effects import Effect, effect_roll
from vtt.games.action_points.rules.shooting.volley import Salvo, Volley
from vtt.games.action_points.rules.special.saves import unsaved


def fire(play: Play[Skirmish], team: str, target: str, volley: Volley, cause: str) -> None:
    """Rolls a volley's hits and effects. `cause` is "fire" or "reaction".

    B14: firing ends camouflage, unless a special rule says otherwise.
    """
    attacks, marker = volley.attacks(play.position), play.position.teams[team].marker
    if not volley.stays_hidden(play.position):
        reveal(play, team, "fired")
    for shot in (shot for shot in volley.shots if shot.weapon.uses):
        play.position = marked(play.position, team, *use_mark(shot.figure, shot.weapon), again=True)
    poses = play.position.poses
    lines = [[list(poses[shot.figure].at), list(poses[shot.aim].at)] for shot in volley.shots]
    effects = [applied for salvo in volley.salvos for applied in salvo.effects]
    values = {"cause": cause, "cover": volley.cover, "lines": lines, **naming(in_the_open(effects))}
    secret = play.position.secret(team)
    public = _fire_of_marker(play.position, team, target, cause) if secret else None
    play.tell("fires", secret, public, unit=team, target=target, **values)
    weapons = {shot.weapon.id: shot for shot in volley.shots}.values()
    fired = {
        s.weapon.id: play.position.firing(s.figure, s.weapon, target, reaction=cause == "reaction")
        for s in weapons
    }
    happen(play, "attacked", *(situation.flipped() for situation in fired.values()))
    unrevealed = play.position.with_team(team, marker=marker) if marker else None
    happen(play, "shoot", *fired.values(), judged_in=unrevealed)
    roll_salvos(
        play, volley.salvos, [fired[str(salvo.test.weapon)] for salvo in volley.salvos], cause, attacks
    )
    spend(play, Situation(team, target), effects)


def _fire_of_marker(position: Skirmish, team: str, target: str, cause: str) -> Event:
    """B14: all that the opponent sees of a hidden team's fire. Its one line starts at the marker."""
    own, line = position.teams[team], [list(position.centre(name)) for name in (team, target)]
    values = {"marker": own.marker, "side": own.side, "target": target, "cause": cause, "lines": [line]}
    return Event("marker-fires", values)


def roll_salvos(
    play: Play[Skirmish],
    salvos: Sequence[Salvo],
    situations: Sequence[Situation],
    cause: str,
    attacks: tuple[Situation, ...] = (),
) -> None:
    """Rolls salvos at one team, each made in its situation, and queues the casualties and the morale test.

    T14: that test knows those of a volley's `attacks` whose weapons hit.
    """
    team, target = situations[0].team, situations[0].other
    begin_attack(play)
    hits = take_tests(play, team, "accuracy", cause, [salvo.test for salvo in salvos], situations=situations)
    effective = [
        (s, count, situation)
        for s, count, situation in zip(salvos, hits, situations, strict=True)
        if count and s.victims
    ]
    if harmless := sum(hits) - sum(count for _, count, _ in effective):
        play.tell("harmless", play.position.secret(target), target=target, count=harmless)
    if not effective:
        return
    results = _roll_effects(play, team, effective)
    kills: list[tuple[str, ...]] = []
    for (salvo, _, situation), own in zip(effective, results, strict=True):
        kills += [salvo.victims] * unsaved(play, situation, salvo.effect.saves, own.count("lost"), cause)
    losses = takeable_losses(kills)
    if any(effect != "nothing" for own in results for effect in own):
        hitting = {situation.weapon for situation, count in zip(situations, hits, strict=True) if count}
        attacks = tuple(attack for attack in attacks if attack.weapon in hitting) or attacks
        # B20: only a template strikes a team that is still hidden.
        if losses:
            reveal(play, target, "special")
        shaken = Shaken(target, len(losses), attacks, reveals=play.position.hidden(target))
        play.then(*Casualties(target, losses, cause).frames(), shaken)


def roll_for_each_figure(play: Play[Skirmish], team: str, cause: str) -> None:
    """B19: has each of the team's figures take the roll for the effect of a hit, with no test after it."""
    figures, roll = tuple(play.position.standing[team]), effect_roll(play.position.rules)
    salvo = Salvo(roll.kills, figures, roll)
    (results,) = _roll_effects(play, team, [(salvo, len(figures), Situation(team))], tests_morale=False)
    lost = tuple(name for name, effect in zip(figures, results, strict=True) if effect == "lost")
    play.then(*[Losses(team, lost, cause)] * bool(lost))


def _roll_effects(
    play: Play[Skirmish],
    team: str,
    hits: Sequence[tuple[Salvo, int, Situation]],
    *,
    tests_morale: bool = True,
) -> list[list[Effect]]:
    """Rolls for the effect of so many hits of each salvo, tells of it, and returns each salvo's effects."""
    secret, rolls = play.position.secret(team), [salvo.effect for salvo, _, _ in hits]
    tests = [replace(salvo.effect.shakes, dice=count) for salvo, count, _ in hits]
    targets = [Target(roll.kills.needs, True, shakes=roll.shakes.needs) for roll in rolls]
    every, shown, results = Thrown(), list[Effect](), list[list[Effect]]()
    rolled = []
    for (salvo, count, situation), test, thrown in zip(
        hits, tests, throw_tests(play, "effect", team, tests, targets, secret), strict=True
    ):
        faces = thrown.kept if thrown else automatic_faces(test, count)
        effects = map(salvo.effect.effect_of, faces)
        results.append([each if tests_morale or each == "lost" else "nothing" for each in effects])
        if thrown:
            every.discarded += [len(every.dice) + index for index in thrown.discarded]
            every.add(thrown.dice)
            shown += results[-1]
        tell_if_automatic(play, "effect", team, test, faces, secret)
        rolled.append((test, faces, situation))
    set_off_by_dice(play, rolled)
    if every.dice:
        kills = (
            salvo.victims
            for (salvo, _, _), own in zip(hits, results, strict=True)
            for effect in own
            if effect == "lost"
        )
        rules = naming(applied for test in tests for applied in masked(test).effects)
        values = {**every.values(), "effects": shown, "losses": len(takeable_losses(kills)), **rules}
        play.tell("roll", secret, purpose="effect", unit=team, **values)
    return results
