import duckdb
import pytest

DAMAGE = [
    ("background", "update _store.terms set count = count + 1 where stem = 'ferri'"),
    ("background", "delete from _store.terms where stem = 'ferri'"),
    ("lengths", "update _store.stories set length = 1 where story = 3"),
    ("lengths", "delete from _store.term_counts where rowid = 5"),
    ("stories", "insert into _store.stories select * replace ('2' as topic) from _store.stories where story = 1"),
    ("stories", "update _store.stories set topic = null where story = 3"),
    ("stories", "delete from _store.stories where story = 3"),
    ("stories", "delete from _store.versions where version = 3"),
    ("topics", "update _store.stories set topic = '999' where story = 3"),
    ("topics", "update _store.stories set topic = '2' where story = 1"),
    ("topics", "insert into _store.redirects values ('1', '2')"),
    ("topic_sums", "update _store.weights set f = f * 2 where rowid = 7"),
    ("topic_sums", "delete from _store.weights where story = 4"),
    ("sentences", "update _store.sentences set position = 9 where story = 1 and position = 1"),
    ("sentences", "delete from _store.sentences where story = 1 and position = 5"),
    ("sentences", "delete from _store.sentences where story = 1"),
    ("sentences", "delete from _store.sentences where story = 60"),
    ("topic_sums", "delete from _store.weights where story = 25"),
    ("references", "insert into _store.moves values (999, '1', '2', 'switch')"),
    ("windows", "update _store.windows set decided = false where batch = 2"),
    ("lengths", "drop table _store.term_counts"),
]


@pytest.fixture(autouse=True)
def in_several_parts(monkeypatch):
    monkeypatch.setattr("tdtdb.maintenance.check._PART", 25)


def test_a_sound_database_passes(demo, cli):
    assert cli("check", demo.path).status == 0


@pytest.mark.parametrize(("invariant", "damage"), DAMAGE)
def test_each_kind_of_damage_is_named(demo, cli, invariant, damage):
    with duckdb.connect(demo.path) as connection:
        connection.execute(damage)
    ran = cli("check", demo.path)
    assert ran.status == 1
    assert f"tdtdb: {invariant}: " in ran.err
