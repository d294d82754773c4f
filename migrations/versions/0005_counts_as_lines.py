"""The counts of heads as lines of text, sentences' fingerprints by XXH3, and lists of uses uncompressed."""

from collections import defaultdict

import xxhash
from alembic import op

revision = "5"
down_revision = "4"

# The tables and the view are changed in place, so that grants and users' own views on them last.
_PACK_COUNTS = r"""
create or replace view argument_heads as
select null::text as corpus, null::text collate "C" as verb, null::text collate "C" as slot,
       null::text collate "C" as head, null::bigint as count, null::float8 as log_dice;

create function as_lines(items anyarray) returns text language sql as $$
    select string_agg(translate(item::text, E'\t\n', '  ') || E'\n', '' order by n)
    from unnest(items) with ordinality as i (item, n)
$$;
alter table head_verb alter verbs type text collate "C" using as_lines(verbs),
    alter slots type text collate "C" using as_lines(slots), alter counts type text collate "C" using as_lines(counts);
alter table head_verb alter verbs set storage external, alter slots set storage external,
    alter counts set storage external;

create table packed as
select corpus_id, load_id, sum(total) as total, verb, array_agg(slot) as slots, array_agg(total) as totals,
       array_agg(as_lines(heads)) as heads, array_agg(as_lines(counts)) as counts
from argument_head group by corpus_id, load_id, verb;
truncate argument_head;
drop index argument_head_key;
alter table argument_head drop slot, drop counts,
    add slots text[] collate "C" not null, add totals integer[] not null, add counts text[] collate "C" not null,
    alter counts set storage external;
insert into argument_head (corpus_id, load_id, total, verb, slots, totals, heads, counts) select * from packed;
create index argument_head_key on argument_head (verb, corpus_id);
drop table packed;
drop function as_lines;

analyze argument_head (corpus_id, verb), head_verb (corpus_id, head);
truncate fingerprint;
alter table pattern alter use_ids set storage external;
alter table sketch_uses alter use_ids set storage external;
"""
_TEXTS = """
select t.text from source s, lateral (
    select text from sentence where id > s.id * 100000000::bigint and id < (s.id + 1) * 100000000::bigint offset 0
) t
where s.corpus_id = %s and s.load_id = %s and t.text <> ''
"""
_SENTENCES_AT_ONCE = 200_000


def upgrade() -> None:
    run = op.get_bind().exec_driver_sql
    run(_PACK_COUNTS)
    for load in map(tuple, run("select distinct corpus_id, load_id from source").all()):
        for texts in run(_TEXTS, load, {"stream_results": True}).scalars().partitions(_SENTENCES_AT_ONCE):
            buckets: defaultdict[int, list[bytes]] = defaultdict(list)
            for digest in {xxhash.xxh3_64_digest(text.encode()) for text in texts}:
                buckets[digest[0]].append(digest)
            rows = [(*load, bucket, b"".join(digests)) for bucket, digests in buckets.items()]
            run("insert into fingerprint (corpus_id, load_id, bucket, prints) values (%s, %s, %s, %s)", rows)
