-- The look-ups behind the terminal, the Python API and the web pages. To run one in psql, set its
-- variables first: \set corpus default  \set verb raise  \set limit 20

-- name: entry
select verb, lemma, count from verbs where corpus = :'corpus' and verb = :'verb';

-- name: entries
select verb, lemma, count from verbs where corpus = :'corpus' and lemma = :'lemma' order by count desc, verb;

-- name: unlemmatised
-- Whether an entry is only ever an inflected word that the parser left as it was.
select bool_and(u.tense in ('VBD', 'VBN', 'VBG', 'VBZ')
                and lower(substr(s.text, u.spans[1] + 1, u.spans[2] - u.spans[1])) = u.lemma) as unlemmatised
from verb_use u join sentence s on s.id = u.id / 10000
where u.verb = :'verb' and u.corpus_id = (select id from corpus where name = :'corpus');

-- name: commonest_verbs
select verb, count from verbs where corpus = :'corpus' order by count desc, verb limit :'limit';

-- name: frames
select scf, frame, count, share from verb_frames
where corpus = :'corpus' and lemma = :'lemma'
order by count desc, scf;

-- name: frame
select id as scf from scf where name = upper(:'frame') or id::text = :'frame';

-- name: fillers
-- The commonest hundred heads of each of the verb's main slots, which are also the candidates by logDice.
with own as (
    select * from argument_head where verb = :'verb' and corpus_id = (select id from corpus where name = :'corpus')
), slots as (
    select slot, corpus_id, sum(total) as slot_count from own group by slot, corpus_id order by 3 desc, 1 limit :'slots'
)
select s.slot, s.slot_count, f.head, f.count, log_dice(f.count, s.slot_count, s.corpus_id, f.head) as log_dice
from slots s, lateral (
    select head, sum(count) as count
    from (select unnest(heads) as head, unnest(counts) as count from own where own.slot = s.slot) cells
    group by head order by 2 desc, 1 limit 100
) f
order by s.slot_count desc, s.slot, f.count desc, f.head;

-- name: head_shares
select verb, slot, head, count / (sum(count) over (partition by verb, slot))::float8 as share
from argument_heads
where corpus = :'corpus' and verb = any(:'verbs'::text[]) and slot = any(:'slots'::text[]);

-- name: patterns
select p.run_id * 10000000::bigint + p.number as pattern_id, p.verb, p.pattern, p.count, p.share,
       (select text from sentence where id = p.use_ids[1] / 10000) as example
from pattern p join run_in_scope r on r.id = p.run_id
where r.corpus = :'corpus' and p.verb = :'verb'
order by p.key = '', p.key ~ '^[12]///$', p.count desc, p.number;

-- name: lexical_sets
select pattern_id, slot, type_id, type, count, heads from pattern_slots
where corpus = :'corpus' and verb = :'verb'
order by slot <> 'subj', slot like 'pp:%', slot, count desc;

-- name: classes
-- All classes, or that of one lemma, or the one with a number.
select k.class_id, k.size, k.central, k.frames, k.preferences
from verb_class k join run_in_scope r on r.id = k.run_id
where r.corpus = :'corpus'
  and (:'number'::int is null or k.class_id = :'number'::int)
  and (:'lemma'::text is null
       or k.class_id = (select class_id from verb_member where run_id = k.run_id and lemma = :'lemma'::text))
order by k.class_id;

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

-- name: examples
-- The clearest uses of some entries, or of a pattern. Any filter may be null. A head may be a class: <money>.
with candidates as (
    select u.* from unnest(:'verbs'::text[]) as entry, lateral (
        select * from verb_use u
        where :'pattern'::bigint is null
          and u.verb = entry and u.corpus_id = (select id from corpus where name = :'corpus')
          and (:'scf'::int is null or u.scf = :'scf'::int)
          and (:'slot'::text is null or :'slot'::text = any(u.slots))
          and (:'head'::text is null
               or ((:'head'::text = any(u.heads) or btrim(:'head'::text, '<>') = any(u.entities))
                   and exists (select from unnest(u.slots, u.heads, u.entities) as a (slot, head, entity)
                               where a.slot = coalesce(:'slot'::text, a.slot)
                                 and :'head'::text in (a.head, '<' || a.entity || '>'))))
        order by u.clutter limit 3 * :'limit'::bigint
    ) u
    union all
    select u.*
    from pattern p, unnest(p.use_ids[1:3 * :'limit'::int]) as member join verb_use u on u.id = member
    where p.verb = any(:'verbs'::text[]) and p.run_id = (:'pattern'::bigint / 10000000)::int
      and p.number = :'pattern'::bigint % 10000000 and u.corpus_id = (select id from corpus where name = :'corpus')
), best as (
    select * from candidates order by clutter, id limit 3 * :'limit'::bigint
)
select u.verb, s.text, u.spans, u.slots, f.name as frame, o.path as source, d.name as document,
       (u.id / 10000 % 100000000)::int as sentence, s.sent_id
