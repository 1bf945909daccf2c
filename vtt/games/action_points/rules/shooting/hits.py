"""B11: rolling a volley and its effects."""

from vtt.engine.fire.casualties import Casualties, takeable_losses
from vtt.engine.real_dice import Target
from vtt.engine.steps import Play
from vtt.games.action_points.rules.camouflage.hiding import reveal
from vtt.games.action_points.rules.d10 import D10, take_tests
from vtt.games.action_points.rules.morale import Shaken
from vtt.games.action_points.rules.position import Skirmish
from vtt.games.action_points.rules.shooting.volley import Volley


def fire(play: Play[Skirmish], team: str, target: str, volley: Volley, cause: str) -> None:
    """Rolls a volley's hits and effects. `cause` is "fire" or "reaction". B14: firing ends camouflage."""
    reveal(play, team, "fired")
    poses = play.position.poses
    lines = [[list(poses[shot.figure].at), list(poses[shot.aim].at)] for shot in volley.shots]
    play.tell("fires", unit=team, target=target, cause=cause, cover=volley.cover, lines=lines)
    hits = take_tests(play, team, "accuracy", cause, [salvo.test for salvo in volley.salvos])
    effective = [
        salvo for salvo, n in zip(volley.salvos, hits, strict=True) if salvo.victims for _ in range(n)
    ]
    if sum(hits) > len(effective):
        play.tell("harmless", target=target, count=sum(hits) - len(effective))
    if not effective:
        return
    targets = [
        Target(salvo.effect.kills.needs, True, shakes=salvo.effect.shakes.needs) for salvo in effective
    ]
    faces = play.roll("effect", len(effective), D10, by=team, targets=targets)
    effects = [salvo.effect.effect_of(face) for salvo, face in zip(effective, faces, strict=True)]
    losses = takeable_losses(
        s.victims for s, effect in zip(effective, effects, strict=True) if effect == "lost"
    )
    play.tell("roll", purpose="effect", unit=team, dice=faces, effects=effects, losses=len(losses))
    if losses or "shaken" in effects:
        play.then(*Casualties(target, losses, cause).frames(), Shaken(target, len(losses)))
