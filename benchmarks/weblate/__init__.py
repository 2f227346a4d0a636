"""Translingua beside Weblate."""
