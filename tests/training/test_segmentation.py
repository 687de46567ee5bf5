import random

import pyarrow as pa
import pyarrow.parquet as pq

from tdtdb.segmentation.cutting import stories_in
from tdtdb.segmentation.model import model_in
from tests.segmentation.news import ENGLISH, sentences
from training import segmentation
from training.fitting import Recipe


def test_trained_weights_cut_where_the_labels_do(tmp_path, monkeypatch):
    """Here a story starts at the word "pineapple", in the middle of what anyone else would call one."""

    def broadcast(seed):
        said = sentences(random.Random(seed).sample(ENGLISH, 4))
        starts = [0, *sorted(random.Random(seed).sample(range(1, 16, 2), 3))]
        marked = [f"Pineapple, {one}" if at in starts else one for at, one in enumerate(said)]
        return {"language": "en", "sentences": marked, "starts": starts}

    monkeypatch.setattr(segmentation, "_RECIPE", Recipe(members=1, units=8, steps=120, batch=64, decay=1e-3))
    pq.write_table(pa.Table.from_pylist(list(map(broadcast, range(15)))), tmp_path / "broadcasts.parquet")
    segmentation.main([str(tmp_path), "--out", str(tmp_path / "weights.json")])
    model, other = model_in(tmp_path / "weights.json"), broadcast(99)
    assert [story.start for story in stories_in(other["sentences"], True, model)] == other["starts"]
    assert model.boundaries.names == model_in().boundaries.names
