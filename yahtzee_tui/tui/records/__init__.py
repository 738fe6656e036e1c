"""The history, progress, and games that come from elsewhere."""
