"""Each course's glossary in each of its languages."""

from annotation.services.glossary.loading import of
from annotation.services.glossary.terms import add

__all__ = ["add", "of"]
