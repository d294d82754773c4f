-- Storing and removing sources. A sentence's id is source * 10^8 + its number, and a verb use's is
-- sentence * 10^4 + its position, so the rows of a source are one range of each table.

-- name: find
select id, name, revision, imported from corpus where name = :'name';

-- name: names
select name from corpus order by name;

-- name: create
insert into corpus (name) select :'name' where not exists (select from corpus where name = :'name');

-- name: revise
update corpus set revision = revision + 1 where id = :'corpus' returning revision;

-- name: mark_imported
update corpus set imported = true where id = :'corpus';

-- name: drop
delete from corpus where id = :'corpus';

-- name: all
select c.name as corpus,
       count(s.id) as sources,
       coalesce(sum(s.sentences), 0) as sentences,
       coalesce(sum(s.tokens), 0)::bigint as tokens,
       coalesce(sum(s.uses), 0) as uses,
       case when c.imported then 'imported'
            else coalesce((select case when bool_and(r.revision = c.revision) then 'built' else 'changed since build' end
                           from run r where r.corpus_id = c.id and r.current having count(*) > 0), 'not built')
       end as state
from corpus c left join source s on s.corpus_id = c.id
group by c.id
order by c.name;

-- name: sources
select id, path as source, format, sentences, tokens, uses, unparsed, skipped, grammar
from source where corpus_id = :'corpus' order by id;

-- name: source_loads
select id, load_id from source where corpus_id = :'corpus' order by id;

-- name: known
select id, path, digest from source where corpus_id = :'corpus'::int and digest = any(:'digests'::text[])
union
select id, path, digest from source where corpus_id = :'corpus'::int and path = any(:'paths'::text[]);

-- name: paths
select id, path, digest from source where corpus_id = :'corpus' and path <> '-' order by id;

-- name: move_sources
update source s set path = m.path from unnest(:'ids'::int[], :'paths'::text[]) as m (id, path) where s.id = m.id;

-- name: outdated
-- What is stored under these paths, though each now holds other content that the corpus has too.
select s.id from source s join unnest(:'paths'::text[], :'digests'::text[]) as now (path, digest) on now.path = s.path
where s.corpus_id = :'corpus' and s.path <> '-' and s.digest <> now.digest
  and exists (select from source where corpus_id = s.corpus_id and digest = now.digest);

-- name: new_ids
select nextval(pg_get_serial_sequence(:'table', 'id')) as id from generate_series(1, :'count');

-- name: drop_sources
delete from source where id = any(:'sources') returning load_id;

-- name: repeats
-- How many sentences of some sources have a text that their corpus has once more.
select count(*) filter (where new) - count(distinct print) + count(distinct print) filter (where not new) as repeats
from (select hashtextextended(text, 0) as print, id / 100000000 = any(:'sources'::int[]) as new from sentence
      where text <> '' and corpus_id = (select min(corpus_id) from source where id = any(:'sources'::int[]))) s;

-- name: frame_counts
select verb, lemma, scf, sum(count)::int as count from verb, unnest(scfs, counts) as n (scf, count)
where corpus_id = :'corpus' group by 1, 2, 3 order by 1, 2, 3;

-- name: head_counts
select verb, slot, head, sum(count)::int as count from argument_head, unnest(heads, counts) as n (head, count)
where corpus_id = :'corpus' group by 1, 2, 3 order by 1, 2, 3;

-- name: uses_of_load
select u.*
from source s, lateral (
    select verb, lemma, scf, arguments from verb_use
    where id > s.id * 1000000000000 and id < (s.id + 1) * 1000000000000 offset 0
) u
where s.corpus_id = :'corpus' and s.load_id = :'load';

-- name: parse_index
select p.id, p.sentences
from unnest(:'sources'::bigint[]) as n, lateral (
    select id, sentences from parse where id > n * 100000000 and id < (n + 1) * 100000000 offset 0
) p
order by p.id;

-- name: parses
select id, sentences, scheme, tokens, edges,
       array(select (r.id - p.id)::int from repeat r where r.id >= p.id and r.id < p.id + p.sentences) as repeats
