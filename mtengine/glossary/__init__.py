"""Terms, and where they stand in a text, in whatever form."""

from mtengine.glossary.matching import Glossary
from mtengine.glossary.terms import Hit, Kind, Term

__all__ = ["Glossary", "Hit", "Kind", "Term"]
