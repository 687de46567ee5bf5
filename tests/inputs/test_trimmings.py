"""What a page puts beside its story. The news here is fictional and model-written."""

import pyarrow as pa
import pytest

from tdtdb.inputs.cleaning import prose

STORY = "Mayor Orm opened the bridge."
PAGES = {
    "caption": f"<figure><img src='x'/><figcaption>The bridge <b>in 2019</b></figcaption></figure><p>{STORY}</p>",
    "caption by class": f'<div class="wp-caption"><div>Le pont en 2019</div>Foto: Ana</div><p>{STORY}</p>',
    "sidebar and footer": f"<nav>Home</nav><p>{STORY}</p><aside><p>Most read</p></aside><footer>Impressum</footer>",
    "hidden": f'<p>{STORY}<span style="display: none">Share</span><span hidden>Like</span></p>',
    "tooltip": '<p>Mayor Orm<span class="tooltip">Elected in 2020</span> opened the bridge.</p>',
    "tooltip in a wrapper": '<p>Mayor <span class="rollover"><a class="rollover-link">Orm</a>'
    '<span class="rollover-block"><a>Tessaly Orm</a><span class="rollover-more">More</span></span></span>'
    " opened the bridge.</p>",
    "tooltip in an attribute": '<p>Mayor <span class="tooltip" title="Elected">Orm</span> opened the bridge.</p>',
    "scraped card": "Mayor Orm Tessaly (Tess) OrmOrm faces recall vote Council backs tram MORE opened the bridge.",
    "never closed": f"<p><aside>{STORY}</p>",
    "nothing else": f"<figure><figcaption>{STORY}</figcaption></figure>",
    "a word in a value": f'<p title="a hidden gem" class="shareholders">{STORY}</p><p hidden>x</p>',
}


@pytest.mark.parametrize("page", PAGES)
def test_only_the_story_is_kept(page):
    assert prose(pa.array([PAGES[page]])).to_pylist() == [STORY]


@pytest.mark.parametrize("name", ["Tessaly Orm", "Tess Orm"])
def test_a_scraped_card_leaves_a_whole_name(name):
    text = f"Mayor {name} Tessaly Jo OrmCouncil backs tram MORE opened the bridge."
    assert prose(pa.array([text])).to_pylist() == [f"Mayor {name} opened the bridge."]


@pytest.mark.parametrize("text", ["Orm and Ana Orm want MORE pay.", "ACME SAYS ACME WILL SELL MORE SHARES"])
def test_plain_words_stay(text):
    assert prose(pa.array([text])).to_pylist() == [text]
