"""Trying a bot out: many games, and what its moves cost."""
