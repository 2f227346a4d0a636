"""Retraining. Callers need only `contract` and `process`, which are light to import."""
