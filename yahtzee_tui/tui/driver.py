"""Textual's POSIX driver reads strict UTF-8, so an é from a Latin-1 terminal would end the game."""

from textual.drivers.linux_driver import LinuxDriver

from .host import Said


class ForgivingDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        while True:
            try:
                return super().run_input_thread()
            except UnicodeDecodeError:
                self.process_message(Said("That key was not UTF-8, so it was left out.", error=True))
