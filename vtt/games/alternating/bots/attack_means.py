"""A27: the wounds that one weapon's attack can expect to deal, worked out in stages that attacks share."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import NamedTuple

from vtt.engine.special.records import FACE_KEYS, Applied, subject_of
from vtt.games.alternating.bots.unit_summary import UnitSummary
from vtt.games.alternating.rules.damage.expected import expected_wounds
from vtt.games.alternating.rules.damage.results import hit_result, plain_wound, wound_result
from vtt.games.alternating.rules.damage.salvos import Salvo
from vtt.games.alternating.rules.damage.saves import damage_chances
from vtt.games.alternating.rules.damage.to_wound import wound_test
from vtt.games.alternating.rules.position import Battle

# T14: the subjects that count at only one stage. Any other counts at all three.
_STAGES = (
    ("shots", "attacks", "bs", "ws", "cover", "heavy", "sprint", "hit", "penalties", "volleys"),
    ("wound", "strength", "user_strength", "toughness", "ap"),
    ("save", "invulnerable", "armour", "ignore", "ignore_wounds", "ignore-wounds", "damage", ""),
)
# The keys that only say whether an effect holds.
_JUDGED = ("if", "unless", "for")


class Share(NamedTuple):
    """T14: the effects that one party brings to an attack, and a text of those that count at each stage.

    With `mortal` wounds the stages do not serve, since the rules against those are looked up afresh.
    """

    effects: tuple[Applied, ...] = ()
    hitting: str = ""
    wounding: str = ""
    saving: str = ""
    mortal: bool = False


def share_from(effects: Sequence[Applied]) -> Share:
    """The share that is made of those effects."""
    texts = ["", "", ""]
    for applied in effects:
        _, subject = subject_of(applied.effect) or ("", "")
        done = [item for item in applied.effect.items() if item[0] not in _JUDGED]
        text = f"{done} {applied.profile} {not applied.guard}"
        for stage in [n for n, subjects in enumerate(_STAGES) if subject in subjects] or range(len(texts)):
            texts[stage] += text
    hitting, wounding, saving = texts
    mortal = any("mortal_wounds" in applied.effect for applied in effects)
    return Share(tuple(effects), hitting, wounding, saving, mortal)


def _together(mine: Share, theirs: Share) -> tuple[Applied, ...]:
    """Both shares in the rules' own order, in which the effects against a roll follow the roller's."""
    return (
        *[applied for applied in mine.effects if not applied.effect.get("against")],
        *theirs.effects,
        *[applied for applied in mine.effects if applied.effect.get("against")],
    )


class _Hits(NamedTuple):
    """The mean hits that are `rolled` to wound, and those that are `sure` to. `weapon` says how they do."""

    rolled: float
    sure: float
    weapon: str
    heeds_cover: bool


class _Wound(NamedTuple):
    """A kind of wound, with the effects that its die has `added`. Its `text` tells it from all others."""

    ap: int
    added: tuple[Applied, ...]
    text: str


class AttackMeans:
    """`expected_wounds`, but for rounding, with the result of each stage kept."""

    def __init__(self) -> None:
        self._hits: dict[Hashable, _Hits] = {}
        self._wounds: dict[Hashable, list[tuple[_Wound, float, bool]]] = {}
        self._losses: dict[Hashable, float] = {}

    def expected(
        self,
        view: Battle,
        target: UnitSummary,
        attack: Hashable,
        shares: tuple[Share, Share],
        salvo_under: Callable[[tuple[Applied, ...]], Salvo],
        *,
        cover: bool = False,
    ) -> float:
        """The wounds of the salvo that the attacker's and the target's `shares` make.

        `attack` says all else that the salvo depends on. Its cover counts only if the target has `cover`.
        """
        (mine, theirs), salvo = shares, None
        if mine.mortal or theirs.mortal:
            salvo = salvo_under(_together(*shares))
            return expected_wounds(view, replace(salvo, cover=cover and salvo.cover))
        key: Hashable = attack, mine.hitting, theirs.hitting
        if (hits := self._hits.get(key)) is None:
            salvo = salvo_under(_together(*shares))
            hits = self._hits[key] = _hits_of(view, salvo)
        # A rule may change the Toughness of one profile, and then their numbers matter.
        mix = target.mix_key if "toughness" in mine.wounding or "toughness" in theirs.wounding else ""
        key = hits.weapon, target.toughness, mix, mine.wounding, theirs.wounding
        if (wounds := self._wounds.get(key)) is None:
            salvo = salvo or salvo_under(_together(*shares))
            wounds = self._wounds[key] = _wounds_of(view, salvo)
        total, cover = 0.0, cover and hits.heeds_cover
        for wound, chance, plain in wounds:
            key = wound.text, target.save_key, cover, mine.saving, theirs.saving
            if (loss := self._losses.get(key)) is None:
                salvo = salvo or salvo_under(_together(*shares))
                loss = self._losses[key] = _loss_to(view, salvo, wound, cover)
            total += (hits.rolled * chance + hits.sure * plain) * loss
        return total


def _hits_of(view: Battle, salvo: Salvo) -> _Hits:
    test, mode, dice = salvo.hit_test, salvo.mode, salvo.mean_dice
    powers = view.modifier(salvo.unit, "strength"), view.modifier(salvo.unit, "wound")
    weapon = repr((mode.strength, mode.times, mode.ap, mode.damage, salvo.own, powers))
    if not (test.has("instead") or test.has("wounds_automatically")):
        return _Hits(dice * test.expected_passes, 0, weapon, salvo.cover)
    rolled = sure = further = 0.0
    for face, share in test.faces.items():
        hits, wounds, _ = hit_result(test, face)
        rolled, sure = rolled + share * hits, sure + share * wounds
        further += share * test.extra(face, "extra_attacks")
    return _Hits(dice * (1 + further) * rolled, dice * (1 + further) * sure, weapon, salvo.cover)


def _wounds_of(view: Battle, salvo: Salvo) -> list[tuple[_Wound, float, bool]]:
    """Each kind of wound; the chance that a hit deals it; and whether it is the one that needs no roll."""
    ap, damage = plain_wound(salvo).ap, salvo.mode.damage
    plain = _Wound(ap, (), f"{ap} {damage}")
    chances = defaultdict[str, float](float, {plain.text: 0})
    kinds = {plain.text: plain}
    for strength, part in salvo.strengths(view).items():
        test = wound_test(view, salvo, strength)
        if all(applied.effect.keys().isdisjoint(FACE_KEYS) for applied in test.effects):
            chances[plain.text] += part * test.chance
            continue
        for face, share in test.faces.items():
            if dealt := wound_result(salvo, test, face).wound:
                added = dealt.effects[len(salvo.effects) :]
                text = " ".join([f"{dealt.ap} {damage}", *(str(applied.effect) for applied in added)])
                kinds[text] = _Wound(dealt.ap, added, text)
                chances[text] += part * share
    return [(kinds[text], chance, text == plain.text) for text, chance in chances.items()]


def _loss_to(view: Battle, salvo: Salvo, wound: _Wound, cover: bool) -> float:
    """The wounds that the target's last figure can expect to lose to one such wound."""
    figure = view.survivors[salvo.target][-1]
    dealt = plain_wound(salvo)._replace(ap=wound.ap, cover=cover, effects=salvo.effects + wound.added)
    most = view.figures[figure].profile.wounds
    return sum(share * min(lost, most) for lost, share in enumerate(damage_chances(view, dealt, figure)))
