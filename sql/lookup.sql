-- The look-ups behind the terminal, the Python API and the web pages. To run one in psql, set its
-- variables first: \set corpus default  \set verb raise  \set offset 0  \set limit 20
-- The sentences behind the counts are in concordance.sql.

-- name: entry
select verb, lemma, count from verbs where corpus = :'corpus' and verb = :'verb';

-- name: entries
select verb, lemma, count from verbs where corpus = :'corpus' and lemma = :'lemma' order by count desc, verb;

-- name: unlemmatised
-- Whether an entry is only ever an inflected word that the parser left as it was.
select bool_and(u.tense in ('VBD', 'VBN', 'VBG', 'VBZ')
                and lower(substr(s.text, u.verb_start + 1, u.verb_end - u.verb_start)) = u.lemma) as unlemmatised
from verb_use u join sentence s on s.id = u.id / 10000
where u.verb = :'verb' and u.corpus_id = (select id from corpus where name = :'corpus');

-- name: commonest_verbs
select verb, sum(total) as count, count(*) over () as total, sum(sum(total)) over () as occurrences
from verb where corpus_id = (select id from corpus where name = :'corpus')
group by verb order by 2 desc, 1 offset :'offset' limit :'limit';

-- name: suggestions
-- The verbs, types and nouns that begin with what was typed, and the `verbs` that it is a form of.
with own as (select id from corpus where name = :'corpus'), found (place, kind, word, count) as (
    (select (verb <> :'verb' and verb <> all(:'verbs'::text[]))::int, 'verb', replace(verb, '_', ' '), sum(total) from verb
     where corpus_id = (table own) and (verb ^@ :'verb' or verb = any(:'verbs'::text[]))
     group by verb order by 1, 4 desc, 3 limit :'limit')
    union all
    (select 1, 'noun', head, sum(total) from head_verb where corpus_id = (table own) and (head ^@ :'head' or head ^@ :'lower')
     group by head order by 4 desc, 3 limit :'limit'::int / 2)
    union all
    (select 1, 'type', '[' || type || ']', count from types where corpus = :'corpus' and lower(type) ^@ ltrim(:'lower', '[')
     order by 4 desc, 3 limit :'limit'::int / 4)
)
select kind, word from found order by place, count desc, word limit :'limit';

-- name: building
select exists (
    select from pg_locks l join pg_database d on d.oid = l.database join corpus c on c.id::oid = l.objid
    where l.locktype = 'advisory' and l.classid = hashtext('lexdb building')::oid and l.objsubid = 2
      and d.datname = current_database() and c.name = :'corpus'
) as building;

-- name: frames
-- Of a lemma, or of one of its entries.
select scf, f.name as frame, sum(count) as count, sum(count) / sum(sum(count)) over ()::float8 as share
from verb, unnest(scfs, counts) as n (scf, count) join scf f on f.id = n.scf
where corpus_id = (select id from corpus where name = :'corpus') and lemma = :'lemma' and verb = coalesce(:'verb', verb)
group by 1, 2 order by 3 desc, 1;

-- name: frame
select id as scf, name from scf where name = upper(:'frame') or id::text = :'frame';

-- name: fillers
-- The first heads of each of the verb's main slots: by count, and among the commonest hundred by logDice.
with own as (
    select * from argument_head where verb = :'verb' and corpus_id = (select id from corpus where name = :'corpus')
), scored as (
    select s.slot, slot_count, f.head, f.count,
           log_dice(f.count, slot_count, (select sum(total) from head_verb h where (h.corpus_id, h.head) = (s.corpus_id, f.head)))
    from (select slot, corpus_id, sum(total) as slot_count from own group by 1, 2 order by 3 desc, 1 limit :'slots') s, lateral (
        select head, sum(count) as count from (select unnest(heads) as head, unnest(counts) as count from own where slot = s.slot) loads
        group by head order by 2 desc, 1 limit 100
    ) f
)
select slot, slot_count, head, count, log_dice
from (
    select *, row_number() over (partition by slot order by count desc, head) as by_count,
           row_number() over (partition by slot order by log_dice desc, count desc, head) as by_dice
    from scored
) ranked
where least(by_count, by_dice) <= greatest(:'limit'::bigint, 1)
order by slot_count desc, slot, by_count;

