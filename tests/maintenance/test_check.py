import duckdb
import pytest

DAMAGE = [
    ("background", "update store.terms set count = count + 1 where stem = 'ferri'"),
    ("background", "delete from store.terms where stem = 'ferri'"),
    ("lengths", "update store.stories set length = 1 where story = 3"),
    ("lengths", "delete from store.term_counts where rowid = 5"),
    ("stories", "insert into store.stories select * replace ('2' as topic) from store.stories where story = 1"),
    ("stories", "update store.stories set topic = null where story = 3"),
    ("stories", "delete from store.stories where story = 3"),
    ("stories", "delete from store.versions where version = 3"),
    ("topics", "update store.stories set topic = '999' where story = 3"),
    ("topics", "update store.stories set topic = '2' where story = 1"),
    ("topics", "insert into store.redirects values ('1', '2')"),
    ("topic_sums", "update store.weights set f = f * 2 where rowid = 7"),
    ("topic_sums", "delete from store.weights where story = 4"),
    ("sentences", "update store.sentences set position = 9 where story = 1 and position = 1"),
    ("sentences", "delete from store.sentences where story = 1 and position = 5"),
    ("sentences", "delete from store.sentences where story = 1"),
    ("references", "insert into store.moves values (999, '1', '2', 'switch')"),
    ("windows", "update store.windows set decided = false where batch = 2"),
    ("lengths", "drop table store.term_counts"),
]


def test_a_sound_database_passes(demo, cli):
    assert cli("check", demo.path).status == 0


@pytest.mark.parametrize(("invariant", "damage"), DAMAGE)
def test_each_kind_of_damage_is_named(demo, cli, invariant, damage):
    with duckdb.connect(demo.path) as connection:
        connection.execute(damage)
    ran = cli("check", demo.path)
    assert ran.status == 1
    assert f"tdtdb: {invariant}: " in ran.err
