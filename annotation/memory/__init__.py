"""The translation memory: a language pair's current pairs, found by their likeness to a sentence."""
