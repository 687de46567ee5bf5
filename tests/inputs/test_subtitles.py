import gzip
import json

import pytest

from tdtdb.errors import InputError
from tests.inputs.writers import rows, save, stories

SRT = """1
00:00:01,000 --> 00:00:03,500
A ferry ran aground
off Port Averil.

2
00:01:04,250 --> 00:01:06,000
Tugs & lifeboats came.
"""
VTT = """WEBVTT - the evening news
Language: en

STYLE
::cue { color: lime }

NOTE typed live,
and not checked

opening
00:01.000 --> 00:03.500 align:start position:0%
<v.loud Ilse Marrow>A <i>ferry</i> ran<00:00:02.000><c.yellow> aground</c>
off Port Averil.

00:30.000 --> 00:40.000
[Music]

01:04.250 --> 01:06.000
Tugs &amp; lifeboats came.
"""
ROLLING = """WEBVTT

00:00:01.000 --> 00:00:03.000
\x20
a ferry<00:00:02.000><c> ran aground</c>

00:00:03.000 --> 00:00:03.010
a ferry ran aground
\x20

00:00:03.010 --> 00:00:05.000
a ferry ran aground
off port averil

00:00:05.000 --> 00:00:07.000
off port averil
on monday
"""
CUES = [(1000, "A ferry ran aground\noff Port Averil."), (64250, "Tugs & lifeboats came.")]
SAME = {
    "plain.srt": SRT,
    "web.vtt": VTT,
    "WINDOWS.SRT": SRT.replace("\n", "\r\n").encode("utf-8-sig"),
    "wide.srt": SRT.encode("utf-16"),
    "packed.srt.gz": gzip.compress(SRT.encode()),
    "misnamed.txt": SRT,
    "unnumbered.srt": SRT.removeprefix("1\n").replace("\n2\n", "\n"),
    "crowded.srt": SRT.replace("\n\n", "\n"),
    "spaced.srt": SRT.replace("\n", "\n\n"),
    "styled.srt": SRT.replace("A ferry", '{\\an8}<font color="red">A</font> <B>ferry</B>'),
}


def cues_of(story):
    return list(zip(story["cue_times"], story["sentences"], strict=True))


@pytest.mark.parametrize("name", SAME)
def test_subtitles_as_people_have_them(tmp_path, name):
    [story] = stories(save(tmp_path, f"2025-03-03-{name}", SAME[name]))
    assert (cues_of(story), str(story["published"]), story["title"]) == (CUES, "2025-03-03 00:00:00", None)


def test_the_header_and_the_speakers_are_kept(tmp_path):
    [story] = stories(save(tmp_path, "2025-03-03.vtt", VTT))
    assert json.loads(story["extra"]) == {"Language": "en", "speakers": ["Ilse Marrow"]}


def test_rolling_captions_say_each_line_once(tmp_path):
    [story] = stories(save(tmp_path, "2025-03-03.vtt", ROLLING))
    assert cues_of(story) == [(1000, "a ferry ran aground"), (3010, "off port averil"), (5000, "on monday")]


def test_a_line_that_is_said_twice_stays(tmp_path):
    said = ["Order.", "Order.", "The house will rise.", "Thank you."]
    text = "".join(f"00:0{at}.000 --> 00:0{at + 1}.000\n{line}\n\n" for at, line in enumerate(said))
    assert stories(save(tmp_path, "2025-03-03.srt", text))[0]["sentences"] == said


def test_a_damaged_cue_is_rejected_and_the_others_are_read(tmp_path):
    [story], [reject] = rows(save(tmp_path, "2025-03-03.srt", SRT.replace("04,250 -->", "0x,250 -->")))
    assert cues_of(story) == CUES[:1]
    assert (reject["line"], reject["reason"]) == (6, "a cue whose time is missing or damaged")
    assert "Tugs & lifeboats came." in reject["raw"]


def test_a_file_without_cues_is_refused(tmp_path):
    with pytest.raises(InputError, match="line 1: no cue of SRT or WebVTT"):
        rows(save(tmp_path, "2025-03-03.srt", "A ferry ran aground.\n"))


def test_undated_subtitles_are_rejected(tmp_path):
    found, [reject] = rows(save(tmp_path, "evening.srt", SRT))
    assert not found and "none in the file's name" in reject["reason"]
