"""Each course's glossary in each of its languages."""

from annotation.services.glossary.loading import of
from annotation.services.glossary.terms import add, change, delete, put_first

__all__ = ["add", "change", "delete", "of", "put_first"]
