"""The `lexeval` command. Each sub-command is imported only when it is run."""

import os
from importlib import import_module
from typing import Any

import click

from simplifier.errors import InputError

COMMANDS = {
    "demo": "Set up example studies and serve them.",
    "serve": "Run the web server and the workers.",
    "worker": "Run workers alone, on this or another machine.",
    "researcher": "Invite researchers and issue API tokens.",
    "resources": "Show, install and add language resources.",
    "systems": "List the simplifiers and their options.",
    "simplify": "Run one simplifier over a file.",
    "coverage": "Show how many words CASSA finds complex.",
    "score": "Score a system's outputs against gold.",
    "fit": "Fit a ranker's weights.",
    "weights": "Fit LexSiS's two weights to example pairs.",
    "study": "Create, simulate, export and import studies.",
    "wording": "Print the annotator's built-in phrases, to translate or edit.",
    "agreement": "Measure agreement in a file of judgements.",
    "compare": "Test differences between systems in a file of judgements.",
    "backup": "Write the whole installation's data to a file.",
    "restore": "Load a backup into an empty installation.",
}
DJANGO_COMMANDS = ["changepassword", "check", "makemigrations", "migrate", "shell"]


class LazyCommandGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            return import_module(f"lexeval.commands.{cmd_name}").command
        return run_django_command if cmd_name in DJANGO_COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except InputError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise  # Click exits silently when a pipe's reader has closed it.
        except OSError as error:
            raise click.ClickException(str(error)) from None


@click.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@click.pass_context
def run_django_command(ctx: click.Context, arguments: tuple[str, ...]) -> None:
    from django.core.management import execute_from_command_line

    os.environ["DJANGO_SETTINGS_MODULE"] = "lexeval.settings"
    execute_from_command_line(["lexeval", str(ctx.info_name), *arguments])


@click.group(
    name="lexeval",
    cls=LazyCommandGroup,
    epilog=f"Django's own commands also work: {', '.join(DJANGO_COMMANDS)}.",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="lexeval")
def main() -> None:
    """Run lexical simplifiers, have people judge them, and report the results."""
