"""From text to a pattern, or to the place where the text goes wrong and the likely fix."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate
from string import ascii_lowercase
from typing import NamedTuple

from ...errors import MalformedError, quoted
from ..boxes import PAR, Box
from ..dice import FACES, ordered
from .fixes import EXAMPLES, is_a_total, likely_fix
from .pattern import ANYTHING, And, Faces, Not, Or, Pattern, Run, Shape, Sum

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_DICE = 8

BoxLookup = Callable[[str], Box | None]
"""The box of some name, such as `Rules.box`. If there is none, it returns None or raises `MalformedError`."""

_JOINT = re.compile(
    r"[()]|&&?|\|\|?|!(?!\s*=)|(?<![\w-])(?:and|or(?!\s+(?:more|less)\b)|not)(?![\w-])", re.IGNORECASE
)
"""The `or` of `25 or more` is left among the words, so that their likely fix can be found."""
_SYMBOLS = {"&": "and", "&&": "and", "|": "or", "||": "or", "!": "not"}
_SIGNS = {"==": "=", "=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "≠": "!=", "<>": "!="}
_SEPARATORS = re.compile(r"[\s_\-–.,'’\[\]\"]")  # noqa: RUF001
_LONGEST_NAME = 7
"""In tokens, as a box may be called `Odds and evens`."""


class PatternError(MalformedError):
    """Text that is no pattern."""

    def __init__(
        self, problem: str, text: str = "", start: int = 0, end: int = 0, mended: str | None = None
    ) -> None:
        whole = text[start:end] == text.strip()
        super().__init__(problem if whole else f"at character {start + 1} of {quoted(text)}: {problem}")
        self.problem, self.start, self.end = problem, start, end
        self.mended = mended
        """The whole text with the fix made, if there is one likely meaning."""


class _Token(NamedTuple):
    kind: str
    """A bracket, `and`, `or`, `not`, the `words` between those, or the `end`."""
    start: int
    end: int


class Reading(NamedTuple):
    pattern: Pattern
    lone_digits: tuple[int, ...]
    """Those that were taken for upper boxes, though whoever typed them may have meant one die."""


def read_pattern(
    text: str, boxes: BoxLookup = lambda name: None, names: Iterable[str] = (), dice: int = MAX_DICE
) -> Pattern:
    """For a box of a rule file. Nobody sees how it was read, so a digit that could be one die is refused."""
    pattern, digits = reading_of(text, boxes, names, dice)
    if digits and any(token.kind in ("and", "or", "not") for token in _tokens(text)):
        face = digits[0]
        raise PatternError(
            f"a lone {face} in {quoted(text)} could mean two things;"
            f" write 1x{face} for at least one {face}, or {str(face) * PAR} for three or more"
        )
    return pattern


def reading_of(text: str, boxes: BoxLookup, names: Iterable[str], dice: int) -> Reading:
    """A box's name stands for its pattern. `names` are offered for a slip, and `dice` bounds a `4x3`."""
    _check_size(text, "a pattern")
    reader = _Reader(text, boxes, tuple(names), dice)
    pattern = reader.whole()
    _check_size(str(pattern), "with its boxes written out, a pattern")
    return Reading(pattern, tuple(dict.fromkeys(reader.lone_digits)))


def _check_size(text: str, subject: str) -> None:
    if len(text) > MAX_LENGTH:
        raise PatternError(f"{subject} may have {MAX_LENGTH} characters at most, not {len(text):,}")
    depth = max(accumulate((char == "(") - (char == ")") for char in text), default=0)
    if depth > MAX_DEPTH:
        raise PatternError(f"{subject} may be {MAX_DEPTH} brackets deep at most, not {depth}")


def _tokens(text: str) -> list[_Token]:
    joints = [
        _Token(_SYMBOLS.get(joint[0], joint[0].lower()), *joint.span()) for joint in _JOINT.finditer(text)
    ]
    tokens, start = [], 0
    for joint in (*joints, _Token("end", len(text), len(text))):
        if words := text[start : joint.start].strip():
            start = text.index(words, start)
            tokens.append(_Token("words", start, start + len(words)))
        tokens.append(joint)
        start = joint.end
    return tokens


