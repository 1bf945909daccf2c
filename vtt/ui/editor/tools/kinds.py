"""The Draw tool's rows that make a new kind of terrain, and change one of the scenario's own."""

from collections.abc import Callable
from functools import partial

from vtt.catalogue import ruleset_of
from vtt.engine.terrain import KINDS
from vtt.files.editing.pieces import with_kind_entry, without_kind
from vtt.files.editing.special_rules import without_bearer
from vtt.session.house_rules.sets import trait_values
from vtt.ui.editor.rows import RowLayout
from vtt.ui.editor.state import EditorState
from vtt.ui.editor.tools.heights import fill_heights
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Tip
from vtt.ui.widgets.name_dialog import NameDialog
from vtt.wording.language import _
from vtt.wording.rulebook.settings import TRAITS, trait_word
from vtt.wording.terms import capitalised, term


def new_kind_button(editor: EditorState, like: str, made: Callable[[str], object]) -> Button:
    """The button that asks for the name of a new kind, which starts as a copy of the kind `like`."""
    navigation = editor.navigation

    def make(name: str) -> None:
        navigation.dismiss()
        taken = {word.casefold() for kind in editor.terrain_cache.kinds for word in (kind, term(kind))}
        if name.casefold() in taken:
            editor.notice = _("There is already a kind of terrain called “{name}”.", name=name)
        elif editor.change(with_kind_entry(editor.document, name, like=like)):
            made(name)

    words = _("It starts as a copy of “{kind}”. You then set its look, and what it does.", kind=term(like))
    ask = partial(
        NameDialog, _("New kind of terrain"), words, "", _("Create"), make, navigation.dismiss, longest=30
    )
    return Button("new-kind", _("New kind, like this one…"), lambda: navigation.ask(ask()), icon="plus")


def is_own_kind(editor: EditorState, name: str) -> bool:
    return name not in KINDS and name in editor.document.get("kinds", {})


def fill_kind(layout: RowLayout, editor: EditorState, name: str) -> None:
    """Adds the rows that change one of the scenario's own kinds, or delete it."""
    kind, ruleset = editor.terrain_cache.kinds[name], ruleset_of(editor.position)

    def put(trait: str, value: object) -> None:
        editor.change(with_kind_entry(editor.document, name, **{trait: value}))

    looks = {each.look: capitalised(term(code)) for code, each in KINDS.items() if each.shape == kind.shape}
    layout.pick("kind-look", _("Look"), looks, kind.look, partial(put, "look"))
    for trait in ruleset.terrain_traits:
        current, label = getattr(kind, trait), _(TRAITS[trait])
        if isinstance(current, bool):
            layout.switch(f"kind-{trait}", label, current, partial(put, trait))
        else:
            words = {v: capitalised(trait_word(ruleset.id, trait, v)) for v in trait_values(kind, trait)}
            layout.pick(f"kind-{trait}", label, words, current, partial(put, trait))
    fill_heights(
        layout,
        editor,
        kind,
        lambda **values: editor.change(with_kind_entry(editor.document, name, **values)),
        has_floor=kind.shape == "area",
    )
    layout.note(_("To give it a special rule, open the house rules in the Mission tool."))
    users = [piece["kind"] for piece in editor.document.get("terrain", [])]
    used = name in (*users, *(entry.get("like") for entry in editor.document["kinds"].values()))
    delete = (
        None
        if used
        else partial(editor.change, without_bearer(without_kind(editor.document, name), "kinds", name))
    )
    tip = Tip(_("A piece or another kind still uses it.")) if used else None
    layout.buttons(Button("delete-kind", _("Delete this kind"), delete, icon="cross", tip=tip))
