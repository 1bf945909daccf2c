"""The `vtt` command. Bad input exits with 1, and a wrong call with 2."""

import sys
from itertools import pairwise
from typing import Any

import click

from vtt.cli.options import Command, require_pygame_ce
from vtt.cli.streams import print_plain_signs
from vtt.cli.wrong_calls import wrong_call_text
from vtt.files.text.problems import BadInput, unknown
from vtt.files.user.preferences import read_preferences
from vtt.wording.language import LANGUAGES, N_, _, system_language, use_language


class Root(Command, click.Group):
    """The top command: it picks the language, loads the commands late, and turns errors into exit codes."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A call may be wrong before `--lang` is read, so the language is settled ahead of click.
        given = [word.removeprefix("--lang=") for word in args if word.startswith("--lang=")]
        given += [value for word, value in pairwise(args) if word == "--lang"]
        asked = next((code for code in given if code in LANGUAGES), None)
        use_language(asked or read_preferences().language or system_language())
        return super().parse_args(ctx, args)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(commands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in commands():
            ctx.fail(unknown(N_("There is no command “{name}”."), cmd_name, list(commands())))
        return commands()[cmd_name]

    def main(self, *args: Any, **kwargs: Any) -> Any:
        print_plain_signs()
        try:
            sys.exit(super().main(*args, **{**kwargs, "standalone_mode": False}))
        except click.UsageError as error:
            click.echo(wrong_call_text(error), err=True)
            sys.exit(2)
        except click.Abort:
            click.echo(_("Stopped."), err=True)
            sys.exit(1)
        except BadInput as error:
            click.echo(str(error), err=True)
            sys.exit(1)


def commands() -> dict[str, click.Command]:
    """The subcommands, by name.

    They are imported late, as they load every game's rules, which the main menu does without.
    """
    from vtt.cli.commands import check, engine, play, render, scenarios
    from vtt.cli.importing import import_command
    from vtt.cli.playtesting import playtest_command

    listed = (play, scenarios, check, engine, render, import_command, playtest_command)
    return {str(command.name): command for command in listed}


@click.group(
    "vtt",
    cls=Root,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=N_("Sandtable, a virtual tabletop for miniature wargames. With no command, opens the window."),
)
@click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES)),
    expose_value=False,
    help=N_("The language of screens and messages."),
)
@click.version_option(package_name="sandtable", help=N_("Show the version."))
@click.pass_context
def main(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        require_pygame_ce()
        from vtt.ui.shell.launch import open_window

        open_window()
