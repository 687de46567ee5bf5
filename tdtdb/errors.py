"""The errors that users see. Each message names the place, the cause and the next thing to try."""


class TdtdbError(Exception):
    """Something could not be done. Nothing was damaged."""


class UsageError(TdtdbError):
    """An argument or a setting is wrong."""


class InputError(TdtdbError):
    """A file cannot be read, and nothing from it is kept."""
