"""The game that people see, and what they keep. Its interface is the `yahtzee` command."""

__version__ = "3.0.0"
