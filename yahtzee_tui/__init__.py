"""The game that people see, and what they keep. Its interface is the `yahtzee` command."""

__version__ = "2.0.0"
