"""Makes drafts obey a glossary, with a model that was never taught to."""
