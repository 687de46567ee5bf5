"""The canonical form of a URL, for telling that two lead to the same page."""

import re

_PARTS = re.compile(r"(?:(?:[a-z][a-z0-9+.-]*:)?//)?([^/?#]*)([^?#]*)(?:\?([^#]*))?(?:#(.*))?", re.I | re.S)
_TRACKING = re.compile(
    r"(?:(?:utm|at|ns|pk|mtm|mc|hsa|itm)_[^=]*|fbclid|gclid|gclsrc|dclid|gbraid|wbraid|msclkid|yclid|twclid|ttclid|igshid"
    r"|_ga|_gl|_hsenc|_hsmi|mkt_tok|ref|ref_src|referrer|cmp|cmpid|ocid|ncid|icid|ito|smid|smtyp|xtor|wt\.mc_id|wt_mc"
    r"|guccounter|spm)(?:=|$)",
    re.I,
)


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
