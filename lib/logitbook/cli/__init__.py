"""The `logitbook` command. Each subcommand imports what it needs late, to start quickly."""

from .command_line import main

__all__ = ["main"]
