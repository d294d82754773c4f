import json
import re
import subprocess

import psycopg
import pytest

from lexdb.base import downloads
from lexdb.store import queries
from tests.corpus import clause, conllu

VIEWS = {
    "verbs": "verb, lemma, count",
    "verb_uses": "use_id, source, document, sentence, sent_id, position, verb, lemma, scf, frame, passive, text",
    "grs": "use_id, verb, relation, subtype, dependent",
    "arguments": "use_id, verb, slot, head, entity, adjunct",
    "verb_frames": "lemma, scf, frame, count, share",
    "argument_heads": "verb, slot, head, count, log_dice",
    "sp_classes": "class, label, head",
    "verb_classes": "class, lemma",
    "semantic_types": "type_id, type, head, weight",
    "type_tree": "node, parent, height, type_id",
    "verb_patterns": "pattern_id, verb, pattern, count, share",
    "pattern_slots": "pattern_id, verb, slot, type_id, type",
}


def test_the_public_views_have_their_columns_and_rows(built):
    for view, columns in VIEWS.items():
        assert built.rows(f"select corpus, {columns} from {view} limit 1")[0][0] == "default"


def test_every_view_and_column_is_commented(cli):
    query = """select count(*), count(col_description(c.oid, attnum)), count(obj_description(c.oid))
               from pg_class c join pg_attribute on attrelid = c.oid
               where relkind = 'v' and relnamespace = 'lexdb'::regnamespace"""
    ((columns, *commented),) = cli.rows(query)
    assert commented == [columns, columns]
    assert columns > 70


def test_views_show_one_corpus_unless_the_query_chooses(built, write):
    built.ok("ingest", write("a", conllu(clause("bank", "raise", "rate"))), "--corpus", "other")
    assert built.rows("select count from verbs where verb = 'raise'", "--corpus", "other") == [(1,)]
    assert built.rows("select corpus from verbs where verb = 'raise' order by 1") == [
        ("default",),
        ("other",),
    ]
    assert "no corpus 'typo'" in built.fails("sql", "select 1", "--corpus", "typo")


@pytest.mark.parametrize(
    "query",
    [
        "delete from verb",
        "drop view verbs",
        "with gone as (delete from verb returning 1) select * from gone",
        "select 1; commit; delete from verb",
        "explain analyze delete from verb",
        "explain select 1; commit; delete from verb",
        "select set_config('transaction_read_only', 'off', false)",
        "select nextval('run_id_seq')",
        "do $$ begin delete from verb; end $$",
        "copy verb to stdout",
    ],
)
def test_sql_cannot_write(built, query):
    outcome = built("sql", query)
    assert (outcome.status, outcome.err.startswith("lexdb: The query failed")) == (1, True)
    assert built.rows("select count(*) from verbs") == [(36,)]


def test_ordinary_queries_work_as_written(built):
    assert built.rows("select verb, verb from verbs where verb like 'ea%' order by 1 limit 1; ") == [("ease", "ease")]
    assert "Scan" in built.ok("sql", "explain select * from verbs").out
    assert "does not exist" in built.fails("sql", "select * from verbz")


def test_psql_takes_the_url_and_the_named_queries(built):
    command = [
        downloads.postgres_programs() / "psql",
        built.ok("db", "url").out.strip(),
        "-XAt",
        "-v",
        "corpus=default",
        "-v",
        "verb=eat",
    ]
    done = subprocess.run(
        command, input=queries.named_in("lookup")["entry"], capture_output=True, text=True, check=True
    )
    assert done.stdout.startswith("eat|eat|")


def test_views_joined_by_use_reach_the_second_through_its_index(built):
    query = "select text from arguments a join verb_uses u using (use_id) where a.verb = 'raise' and head = 'fee'"
    with psycopg.connect(built.ok("db", "url").out.strip()) as client:
        client.execute("set enable_hashjoin = off; set enable_mergejoin = off; set enable_material = off")
        ((plan,),) = client.execute(f"explain (analyze, format json) {query}")
    scans = re.findall(
        r'"Relation Name": "verb_use".*?"Actual Rows": ([\d.]+), "Actual Loops": (\d+)', json.dumps(plan)
    )
    assert 0 < sum(float(rows) * int(loops) for rows, loops in scans) < 400


@pytest.mark.parametrize(
    ("query", "total"),
    [
        ('select sum(count) as "corpus size" from verbs', 1),
        ("select sum(count) as corpus from verbs order by corpus", 1),
        ("with corpus as (select * from verbs) select sum(count) from corpus where verb <> $$corpus$$ -- corpus", 1),
        ("select sum(corpus.count) from verbs corpus", 1),
        ('select sum(count) from lexdb.verbs v where v."corpus" is not null', 4001),
        ("select sum(count) from verbs where CORPUS = 'default';", 4000),
    ],
)
def test_only_the_corpus_column_itself_widens_a_query(built, write, query, total):
    built.ok("ingest", write("a", conllu(clause("bank", "raise", "rate"))), "--corpus", "other")
    assert built.rows(query, "--corpus", "other") == [(total,)]
    assert ("all 2 corpora" in built.ok("sql", query).err) == (total > 1)


@pytest.mark.parametrize("function", ["pg_terminate_backend", "pg_cancel_backend"])
def test_sql_cannot_disturb_other_connections(built, function):
    with psycopg.connect(built.url) as other:
        assert "The query failed" in built.fails("sql", f"select {function}({other.info.backend_pid})")
        assert other.execute("select 1").fetchone() == (1,)


def test_json_has_no_nan(built):
    out = built.ok("sql", "select 'nan'::float8 a, array['-inf'::numeric] b", "--format", "json").out
    assert out == '{"a": null, "b": [null]}\n'
