"""From text to a pattern, or to the place where the text goes wrong and the likely fix."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import reduce
from itertools import accumulate, combinations, product
from string import ascii_lowercase
from typing import NamedTuple

from ...errors import MalformedError, quoted
from ..boxes import PAR, Box
from ..dice import FACES, in_digits, ordered
from ..spelling import printable
from .english import EXAMPLES, boxes_like, hint, translate
from .pattern import ANYTHING, And, Faces, Junction, Not, Or, Pattern, Run, Shape, Sum

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_DICE = 8

BoxLookup = Callable[[str], Box | None]
"""A function that gives the box of some name if there is one, such as `Rules.find_box`."""

_JOINT = re.compile(
    r"[()]|&&?|\|\|?|!(?!\s*=)|(?<![\w-])(?:and|but|not|or(?!\s+(?:more|less|fewer)\b(?! than)))(?![\w-])",
    re.IGNORECASE,
)
"""The `or` of `25 or more` joins nothing, so it is left among the words."""
_SYMBOLS = {"&": "and", "&&": "and", "but": "and", "|": "or", "||": "or", "!": "not"}
_SIGNS = {"==": "=", "=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "≠": "!=", "<>": "!="}
_SEPARATORS = re.compile(r"[\s_\-–.,'’\[\]\"]")  # noqa: RUF001
_LONGEST_NAME = 7
"""The most tokens in the name of a box, which may be `Odds and evens`."""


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


class _Guess(NamedTuple):
    """Words that are not in the language, and what stands for them in it."""

    token: _Token
    meant: str
    is_sure: bool


class Reading(NamedTuple):
    pattern: Pattern
    lone_digits: tuple[int, ...]
    """The digits that were taken for upper boxes, though whoever typed them may have meant one die."""


def read_pattern(
    text: str, boxes: BoxLookup = lambda name: None, names: Iterable[str] = (), dice: int = MAX_DICE
) -> Pattern:
    """Read the pattern of a rule file's box. Nobody sees how it was read, so nothing is guessed."""
    pattern, digits = reading_of(text, boxes, names, dice, strict=True)
    if digits and any(token.kind in ("and", "or", "not") for token in _tokenize(text)):
        face = digits[0]
        raise PatternError(
            f"a lone {face} in {quoted(text)} could mean two things;"
            f" write 1x{face} for at least one {face}, or {str(face) * PAR} for three or more"
        )
    return pattern


def reading_of(text: str, boxes: BoxLookup, names: Iterable[str], dice: int, strict: bool = False) -> Reading:
    """Read the pattern of a question, which may be in everyday words unless the reading is `strict`.

    A box's name stands for its pattern. `names` are offered for a slip, and `dice` bounds a `4x3`.
    """
    _check_size(text, "a pattern")
    reader = _Reader(text, boxes, tuple(names), dice)
    pattern = reader.whole()
    if doubts := [guess.token for guess in reader.guesses if strict or not guess.is_sure]:
        mended = reader.mended()
        problem = f"{reader.quote(doubts[0])} is not a pattern or a box; did you mean {printable(mended)}?"
        raise reader.error(problem, doubts[0], mended)
    _check_size(str(pattern), "with its boxes written out, a pattern")
    return Reading(pattern, tuple(dict.fromkeys(reader.lone_digits)))


def _check_size(text: str, subject: str) -> None:
    if len(text) > MAX_LENGTH:
        raise PatternError(f"{subject} may have {MAX_LENGTH} characters at most, not {len(text):,}")
    depth = max(accumulate((char == "(") - (char == ")") for char in text), default=0)
    if depth > MAX_DEPTH:
        raise PatternError(f"{subject} may be {MAX_DEPTH} brackets deep at most, not {depth}")


