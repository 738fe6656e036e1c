"""What people keep: one module for each kind of thing in the database."""

from .database import Store, StoreError

__all__ = ["Store", "StoreError"]
