"""What an interface shows of a game: the `View`, and the code that works one out from a `Scene`."""
