"""Finding a unit's figures among its selections, whose `type` cannot be trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from vtt.files.text.problems import bad_input
from vtt.games.alternating.files.rosters.damage_tables import healthiest
from vtt.games.alternating.files.rosters.names import core_words, likeness, same, similar, split_count, words
from vtt.games.alternating.files.rosters.remarks import Remarks
from vtt.games.alternating.files.rosters.tree import Profile, Selection
from vtt.wording.language import _

MOST_PROFILES, MOST_ENTRIES = 50, 1000


@dataclass(eq=False)
class Group:
    """The figures of one selection. `gear` is that selection, and all under it that is no other figure's.

    `shared` is the gear of the squads that it is in.
    """

    selection: Selection
    profile: Profile
    count: int
    gear: list[Selection]
    shared: list[Selection] = field(default_factory=list)

    @property
    def name(self) -> str:
        return split_count(self.selection.name)[1]

    @cached_property
    def keywords(self) -> frozenset[str]:
        """The keywords of its own gear and of its squads'. To be asked only once its squads are known."""
        return frozenset().union(*(each.keywords for each in (*self.gear, *self.shared)))


@dataclass
class Squad:
    """A selection that holds figures, and is none itself."""

    gear: list[Selection]
    groups: list[Group]


class UnitFigures:
    """One unit's figures, as `groups`, and the `squads` that hold them.

    `spare` are the profiles that no figure has.
    """

    def __init__(self, unit: Selection, remarks: Remarks) -> None:
        self._unit, self._remarks = unit, remarks
        _require_small(unit)
        self._all = list(dict.fromkeys(line for each in unit.walk() for line in _lines(each)))
        self.squads: list[Squad] = []
        self.groups = self._search(unit, None, [], [])
        used = {group.profile.name for group in self.groups}
        self.spare = [line for line in self._all if line.name not in used]

    def _search(
        self,
        selection: Selection,
        parent: Selection | None,
        above: list[Profile],
        replacements: list[Profile],
    ) -> list[Group]:
        """The groups of figures in a selection and under it.

        `above` are the profiles that its squad offers; `replacements` replace those of the same name.
        """
        mounts = [child for child in selection.children if _replaces_profile(child, selection)]
        replacements = [*(line for mount in mounts for line in _lines(mount)), *replacements]
        own = _lines(selection) or [line for mount in mounts for line in _lines(mount)]
        found = {
            child: self._search(child, selection, [*own, *above], replacements)
            for child in selection.children
            if child not in mounts
        }
        inner = [group for groups in found.values() for group in groups]
        gear = [selection, *_gear(selection, [child for child, groups in found.items() if groups])]
        if own:
            profile = self._own_profile(selection, own, inner, gear)
        else:
            profile = self._lent_profile(selection, parent, above, inner)
        if profile is None:
            for group in inner:
                group.shared += gear
            if inner:
                self.squads.append(Squad(gear, inner))
            return inner
        profile = next(
            (replacement for replacement in replacements if same(replacement.name, profile.name)), profile
        )
        return [Group(selection, profile, selection.number * split_count(selection.name)[0], gear), *inner]

    def _own_profile(
        self, selection: Selection, own: list[Profile], inner: list[Group], gear: list[Selection]
    ) -> Profile | None:
        """The selection's profile among its `own`, or None if it is no figure.

        A squad holds its troopers' profiles, while a hero with a pet holds his own.
        """
        left = [line for line in own if not any(same(line.name, group.profile.name) for group in inner)]
        if not left:
            return None
        best = _nearest(selection.name, left)
        armed = len(left) == len(own) and any(each.own("weapon") for each in gear[1:])
        is_figure = not inner or selection.type == "model" or same(selection.name, best.name) or armed
        return best if is_figure else None

    def _lent_profile(
        self, selection: Selection, parent: Selection | None, above: list[Profile], inner: list[Group]
    ) -> Profile | None:
        """The profile, from elsewhere in the unit, of a selection with none; or None if it is no figure."""
        if parent is None:
            return None
        model = selection.type == "model"
        # A gun may be named after the machine that it is.
        if selection.own("weapon") and not (
            model and any(similar(selection.name, each.name) for each in above)
        ):
            return None
        # What is under a lone figure, with no profile, is its crew or its wargear.
        if parent.type == "model" and len(_lines(parent)) == 1 and not model:
            return None
        offered = [line for line in above if not any(same(line.name, g.profile.name) for g in inner)]
        # With no weapon to show that it is a figure, a near name is not enough: it may be the blade itself.
        if model or selection.holds("weapon"):
            named = [line for line in offered if similar(selection.name, line.name)]
        else:
            named = [line for line in offered if core_words(selection.name) == core_words(line.name)]
        if not named and not inner and (model or (parent.type != "model" and selection.holds("weapon"))):
            named = [line for line in self._all if same(selection.name, line.name)]
        if named:
            return _nearest(selection.name, named)
        if inner or not model or (parent.type == "model" and _lines(parent)):
            return None
        best = _nearest(selection.name, above or self._all)
        cause = _(
            "{name} has no profile, and is given that of {other}.", name=selection.name, other=best.name
        )
        self._remarks.add("guess", cause)
        return best


def _require_small(unit: Selection) -> None:
    lines = {line for each in unit.walk() for line in each.own("unit")}
    if len(lines) > MOST_PROFILES or sum(1 + len(each.profiles) for each in unit.walk()) > MOST_ENTRIES:
        cause = _(
            "A unit takes at most {profiles} profiles of figures, and {entries} entries in all.",
            profiles=MOST_PROFILES,
            entries=MOST_ENTRIES,
        )
        raise bad_input(unit.name, cause)


@lru_cache(64)
def _lines(selection: Selection) -> list[Profile]:
    """A selection's own profiles of figures, without the lower brackets."""
    return healthiest(selection.own("unit"))


def _nearest(name: str, profiles: Sequence[Profile]) -> Profile:
    return max(profiles, key=lambda profile: likeness(name, profile.name))


def _replaces_profile(selection: Selection, parent: Selection) -> bool:
    """Whether a selection is no figure, but gives its bearer a new profile, as a mount may."""
    lines = _lines(selection)
    if not lines or selection.type == "model" or any(similar(selection.name, line.name) for line in lines):
        return False
    # A weapon may hold the profile of the figure that it is chosen for.
    is_a_weapon = any(same(selection.name, line.name) for line in selection.own("weapon"))
    if is_a_weapon and parent.type == "model" and any(same(line.name, parent.name) for line in lines):
        return True
    others = (child for child in parent.children if child is not selection)
    bearers = [each.name for each in (parent, *others)] + [line.name for line in _lines(parent)]
    return any(
        any(similar(line.name, bearer) for bearer in bearers)
        and (not selection.holds("weapon") or set(words(selection.name)) <= set(words(line.name)))
        for line in lines
    )


def _gear(selection: Selection, figures: Sequence[Selection]) -> Iterator[Selection]:
    """All that is under a selection, but for its `figures` and what is under those."""
    for child in selection.children:
        if child not in figures:
            yield from child.walk()
