"""The Django app: people, lectures, edits and the model registry."""
