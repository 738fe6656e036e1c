"""A game in progress, with no interface in it.

a command, with its seat  →  Session  →  a new game, saved  →  a frozen view, for one viewer
"""
