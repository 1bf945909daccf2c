"""What every command shares: the language, help written in it, and the report of bad input."""

import os
import sys
from collections.abc import Sequence
from importlib import metadata
from typing import Any

import click

from vtt.cli.streams import printing
from vtt.cli.wrong_calls import wrong_call_text
from vtt.files.preferences import read_preferences
from vtt.files.problems import BadInput, bad_input, unknown
from vtt.wording.language import LANGUAGES, N_, _, system_language, use_language


def _speak(_context: click.Context, _option: click.Parameter, code: str | None) -> None:
    use_language(code or read_preferences().language or system_language())


language_option = click.option(
    "--lang",
    type=click.Choice(list(LANGUAGES)),
    is_eager=True,
    expose_value=False,
    callback=_speak,
    help=N_("The language of screens and messages."),
)


class Command(click.Command):
    """Its `help`, and that of its options, are messages to translate."""

    # They are refused below, in our own words.
    allow_extra_args = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # The help and the version are printed from here.
        with printing():
            try:
                rest = super().parse_args(ctx, args)
            except click.UsageError as error:
                error.ctx = error.ctx or ctx
                raise
        if rest and not isinstance(self, click.Group):
            ctx.fail(_("“{given}” is one argument too many.", given=" ".join(rest)))
        return rest

    def get_help_option(self, ctx: click.Context) -> click.Option | None:
        if option := super().get_help_option(ctx):
            # Not eager, so that the language is settled first.
            option.is_eager, option.help = False, N_("Show this help.")
        return option

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_usage(ctx.command_path, " ".join(self.collect_usage_pieces(ctx)), _("Usage:") + " ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(_(self.help) if self.help else "")
        options = [
            (record[0], option.help)
            for option in self.get_params(ctx)
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx))
        ]
        _section(formatter, _("Options:"), options)
        if isinstance(self, click.Group):
            _section(formatter, _("Commands:"), [(name, each.help) for name, each in self.commands.items()])


def _section(formatter: click.HelpFormatter, heading: str, rows: Sequence[tuple[str, str | None]]) -> None:
    formatter.write(f"\n{heading}\n")
    with formatter.indentation():
        formatter.write_dl([(name, _(message) if message else "") for name, message in rows])


class Commands(Command, click.Group):
    command_class = Command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in self.commands and not args[0].startswith("-"):
            ctx.fail(unknown(N_("There is no command “{name}”."), args[0], list(self.commands)))
        return super().resolve_command(ctx, args)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # A call may be wrong before `--lang` is read.
        use_language(read_preferences().language or system_language())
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


def require_pygame_ce() -> None:
    """The two distributions install the same files, so that each breaks the other."""
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    try:
        metadata.version("pygame")
    except metadata.PackageNotFoundError:
        return
    cure = "pip uninstall -y pygame pygame-ce && pip install pygame-ce"
    raise bad_input(
        "", _("pygame is installed beside pygame-ce, and they break each other. Run: {cure}", cure=cure)
    )
