"""A term's translation is the phrase that confirmed segments have just when they have the term."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from mtengine.glossary.phrases import Word, words_of
from mtengine.text import comparable

MAX_WORDS = 7
MAX_SAMPLE = 60
MIN_SENTENCES = 3
MIN_COVER = 0.7
"""The share of a term's sentences that must have its translation."""
MIN_DICE = 0.6
FEW_SENTENCES, MIN_DICE_OF_FEW = 6, 0.8
NEARLY_AS_GOOD = 0.9
"""`réseau` is never less frequent than `réseau de neurones`, so the longer one wins a close race."""
FUNCTION_WORD_SHARE = 0.2
"""A word that is in this share of the other sentences opens and ends no term."""

Key = tuple[str, ...]


class Evidence:
    def __init__(self, sources: Sequence[str], targets: Sequence[str], language: str) -> None:
        """`targets` has one text for each sentence, empty if it is not confirmed."""
        self.sources, self.targets = sources, targets
        self.words = {place: words_of(text, language) for place, text in enumerate(targets) if text}
        self.keys = {
            place: tuple(_root(word.spelling, word.readings) for word in words)
            for place, words in self.words.items()
        }
        self.places: dict[str, set[int]] = defaultdict(set)
        for place, keys in self.keys.items():
            for key in keys:
                self.places[key].add(place)

    def translation(self, term: str, places: Sequence[int], is_name: bool) -> str:
        """Empty unless the evidence is clear. Without any, a name is kept."""
        confirmed = sorted(self.keys.keys() & places)
        kept = sum(term.lower() in self.targets[place].lower() for place in confirmed)
        if len(confirmed) < MIN_SENTENCES:
            return term if is_name and kept == len(confirmed) else ""
        if is_name and kept >= MIN_DICE * len(confirmed):
            return term
        sample = confirmed[:: len(confirmed) // MAX_SAMPLE + 1]
        best = self._best(sample, set(confirmed))
        written = self._written(best, sample, term) if best else ""
        if written.lower() == term.lower():
            return term
        # One short word for several is most likely a part of the translation.
        is_partial = " " in term and len(best or ()) == 1 and len(written) < len(term)
        return "" if is_partial else written

    def _best(self, sample: list[int], confirmed: set[int]) -> Key | None:
        counts = Counter(key for place in sample for key in {key for key, _ in self._phrases(place)})
        scores = {
            key: self._dice(key, confirmed)
            for key, count in counts.items()
            if count >= max(MIN_SENTENCES, len(sample) * MIN_COVER) and self._has_firm_ends(key, confirmed)
        }
        top = max(scores.values(), default=0)
        least = max(MIN_DICE if len(sample) > FEW_SENTENCES else MIN_DICE_OF_FEW, NEARLY_AS_GOOD * top)
        close = [key for key, score in scores.items() if score >= least]
        longest = max(close, key=lambda key: (len(key), scores[key], key), default=None)
        # Two unrelated phrases that fit equally well are no evidence for either.
        return longest if longest and all(set(key) <= set(longest) for key in close) else None

    def _phrases(self, place: int) -> Iterator[tuple[Key, tuple[Word, ...]]]:
        keys, words = self.keys[place], self.words[place]
        for start in range(len(keys)):
            for end in range(start + 1, min(start + MAX_WORDS, len(keys)) + 1):
                if not keys[end - 1][0].isalnum():
                    break
                yield keys[start:end], words[start:end]

    def _has_firm_ends(self, key: Key, confirmed: set[int]) -> bool:
        others = len(self.keys) - len(confirmed)
        return all(
            len(self.places[end] - confirmed) <= FUNCTION_WORD_SHARE * others for end in (key[0], key[-1])
        )

    def _dice(self, key: Key, confirmed: set[int]) -> float:
        having = set.intersection(*(self.places[word] for word in key))
        if len(key) > 1:
            having = {
                place for place in having if " ".join(("", *key, "")) in " ".join(("", *self.keys[place], ""))
            }
        return 2 * len(having & confirmed) / (len(having) + len(confirmed))

    def _written(self, key: Key, sample: list[int], term: str) -> str:
        """The form that goes with the term's own: `paramètre` with `parameter`, not the plural."""
        forms: Counter[str] = Counter()
        for place in sample:
            is_as_cited = f" {comparable(term)} " in f" {comparable(self.sources[place])} "
            for found, words in self._phrases(place):
                if found == key:
                    forms[self.targets[place][words[0].start : words[-1].end]] += (
                        MAX_SAMPLE if is_as_cited else 1
                    )
        usual = [form for form, count in forms.items() if count >= forms.total() / 5] or list(forms)
        return min(usual, key=lambda form: (len(form), not form.islower(), -forms[form]))


@lru_cache(maxsize=30_000)
def _root(spelling: str, readings: frozenset[str]) -> str:
    """One name for the forms of a word: the shortest start of it that it may be a form of."""
    starts = (reading.rstrip("-") for reading in readings)
    return min(
        (start for start in starts if len(start) > 3 and spelling.startswith(start)),
        key=len,
        default=spelling,
    )
