"""The tumble of a roll and the flourish for five alike. Neither delays a key or touches the real dice."""

from random import choice

from advisor.rules.dice import FACES, Dice

from .page import Host

_FRAME = 0.06
_TUMBLE_FRAMES, _JOY_FRAMES = 3, 24


class Animation:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._frames: list[tuple[Dice | None, int]] = []

    def start(self, dice: Dice, held: frozenset[int], tumble: bool) -> None:
        frames: list[tuple[Dice | None, int]] = []
        for _ in range(_TUMBLE_FRAMES if tumble else 0):
            frames.append((tuple(face if at in held else choice(FACES) for at, face in enumerate(dice)), 0))
        if len(set(dice)) == 1:
            frames += [(None, frame) for frame in range(1, _JOY_FRAMES)]
        self._frames = frames if self._host.settings.animation else []
        self._schedule(self._frames)

    def stop(self) -> None:
        self._frames = []

    def faces(self) -> Dice | None:
        return self._frames[0][0] if self._frames else None

    def joy(self, dice: Dice) -> int | None:
        """The frame of the flourish: 0 once it has settled, and None without five alike."""
        if len(set(dice)) != 1 or self.faces():
            return None
        return self._frames[0][1] if self._frames else 0

    def _schedule(self, frames: list[tuple[Dice | None, int]]) -> None:
        def advance() -> None:
            if frames is self._frames:
                del frames[0]
                self._schedule(frames)

        if frames:
            self._host.after(_FRAME, advance)
