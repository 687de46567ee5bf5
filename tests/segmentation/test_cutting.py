import random
import re
import textwrap

import numpy as np
import pytest

from tdtdb.segmentation import boundaries, cutting
from tdtdb.segmentation.cutting import stories_in
from tdtdb.segmentation.model import model_in
from tests.segmentation.news import CHINESE, ENGLISH, sentences

NEWS = sentences(ENGLISH)


def cut(lines, is_split=False):
    return [story.sentences for story in stories_in(lines, is_split)]


def starts(lines, is_split=False):
    return [story.start for story in stories_in(lines, is_split)]


def bare(text):
    return re.sub(r"[^\w ]", "", text.lower())


@pytest.mark.parametrize(("stories", "space"), [(ENGLISH, " "), (CHINESE, "")])
def test_every_layout_gives_the_same_stories(stories, space):
    text = space.join(sentences(stories))
    wrapped = textwrap.wrap(text, 32) if space else re.findall(r".{1,14}[\d.]*", text)
    assert cut(sentences(stories), is_split=True) == stories
    for lines in (sentences(stories), [text], [space.join(story) for story in stories], wrapped):
        assert cut(lines) == stories


def test_wrapped_lines_keep_a_space_in_a_script_that_has_them():
    assert cut(["여객선이 월요일에", "좌초했다."]) == [["여객선이 월요일에 좌초했다."]]


def test_capitals_are_cut_alike():
    assert starts(textwrap.wrap(" ".join(NEWS).upper(), 32)) == [0, 4, 8, 12]


@pytest.mark.parametrize(("stories", "space", "near"), [(ENGLISH, " ", 30), (CHINESE, "", 20)])
def test_speech_without_punctuation_is_cut_near_the_starts(stories, space, near):
    """`near` is in characters. Without punctuation, some starts are missed."""
    true = [bare(space.join(story)) for story in stories]
    found = [space.join(story) for story in cut([space.join(true)])]
    true_starts, cuts = (np.cumsum(list(map(len, texts)))[:-1] for texts in (true, found))
    assert len(cuts) >= 2 and all(abs(true_starts - at).min() <= near for at in cuts)


def test_a_language_without_cues_is_cut_by_cohesion():
    ferry = [
        "Eine Fähre ist am Montag vor Port Averil mit 212 Passagieren auf eine Sandbank gelaufen.",
        "Nach Angaben der Küstenwache traf die Fähre die Sandbank bei dichtem Nebel.",
        "Rettungsboote der Küstenwache brachten die Passagiere nach Port Averil.",
        "Schlepper sollen die Fähre bei Flut von der Sandbank ziehen.",
    ]
    bank = [
        "Die Zentralbank von Tessel hat die Zinsen wegen der Inflation zum dritten Mal erhöht.",
        "Gouverneurin Ilse Marrow nannte die Inflation in Tessel weiterhin zu hoch.",
        "Die Zentralbank könne die Zinsen im Sommer erneut anheben, sagte Marrow.",
        "Höhere Zinsen verteuern Kredite.",
    ]
    assert cut(ferry + bank) == [ferry, bank]


@pytest.mark.parametrize("story", ENGLISH + CHINESE)
def test_a_lone_story_stays_whole(story):
    assert cut(story) == [story]


def test_a_captioners_mark_starts_a_story_and_is_no_word():
    first, second, third, fourth = ENGLISH[0]
    assert cut([f">>> {first} >> {second}", f">>> {third}", fourth]) == [[first, second], [third, fourth]]


def test_blank_sentences_keep_their_places():
    assert starts(["", *ENGLISH[0], " ", *ENGLISH[1], ""], is_split=True) == [0, 6]


def test_blocks_give_the_chances_of_the_whole(monkeypatch):
    long = random.Random(0).choices(NEWS, k=400)
    whole = boundaries.chances_of(long, "en", model_in())
    monkeypatch.setattr(boundaries, "_BLOCK", 150)
    assert boundaries.chances_of(long, "en", model_in()) == pytest.approx(whole, abs=1e-5)


def test_nothing_is_lost_and_no_story_is_too_large(monkeypatch):
    monkeypatch.setattr(cutting, "PART_BYTES", 800)
    monkeypatch.setattr(cutting, "_LONGEST_SENTENCE", 100)
    oddities = [
        "♪ ♪",
        "...",
        '"',
        "U.S.",
        "x" * 300,
        "■■",
        "\xa0",
        "3.5",
        "¿Qué?",
        "a > b",
        "नमस्ते दुनिया।",
        "\n",
        "?!" * 90,
    ]
    pieces = NEWS + sentences(CHINESE) + oddities
    for seed in range(40):
        chance = random.Random(seed)
        chosen = [*chance.choices(pieces, k=chance.choice([0, 2, 25])), "end"]
        text = chance.choice([str, str.upper, bare])(chance.choice(["", " ", "\n"]).join(chosen))
        lines = chance.choice([text.splitlines(), textwrap.wrap(text, 30)])
        found = stories_in(lines, is_split=chance.random() < 0.3)
        texts = ["\n".join(story.sentences) for story in found]
        assert "".join("".join(texts).split()) == "".join(text.split()), seed
        assert [story.start for story in found[1:]] == np.cumsum([len(one.sentences) for one in found])[:-1].tolist()
        assert all(text.strip() and len(text.encode()) <= 800 for text in texts), seed


def test_no_word_is_cut_in_two():
    text = " ".join(["the envoy's covid-19 plan costs $1,200.50 at 9:30 or (so) they said"] * 30)
    found = sentences(cut([text]))
    assert len(found) > 5 and " ".join(found) == text
    assert sentences(cut(["MORE IS AT TESSEL.COM TONIGHT. STAY WITH US."])) == [
        "MORE IS AT TESSEL.COM TONIGHT.",
        "STAY WITH US.",
    ]
