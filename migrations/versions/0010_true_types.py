"""Types form a tree, every use has its pattern and its arguments' types, and patterns have senses and alternations."""

from alembic import op

revision = "10"
down_revision = "9"

_TREE = """
alter table corpus add reanalysed integer not null default 0;

alter table semantic_type add origin text, add wordnet text[] collate "C", add count integer, add parent integer,
    add gloss text;
update semantic_type t set origin = 'corpus', wordnet = '{}', parent = 1000, count = round(share * f.total)
from (select run_id, sum(count) as total from filler group by 1) f where f.run_id = t.run_id;
insert into semantic_type (run_id, type_id, name, label, renamed, share, members, origin, wordnet, count, gloss)
select distinct run_id, 1000, 'Anything', 'Anything', false, 0, '{}'::text[], 'ontology', '{00001740}'::text[], 0,
       'anything at all'
from semantic_type;
alter table semantic_type alter origin set not null, alter wordnet set not null, alter count set not null;

alter table verb_member add family integer;

create table term (run_id integer not null, term text collate "C" not null, say real not null,
    type_ids integer[] not null, weights real[] not null, subtype integer);
create index term_key on term (run_id, term);
create table lesson (run_id integer not null, type_id integer not null, shift real not null,
    trust real not null, weights real[] not null);
create index lesson_key on lesson (run_id, type_id);
create table alternation (run_id integer not null, verb text collate "C" not null, alternation text not null,
    number integer not null, other_number integer not null, score real not null);
create index alternation_key on alternation (run_id, verb);

create table reading (corpus_id integer not null references corpus on delete cascade, key bigint not null,
    data bytea not null, primary key (corpus_id, key));

create table typed_use (run_id integer not null, number integer not null, use_id bigint not null,
    clutter smallint not null, type_ids integer[] not null);
insert into typed_use
select p.run_id, p.number, u.id, u.clutter, '{}'
from pattern p, unnest(use_ids) as member join verb_use u on u.id = member;
create index typed_use_key on typed_use (run_id, use_id);
create index typed_use_examples on typed_use (run_id, number, clutter);

alter table pattern add keys text[], add pattern_id bigint, add idiom boolean, add example_id bigint, add sense integer,
    add gloss text;
update pattern
set keys = array[key], pattern_id = run_id * 10000000::bigint + number, idiom = false, example_id = use_ids[1];
alter table pattern drop key, drop use_ids, alter keys set not null, alter pattern_id set not null,
    alter idiom set not null;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_TREE)
