"""Exact chances within one turn, and their working."""
