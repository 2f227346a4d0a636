"""Writes DOCX files."""