-- name: slots
select slot, sum(total) as count from argument_head
where verb = :'verb' and corpus_id = (select id from corpus where name = :'corpus')
group by slot order by 2 desc, 1;

-- name: slot_fillers
with own as (select id from corpus where name = :'corpus')
select :'slot' as slot, f.*,
       log_dice(count, occurrences::bigint, (select sum(total) from head_verb h where (h.corpus_id, h.head) = ((table own), f.head)))
from (
    select head, sum(count) as count, count(*) over () as total, sum(sum(count)) over () as occurrences
    from (select unnest(heads) as head, unnest(counts) as count from argument_head
          where verb = :'verb' and slot = :'slot' and corpus_id = (table own)) loads
    group by head order by 2 desc, 1 offset :'offset' limit :'limit'
) f
order by count desc, head;

-- name: head_shares
select verb, slot, head, count / (sum(count) over (partition by verb, slot))::float8 as share
from argument_heads
where corpus = :'corpus' and verb = any(:'verbs'::text[]) and slot = any(:'slots'::text[]);

-- name: patterns
select p.pattern_id, p.verb, p.pattern, p.count, p.share, p.sense, p.idiom, p.gloss,
       coalesce(p.pinned, (select text from sentence where id = p.example_id / 10000)) as example
from pattern p join run_in_scope r on r.id = p.run_id
where r.corpus = :'corpus' and p.verb = :'verb'
order by p.sense, p.keys[1] = '', p.keys[1] like '%//', p.count desc, p.number;

-- name: alternations
with own as materialized (
    select * from pattern
    where run_id = (select id from run_in_scope where corpus = :'corpus' and kind = 'slots') and verb = :'verb'
)
select a.alternation, p.pattern_id, p.pattern, o.pattern_id as other_pattern_id, o.pattern as other_pattern, a.score
from alternation a join own p using (run_id, number) join own o on o.number = a.other_number
where a.verb = :'verb'
order by a.score desc, a.alternation;

-- name: lexical_sets
select pattern_id, slot, type_id, type, count, heads from pattern_slots
where corpus = :'corpus' and verb = :'verb'
order by slot <> 'subj', slot like 'pp:%', slot, count desc;

-- name: classes
-- All classes of a run, or that of one lemma. Its patterns are those that two or more of its verbs often have.
with members as (
    select class_id, lemma, attached, family from verb_member
    where run_id = :'run' and (:'lemma'::text is null
                               or class_id = (select class_id from verb_member where run_id = :'run' and lemma = :'lemma'::text))
), shared as (
    select class_id, sum(share) as weight,
           regexp_replace((array_agg(pattern order by count desc, number))[1], '(?<=[]}] )\S+', '~') as pattern
    from members m join pattern p on p.verb = m.lemma
    where p.run_id = (select id from run_in_scope where corpus = :'corpus' and kind = 'slots')
      and not attached and share >= 0.05 and keys[1] !~ '^(\d//(subj|obj)?/)?$'
    group by class_id, keys[1] having count(*) > 1
)
select class_id, size, central, frames, preferences, family, coalesce(patterns[:3], '{}') as patterns
from verb_class
join (select class_id, min(family) as family from members group by 1) families using (class_id)
left join (select class_id, array_agg(pattern order by weight desc, pattern) as patterns from shared group by 1) own using (class_id)
where run_id = :'run'
order by class_id;

-- name: class_members
select class_id as class, lemma, strength, attached, neighbours[1:5], family from verb_member
where run_id = :'run' and (:'number'::int is null or class_id = :'number'::int)
order by class_id, attached, strength desc, lemma;

-- name: head_classes
select class_id as class, label, head from sp_class where run_id = :'run' order by class_id;

