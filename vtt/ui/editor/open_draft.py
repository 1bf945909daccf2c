"""The open draft: its safety copy, saving it, and the question before it is left."""

from functools import partial

import pygame

from vtt.files.scenarios.drafts import Draft
from vtt.files.scenarios.safety_copies import discard, update_safety_copy
from vtt.files.text.problems import BadInput
from vtt.files.user.folders import scenario_folder
from vtt.ui.shell.navigation import Navigation
from vtt.ui.widgets.controls import Button
from vtt.ui.widgets.gui import Action
from vtt.ui.widgets.notices import Notice
from vtt.wording.language import _, localised


class OpenDraft:
    """The draft that the editor or the planner has open, with the dialogs that save it and leave it."""

    def __init__(self, navigation: Navigation) -> None:
        self._navigation = navigation
        self.draft: Draft | None = None
        self._warned = False

    def take(self, draft: Draft) -> None:
        """Makes this the open draft, and keeps a safety copy of it after every change."""
        self.draft = draft
        draft.watcher = partial(self._write_safety_copy, draft)
        self._write_safety_copy(draft)

    def leave(self, then: Action) -> None:
        """Closes the draft and calls `then`, after offering to save any changes."""

        def leave() -> None:
            discard(self.draft.safety_copy if self.draft else None)
            self.draft = None
            self._navigation.dismiss()
            then()

        if not (self.draft and self.draft.unsaved):
            leave()
            return
        buttons = [
            Button("stay", _("Cancel"), self._navigation.dismiss, pygame.K_ESCAPE),
            Button("leave", _("Do not save"), leave),
            Button("save", _("Save"), partial(self.save, leave), pygame.K_RETURN, "save", "brass"),
        ]
        words = _("“{name}” has changes that are not saved.", name=localised(self.draft.position.setup.title))
        self._navigation.ask(Notice(_("Save this table first?"), words, buttons))

    def save(self, then: Action | None = None, *, rename: bool = False) -> None:
        """Saves the draft and calls `then`. It asks for a name if there is no file yet, or with `rename`."""
        if draft := self.draft:
            if draft.path and not rename:
                self._write(draft, then, draft.path.stem)
            else:
                self._ask_name(draft, then, localised(draft.position.setup.title))

    def _ask_name(self, draft: Draft, then: Action | None, name: str) -> None:
        from vtt.ui.widgets.name_dialog import NameDialog

        def verb(name: str) -> str:
            return _("Replace the file of that name") if draft.would_replace(name) else _("Save")

        words = _("It will appear under New game. Your scenarios are in {folder}", folder=scenario_folder())
        write = partial(self._write, draft, then)
        self._navigation.ask(
            NameDialog(_("Save the table"), words, name, verb, write, self._navigation.dismiss)
        )

    def _write(self, draft: Draft, then: Action | None, name: str) -> None:
        try:
            # Or New game would list it beside its original, under the same title.
            if name not in (localised(draft.position.setup.title), draft.source.stem):
                draft.change({**draft.document, "title": name})
            draft.save(name)
        except BadInput as error:
            buttons = [
                Button("close", _("Close"), self._navigation.dismiss, pygame.K_ESCAPE),
                Button("rename", _("Choose another name"), partial(self._ask_name, draft, then, name)),
            ]
            self._navigation.ask(Notice(_("The table was not saved. It is still open."), str(error), buttons))
            return

        def go_on() -> None:
            self._navigation.dismiss()
            if then:
                then()

        if draft.news:
            close = Button("close", _("Close"), go_on, pygame.K_ESCAPE, style="brass")
            self._navigation.ask(Notice(_("The table is saved"), draft.news, [close]))
        else:
            go_on()

    def _write_safety_copy(self, draft: Draft) -> None:
        """Writes the safety copy. The player is told of the first failure only."""
        try:
            update_safety_copy(draft)
        except BadInput as error:
            if not self._warned:
                self._navigation.tell(_("No safety copy of this table can be kept"), str(error))
            self._warned = True
