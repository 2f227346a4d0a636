"""Matches one text to another: two versions, a transcript and its subtitles, or a translation."""
