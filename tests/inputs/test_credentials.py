import json

import pytest

from tests.inputs.writers import rows, save, stories

DAY = {"date": "2024-04-02", "title": "Ferry"}


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ({"feed": {"id": 7, "username": "me", "password": "S3CRET", "cookie": "S3CRET"}}, {"feed": {"id": 7}}),
        ({"feeds": [{"apiKey": "S3CRET", "Authorization": "S3CRET", "n": 1}]}, {"feeds": [{"n": 1}]}),
        ({"feed": "https://me:S3CRET@a.example/rss?token=S3CRET&page=2"}, {"feed": "https://a.example/rss?page=2"}),
        ({"http_auth_pass": "S3CRET", "sent": "Authorization: Bearer S3CRET"}, {"sent": "Authorization: "}),
        ({"headers": [{"name": "Cookie", "value": "S3CRET"}]}, {"headers": [{"name": "Cookie"}]}),
        ({"author": "A", "username": "a", "tokens": 9, "secretary": "B", "keywords": "c", "mail": "a@b.example"}, None),
    ],
)
def test_extra_holds_no_credentials_and_all_else(given, kept):
    [story] = stories([DAY | given])
    assert json.loads(story["extra"]) == (kept or given)


@pytest.mark.parametrize("field", ["url", "id", "source"])
def test_a_link_holds_no_login(field):
    [story] = stories([DAY | {field: "https://me:S3CRET@a.example/@ann/x?api_key=S3CRET&page=7"}])
    assert story[field] == "https://a.example/@ann/x?page=7"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("undated.jsonl", '{"title": "Ferry", "feed": {"password": "S3CRET"}}\n' * 2),
        ("broken.jsonl", json.dumps(DAY) + '\n{"title": "Ferry", "password": "S3CRET", "url": "http://a:S3CRET@b'),
        ("undated.csv", "date,title,Feed Password\n,Ferry,S3CRET\n"),
        ("broken.csv", "date,title,password\n2024-04-02,Ferry,sinks,S3CRET\n"),
    ],
)
def test_nor_does_a_rejected_row(tmp_path, name, content):
    _, rejects = rows(save(tmp_path, name, content))
    assert rejects
    assert "S3CRET" not in str(rejects)
