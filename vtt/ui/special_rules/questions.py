"""The menus of the rule editor. Each asks for one thing, and then for whatever that needs."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pygame import Rect

from vtt.engine.special.records import FACE_KEYS, SUBJECTS, Effect
from vtt.engine.special.vocabulary import OF_AN_ATTACK, OF_ANOTHER_PARTY, Value
from vtt.ui.shell.navigation import Navigation
from vtt.ui.special_rules.draft import ACTION, Path, RuleDraft
from vtt.ui.special_rules.fitting import CONDITION_KEYS, Section
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.menu import Menu
from vtt.ui.widgets.name_dialog import NameDialog
from vtt.wording.language import N_, _
from vtt.wording.special_rules.labels import choice_label, key_label
from vtt.wording.terms import capitalised

Answer = Callable[[Any], object]

_DICE = ("D3", "D6", "2D3", "2D6", "3D6", "D3+1", "D3+3", "D6+1", "D6+2")
_TYPED = {
    "token": N_("Name of the token"),
    "counter": N_("Name of the counter"),
    "keyword": N_("Keyword"),
    "weapon": N_("A word in the weapon’s name"),
}
_LONGEST_NAME = 40
# The headings of the conditions, in order. Those that are not listed are about the unit itself.
_CONDITIONS: Mapping[str, tuple[str, ...]] = {
    N_("The attack"): (*OF_AN_ATTACK, "test", "power"),
    N_("The other party"): OF_ANOTHER_PARTY,
    N_("What it has done"): (
        *("moved", "sprinted", "fired", "charged", "was_charged", "was_attacked", "activated", "arrived"),
        *("slow", "travelled", "fled"),
    ),
    N_("Where it is"): ("cover", "terrain", "at_objective", "in_enemy_zone", "near"),
    N_("The unit"): (),
    N_("The game"): ("turn", "counter", "die"),
    N_("Combine"): ("any", "all", "not", "bearer"),
}


def part_of(path: Path) -> tuple[Path, Path]:
    """A path in a rule, split into that of its effect or action, and the rest."""
    return (path[:1], path[1:]) if path[:1] == ACTION else (path[:2], path[2:])


class Questions:
    """Opens the menus that fill in a draft. They open at `anchor`, the control that was last clicked."""

    def __init__(self, navigation: Navigation, draft: RuleDraft, menu: Menu) -> None:
        self._navigation, self._draft, self._menu = navigation, draft, menu
        self._position, self._fitting = draft.setting.position, draft.fitting
        self.anchor = Rect()

    def label(self, path: Path, *, condition: bool = False) -> str:
        """The words for the key at the end of `path`."""
        part, keys = part_of(path)
        within = "if" if condition else str(keys[-2]) if len(keys) > 1 else "action" if part == ACTION else ""
        return capitalised(key_label(self._position, str(keys[-1]), within))

    def choice_text(self, key: str, value: str, effect: Effect | None = None) -> str:
        return choice_label(self._position, key, value, effect)

    def add_to(self, part: Path, section: Section) -> None:
        """Asks for one more key in a section of an effect or of the action."""
        offers = self._fitting.offers(self._draft.at(part), section, action=part == ACTION)
        groups: dict[str, list[Button]] = {}
        for key, value in offers.items():
            path = (*part, key)
            click = partial(self.value, path, value, partial(self._put, path))
            heading = self._heading(key) if section == "then" else ""
            groups.setdefault(heading, []).append(Button(f"pick-{key}", self.label(path), click))
        last = _("Only on some of the dice")
        self._menu.open(self.anchor, "", sorted(groups.items(), key=lambda group: group[0] == last))

    def add_field(self, path: Path, fields: Mapping[str, Value]) -> None:
        """Asks for one more of the `fields` of the table at `path`."""
        choices = [
            Button(
                f"pick-{key}",
                self.label((*path, key)),
                partial(self.value, (*path, key), value, partial(self._draft.put, (*path, key))),
            )
            for key, value in fields.items()
        ]
        self._menu.open(self.anchor, "", [("", choices)])

    def add_condition(self, path: Path) -> None:
        """Asks for one more condition beside those at `path`."""
        held = self._draft.at(path)
        self._condition(path, lambda more: self._draft.put(path, {**held, **more}), held)

    def add_alternative(self, path: Path) -> None:
        """Asks for one more condition in the list at `path`."""
        last = (*path, len(self._draft.at(path)))
        self._condition(last, partial(self._draft.put, last), {})

    def occasion(self, part: Path) -> None:
        """Asks when an effect happens."""
        path, now = (*part, "on"), self._draft.at(part).get("on")
        always = Button(
            "pick-always", _("Always"), partial(self._draft.remove, path), style="plain" if now else "chosen"
        )
        occasions = self._fitting.vocabulary.effect_keys["on"].choices
        choices = self._choices(
            {each: self.choice_text("on", each) for each in occasions}, now, partial(self._draft.put, path)
        )
        self._menu.open(self.anchor, "", [("", [always, *choices])])

    def dice(self, answer: Answer, now: object) -> None:
        """Asks for dice in place of a number, or the other way about."""
        fixed = Button(
            "pick-number", _("A fixed number"), partial(answer, now if isinstance(now, int) else 1)
        )
        self._menu.open(self.anchor, "", [("", [fixed, *self._choices({d: d for d in _DICE}, now, answer)])])

    def pick(self, options: Mapping[str, str], now: object, answer: Answer) -> None:
        self._menu.open(self.anchor, "", [("", self._choices(options, now, answer))])

    def value(
        self, path: Path, value: Value, answer: Answer, now: object = None, *, condition: bool = False
    ) -> None:
        """Finds a value for the key at `path`, and gives it to `answer`. It asks only for a choice."""
        (part, keys), title = part_of(path), self.label(path, condition=condition)
        key, whole = str(keys[-1]), self._draft.at(part)
        if value.kind == "choice":
            plain = condition or part == ACTION
            choices = value.choices if plain else self._fitting.choices(whole, tuple(map(str, keys)), value)
            options = {each: self.choice_text(key, each, whole) for each in choices}
            self._menu.open(self.anchor, title, [("", self._choices(options, now, answer))])
        elif value.kind in ("name", "who"):
            self._name(title, value, answer, now)
        elif value.kind == "condition":
            self._condition(path, answer, {}, title)
        elif value.kind == "conditions":
            self._condition((*path, 0), lambda first: answer([first]), {}, title)
        else:
            start = self._fitting.start(key, value, {} if condition else whole)
            if named := next((name for name in value.required if value.fields[name].kind == "name"), None):
                self._name(title, value.fields[named], lambda name: answer({**start, named: name}), None)
            else:
                answer(start)

    def _put(self, path: Path, value: Any) -> None:
        """Sets a key of an effect or an action, and goes on to ask what becomes of a subject."""
        self._draft.put(path, value)
        if path[-1] in (*SUBJECTS, *FACE_KEYS) and self._fitting.outcomes(self._draft.at(path[:-1])):
            self.add_to(path[:-1], "then")

    def _heading(self, key: str) -> str:
        if key in SUBJECTS:
            return _("Change how it plays")
        if key in FACE_KEYS:
            return _("Only on some of the dice")
        if key in ("until", "count", "dice"):
            return _("How long, how many")
        return _("Make something happen") if key in self._fitting.vocabulary.deeds else _("The change")

    def _condition(self, path: Path, answer: Answer, held: Mapping[str, Any], title: str = "") -> None:
        """Asks for a condition of one key that fits at `path`, other than those `held` there."""
        part, keys = part_of(path)
        assert keys[0] in CONDITION_KEYS
        groups: dict[str, list[Button]] = {heading: [] for heading in _CONDITIONS}

        def wrapped(key: str, value: Any) -> None:
            answer({key: value})

        for key, value in self._fitting.conditions(self._draft.at(part), keys, action=part == ACTION).items():
            if key not in held:
                heading = next((name for name, own in _CONDITIONS.items() if key in own), "The unit")
                click = partial(self.value, (*path, key), value, partial(wrapped, key), condition=True)
                groups[heading].append(Button(f"pick-{key}", self.label((*path, key), condition=True), click))
        self._menu.open(self.anchor, title, [(_(heading), choices) for heading, choices in groups.items()])

    def _name(self, title: str, value: Value, answer: Answer, now: object) -> None:
        names = self._draft.setting.names(value.names, self._draft.now.rule)
        groups = [(heading, self._choices(options, now, answer)) for heading, options in names]
        if value.kind == "who":
            groups.insert(0, ("", [Button("pick-any-unit", _("All of them"), partial(answer, True))]))
        if value.names in _TYPED:
            typed = partial(ask_for_word, self._navigation, _(_TYPED[value.names]), answer)
            groups.append(("", [Button("pick-typed", _("Type another…"), typed, style="brass")]))
        self._menu.open(self.anchor, title, groups)

    @staticmethod
    def _choices(options: Mapping[str, str], now: object, answer: Answer) -> list[Button]:
        return [
            Button(f"pick-{name}", words, partial(answer, name), style="chosen" if name == now else "plain")
            for name, words in options.items()
        ]


def ask_for_word(navigation: Navigation, title: str, answer: Answer) -> None:
    """Asks for a name that no menu has."""

    def accept(name: str) -> None:
        navigation.dismiss()
        answer(name)

    words = _("Rules that spell it alike speak of the same thing.")
    navigation.ask(
        NameDialog(title, words, "", _("Use this name"), accept, navigation.dismiss, longest=_LONGEST_NAME)
    )