class _Reader:
    """Recursive descent: `not` binds tightest, then `and`, then `or`."""

    def __init__(self, text: str, boxes: BoxLookup, names: tuple[str, ...], dice: int) -> None:
        self.text, self.boxes, self.names, self.dice = text, boxes, names, dice
        self.tokens, self.at = _tokens(text), 0
        self.lone_digits: list[int] = []

    @property
    def next(self) -> _Token:
        return self.tokens[self.at]

    def take(self, kind: str) -> bool:
        found = self.next.kind == kind
        self.at += found
        return found

    def error(self, problem: str, token: _Token, meant: str | None = None) -> PatternError:
        before, after = self.text[: token.start], self.text[token.end :]
        if meant and " and " in meant and re.search(r"(?i)(\bnot|!)\s*$", before):
            meant = f"({meant})"
        return PatternError(problem, self.text, token.start, token.end, meant and before + meant + after)

    def quote(self, token: _Token) -> str:
        return quoted(self.text[token.start : token.end])

    def whole(self) -> Pattern:
        if self.next.kind == "end":
            raise PatternError(f"the pattern is empty; try a box, {EXAMPLES}")
        pattern = self.either()
        if self.next.kind == ")":
            raise self.error("this ')' closes nothing; take it out, or put a '(' before it", self.next)
        return pattern

    def either(self) -> Pattern:
        parts = [self.both()]
        while self.take("or"):
            parts.append(self.both())
        if self.next.kind not in (")", "end"):
            raise self.error(f"put 'and' or 'or' before {self.quote(self.next)}", self.next)
        return Or.of(parts)

    def both(self) -> Pattern:
        parts = [self.single()]
        while self.take("and"):
            parts.append(self.single())
        return And.of(parts)

    def single(self) -> Pattern:
        token = self.next
        if box := self.box_with_joints():
            return box
        if self.take("not"):
            return Not.of(self.single())
        if self.take("("):
            pattern = self.either()
            if not self.take(")"):
                raise self.error("this '(' is never closed; add a ')'", token)
            return pattern
        if self.take("words"):
            return self.words(token)
        if token.kind == "end":
            last = self.tokens[self.at - 1]
            raise self.error(f"a pattern must follow {self.quote(last)}; add one, or take it out", last)
        raise self.error(f"a pattern must come before {self.quote(token)}; add one, or take it out", token)

    def box(self, name: str) -> Pattern | None:
        try:
            box = self.boxes(name)
        except MalformedError:
            return None
        return box.made_by if box else None

    def box_with_joints(self) -> Pattern | None:
        """A box whose name has a bracket, `and`, `or` or `not` in it."""
        for last in reversed(range(self.at + 1, min(self.at + _LONGEST_NAME, len(self.tokens) - 1))):
            if pattern := self.box(self.text[self.next.start : self.tokens[last].end]):
                self.at = last + 1
                return pattern
        return None

    def words(self, token: _Token) -> Pattern:
        """The language's own forms come before the boxes, so they mean the same under any rules."""
        typed = self.text[token.start : token.end]
        try:
            pattern = _own_form(typed, self.dice) or self.box(typed) or self.other_form(_bare(typed))
        except MalformedError as error:
            raise self.error(f"in {quoted(typed)} {error}", token) from None
        if pattern is None:
            fix = likely_fix(typed, self.simple, self.names, self.dice)
            raise self.error(f"{quoted(typed)} is not a pattern or a box; {fix.advice}", token, fix.meant)
        if re.fullmatch("[1-6]", digit := _bare(typed)) and pattern == Faces((int(digit),) * PAR):
            self.lone_digits.append(int(digit))
        return pattern

    def other_form(self, bare: str) -> Pattern | None:
        if bare in ("smallstraightonly", "ssonly", "smallonly"):
            small, large = self.box("small-straight"), self.box("large-straight")
            return And.of([small, Not.of(large)]) if small and large else None
        # Any letters at all would make a shape of every misspelt box.
        return _shape(bare) if re.fullmatch(r"(?=.*(.)\1)([a-h]+|[xyz]+)", bare) else None

    def simple(self, typed: str) -> Pattern | None:
        try:
            return _own_form(typed, self.dice) or self.box(typed)
        except MalformedError:
            return None


def _bare(typed: str) -> str:
    return _SEPARATORS.sub("", unicodedata.normalize("NFKC", typed).casefold())


def _shape(letters: str) -> Shape:
    return Shape(tuple(sorted(Counter(letters).values(), reverse=True)))


def _own_form(typed: str, dice: int) -> Pattern | None:
    bare = _bare(typed)
    if bare == "any":
        return ANYTHING
    if re.fullmatch(r"[a-h]+", bare) and set(bare) == set(ascii_lowercase[: len(set(bare))]):
        return _shape(bare)
    if re.fullmatch(r"[0-9]{2,}", bare) and not is_a_total(typed):
        if stray := re.search("[^1-6]", bare):
            raise MalformedError(f"there is a {stray[0]}, but faces are 1 to 6")
        return Faces(ordered(map(int, bare)))
    if match := re.fullmatch(r"([0-9]+)[x×*]([0-9]+)s?", bare):
        if not 1 <= int(match[1]) <= dice or int(match[2]) not in FACES:
            raise MalformedError(f"the count must be 1 to {dice} and the face 1 to 6")
        return Faces((int(match[2]),) * int(match[1]))
    if match := re.fullmatch(r"run(?:of)?([0-9]+)", bare):
        if int(match[1]) not in FACES:
            raise MalformedError("the length must be 1 to 6, as in run4")
        return Run(int(match[1]))
    # Not from the bare text, in which 2.5 would be 25, and -5 would be 5.
    spaceless = "".join(unicodedata.normalize("NFKC", typed).casefold().split())
    if match := re.fullmatch(r"sum([<>=]=?|=[<>]|!=|<>|[≤≥≠])([0-9]+)", spaceless):
        sign, total = _SIGNS.get(match[1], match[1]), int(match[2])
        return Not(Sum("=", total)) if sign == "!=" else Sum(sign, total)
    return None
