"""The commands that explore stored results."""

from wordlab.cli.command import Command

COMMANDS: list[Command] = []