from best u
join sentence s on s.id = u.id / 10000
join source o on o.id = u.id / 1000000000000
join scf f on f.id = u.scf
left join document d on d.id = s.document_id
order by row_number() over (partition by s.text order by u.id), u.clutter, u.id
limit :'limit';

-- name: compare
-- What two verbs, each in its corpus, take at different rates: ranked by Dunning's log-likelihood, G².
with sides (side, corpus, verb, lemma) as (
    values (1, :'first_corpus', :'first_verb', :'first_lemma'), (2, :'second_corpus', :'second_verb', :'second_lemma')
), owned as (
    select side, c.id as corpus_id, verb, lemma from sides join corpus c on c.name = corpus
), frames as (
    select o.side, v.verb = o.verb as own, v.total, v.scfs, v.counts
    from owned o join verb v on v.lemma = o.lemma and v.corpus_id = o.corpus_id
), slots as (
    select o.side, a.* from owned o join argument_head a on a.verb = o.verb and a.corpus_id = o.corpus_id
), counted as (
    select kind, slot, item, coalesce(sum(count) filter (where side = 1), 0) as a,
           coalesce(sum(count) filter (where side = 2), 0) as b
    from (
        select side, 'frame' as kind, null as slot, f.name collate "C" as item, n.count
        from frames, unnest(scfs, counts) as n (scf, count) join scf f on f.id = n.scf
        union all select side, 'slot', slot, slot, total from slots
        union all select side, 'filler', slot, unnest(heads), unnest(counts) from slots
    ) cells
    group by kind, slot, item
), uses as (
    select by_lemma, sum(total) filter (where side = 1 and (own or by_lemma))::float8 as m,
           sum(total) filter (where side = 2 and (own or by_lemma))::float8 as n
    from frames, (values (true), (false)) as k (by_lemma) group by by_lemma
), scored as (
    select kind, slot, item, a as first_count, b as second_count, a / m as first_share, b / n as second_share,
           2 * (a * ln(greatest(a, 1) * (m + n) / (m * (a + b))) + b * ln(greatest(b, 1) * (m + n) / (n * (a + b))))
               as log_likelihood
    from counted join uses on by_lemma = (kind = 'frame')
)
select kind, slot, item, first_count, second_count, first_share, second_share, log_likelihood
from (
    select *, row_number() over (partition by first_share > second_share order by log_likelihood desc, item, slot) as place
    from scored where first_share <> second_share
) ranked
where place <= :'limit'
order by log_likelihood desc, item, slot;

-- name: verbs_by_head
select verb, slot, sum(count) as count, null::bigint as pattern_id, null as pattern
from (
    select unnest(verbs) as verb, unnest(slots) as slot, unnest(counts) as count from head_verb
    where head = :'head' and corpus_id = (select id from corpus where name = :'corpus')
) cells
where slot = coalesce(:'slot', slot)
group by verb, slot order by 3 desc, 1, 2 limit :'limit';

-- name: verbs_by_type
with found as (
    select s.run_id, s.number, s.verb, s.slot, s.count
    from pattern_slot s join run_in_scope r on r.id = s.run_id
    where r.corpus = :'corpus' and s.type_id = :'type' and s.slot = coalesce(:'slot', s.slot)
    order by s.count desc, s.number, s.slot limit :'limit'
)
select f.verb, f.slot, f.count, f.run_id * 10000000::bigint + f.number as pattern_id, p.pattern
from found f join pattern p using (run_id, verb, number)
order by f.count desc, f.number, f.slot;

-- name: verbs_by_frame
select lemma as verb, null as slot, sum(counts[array_position(scfs, :'scf'::smallint)]) as count,
       null::bigint as pattern_id, null as pattern
from verb
where scfs @> array[:'scf'::smallint] and corpus_id = (select id from corpus where name = :'corpus')
group by lemma order by 3 desc, 1 limit :'limit';

-- name: types
select type_id, name, share, members, weight, strength, cross_entropy from semantic_type
where run_id = :'run' order by type_id;

-- name: tree
select n.node, n.parent, n.height, n.type_id, t.name
from type_node n left join semantic_type t on t.run_id = n.run_id and t.type_id = n.type_id
where n.run_id = :'run' order by n.node;

-- name: views
select relname as name from pg_class
where relnamespace = 'lexdb'::regnamespace and relkind = 'v' and relname not like '%in_scope' order by 1;

-- name: classes_of_run
select class_id, central, frames, preferences from verb_class where run_id = :'run';
