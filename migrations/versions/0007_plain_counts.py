"""Counts as typed arrays, and neither sketch nor segments."""

from alembic import op

revision = "7"
down_revision = "6"

_PLAIN = r"""
drop view if exists segment_in_scope, counted_slots, head_totals_in_scope, sketch_in_scope;
drop table sketch, sketch_list, sketch_uses, fingerprint;

drop index verb_use_by_verb;
create function owner_of(segment_id integer) returns integer language sql stable
return (select corpus_id from segment where id = segment_id);
alter table verb_use alter segment_id type integer using owner_of(segment_id);
alter table verb_use rename segment_id to corpus_id;
create index verb_use_by_verb on verb_use (corpus_id, verb) with (deduplicate_items = off);
drop function owner_of;
drop table segment;

create or replace function lines_in(lines text) returns text[] language sql immutable
return coalesce(nullif(string_to_array(left(lines, -1), E'\n'), '{}'), '{""}');
alter table head_verb alter verbs type text[] collate "C" using lines_in(verbs),
    alter slots type text[] collate "C" using lines_in(slots),
    alter counts type integer[] using lines_in(counts)::int[];
alter table head_verb alter verbs set storage external, alter slots set storage external,
    alter counts set storage external;

alter table argument_head rename to packed_heads;
create table argument_head (
    corpus_id integer not null, load_id integer not null, total integer not null, counts integer[] not null,
    verb text collate "C" not null, slot text collate "C" not null, heads text[] collate "C" not null
);
alter table argument_head alter heads set storage external, alter counts set storage external;
insert into argument_head
select corpus_id, load_id, s.total, lines_in(s.counts)::int[], verb, s.slot, lines_in(s.heads)
from packed_heads a, unnest(slots, totals, a.heads, a.counts) as s (slot, total, heads, counts);
drop table packed_heads;
drop function lines_in;
create index argument_head_key on argument_head (verb, corpus_id);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_PLAIN)
