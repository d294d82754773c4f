-- The look-ups behind the terminal, the Python API and the web pages. To run one in psql, set its
-- variables first: \set corpus default  \set verb raise  \set limit 20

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
select verb, count from verbs where corpus = :'corpus' order by count desc, verb limit :'limit'::int;

-- name: frames
select scf, frame, count, share from verb_frames
where corpus = :'corpus' and lemma = :'lemma'
order by count desc, scf;

-- name: frame
select id as scf from scf where name = upper(:'frame') or id::text = :'frame';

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

-- name: head_shares
select verb, slot, head, count / (sum(count) over (partition by verb, slot))::float8 as share
from argument_heads
where corpus = :'corpus' and verb = any(:'verbs'::text[]) and slot = any(:'slots'::text[]);

-- name: patterns
select p.pattern_id, p.verb, p.pattern, p.count, p.share, p.sense, p.idiom, p.gloss,
       (select text from sentence where id = p.example_id / 10000) as example
from pattern p join run_in_scope r on r.id = p.run_id
where r.corpus = :'corpus' and p.verb = :'verb'
order by p.sense, p.keys[1] = '', p.keys[1] ~ '^[12]///$', p.count desc, p.number;

-- name: alternations
select a.alternation, a.pattern_id, p.pattern, a.other_pattern_id, o.pattern as other_pattern, a.score
from verb_alternations a
join verb_patterns p using (corpus, verb, pattern_id)
join verb_patterns o on (o.corpus, o.verb, o.pattern_id) = (a.corpus, a.verb, a.other_pattern_id)
where a.corpus = :'corpus' and a.verb = :'verb'
order by a.score desc, a.alternation;

-- name: lexical_sets
select pattern_id, slot, type_id, type, count, heads from pattern_slots
where corpus = :'corpus' and verb = :'verb'
order by slot <> 'subj', slot like 'pp:%', slot, count desc;

-- name: classes
-- All classes of a run, or that of one lemma.
select class_id, size, central, frames, preferences from verb_class k
where run_id = :'run' and (:'lemma'::text is null
                           or class_id = (select class_id from verb_member where run_id = k.run_id and lemma = :'lemma'::text))
order by class_id;

-- name: class_members
select class_id as class, lemma, strength, attached, neighbours[1:5] from verb_member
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
                   where r.corpus = :'corpus' and f.head = :'lemma'), 0) as mostly_noun;

-- name: examples
-- The clearest uses of some entries, or of a pattern. Any filter may be null.
-- `argument` is a regular expression for a line of their arguments, and `clue` a text that it must hold.
with best as (
    (select id from verb_use
    where corpus_id = (select id from corpus where name = :'corpus') and verb = any(:'verbs'::text[])
      and scf = coalesce(:'scf'::int, scf)
      and :'pattern'::bigint is null
      and (:'argument'::text is null or case when strpos(arguments, :'clue' || E'\t') > 0 then arguments ~ :'argument' end)
    order by clutter, id limit 3 * :'limit'::bigint)
    union all
    select use
    from run_in_scope r join pattern p on p.run_id = r.id and p.verb = any(:'verbs'::text[]), lateral (
        select use_id from typed_use t where (t.run_id, t.number) = (p.run_id, p.number) and exists (select from verb_use where id = use_id)
        order by clutter, use_id limit 3 * :'limit'::bigint
    ) t (use)
    where r.corpus = :'corpus' and p.pattern_id = :'pattern'::bigint
), shown as (
    select u.*, s.text, s.sent_id, s.document_id, row_number() over (partition by s.text order by u.id) as repeat
    from best join verb_use u using (id) join sentence s on s.id = u.id / 10000
    order by repeat, u.clutter, u.id limit :'limit'::bigint
)
select u.verb, u.text, f.name as frame, o.path as source, d.name as document,
       (u.id / 10000 % 100000000)::int as sentence, u.sent_id,
       coalesce(d.metadata, '{}') || coalesce(o.metadata, '{}') as metadata,
       u.verb_start || a.starts as starts, u.verb_end || a.stops as stops, 'verb'::text || a.slots as labels
from shown u
join source o on o.id = u.id / 1000000000000
join scf f on f.id = u.scf
left join document d on d.id = u.document_id,
lateral (select array_agg(start) as starts, array_agg(stop) as stops, array_agg(slot) as slots
         from arguments_in(u.arguments)) a
order by u.repeat, u.clutter, u.id;

-- name: compare
-- What two verbs, each in its corpus, take at different rates: ranked by Dunning's log-likelihood, G².
-- The fillers that compete are the commonest of either verb: twenty for each difference wanted.
-- Frames go by the lemma, and so does the number of uses that they are shares of.
with sides (side, corpus_id, verb, lemma) as (
    values (1, (select id from corpus where name = :'first_corpus'), :'first_verb', :'first_lemma'),
           (2, (select id from corpus where name = :'second_corpus'), :'second_verb', :'second_lemma')
), frames as (
    select side, v.verb = s.verb as own, f.name collate "C" as frame, count
    from sides s join verb v using (corpus_id, lemma), unnest(scfs, counts) as n (scf, count) join scf f on f.id = n.scf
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
    join (select by_lemma, sum(count) filter (where side = 1)::float8 as m, sum(count) filter (where side = 2)::float8 as n
          from frames join (values (true), (false)) as k (by_lemma) on own or by_lemma group by 1) uses
      on by_lemma = (kind = 'frame')
)
(select * from scored where first_share > second_share order by log_likelihood desc, item, slot limit :'limit')
union all
(select * from scored where first_share < second_share order by log_likelihood desc, item, slot limit :'limit')
order by log_likelihood desc, item, slot;

-- name: verbs_by_head
select verb, slot, sum(count) as count, null::bigint as pattern_id, null as pattern
from (select unnest(verbs) as verb, unnest(slots) as slot, unnest(counts) as count from head_verb
      where head = :'head' and corpus_id = (select id from corpus where name = :'corpus')) loads
where slot = coalesce(:'slot', slot)
group by verb, slot order by 3 desc, 1, 2 limit :'limit'::int;

-- name: has_head
select head from head_verb where head = :'head' and corpus_id = (select id from corpus where name = :'corpus') limit 1;

-- name: verbs_by_type
-- A type's subtypes count too.
with recursive below as (
    select run_id, type_id from semantic_type
    where run_id = (select id from run_in_scope where corpus = :'corpus' and kind = 'slots') and type_id = :'type'
    union all select t.run_id, t.type_id from below b join semantic_type t on t.run_id = b.run_id and t.parent = b.type_id
), found as (
    select run_id, number, verb, slot, sum(count) as count from below join pattern_slot using (run_id, type_id)
    where slot = coalesce(:'slot', slot)
    group by 1, 2, 3, 4 order by 5 desc, number, slot limit :'limit'
)
select f.verb, f.slot, f.count, p.pattern_id, p.pattern
from found f join pattern p using (run_id, verb, number)
order by f.count desc, f.number, f.slot;

-- name: verbs_by_frame
select lemma as verb, null as slot, sum(counts[array_position(scfs, :'scf'::smallint)]) as count,
       null::bigint as pattern_id, null as pattern
from verb where scfs @> array[:'scf'::smallint] and corpus_id = (select id from corpus where name = :'corpus')
group by lemma order by 3 desc, 1 limit :'limit'::int;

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
