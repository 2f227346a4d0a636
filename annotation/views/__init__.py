"""Pages. Each view parses, calls one service and renders."""