from parse p where id = any(:'ids'::bigint[]) order by id;

-- name: parse_texts
select s.id, s.text
from parse p, lateral (select id, text from sentence where id >= p.id and id < p.id + p.sentences offset 0) s
where p.id = any(:'ids'::bigint[])
order by s.id;

-- name: count_uses
update source s
set uses = (select count(*) from verb_use where id > s.id * 1000000000000 and id < (s.id + 1) * 1000000000000)
where id = any(:'sources'::int[]);

-- name: reanalysed
update source set grammar = :'grammar' where corpus_id = :'corpus' returning uses;

-- name: fingerprints
select string_agg(decode(left(md5(s.text), 16), 'hex'), '') as prints
from source o, lateral (select text from sentence where id > o.id * 100000000::bigint and id < (o.id + 1) * 100000000::bigint offset 0) s
where o.corpus_id = :'corpus' and octet_length(s.text) - octet_length(replace(s.text, ' ', '')) >= :'spaces';

-- name: unmark_repeats
delete from repeat r using source o where o.id = r.id / 100000000 and o.corpus_id = :'corpus';

-- name: mark_repeats
insert into repeat (id)
select s.id
from (select id, row_number() over (partition by md5(text)::uuid order by id) as copy from sentence
      where corpus_id = :'corpus' and octet_length(text) - octet_length(replace(text, ' ', '')) >= :'spaces') s
join source o on o.id = s.id / 100000000
where s.copy > 1 and not o.counts_repeats;

-- name: promote_repeats
-- Of each sentence that has only repeats left, the first.
with copies as (
    select s.id, s.text from repeat r join sentence s using (id) where s.corpus_id = :'corpus'
)
delete from repeat
where id in (
    select min(s.id) from sentence s left join repeat r using (id)
    where exists (select from copies) and s.corpus_id = :'corpus' and s.text in (select text from copies)
    group by s.text having count(r.id) = count(*)
)
returning id;

-- name: describe
update source s set metadata = coalesce(s.metadata, '{}') || m.metadata::jsonb
from unnest(:'digests'::text[], :'paths'::text[], :'metadata'::text[]) as m (digest, path, metadata)
where s.corpus_id = :'corpus' and (s.digest, s.path) = (m.digest, m.path)
returning s.id;

-- name: documents
select d.id, least(lead(d.id) over (order by d.id), (o.id + 1) * 100000000::bigint) as stop,
       coalesce(d.metadata, '{}') || coalesce(o.metadata, '{}') as metadata
from document d join source o on o.id = d.id / 100000000
where o.corpus_id = :'corpus'
order by d.id;

-- name: copy_documents
-- Some of a source's documents as a new source. Only a whole copy has the file's digest.
with spans as (
    select * from unnest(:'starts'::bigint[], :'stops'::bigint[]) as span (start, stop)
), documents as (
    insert into document (id, name, metadata) select id + :'shift', name, metadata from spans join document on id = start
), sentences as (
    insert into sentence (id, corpus_id, document_id, sent_id, text)
    select id + :'shift', :'corpus', start + :'shift', sent_id, text
    from spans, lateral (select * from sentence where id >= start and id < stop offset 0) s
)
insert into source (id, corpus_id, path, digest, format, load_id, grammar, sentences, tokens, uses, unparsed, skipped,
                    metadata, counts_repeats)
select :'new', :'corpus', path, digest || case when sentences = :'sentences' then '' else '+' end, format, :'load',
       :'grammar', :'sentences', :'tokens', 0, :'unparsed', 0, metadata, counts_repeats
from source where id = :'old';

-- name: analysed_uses
select greatest(reltuples, 0) as count from pg_class where oid = 'verb_use'::regclass;

-- name: analyse
-- A quarter of the usual sample is enough for these columns.
set local default_statistics_target = 25;
analyze (skip_locked) corpus, source, scf, verb_use (id, corpus_id, verb), verb (corpus_id, verb, lemma),
    noun_use (id, corpus_id, verb), argument_head (corpus_id, verb), head_verb (corpus_id, head);
