"""Text files: the exports of press archives, and front matter. The news here is fictional and model-written."""

import json

import pytest

from tests.inputs.writers import rows, save, stories

TITLE = "Tram line to Fennick opens at last"
TEXT = "Crowds rode the first cars on Monday.\n\nVOSS: It was worth the wait.\n\nIN all, 900 rode.\n\nSubject: trams"
EXPORTS = {
    "nexis": "Download Request: 1-2\nTime Of Request: May 9, 2024\n\n"
    + "".join(
        f"      {number} of 2 DOCUMENTS\n\n      The Signal\n\n      May 6, 2024 Monday 10:05 AM EDT\n"
        "      Edition 1\n\n"
        "Tram line to Fennick\nopens at last\n\nBYLINE: Rhea Lund,\nTransport Editor\n\nLENGTH: 20 words\n\n"
        f"{TEXT}\n\nLOAD-DATE: May 8, 2024\n\nLANGUAGE: ENGLISH\n\n"
        "      Copyright 2024 Signal\n   All Rights Reserved\n\n"
        for number in (1, 2)
    ),
    "nexis in German": (
        f"  Dokument 1 von 2\n\n  The Signal\n\n  Montag 6. Mai 2024 14:05\n\n{TITLE}\n\nRUBRIK: LOKALES\n\n"
        f"LÄNGE: 20 Wörter\n\n{TEXT}\n\nUPDATE: 8. Mai 2024\n\nSPRACHE: GERMAN\n\n"
    )
    * 2,
    "nexis uni": "Job Number: 7\n"
    + "1. A title\nSearch Terms: tram\n" * 20
    + "\n"
    + (
        f"{TITLE}\nThe Signal\nMay 6, 2024 Monday 2:05 PM GMT\n\nCopyright 2024 Signal All Rights Reserved\n"
        f"Section: NEWS; Pg. 3\nLength:\xa020 words\nBody\n\n{TEXT}\n\nGraphic\n\nA tram.\n\nLoad-Date: May 8, 2024\n\n"
        "End of Document\n\f"
    )
    * 2,
    "factiva": (
        f"Transport\n{TITLE}\n\nBy Rhea Lund and Peter Voss, Transport Editors\n1,020 words\n6 May 2024\n14:05\n"
        f"The Signal\nSIGNL\nEnglish\n(c) 2024 Signal Ltd\n\n{TEXT}\n\nDocument SIGNL00020240506ek560001a\n\n"
    )
    * 2
    + "Search Summary\nText tram\nDate 01/05/2024 to 09/05/2024\n",
    "factiva with codes": (
        f"SE\tTransport\nHD\t{TITLE}\nWC\t20 words\nPD\t6 May 2024\nET\t02:05 PM\nSN\tThe Signal\nLA\tEnglish\n"
        f"LP\n{TEXT.replace('\n\n', '\n\nTD\n', 1)}\n\nNS\tgtrans : Transport\nAN\tDocument SIGNL00020240506ek560001a\n"
    )
    * 2,
}


@pytest.mark.parametrize("kind", EXPORTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_each_document_of_an_export_is_a_story(tmp_path, kind, encoding):
    found = stories(save(tmp_path, "2024-05-09.txt", EXPORTS[kind].replace("\n", "\r\n").encode(encoding)))
    assert [(story["title"], story["source"], str(story["published"]), story["text"]) for story in found] == [
        (TITLE, "The Signal", "2024-05-06 14:05:00", TEXT)
    ] * 2
    assert found[0]["id"] == ("SIGNL00020240506ek560001a" if "factiva" in kind else None)


def test_labels_go_to_extra_and_a_document_without_a_date_is_rejected(tmp_path):
    content = EXPORTS["nexis"] + "3 of 3 DOCUMENTS\n\nThe Signal\n\nSpring\n\nFrost"
    [story, _], [reject] = rows(save(tmp_path, "2024-05-09.txt", content))
    assert json.loads(story["extra"])["byline"] == "Rhea Lund, Transport Editor"
    assert content.split("\n")[reject["line"] - 1] == "The Signal"


@pytest.mark.parametrize(
    "top",
    [
        '---\ntitle: "Tram: it opens"\ndate: 2024-05-06\ntags:\n  - rail\n---\n\n# Tram: it opens\n',
        "---\ndate: '2024-05-06'\n---\n# Tram: it opens\n",
        '+++\ntitle = "Tram: it opens"\ndate = 2024-05-06T00:00:00Z\n+++\n',
        "Title: Tram: it opens\nDate: 6 May 2024\n",
    ],
)
def test_front_matter(tmp_path, top):
    [story] = stories(save(tmp_path, "2024-05-09.md", f"{top}\n{TEXT}\n"))
    assert (story["title"], story["published"].day, story["text"]) == ("Tram: it opens", 6, TEXT)
