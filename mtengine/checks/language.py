"""Text that is not in the language asked for."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise

import regex

from mtengine import languages, text
from mtengine.checks import output
from mtengine.checks.base import Case, Finding

# Names, titles and terms are copied rightly. A stretch with these in it is a piece of a sentence.
GRAMMAR = frozenset(
    """the is are was were be been this that these those we you they it have has will would can with from
    which what when how not and of to for our your there then if""".split()  # noqa: SIM905
)
HAS_GRAMMAR = re.compile(rf"\b(?:{'|'.join(sorted(GRAMMAR))})\b")
QUOTED = re.compile(
    r"\"[^\"]*\"|“[^”]*”|«[^»]*»|„[^“”]*[“”]|「[^」]*」|\([^()]*\)|（[^（）]*）|`[^`]*`|\$[^$]*\$"
)
LONGEST_COPY = 4
# Every language borrows Latin letters for names, and Greek ones for mathematics.
BORROWED = regex.compile(r"\p{Latin}|\p{Greek}\p{M}*$")
LOWER_CASE_WORD = regex.compile(r"(?<!\S)\p{Ll}{2,}(?=[.,!?]?(?:\s|$))")


class UntranslatedCheck:
    id = "untranslated"
    problems = ("untranslated", "partly-untranslated")

    def find(self, case: Case) -> Iterator[Finding]:
        if languages.primary(case.language) == languages.primary(case.source_language):
            return
        if is_copied(case):
            if LOWER_CASE_WORD.search(QUOTED.sub("", case.source)):
                yield Finding("untranslated", in_target=[(0, len(case.target))])
        elif HAS_GRAMMAR.search(case.target):
            yield from _copied_stretches(case)


class ScriptCheck:
    id = "script"
    problems = ("wrong-script", "stray-script")

    def find(self, case: Case) -> Iterator[Finding]:
        if case.target.isascii() and languages.script(case.language) == "Latn":
            return
        if not (foreign := list(_foreign(case.language).finditer(case.target))) or is_copied(case):
            return
        source = case.source.casefold()
        new = [word for word in foreign if word[0].casefold() not in source]
        if new and output.wrong_script(case.source, case.target, case.language):
            values = {"language": languages.name(case.language)}
            yield Finding("wrong-script", values, in_target=[word.span() for word in new])
        elif stray := [word for word in new if not BORROWED.match(word[0])]:
            yield Finding("stray-script", {"target": stray[0][0]}, in_target=[word.span() for word in stray])


def is_copied(case: Case) -> bool:
    is_alike = abs(len(case.source) - len(case.target)) < 12
    return is_alike and text.comparable(case.source) == text.comparable(case.target)


def _copied_stretches(case: Case) -> Iterator[Finding]:
    said = text.words(case.source)
    steps = set(pairwise(said))
    unquoted = QUOTED.sub(lambda quote: "0" * len(quote[0]), case.target)
    words = list(text.WORD.finditer(unquoted))
    for is_copy, group in groupby(pairwise(words), lambda pair: (pair[0][0], pair[1][0]) in steps):
        run = list(group)
        copied = [run[0][0][0], *(word[0] for _, word in run)]
        if (
            is_copy
            and sum(map(str.islower, copied)) >= LONGEST_COPY
            and len(GRAMMAR.intersection(copied)) > 1
        ):
            place = run[0][0].start(), run[-1][1].end()
            yield Finding("partly-untranslated", {"target": case.target[slice(*place)]}, in_target=[place])


@cache
def _foreign(language: str) -> regex.Pattern[str]:
    """Runs of letters of other scripts."""
    own = output.letters_of(languages.script(language)).pattern
    return regex.compile(rf"(?V1)(?:[\p{{L}}--{own}--\p{{Script=Common}}]\p{{M}}*)+")
