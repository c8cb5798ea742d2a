"""The bodies of the subcommands that are too long for cli.py."""
