"""Passwords, keys and tokens, as feed readers and APIs leave them in their exports. None is kept."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

_SECRET = (
    r"(?:pass(?:word|wd|phrase|key)?|pwd|secrets?|token|(?:api|access|private|secret|auth)[-_ ]?key|cookies?"
    r"|auth|authorization|credentials?|session[-_ ]?id|(?:webhook|apprise[-_ ]service)[-_ ]?urls?)"
)
_SECRET_NAME = re.compile(rf"(?:^|[\W_]){_SECRET}$|password", re.IGNORECASE)
_LOGIN_NAME = re.compile(r"(?:^|[\W_])(?:user[-_ ]?name|user|login)$", re.IGNORECASE)
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")

_LOGIN_IN_URL = re.compile(r"(?:(?<=://)|(?<=:\\/\\/))[^\s/\\?#\"'<>]{1,400}@")
_PARAMETER = r"(?<=[?&;])(?:{})=[^\s&#\"'<>]*&?"
_KEY_IN_LINK = re.compile(
    _PARAMETER.format("password|passkey|secret|api[-_]?key|(?:access|auth)[-_]?token"), re.IGNORECASE
)
_KEY_IN_URL = re.compile(_PARAMETER.format(rf"[\w-]{{0,20}}{_SECRET}|key"), re.IGNORECASE)
_HEADER = re.compile(r"(?<=\b(?:Bearer) )[\w.~+/=-]{8,}|(?<=\bAuthorization: )\w+ [\w.~+/=-]+")
_PAIR = re.compile(
    rf"""(?-i:(?<![a-z])|(?=[A-Z])){_SECRET}\\?["']\s*:\s*(?:"(?:[^"\\]|\\.)*"?|'[^']*'?|\{{[^}}]*\}}?|[^\s,}}]*)""",
    re.I,
)


@lru_cache(maxsize=4096)
def is_secret(name: str) -> bool:
    """Whether a column or key of this name holds a credential."""
    return bool(_SECRET_NAME.search(_CAMEL.sub("_", name).strip()))


def any_secret(names: Iterable[str]) -> bool:
    return any(map(is_secret, names))


def without(value: Any) -> Any:
    """A JSON value less its credentials. A user's name goes too where it stands beside one."""
    if isinstance(value, dict):
        if value.keys() == {"name", "value"} and is_secret(str(value["name"])):  # as HTTP headers are listed
            return {"name": value["name"]}
        if any_secret(value):
            value = {name: item for name, item in value.items() if not (is_secret(name) or _LOGIN_NAME.search(name))}
        return {name: without(item) for name, item in value.items()}
    if isinstance(value, list):
        return list(map(without, value))
    return text_without(value) if isinstance(value, str) and ("/" in value or ":" in value) else value


def text_without(text: str) -> str:
    """Any text, such as a broken line of JSON, less the credentials in its URLs and after their names."""
    text = _KEY_IN_URL.sub("", _LOGIN_IN_URL.sub("", _HEADER.sub("", text)))
    return _PAIR.sub(lambda pair: pair[0].partition(":")[0] + ": null", text)


def link_without(url: str) -> str:
    """A story's link or id keeps a `key` or `token`, as that may name the page."""
    clean = _KEY_IN_LINK.sub("", _LOGIN_IN_URL.sub("", url))
    return clean if clean == url else clean.rstrip("?&")
