import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tdtdb.text.sentences import split, split_stories


@pytest.mark.parametrize(
    "sentences",
    [
        ["The dam held.", "Nobody was hurt!", "Will it last?"],
        ["Ms. Lee met Sgt. Ortiz and Dr. Hale.", "Talks went well."],
        ["The U.S. economy grew 2.5 percent.", "Prices fell."],
        ["Polls close at 9 p.m. Tuesday in the north.", "Counting follows."],
        ["Officials fear a wave of anti-U.S. feeling.", "Talks go on."],
        ["The U.S. Is willing to drop the tariffs.", "Talks go on in the U.S.", "They resume in May."],
        ["Polls close at 9 p.m.", "Counting follows."],
        ["The mayor left.", '"We are done," she said.'],
    ],
)
def test_english_is_cut_where_sentences_end(sentences):
    assert split(" ".join(sentences)) == sentences


def test_chinese_is_cut_without_spaces_however_long():
    sentences = ["云岭县发生地震。", "救援队已经出发！", "道路何时恢复？"] * 200
    assert split("".join(sentences)) == sentences


def test_chinese_is_cut_before_a_date_and_after_a_repeated_title():
    sentences = ["云岭县发生地震", "云岭县发生地震", "救援队已经出发。", "3月4日，道路恢复通车。"]
    story = {"title": sentences[0], "text": f"{sentences[1]} {''.join(sentences[2:])}", "sentence_lengths": None}
    assert split_stories(pa.Table.from_pylist([story]), pa.array(["zh"]))[0].text.to_pylist() == sentences


def test_a_line_break_ends_a_sentence_unless_the_text_is_wrapped():
    assert split("By Ana Reyes\nThe dam held.") == ["By Ana Reyes", "The dam held."]
    wrapped = "The dam held through the\nnight, officials said.\n    Rain is easing."
    assert split(wrapped) == ["The dam held through the\nnight, officials said.", "Rain is easing."]


PIECES = [*"aZ9.!?。\"“”'()—\n\r\t ", " ", ". ", "Ms. ", "p.m. ", "The dam held", "地震", "😀", "word " * 450]


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_sentences_are_exact_pieces_and_leave_out_only_white_space(text):
    rest = text
    for sentence in split(text):
        assert sentence and rest.lstrip().startswith(sentence)
        rest = rest.lstrip().removeprefix(sentence)
    assert not rest.strip()
