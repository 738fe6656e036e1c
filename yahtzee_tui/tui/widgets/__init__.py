"""Widgets: they are handed what to show, and post a message when they are used."""
