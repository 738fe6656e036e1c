"""The pocket strategy: a page that a person can follow, and the bot that follows it."""
