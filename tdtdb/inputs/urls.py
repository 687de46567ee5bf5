"""Links in full, and in the canonical form that tells whether two lead to the same page."""

import re
from contextlib import suppress
from urllib.parse import urljoin

from tdtdb.inputs import credentials

_PARTS = re.compile(r"(?:(?:[a-z][a-z0-9+.-]*:)?//)?([^/?#]*)([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.I | re.S)
_TRACKING = re.compile(
    r"(?:(?:utm|at|ns|pk|mtm|mc|hsa|itm)_[^=]*|fbclid|gclid|gclsrc|dclid|gbraid|wbraid|msclkid|yclid|twclid|ttclid|igshid"
    r"|_ga|_gl|_hsenc|_hsmi|mkt_tok|ref|ref_src|referrer|cmp|cmpid|ocid|ncid|icid|ito|smid|smtyp|xtor|wt\.mc_id|wt_mc"
    r"|guccounter|spm)(?:=|$)",
    re.I,
)


def resolved(link: str, base: str | None) -> str:
    """A relative link in full. It takes none of the base's parameters, which may hold a key."""
    if base and not link.startswith(("http://", "https://", "www.")):
        with suppress(ValueError):
            return urljoin(base.partition("?")[0], link)
    return link


def image(link: str, page: str | None) -> str | None:
    """A picture's address in full and without credentials, if it is on the web."""
    link = resolved(link, page or "https:") if link.startswith("/") else link
    if not re.fullmatch(r"https?://[^\s/][^\n\r]{0,2000}", link, re.IGNORECASE):
        return None
    return credentials.text_without(link).rstrip("?&") if "@" in link or "=" in link else link


def address(url: str) -> str | None:
    """The URL without scheme, `www.`, default port, trailing slash, tracking parameters and fragment.

    A fragment such as `#/news/7` or `#!story=7` stays: it is how a site of one page names its stories.
    """
    parts = _PARTS.fullmatch(url)
    assert parts, "every part is optional"
    host, path, query, fragment = parts.groups("")
    host = host.lower().removeprefix("www.").removesuffix(":80").removesuffix(":443")
    kept = sorted(pair for pair in query.split("&") if pair and not _TRACKING.match(pair))
    route = address("/" + fragment.lstrip("!/")) if fragment.startswith(("/", "!")) and "#" not in fragment else None
    return host + path.rstrip("/") + ("?" + "&".join(kept) if kept else "") + (f"#{route}" if route else "") or None