-- name: similar_verbs
select 'verb' as kind, unnest(m.neighbours) as word, unnest(m.similarities) as similarity
from verb_member m join run_in_scope r on r.id = m.run_id
where r.corpus = :'corpus' and m.lemma = :'lemma';

-- name: similar_nouns
select 'noun' as kind, unnest(f.neighbours) as word, unnest(f.similarities) as similarity
from filler f join run_in_scope r on r.id = f.run_id
where r.corpus = :'corpus' and f.head = :'head' and f.count > 0;

-- name: mostly_noun
select coalesce((select sum(count) from verbs where corpus = :'corpus' and lemma = :'lemma'), 0)
       < coalesce((select f.count from filler f join run_in_scope r on r.id = f.run_id
                   where r.corpus = :'corpus' and f.head = :'head'), 0) as mostly_noun;

-- name: compare
-- What two verbs, each in its corpus, take at different rates: ranked by Dunning's log-likelihood, G².
-- The fillers that compete are the commonest of either verb: twenty for each difference wanted.
with sides (side, corpus_id, verb) as (
    values (1, (select id from corpus where name = :'first_corpus'), :'first_verb'),
           (2, (select id from corpus where name = :'second_corpus'), :'second_verb')
), frames as (
    select side, f.name collate "C" as frame, count
    from sides join verb using (corpus_id, verb), unnest(scfs, counts) as n (scf, count) join scf f on f.id = n.scf
), fillers as (
    select slot, head, sum(count) filter (where side = 1) as a, sum(count) filter (where side = 2) as b
    from (select side, slot, unnest(heads) as head, unnest(counts) as count from sides join argument_head using (corpus_id, verb)) loads
    group by slot, head
), cells (kind, slot, item, a, b) as (
    select 'frame', null, frame, sum(count) filter (where side = 1), sum(count) filter (where side = 2) from frames group by 3
    union
    select 'slot', slot, slot, sum(total) filter (where side = 1), sum(total) filter (where side = 2)
    from sides join argument_head using (corpus_id, verb) group by slot
    union (select 'filler', * from fillers where a > 0 order by a desc, slot, head limit 20 * :'limit'::bigint)
    union (select 'filler', * from fillers where b > 0 order by b desc, slot, head limit 20 * :'limit'::bigint)
), scored as (
    select kind, slot, item, a as first_count, b as second_count, a / m as first_share, b / n as second_share,
           log_likelihood(a, b, m, n)
    from (select kind, slot, item, coalesce(a, 0)::int as a, coalesce(b, 0)::int as b from cells) counted
    cross join (select sum(count) filter (where side = 1)::float8 as m, sum(count) filter (where side = 2)::float8 as n from frames) uses
)
(select * from scored where first_share > second_share order by log_likelihood desc, item, slot limit :'limit')
union all
(select * from scored where first_share < second_share order by log_likelihood desc, item, slot limit :'limit')
order by log_likelihood desc, item, slot;

-- name: verbs_by_head
select verb, slot, sum(count) as count, null::bigint as pattern_id, null as pattern,
       count(*) over () as total, sum(sum(count)) over () as occurrences
from (select unnest(verbs) as verb, unnest(slots) as slot, unnest(counts) as count from head_verb
      where head = :'head' and corpus_id = (select id from corpus where name = :'corpus')) loads
where slot = coalesce(:'slot', slot)
group by verb, slot order by 3 desc, 1, 2 offset :'offset' limit :'limit';

-- name: has_head
select head from head_verb
where head = :'head' and corpus_id = (select id from corpus where name = :'corpus') limit 1;

-- name: head_counts
-- Of those among some heads that the corpus has, or that one of some verbs takes.
select head, sum(total) as count from head_verb
where head = any(:'heads'::text[]) and corpus_id = (select id from corpus where name = :'corpus')
  and (:'verbs'::text[] is null or verbs && :'verbs'::text[])
group by head;

