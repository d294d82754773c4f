"""The tables."""

from alembic import op

revision = "1"
down_revision = None

_TABLES = """
create table corpus (id serial not null, name text not null, revision integer default '0' not null,
    imported boolean default 'false' not null, primary key (id), unique (name));
create table source (id serial not null, corpus_id integer not null, path text not null, digest text not null,
    format text not null, load_id integer not null, grammar integer not null, sentences integer not null,
    tokens bigint not null, uses integer not null, unparsed integer not null, skipped integer not null,
    created_at timestamptz default now() not null, primary key (id),
    foreign key(corpus_id) references corpus (id) on delete cascade, constraint source_content unique (corpus_id,
    digest));
create index source_path on source using hash (path);
create table document (id bigint not null, name text not null, primary key (id));
create table sentence (id bigint not null, corpus_id integer not null, text text not null, document_id bigint,
    sent_id text, primary key (id));
create index sentence_repeats on sentence (corpus_id, hashtextextended(text, 0::bigint), id);
create table parse (id bigint not null, sentences integer not null, scheme text not null, tokens bytea not null,
    edges bytea not null, primary key (id));
create table scf (id smallint not null, name text not null, coarse text not null, example text not null,
    primary key (id));
create table verb_use (id bigint not null, corpus_id integer not null, scf smallint not null,
    clutter smallint not null, passive boolean not null, verb text collate "C" not null,
    lemma text collate "C" not null, tense text, slots text[] collate "C" not null,
    heads text[] collate "C" not null, entities text[] collate "C" not null, adjuncts boolean[] not null,
    spans integer[] not null, primary key (id));
create index verb_use_examples on verb_use (verb, corpus_id, clutter);
create table gr (id bigint not null, positions smallint[] not null, relations text[] collate "C" not null,
    subtypes text[] collate "C" not null, dependents text[] collate "C" not null, primary key (id));
create table verb (corpus_id integer not null, load_id integer not null, total integer not null,
    counts integer[] not null, verb text collate "C" not null, lemma text collate "C" not null,
    scfs smallint[] not null);
create index verb_by_entry on verb (verb, corpus_id);
create index verb_by_lemma on verb (lemma, corpus_id);
create table argument_head (corpus_id integer not null, load_id integer not null, total integer not null,
    counts integer[] not null, verb text collate "C" not null, slot text collate "C" not null,
    heads text[] collate "C" not null);
create index argument_head_key on argument_head (verb, corpus_id, slot);
create table head_verb (corpus_id integer not null, load_id integer not null, total integer not null,
    counts integer[] not null, head text collate "C" not null, verbs text[] collate "C" not null,
    slots text[] collate "C" not null);
create index head_verb_key on head_verb (head, corpus_id) include (total);
create table run (id serial not null, corpus_id integer not null, kind text not null, method text not null,
    parameters jsonb not null, seed integer not null, revision integer not null, used_runs integer[] not null,
    summary jsonb not null, current boolean not null, created_at timestamptz default now() not null,
    primary key (id), foreign key(corpus_id) references corpus (id) on delete cascade);
create unique index run_current on run (corpus_id, kind) where current;
create table sp_class (run_id integer not null, class_id integer not null, label text not null,
    head text collate "C" not null);
create index sp_class_key on sp_class (run_id, head);
create table verb_class (run_id integer not null, class_id integer not null, size integer not null,
    central text[] collate "C" not null, frames text[] collate "C" not null,
    preferences text[] collate "C" not null);
create index verb_class_key on verb_class (run_id, class_id);
create table verb_member (run_id integer not null, class_id integer not null, lemma text collate "C" not null,
    strength real not null, attached boolean not null, neighbours text[] collate "C" not null,
    similarities real[] not null);
create index verb_member_key on verb_member (run_id, lemma);
create table semantic_type (run_id integer not null, type_id integer not null, name text not null,
    label text not null, renamed boolean not null, share real not null, members text[] collate "C" not null,
    weight real, strength real, cross_entropy real);
create index semantic_type_key on semantic_type (run_id, type_id);
create table type_node (run_id integer not null, node integer not null, height real not null, parent integer,
    type_id integer);
create index type_node_key on type_node (run_id, node);
create table filler (run_id integer not null, head text collate "C" not null, count integer not null,
    share real not null, prior real not null, type_ids integer[] not null, weights real[] not null,
    own_types integer[] not null, vector real[] not null, neighbours text[] collate "C" not null,
    similarities real[] not null);
create index filler_key on filler (run_id, head);
create table verb_slot (run_id integer not null, verb text collate "C" not null, slot text collate "C" not null,
    count integer not null, boosted integer not null, type_ids integer[] not null, weights real[] not null,
    heads text[] collate "C" not null, seen real[] not null, type_mass real not null, vector real[] not null,
    scale real not null);
create index verb_slot_key on verb_slot (run_id, verb);
create table pattern (run_id integer not null, number integer not null, verb text collate "C" not null,
    pattern text not null, template text not null, key text not null, count integer not null, share real not null,
    use_ids bigint[] not null);
create index pattern_key on pattern (run_id, verb);
create table pattern_slot (run_id integer not null, number integer not null, verb text collate "C" not null,
    slot text collate "C" not null, type_id integer not null, optional boolean not null, count integer not null,
    heads text[] collate "C" not null);
create index pattern_slot_key on pattern_slot (run_id, verb);
alter table parse alter tokens set storage external, alter edges set storage external;
"""


def upgrade() -> None:
    op.get_bind().exec_driver_sql(_TABLES)
