"""The commands for one game at a time. None starts a cluster."""

from wordlab.cli.command import Command

COMMANDS: list[Command] = []
