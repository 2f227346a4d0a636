"""Errors whose message is meant for the person who used the product."""


class UserError(Exception):
    """Says in one line what happened, where, and what to do."""


class InputError(UserError):
    """A file, language or option that cannot be used as given."""


class ModelError(UserError):
    """A model that cannot be found, loaded or trained."""


class EngineDownError(UserError):
    """The engine process did not answer. Trying again later may work."""
