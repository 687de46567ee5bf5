"""Feeds damaged text to the parsers that tdtdb has of its own.

usage: python -m tests.inputs.fuzzing SECONDS [SEED]
"""

import random
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tdtdb.errors import InputError
from tdtdb.inputs import dates
from tdtdb.inputs.problems import BadFile, BadValue
from tests.inputs.test_exports import EXPORTS
from tests.inputs.test_subtitles import ROLLING, SRT, VTT
from tests.inputs.writers import rows, save

CASES = Path(__file__).parent / "cases"
SUFFIXES = (".csv", ".tsv", ".sgm", ".txt", ".TXT", ".xml", ".rss", ".atom", ".json", "")
SAMPLES = [
    *(
        (path.name, path.read_bytes().decode(errors="replace"))
        for path in sorted(CASES.glob("*/in/*"))
        if path.is_file() and path.suffix in SUFFIXES
    ),
    *(("2024-05-09.txt", text) for text in EXPORTS.values()),
    *(("2024-05-09.srt", text) for text in (SRT, VTT, ROLLING)),
]
DATES = [
    *("2024-04-15T16:05:00.5+02:00", "Mon, 15 Apr 2024 10:05:00 EDT", "2:05 p.m., April 15th, 2024 PKT", "4/15/24"),
    *("2024年4月15日 晚上12点5分", "15 апреля 2024 г., 17:05 МСК", "15.04.2024 14.05", "1713189900.5", "00010101"),
]
PIECES = [
    *"\"',;\t\r\n <>/&:=-+.0199年²٣\0\ufeff",
    *("<![CDATA[", "<!--", "</TEXT>", "<BODY>", "<DOC>", "<item>", "&#0;", "&#9999999;", "9" * 30, "\n\n", "24:00"),
    *("\n1 of 2 DOCUMENTS\n", "\nEnd of Document\n", "\nBody\n", "\n7 words\n", "\nHD\n", "\n---\n", "http://[", "{}"),
]


def damaged(text, chance):
    for _ in range(chance.randint(1, 5)):
        start = chance.randint(0, len(text))
        end = start + chance.choice([0, 0, 1, 3, 40, 400])
        other = chance.randint(0, len(text))
        text = text[:start] + chance.choice(["", chance.choice(PIECES), text[other : other + 60]]) + text[end:]
    return text


def attempt(seed, folder):
    """Whether the file was read. Any failure but a planned refusal is raised."""
    chance = random.Random(seed)
    for _ in range(20):
        text = damaged(chance.choice(DATES), chance)
        dates.is_placeholder(text), dates.with_clock("2024-04-15", text), dates.in_name(text)
        with suppress(BadValue):
            dates.parse(text, order=chance.choice([None, "dmy", "mdy", "ymd"]))
    name, text = chance.choice(SAMPLES)
    try:
        rows(save(folder, name, damaged(text, chance)), encoding="utf-8")
    except InputError as error:
        if not isinstance(error.__cause__, BadFile):
            raise AssertionError(f"seed {seed}") from error
        return False
    return True


if __name__ == "__main__":
    end, seed = time.monotonic() + float(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 0
    first, slowest = seed, 0.0
    with TemporaryDirectory() as folder:
        while time.monotonic() < end:
            start = time.process_time()
            attempt(seed := seed + 1, Path(folder))
            slowest = max(slowest, time.process_time() - start)
    print(f"{seed - first:,} files; the slowest took {slowest:.2f} s")
