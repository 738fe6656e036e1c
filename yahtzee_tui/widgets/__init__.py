"""The parts of a screen, as functions from values to lines. They know neither pages nor Textual."""
