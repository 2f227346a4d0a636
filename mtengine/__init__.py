"""Text, subtitle files, models and training. A plain library with no Django in it."""
