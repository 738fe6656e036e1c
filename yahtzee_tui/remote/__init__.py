"""A table between machines. `docs/reference/protocol.md` has what they say to each other.

The network has a thread of its own, which touches no game. What it hears waits in a session's inbox, until
the interface lets the session take it in.
"""
