class Inflection:
    """A word of a text is a form of a term's word if its `readings` and the other's `stems` share one.

    Both may overshoot, as a stem that no real word has does no harm. This class knows no endings.
    """

    silent: frozenset[str] = frozenset()
    """Words that may come and go inside a term."""

    def spelling(self, word: str) -> str:
        """One spelling for all that are accepted. The other methods are given this."""
        return word

    def stems(self, word: str) -> set[str]:
        """Of a word as the glossary has it."""
        return {word}

    def name_stems(self, word: str) -> set[str]:
        """Of a word that is kept untranslated, and so is a noun."""
        return self.stems(word)

    def readings(self, word: str) -> set[str]:
        """Of a word as a text has it."""
        return {word}


def replaced(word: str, endings: dict[str, tuple[str, ...]], shortest: int = 2) -> set[str]:
    """`word` with each ending that it has swapped for each of that ending's replacements."""
    return {
        word[:cut] + replacement
        for cut in range(shortest, len(word))
        for replacement in endings.get(word[cut:], ())
    }
