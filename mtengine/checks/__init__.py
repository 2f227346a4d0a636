"""Checks on translated text."""
