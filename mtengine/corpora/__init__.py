"""Corpus files in and out."""

from mtengine.corpora.reading import read_pairs, read_sentences
from mtengine.corpora.writing import write_pairs

__all__ = ["read_pairs", "read_sentences", "write_pairs"]
