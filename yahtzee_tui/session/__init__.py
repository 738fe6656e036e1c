"""A game in progress, with no interface in it.

An interface sends a command from a seat. The session checks it, saves the new game, and has a new view for
each seat.
"""
