"""Time zones by name or offset."""

import re
from datetime import timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

# Those of RFC 822, and others that have one meaning in news. IST, AST and GST, with several, are left out.
_HOURS = {
    "Z": 0, "UT": 0, "UTC": 0, "GMT": 0,
    "EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7,
    "AKST": -9, "AKDT": -8, "HST": -10, "ADT": -3, "NST": -3.5, "NDT": -2.5,
    "BRT": -3, "BRST": -2, "ART": -3, "UYT": -3, "CLT": -4, "CLST": -3, "BOT": -4, "COT": -5, "PET": -5,
    "WET": 0, "WEST": 1, "BST": 1, "CET": 1, "CEST": 2, "MEZ": 1, "MESZ": 2, "EET": 2, "EEST": 3,
    "MSK": 3, "МСК": 3, "TRT": 3, "IDT": 3, "IRST": 3.5, "WAT": 1, "CAT": 2, "SAST": 2, "EAT": 3,
    "AFT": 4.5, "PKT": 5, "UZT": 5, "NPT": 5.75, "MMT": 6.5, "ICT": 7, "WIB": 7, "WITA": 8, "WIT": 9,
    "HKT": 8, "SGT": 8, "MYT": 8, "PHT": 8, "JST": 9, "KST": 9,
    "AWST": 8, "ACST": 9.5, "ACDT": 10.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13, "FJT": 12,
}  # fmt: skip
_REGIONS = {"ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver", "PT": "America/Los_Angeles"}
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])([01]?\d)(?::?([0-5]\d))?")


@lru_cache(maxsize=256)
def named(name: str) -> tzinfo | None:
    """The zone that `EST`, `+02:00` or `Europe/Paris` stands for, if any."""
    upper = name.strip().upper()
    if upper in _HOURS:
        return timezone(timedelta(hours=_HOURS[upper]))
    if offset := _OFFSET.fullmatch(upper):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    try:
        return ZoneInfo(_REGIONS.get(upper, name.strip()))
    except KeyError, ValueError, OSError:
        return None
