"""Edits are rows of their own. The names that people gave to types become the first of them.

The heads of each type are counted, and a verb's uses indexed clearest first.
"""

from alembic import op

revision = "11"
down_revision = "10"

_EDITS = """
create table edit (id serial primary key, corpus_id integer not null references corpus on delete cascade,
    kind text not null, change jsonb not null, description text not null,
    created_at timestamptz not null default now(), run_id integer, problem text);
create index edit_key on edit (corpus_id);

create table listed_term (run_id integer not null, term text collate "C" not null, cased boolean not null,
    type_id integer not null, count integer not null);
create index listed_term_key on listed_term (run_id, term);
create table merged_type (run_id integer not null, type_id integer not null, into_id integer not null);
create index merged_type_key on merged_type (run_id, type_id);
create table retyped (run_id integer not null, verb text collate "C" not null, number integer not null,
    slot text collate "C" not null, head text collate "C" not null, type_id integer not null, count integer not null,
    term text collate "C", filler text collate "C");
create index retyped_key on retyped (run_id, verb);

alter table pattern add pinned text;
alter table typed_use add built_number integer, add built_type_ids integer[];
create index typed_use_edited on typed_use (run_id) where built_number is not null or built_type_ids is not null;

-- An id below 1000 is only a place in one run.
insert into edit (corpus_id, run_id, kind, change, description, problem)
select r.corpus_id, case when t.type_id < 1000 then r.id end, 'rename_type',
       jsonb_build_object('type', t.type_id, 'name', t.name), 'rename the type ' || t.label || ' to ' || t.name,
       case when not r.current then 'its type belongs to another run' end
from semantic_type t join run r on r.id = t.run_id
where t.renamed and (t.type_id < 1000 or r.current)
order by r.id, t.type_id;
"""

_LOOK_UPS = r"""
create table typed_head (run_id integer not null, verb text collate "C" not null, slot text collate "C" not null,
    type_id integer not null, total integer not null, heads text[] collate "C" not null, counts integer[] not null);
insert into typed_head
select run_id, verb, slot, type_id, sum(n), array_agg(head), array_agg(n)
from (
    select t.run_id, u.verb, split_part(line, E'\t', 1) as slot, split_part(line, E'\t', 2) as head, a.type_id,
           count(*)::int as n
    from typed_use t join verb_use u on u.id = t.use_id,
         unnest(string_to_array(left(u.arguments, -1), E'\n'), t.type_ids) as a (line, type_id)
    where cardinality(t.type_ids) > 0 and a.type_id is not null and line is not null group by 1, 2, 3, 4, 5
) cells group by 1, 2, 3, 4;
create index typed_head_key on typed_head (run_id, verb);
create index typed_head_by_type on typed_head (run_id, type_id) include (verb, slot, total);

drop index verb_use_by_verb;
create index verb_use_by_verb on verb_use (corpus_id, verb, clutter) with (deduplicate_items = off);
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_LOOK_UPS)
    op.get_bind().exec_driver_sql(_EDITS)
