"""The whole game as lines of text and prompts, for screen readers, dumb terminals and pipes."""
