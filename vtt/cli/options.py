"""What the commands share: their common options, and help in the user's language."""

import os
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any

import click

from vtt.cli.streams import printing
from vtt.cli.usage import placeholders, usage_text
from vtt.files.text.problems import bad_input
from vtt.files.user.outputs import write_output
from vtt.files.user.writing import copy_notice
from vtt.wording.language import N_, _

# click would refuse an unreadable one in English, and as a wrong call.
ANY_PATH = click.Path(readable=False, path_type=Path)

seed_option = click.option("--seed", type=int, metavar="N", help=N_("Fix the dice and the cards."))
json_option = click.option("--json", "as_json", is_flag=True, help=N_("Print the result as JSON."))


def output_option(placeholder: str, message: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """The required `-o` option, with `message` as its help."""
    return click.option("-o", "--output", required=True, type=ANY_PATH, metavar=placeholder, help=message)


def write_result(path: Path, content: bytes, command: str, *, make_folder: bool = True) -> None:
    """Writes a command's output, and names any copy that was kept of what it replaced."""
    if copy := write_output(path, content, command, make_folder=make_folder):
        click.echo(copy_notice(copy), err=True)


class Command(click.Command):
    """A click command whose `help`, and that of its options, are translated when they are shown."""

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
            option.help = N_("Show this help.")
        return option

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write(f"{usage_text(ctx)}\n")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(_(self.help) if self.help else "")
        options = [
            (placeholders(record[0]), option.help)
            for option in self.get_params(ctx)
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx))
        ]
        _write_section(formatter, _("Options:"), options)
        if isinstance(self, click.Group):
            listed = filter(None, (self.get_command(ctx, name) for name in self.list_commands(ctx)))
            _write_section(formatter, _("Commands:"), [(str(each.name), each.help) for each in listed])


def _write_section(
    formatter: click.HelpFormatter, heading: str, rows: Sequence[tuple[str, str | None]]
) -> None:
    formatter.write(f"\n{heading}\n")
    with formatter.indentation():
        formatter.write_dl([(name, _(message) if message else "") for name, message in rows])


def require_pygame_ce() -> None:
    """Raises `BadInput` if pygame is installed beside pygame-ce, and silences pygame's greeting.

    The two distributions install the same files, so that each breaks the other.
    """
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    try:
        metadata.version("pygame")
    except metadata.PackageNotFoundError:
        return
    cure = "pip uninstall -y pygame pygame-ce && pip install pygame-ce"
    raise bad_input(
        "", _("pygame is installed beside pygame-ce, and they break each other. Run: {cure}", cure=cure)
    )
