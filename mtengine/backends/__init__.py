"""Models: finding them, loading them and drafting with them."""