-- name: types_of_head
-- The types that a head has in its commonest slots.
select type_id, y.name
from (
    select verb, slot from head_verb, unnest(verbs, slots, counts) as n (verb, slot, count)
    where head = :'head' and corpus_id = (select id from corpus where name = :'corpus') order by count desc, 1, 2 limit 12
) commonest
cross join lateral (
    select run_id, type_id, counts[array_position(heads, :'head')] as count from typed_head t
    where run_id = (select id from run_in_scope where corpus = :'corpus' and kind = 'slots')
      and (t.verb, t.slot) = (commonest.verb, commonest.slot) offset 0
) t
join semantic_type y using (run_id, type_id)
where t.count > 0 group by 1, 2 order by sum(t.count) desc, 1;

-- name: verbs_by_type
-- A run of lexdb 0.5 knows the types of its patterns alone.
with found as (
    select verb, slot, sum(count) as count, count(*) over () as total, sum(sum(count)) over () as occurrences
    from (
        select verb, slot, total as count from typed_head where run_id = :'run' and type_id = any(:'types'::int[])
        union all
        select verb, slot, count from pattern_slot
        where run_id = :'run' and type_id = any(:'types'::int[]) and not exists (select from typed_head where run_id = :'run')
    ) cells
    where slot = coalesce(:'slot', slot)
    group by verb, slot order by 3 desc, 1, 2 offset :'offset' limit :'limit'
)
select f.*, p.pattern_id, p.pattern
from found f left join lateral (
    select number from (select * from pattern_slot where run_id = :'run' and verb = f.verb offset 0) s
    where s.slot = f.slot and type_id = any(:'types'::int[]) order by count desc, number limit 1
) s on true
left join lateral (select * from pattern where (run_id, verb, number) = (:'run', f.verb, s.number) offset 0) p on true
order by f.count desc, f.verb, f.slot;

-- name: type_words
select head, sum(count) as count, count(*) over () as total, sum(sum(count)) over () as occurrences
from (select unnest(heads) as head, unnest(counts) as count from typed_head where run_id = :'run' and type_id = :'type') cells
group by head order by 2 desc, 1 offset :'offset' limit :'limit';

-- name: verbs_by_frame
select lemma as verb, null as slot, sum(count) as count, null::bigint as pattern_id, null as pattern,
       count(*) over () as total, sum(sum(count)) over () as occurrences
from (select lemma, counts[array_position(scfs, :'scf'::smallint)] as count from verb
      where scfs @> array[:'scf'::smallint] and corpus_id = (select id from corpus where name = :'corpus')) loads
group by lemma order by 3 desc, 1 offset :'offset' limit :'limit';

-- name: types
-- Each after its parent.
with recursive paths as (
    select type_id, array[type_id] as path from semantic_type where run_id = :'run' and parent is null
    union all select t.type_id, path || t.type_id from paths p join semantic_type t on t.run_id = :'run' and t.parent = p.type_id
), totals as (
    select above as type_id, sum(t.count) as total
    from paths join semantic_type t using (type_id), unnest(path) as above where t.run_id = :'run' group by 1
)
select type_id, name, share, members, weight, strength, cross_entropy, parent, origin, gloss, count, total,
       cardinality(path) - 1 as depth
from semantic_type join paths using (type_id) join totals using (type_id)
where run_id = :'run' order by path;

-- name: tree
select n.node, n.parent, n.height, n.type_id, t.name
from type_node n left join semantic_type t on t.run_id = n.run_id and t.type_id = n.type_id
where n.run_id = :'run' order by n.node;

-- name: views
select relname as name, array_agg(attname::text order by attnum) as columns
from pg_class v join pg_attribute on attrelid = v.oid
where relnamespace = 'lexdb'::regnamespace and relkind = 'v' and relname not like '%in_scope' group by 1 order by 1;

-- name: events
select source, document, sentence, verb, text, start, "end", nominal, passive, negated, modal, under, pattern, sense,
       arguments
from events where corpus = :'corpus' and (:'verbs'::text[] is null or verb = any(:'verbs'::text[]))
order by source, sentence, start;
