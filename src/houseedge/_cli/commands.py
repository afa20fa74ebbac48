"""How every command shows its help, guards the files that it reads, and words a refusal."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from houseedge._cli.common import example
from houseedge._support.errors import InputError

# Contexts and formatters are Any: they are Click's in some versions of Typer, and private in others.


def group(summary: str, example_command: str) -> typer.Typer:
    """A set of commands, with plain help that prints quickly."""
    return typer.Typer(
        cls=_Group,
        help=summary,
        epilog=example(example_command),
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def command(app: typer.Typer, *examples: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """A decorator that adds a command to a group, with the examples that end its help."""
    return app.command(cls=Command, epilog=example(*examples))


class _Group(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] not in self.commands:
            games = [name for name, game in self.commands.items() if args[0] in getattr(game, "commands", ())]
            if games:
                meant = " or ".join(f"'{ctx.command_path} {game} {args[0]}'" for game in games)
                ctx.fail(f"The game comes first. Did you mean {meant}?")
        return super().resolve_command(ctx, args)


class Command(TyperCommand):
    """A command whose help and refusals name things as they are typed."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return [*(each.metavar for each in self._of_kind("argument", ctx)), "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        """Names and meanings alone: Typer would add Python's types, and its own form of each default."""
        arguments = [(each.metavar.strip("[]"), each.help) for each in self._of_kind("argument", ctx)]
        flags = [
            (f"{', '.join(sorted(each.opts, key=len))} {each.metavar or ''}".strip(), each.help)
            for each in self._of_kind("option", ctx)
        ]
        for heading, rows in (("Arguments", arguments), ("Options", flags)):
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        flags = {word.partition("=")[0] for word in args}
        for argument in self._of_kind("argument", ctx):
            if f"--{argument.name}" in flags:
                ctx.fail(f"There is no --{argument.name}. Give {argument.metavar.strip('[]')} without a flag.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            _refuse_to_write_over_input(ctx.params)
            return super().invoke(ctx)
        except InputError as error:
            flag = f"--{error.field.replace('_', '-')}"
            if any(flag in each.opts for each in self.params):
                raise InputError(flag, error.message) from None
            raise

    def _of_kind(self, kind: str, ctx: Any) -> list[Any]:
        return [each for each in self.get_params(ctx) if each.param_type_name == kind]


def _refuse_to_write_over_input(given: dict[str, Any]) -> None:
    if not (output := given.get("output")):
        return
    for word in _words({**given, "output": None}):
        same = False
        with contextlib.suppress(OSError, ValueError):  # Most words name no file.
            same = os.path.realpath(word) == os.path.realpath(output) or Path(word).samefile(output)
        if same:
            raise InputError("output", f"{output} is also an input, which would be lost. Choose another name.")


def _words(given: dict[str, Any]) -> Iterator[str]:
    """All that may name a file. A name with spaces and no quotes comes as several words."""
    for value in given.values():
        if isinstance(value, list | tuple):
            yield from (*value, " ".join(value))
        elif isinstance(value, str | Path):
            yield str(value)
