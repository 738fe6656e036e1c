"""The pages of the app. Each holds its own state, answers keys and draws itself as lines."""
