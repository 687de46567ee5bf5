"""What each learned stage is for. Every check also runs with its stage switched off, and must fail then.

The news here is fictional and model-written.
"""

from dataclasses import replace

import numpy as np
import pytest

from benchmarks.made_up import stream
from tdtdb.engine import committing
from tdtdb.network import networks_in
from tdtdb.summaries import model as sentence_model
from tdtdb.topics import background
from tdtdb.topics import model as topic_model
from tdtdb.topics.grouping import Grouping
from tests.support import column, topic_of
from tests.topics.test_default import f1

TOPICS_ONLY = {"summaries": "off"}
SANK = "At least 12 people died when the ferry Halcyon sank off Port Averly on Monday, the coastguard said."
ASIDE = "The town is known for its annual kite festival and a museum of antique clocks."
ARREST = "Police arrested the captain, Ivo Brandt, on Monday after divers found the bow door of the ferry left open."
REPORTS = [
    [SANK, ARREST, ASIDE],
    [
        "The ferry Halcyon sank off Port Averly on Monday and at least 12 people died.",
        "Divers found the bow door open, and police later arrested captain Ivo Brandt.",
    ],
    [
        "Twelve people died as the Halcyon sank near Port Averly, according to the coastguard.",
        "Ivo Brandt, the captain, was arrested by police when the open bow door was found by divers.",
    ],
    [
        "Coastguard officials put the number of dead at 12 after the Halcyon went down outside Port Averly harbour.",
        "The skipper, Ivo Brandt, is in custody, as a door at the bow had been left open, investigators say.",
    ],
]


def told(db):
    """In a crowd of reports, where no second sentence is judged as a follow-up."""
    crowd = REPORTS + REPORTS[1:] * 2
    rows = [{"id": n, "title": "Ferry sinks", "text": " ".join(report)} for n, report in enumerate(crowd)]
    db.ingest([row | {"date": "2025-03-03", "topic": "ferry"} for row in rows], topic_column="topic")
    return " ".join(column(db, "select text from sentences where selected"))


def scores(db, name):
    return {row["text"]: row[name] for row in db.sql("from sentences").to_pylist()}


def look_alike_events_stay_apart(db):
    db.ingest(stories := stream(3, 60, sentences=2, alike=3), settings=TOPICS_ONLY)
    return f1(db, stories) > 0.9


def a_story_moves_to_a_likelier_topic(db):
    db.ingest(stream(4, 80, sentences=1, alike=8), settings=TOPICS_ONLY)
    return "switch" in column(db, "select reason from moves join stories on id = story where to_topic = topic")


def topics_that_prove_one_are_merged_and_the_old_id_leads_on(db):
    stories = stream(4, 80, sentences=2, alike=8)
    db.ingest(stories[:160], settings=TOPICS_ONLY)
    before = topic_of(db)
    db.ingest(stories[160:])
    merged = {(before[id], topic) for id, topic in topic_of(db).items() if before.get(id, topic) != topic}
    return merged and merged <= {tuple(row.values()) for row in db.sql("from redirects").to_pylist()}


def the_commonest_word_of_a_new_language_weighs_little(db):
    """It is in each story of a large window, and in no earlier one."""
    db.ingest(stream(2, 500, sentences=1), settings=TOPICS_ONLY)
    db.ingest([story | {"date": "2024-01-03", "text": f"Avec {story['text']}"} for story in stream(1, 300, 1, 1)])
    [weight] = column(
        db, "select avg(w) / 32767 from _store.weights join _store.terms using (term) where stem = 'avec'"
    )
    return weight < 0.035


def what_others_bear_out_is_told_and_an_aside_is_not(db):
    said = told(db)
    useful = scores(db, "useful")
    return "Brandt" in said and ASIDE not in said and useful[ASIDE] < 0.5 < useful[ARREST]


def a_fact_in_other_words_is_told_once(db):
    return told(db).count("Brandt") == 1 and scores(db, "novel")[REPORTS[1][1]] < 0.5


def one_later_story_is_enough_unless_it_retells(db):
    refloated = "Salvage crews towed the hull of the Halcyon into a dry dock in Port Averly."
    texts = [SANK, "The coastguard put the number of dead at 12 after the Halcyon sank near Port Averly.", refloated]
    rows = [{"date": f"2025-03-0{day}", "topic": "ferry", "text": text} for day, text in enumerate(texts, 3)]
    db.ingest(rows, topic_column="topic")
    return set(column(db, "select text from sentences where selected")) == {SANK, refloated}


def constant(model, name, chance):
    def switch_off(patched):
        networks = networks_in(model.WEIGHTS)
        output = np.append(0 * networks[name].bias, np.log(chance / (1 - chance)))
        patched.setattr(model, "networks_in", lambda file: networks | {name: replace(networks[name], output=output)})

    return switch_off


def without(owner, name, stand_in=lambda *given: None):
    return lambda patched: patched.setattr(owner, name, stand_in)


CHANCES = (0.1, 0.6, 0.99)
STAGES = {
    look_alike_events_stay_apart: [constant(topic_model, name, c) for name in ("edge", "offer") for c in CHANCES],
    a_story_moves_to_a_likelier_topic: [without(Grouping, "reallocate")],
    topics_that_prove_one_are_merged_and_the_old_id_leads_on: [without(committing, "merge_topics")],
    the_commonest_word_of_a_new_language_weighs_little: [without(background, "_SMALL_WINDOW", np.inf)],
    what_others_bear_out_is_told_and_an_aside_is_not: [constant(sentence_model, "useful", c) for c in CHANCES],
    a_fact_in_other_words_is_told_once: [constant(sentence_model, "novel", c) for c in CHANCES],
    one_later_story_is_enough_unless_it_retells: [constant(sentence_model, "follow_up", c) for c in (0.1, 0.99)],
}


@pytest.mark.parametrize("check", STAGES)
def test_each_stage_does_its_job(db, check):
    assert check(db)


@pytest.mark.parametrize(("check", "switch_off"), [(check, way) for check, ways in STAGES.items() for way in ways])
def test_and_nothing_else_does(db, monkeypatch, check, switch_off):
    switch_off(monkeypatch)
    assert not check(db)
