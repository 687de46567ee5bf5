"""Whatever is done to a database, in any order, it stays sound and holds just what it should."""

from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import tdtdb
from benchmarks.made_up import START, stream
from tests.support import is_sound

PICK = st.integers(0, 1000)


class Lifetime(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.db = tdtdb.open(Path(self.folder.name) / "news.duckdb")
        self.unsent, self.sent, self.kept, self.topics = stream(40, 4), [], {}, {}

    def teardown(self):
        self.folder.cleanup()

    def send(self, stories, **options):
        self.db.ingest(stories, **options)
        self.sent += stories
        self.kept |= {story["id"]: story for story in stories}

    def pick(self, number):
        return list(self.kept.values())[number % len(self.kept)]

    @initialize(preset=st.sampled_from(["default", "paper"]))
    def create(self, preset):
        self.send([self.unsent.pop(0) for _ in range(8)], preset=preset)

    @rule(count=st.integers(1, 6))
    def ingest(self, count):
        self.send([self.unsent.pop(0) for _ in range(count)])

    @rule()
    def repeat(self):
        assert self.db.ingest(self.sent).added == 0

    @rule(days=st.integers(0, 30))
    def late_story(self, days):
        self.send([self.unsent.pop(0) | {"date": (START - timedelta(days)).isoformat()}])

    @precondition(lambda self: self.kept)
    @rule(which=PICK)
    def revise(self, which):
        story = self.pick(which)
        self.send([story | {"text": f"{story['text'].rsplit('. ', 1)[0]}. The toll rose to {len(self.sent)} today."}])

    @precondition(lambda self: self.kept)
    @rule(a=PICK, b=PICK)
    def merge(self, a, b):
        self.db.merge(*(self.topics[self.pick(which)["id"]] for which in (a, b)))

    @precondition(lambda self: self.kept)
    @rule(which=PICK)
    def forget(self, which):
        self.db.forget(id=self.kept.pop(self.pick(which)["id"])["id"], yes=True)

    @rule()
    def reopen(self):
        self.db.close()
        self.db = tdtdb.open(self.db.path)

    @invariant()
    def is_sound_and_whole(self):
        assert is_sound(self.db)
        stories = self.db.sql("select id, text, topic from stories order by id").to_pylist()
        assert [story["text"] for story in stories] == [self.kept[id]["text"] for id in sorted(self.kept)]
        leads_to = dict(zip(*self.db.sql("from redirects").to_pydict().values(), strict=True))
        now = {story["id"]: story["topic"] for story in stories}
        assert all(now[id] == leads_to.get(topic, topic) for id, topic in self.topics.items() if id in now)
        self.topics = now


TestLifetime = Lifetime.TestCase
TestLifetime.settings = settings(
    max_examples=3, stateful_step_count=10, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
