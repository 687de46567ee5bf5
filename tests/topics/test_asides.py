"""What is not the story joins nothing, and splits nothing. The news is fictional and model-written."""

import pytest

from tdtdb.text.asides import without_outlet
from tests.support import column, topic_of

HEADLINES = [
    "Lock gates jam on the Orrel canal",
    "Goalkeeper Una Brill retires at forty",
    "Honey harvest is the best in a decade",
    "Cinema reopens after flood",
    "Nurses accept pay offer",
]
WIRE = (
    "A grain silo collapsed at Dunmere docks on Monday, the fire service said. Crews dug through spilled barley for "
    "two missing workers. The silo was built in 1962 and was last inspected in May."
)
FORMS = {
    "outlet": lambda title: {"title": f"{title} - Northern Vale Evening Chronicle"},
    "section": lambda title: {"title": f"{title} | Local news | Kest Morning Herald"},
    "footer": lambda title: {"title": title, "text": f"More soon.\nThe post {title} appeared first on Orrel Post."},
    "links": lambda title: {"title": title, "text": f"{title}.\nRelated\nStorm Ida nears coast\nMayor Holt resigns"},
    "weekday": lambda title: {"text": f"{title} on Wednesday."},
}


@pytest.mark.parametrize("form", FORMS)
def test_what_unrelated_stories_share_does_not_join_them(db, form):
    db.ingest([FORMS[form](title) | {"date": "2025-03-03"} for title in HEADLINES], settings={"summaries": "off"})
    assert len(set(topic_of(db).values())) == len(HEADLINES)


def test_one_story_under_many_bylines_is_one_topic_told_once(db):
    bylines = ["Anna Holt, Tarn Post", "Piet Garrick, Hesk News", "Mira Quill, Orsay Courier", "Tom Bex, Kest Herald"]
    db.ingest([{"date": "2025-03-03", "title": "Silo collapses", "text": f"By {by}\n{WIRE}"} for by in bylines])
    assert len(set(topic_of(db).values())) == 1
    assert column(db, "select count(*) from sentences where selected and text like 'A grain silo%'") == [1]


@pytest.mark.parametrize(
    "title", ["Kest United 2 - 1 Tarn Rovers", "Dam holds - but more rain is coming", "Update - Dunmere Docks"]
)
def test_a_dash_alone_cuts_no_headline(title):
    assert without_outlet(title, None) == title
