"""A lecture's video or audio."""
