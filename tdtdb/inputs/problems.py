"""The two ways in which input can be wrong."""


class BadFile(Exception):
    """Refuses the file. The message gives place, cause and remedy; `read` adds the file's name."""


class BadValue(Exception):
    """Spoils one row only. The message is the reason."""
