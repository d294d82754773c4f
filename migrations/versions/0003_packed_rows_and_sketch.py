"""Arguments and relations as lines of text, parses as coded blocks, sentences' fingerprints, and the sketch."""

import csv
import io
import struct
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects.postgresql import ARRAY

from lexdb.base.compression import zstd

revision = "3"
down_revision = "2"

WORD = sa.Text(collation="C")
_PACK_USES = r"""
drop view if exists verb_uses, grs, arguments, argument_heads;
drop function if exists log_dice;
alter table verb_use rename to old_use;
alter index verb_use_pkey rename to old_use_pkey;
drop index verb_use_examples;
create table verb_use (
    id bigint primary key, corpus_id integer not null, verb_start integer not null, verb_end integer not null,
    scf smallint not null, clutter smallint not null, passive boolean not null,
    verb text collate "C" not null, lemma text collate "C" not null, tense text,
    arguments text collate "C" not null, relations text collate "C" not null
);
insert into verb_use
select u.id, corpus_id, spans[1], spans[2], scf, clutter, passive, verb, lemma, tense,
       (select coalesce(string_agg(
                   translate(slot, E'\t\n\r', '   ') || E'\t' || translate(coalesce(head, ''), E'\t\n\r', '   ')
                   || E'\t' || translate(coalesce(entity, ''), E'\t\n\r', '   ') || E'\t' || adjunct::int
                   || E'\t' || spans[2 * n + 1] || E'\t' || spans[2 * n + 2] || E'\n', '' order by n), '')
        from unnest(slots, heads, entities, adjuncts) with ordinality as a (slot, head, entity, adjunct, n)),
       (select coalesce(string_agg(
                   relation || E'\t' || coalesce(subtype, '') || E'\t'
                   || translate(coalesce(dependent, ''), E'\t\n\r', '   ') || E'\n', '' order by n), '')
        from unnest(positions, g.relations, subtypes, dependents)
             with ordinality as r (position, relation, subtype, dependent, n)
        where position = mod(u.id, 10000))
from old_use u left join gr g on g.id = u.id / 10000
order by u.id;
drop table old_use, gr;
create index verb_use_examples on verb_use (corpus_id, verb, clutter);
alter table argument_head alter heads set storage external, alter counts set storage external;
alter table head_verb alter verbs set storage external, alter slots set storage external,
    alter counts set storage external;
"""
_FINGERPRINT_SENTENCES = """
drop index sentence_repeats;
create table fingerprint (
    corpus_id integer not null, load_id integer not null, bucket smallint not null, prints bytea not null
);
alter table fingerprint alter prints set storage external;
insert into fingerprint
select o.corpus_id, o.load_id, get_byte(print, 0), string_agg(distinct print, '')
from sentence s join source o on o.id = s.id / 100000000, substr(sha256(convert_to(s.text, 'UTF8')), 1, 8) as print
where s.text <> '' group by 1, 2, 3;
create index fingerprint_key on fingerprint (corpus_id, bucket);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_PACK_USES + _FINGERPRINT_SENTENCES)
    _recode_parses()
    op.drop_index("pattern_key")
    op.create_index("pattern_key", "pattern", ["run_id", "verb", "number"])
    op.create_table(
        "sketch",
        sa.Column("corpus_id", sa.Integer(), sa.ForeignKey("corpus.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("revision", sa.Integer(), nullable=False),
    )
    lists: dict[str, Any] = {
        "corpus_id": sa.Integer(),
        "total": sa.Integer(),
        "whole": sa.Boolean(),
        "kind": WORD,
        "word": WORD,
    }
    lists |= {"slot": WORD, "words": ARRAY(WORD), "slots": ARRAY(WORD)}
    lists |= {"counts": ARRAY(sa.Integer()), "overall": ARRAY(sa.Integer())}
    uses: dict[str, Any] = {"corpus_id": sa.Integer(), "count": sa.Integer(), "verb": WORD, "head": WORD, "slot": WORD}
    uses |= {"use_ids": ARRAY(sa.BigInteger())}
    for table, columns, key in (
        ("sketch_list", lists, ["kind", "word", "slot"]),
        ("sketch_uses", uses, ["verb", "head", "slot"]),
    ):
        op.create_table(table, *(sa.Column(name, kind, nullable=False) for name, kind in columns.items()))
        op.create_index(f"{table}_key", table, ["corpus_id", *key])


def _recode_parses() -> None:
    run = op.get_bind().exec_driver_sql
    for (block,) in run("select id from parse order by id").all():
        tokens, edges = run("select tokens, edges from parse where id = %s", (block,)).one()
        recoded = _recoded(tokens, [0, 1, 7], slice(2, 7)), _recoded(edges, [0, 1, 2], slice(3, 5))
        run("update parse set tokens = %s, edges = %s where id = %s", (*recoded, block))


def _recoded(block: bytes, numbers: list[int], texts: slice) -> bytes:
    """From CSV to the layout that `lexdb.store.parses` describes."""
    rows = list(csv.reader(io.StringIO(zstd.decompress(block).decode(), newline="")))
    known: dict[str, int] = {}
    columns = [[int(row[n]) for row in rows] for n in numbers]
    columns.append([known.setdefault("\0".join(row[texts]) + "\0", len(known)) for row in rows])
    packed = [struct.pack(f"<{len(rows)}i", *column) for column in columns]
    planes = [column[byte::4] for column in packed for byte in range(4)]
    return zstd.compress(b"".join([len(rows).to_bytes(4, "little"), *planes, "".join(known).encode()]), 1)
