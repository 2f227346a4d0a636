"""Rebuilds the weights that cut unpunctuated speech. Nothing here is imported at run time."""
