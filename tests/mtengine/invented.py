"""Sentences of invented words: as many as a test needs, and none like another."""

import random

from mtengine.pairs import Pair

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]


def sentence(seed, words=10):
    chance = random.Random(seed)
    return " ".join("".join(chance.choices(SYLLABLES, k=3)) for _ in range(words)).capitalize() + "."


def pairs(count, start=0):
    """In lectures of 45."""
    return [
        Pair(sentence(f"source {n}"), sentence(f"target {n}"), f"lecture {n // 45}")
        for n in range(start, start + count)
    ]


def reworded(text):
    return "So, " + text.lower().rpartition(" ")[0] + " again!"