def _tokenize(text: str) -> list[_Token]:
    joints = [
        _Token(_SYMBOLS.get(joint[0].lower(), joint[0].lower()), *joint.span())
        for joint in _JOINT.finditer(text)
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
    """A recursive-descent parser of patterns, in which `not` binds tightest, then `and`, then `or`."""

    def __init__(self, text: str, boxes: BoxLookup, names: tuple[str, ...], dice: int) -> None:
        self.text, self.boxes, self.names, self.dice = text, boxes, names, dice
        self.tokens, self.at = _tokenize(text), 0
        self.lone_digits: list[int] = []
        self.guesses: list[_Guess] = []
        self.numbers: list[_Token] = []
        """The words that are only a number or a face, such as `11` or `sixes`."""
        self.letters: dict[_Token, Counter[str]] = {}
        """The letters of each shape that was written in letters."""

    @property
    def next(self) -> _Token:
        return self.tokens[self.at]

    def take(self, kind: str) -> bool:
        """Move past the next token if it is of this kind, and return whether it was."""
        found = self.next.kind == kind
        if found:
            self.at += 1
        return found

    def error(self, problem: str, token: _Token, mended: str | None = None) -> PatternError:
        return PatternError(problem, self.text, token.start, token.end, mended)

    def typed(self, token: _Token) -> str:
        return self.text[token.start : token.end]

    def quote(self, token: _Token) -> str:
        return quoted(self.typed(token))

    def mended(self) -> str:
        """Return the whole text, with every guess written in."""
        text = self.text
        for token, meant, _ in reversed(self.guesses):
            text = text[: token.start] + meant + text[token.end :]
        return text.strip()

    def whole(self) -> Pattern:
        if self.next.kind == "end":
            raise PatternError(f"the pattern is empty; try a box, {EXAMPLES}")
        pattern = self.either()
        if self.next.kind == ")":
            raise self.error("this ')' closes nothing; take it out, or put a '(' before it", self.next)
        if self.guesses and self.numbers:  # As in `no 5s or 6s`, `one or two 6s` and `a total of 7 or 11`.
            fix = "say which, as in 'no 6s', 'two 6s' or 'sum=11'"
            raise self.error(
                f"{self.quote(self.numbers[0])} could mean several things; {fix}", self.numbers[0]
            )
        return pattern

    def either(self) -> Pattern:
        parts = [self.both()]
        while self.take("or"):
            parts.append(self.both())
        if self.next.kind not in (")", "end"):
            raise self.error(f"put 'and' or 'or' before {self.quote(self.next)}", self.next)
        return Or.of(parts)

    def both(self) -> Pattern:
        sides: list[tuple[Pattern, list[_Token]]] = []
        while not sides or self.take("and"):
            start = self.at
            sides.append((self.single(), self.tokens[start : self.at]))
        self.check_shapes(sides)
        return And.of(part for part, _ in sides)

    def check_shapes(self, sides: list[tuple[Pattern, list[_Token]]]) -> None:
        """Refuse `AAA and BB`, and `three alike and a pair`: the same dice would make both shapes."""
        lettered = [[self.letters[each] for each in tokens if each in self.letters] for _, tokens in sides]
        apart = [
            (one, other)
            for first, second in combinations(lettered, 2)
            for one, other in product(first, second)
            if one.keys() - other.keys() and other.keys() - one.keys()
        ]
        # A group that is named, and not spelt, has a letter of its own.
        groups = [
            spelt[0] if spelt else Counter({str(at): part.groups[0]})
            for at, ((part, _), spelt) in enumerate(zip(sides, lettered, strict=True))
            if isinstance(part, Shape) and len(part.groups) == 1
        ]
        meant = reduce(operator.or_, [*groups, *(each for pair in apart for each in pair)], Counter[str]())
        if len(meant) > 1:
            span = _Token("words", sides[0][1][0].start, sides[-1][1][-1].end)
            shape = str(_shape(meant))
            is_whole = self.typed(span) == self.text.strip() and all(type(part) is Shape for part, _ in sides)
            problem = f"the same dice would count on both sides of 'and'; for different faces write {shape}"
            raise self.error(f"in {self.quote(span)} {problem}", span, shape if is_whole else None)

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
        box = self.boxes(name)
        return box.made_by(self.dice) if box else None

    def box_with_joints(self) -> Pattern | None:
        """Read a box whose name has a bracket, `and`, `or` or `not` in it."""
        for last in reversed(range(self.at + 1, min(self.at + _LONGEST_NAME, len(self.tokens) - 1))):
            if pattern := self.box(self.text[self.next.start : self.tokens[last].end]):
                self.at = last + 1
                return pattern
        return None

    def words(self, token: _Token) -> Pattern:
        typed, bare = self.typed(token), _bare(self.typed(token))
        try:
            pattern = self.exact(typed)
        except MalformedError as error:
            raise self.error(f"in {quoted(typed)} {error}", token) from None
        box = self.boxes(typed)
        if pattern and ((box and box.face) or (bare.isdecimal() and int(bare) <= len(FACES) * self.dice)):
            self.numbers.append(token)
        if isinstance(pattern, Shape) and pattern == _shape(Counter(bare)):
            self.letters[token] = Counter(bare)
        if re.fullmatch("[1-6]", bare) and pattern == Faces((int(bare),) * PAR):
            self.lone_digits.append(int(bare))
        return pattern or self.guess(token)

    def exact(self, typed: str) -> Pattern | None:
        """Read words without guessing. Patterns come before boxes, so they mean the same under any rules."""
        if pattern := _own_form(typed, self.dice) or self.box(typed):
            return pattern
        if (bare := _bare(typed)) in ("smallstraightonly", "ssonly", "smallonly"):
            small, large = self.box("small-straight"), self.box("large-straight")
            return And.of([small, Not.of(large)]) if small and large else None
        # Any letters at all would make a shape of every misspelt box.
        return _shape(Counter(bare)) if re.fullmatch(r"(?=.*(.)\1)([a-h]+|[xyz]+)", bare) else None

    def exact_or_none(self, typed: str) -> Pattern | None:
        try:
            return self.exact(typed)
        except MalformedError:
            return None

    def translated(self, typed: str) -> Pattern | None:
        return translate(typed, self.exact_or_none, self.dice)

    def guess(self, token: _Token) -> Pattern:
        """Read everyday words or a slip. Reading then goes on, so that a fix is for the whole text."""
        typed = self.typed(token)
        if pattern := self.translated(typed):
            in_brackets = isinstance(pattern, Junction) and typed != self.text.strip()
            self.guesses.append(_Guess(token, f"({pattern})" if in_brackets else str(pattern), True))
            return pattern
        likely = [f"sum={typed}"] if _is_a_total(typed) else boxes_like(typed, self.names)
        if len(likely) == 1 and (pattern := self.exact_or_none(likely[0])):
            self.guesses.append(_Guess(token, likely[0], False))
            return pattern
        advice = hint(typed, lambda words: self.exact_or_none(words) or self.translated(words))
        if likely:
            advice = f"did you mean {' or '.join(likely)}?"
        raise self.error(f"{quoted(typed)} is not a pattern or a box; {advice}", token)


def _bare(typed: str) -> str:
    return _SEPARATORS.sub("", in_digits(typed).casefold())


def _shape(letters: Counter[str]) -> Shape:
    return Shape(tuple(sorted(letters.values(), reverse=True)))


def _is_a_total(typed: str) -> bool:
    """Whether it is a number that some dice add up to, and that is no list of faces."""
    return bool(re.fullmatch(r"[7-9]|[1-4][07-9]", typed))


def _own_form(typed: str, dice: int) -> Pattern | None:
    """Read the pattern language's own forms, such as `AAB`, `2345`, `4x3`, `run4` and `sum>20`."""
    bare = _bare(typed)
    if bare == "any":
        return ANYTHING
    if re.fullmatch(r"[a-h]+", bare) and set(bare) == set(ascii_lowercase[: len(set(bare))]):
        return _shape(Counter(bare))
    if re.fullmatch(r"[0-9]{2,}", bare) and not _is_a_total(typed):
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
    spaceless = "".join(in_digits(typed).casefold().split())
    if match := re.fullmatch(r"sum([<>=]=?|=[<>]|!=|<>|[≤≥≠])([0-9]+)", spaceless):
        sign, total = _SIGNS.get(match[1], match[1]), int(match[2])
        return Not(Sum("=", total)) if sign == "!=" else Sum(sign, total)
    return None
