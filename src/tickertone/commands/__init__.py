"""The work of each `tickertone` subcommand."""
