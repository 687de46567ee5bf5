"""The errors that users see. Each message names the place, the cause and the next thing to try."""


class TdtdbError(Exception):
    """Something could not be done. Nothing was damaged."""


class UsageError(TdtdbError):
    """An argument or a setting is wrong."""


class InputError(TdtdbError):
    """A file cannot be read, and nothing from it is kept."""


def require_text(*values: object) -> None:
    """An argument typed in another encoding reaches Python with stray bytes, which no library takes."""
    for value in values:
        if isinstance(value, list):
            require_text(*value)
        elif isinstance(value, str) and value.encode(errors="replace").decode() != value:
            raise UsageError(f"{value!a} is not valid UTF-8; check the encoding of your terminal or script")
