"""The table: a game being played, and the dialogs that open over it."""
