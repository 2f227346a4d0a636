"""Where a text holds code, formulae or addresses, whose words are not terms."""

import regex

QUOTED = regex.compile(
    r"`[^`]{1,300}`|\$\$[^$]{1,500}\$\$|\$[^\s$](?:[^$]{0,300}[^\s$])?\$(?!\d)|\\\(.{1,300}?\\\)|\\\[.{1,300}?\\\]"
)
BARE = regex.compile(
    "|".join(
        (
            r"\b[a-z]{2,10}://\S*[^\s.,;:!?)]",
            # `fit(x)` and `x[0]`, but not `word(s)`.
            r"(?<![\w.])[A-Za-z_][\w.]{0,200}+(?:\((?!e?s\))[^()]{0,80}\)|\[[^\[\]]{0,80}\])",
            r"(?<![\w.])(?=[\w.]{0,200}?(?:_|\w\.[a-z]{2}))\w++(?:\.\w++)*+",  # `batch_size`, `model.fit`
            r"(?<![\w-])--[a-z][\w-]*|</?[A-Za-z][^\s<>]{0,80}>|\{[^\s{}]{1,80}\}|\\[A-Za-z]+",
        )
    ),
    regex.ASCII,
)


def spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for pattern in (QUOTED, BARE) for match in pattern.finditer(text)]


def cuts_into(code: list[tuple[int, int]], start: int, end: int) -> bool:
    """A term may be all of a piece of code, as `Node.js` is, but not a part of one."""
    return any(first < end and start < last and not start <= first < last <= end for first, last in code)
