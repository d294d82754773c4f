-- The look-ups behind the terminal, the Python API and the web pages. To run one in psql, set its
-- variables first: \set corpus default  \set verb raise  \set limit 20
-- Those that rank words read the sketch that `build` keeps, and without a list there they sum the counts.

-- name: entry
select verb, lemma, count from verbs where corpus = :'corpus' and verb = :'verb';

-- name: entries
select verb, lemma, count from verbs where corpus = :'corpus' and lemma = :'lemma' order by count desc, verb;

-- name: unlemmatised
-- Whether an entry is only ever an inflected word that the parser left as it was.
select bool_and(u.tense in ('VBD', 'VBN', 'VBG', 'VBZ')
                and lower(substr(s.text, u.verb_start + 1, u.verb_end - u.verb_start)) = u.lemma) as unlemmatised
from verb_use u join segment g on g.id = u.segment_id join sentence s on s.id = u.id / 10000
where u.verb = :'verb' and g.corpus_id = (select id from corpus where name = :'corpus');

-- name: commonest_verbs
with kept as (
    select words[:(:'limit'::int)], counts[:(:'limit'::int)] from sketch_in_scope
    where corpus = :'corpus' and kind = 'entries' and (whole or cardinality(counts) >= :'limit'::int)
)
select unnest(words) as verb, unnest(counts) as count from kept
union all
select verb, count from verbs where corpus = :'corpus' and not exists (select from kept)
order by count desc, verb limit :'limit'::int;

-- name: frames
select scf, frame, count, share from verb_frames
where corpus = :'corpus' and lemma = :'lemma'
order by count desc, scf;

-- name: frame
select id as scf from scf where name = upper(:'frame') or id::text = :'frame';

-- name: fillers
-- The first heads of each of the verb's main slots: by count, and among the commonest hundred by logDice.
with kept as (
    select slot, total, words, counts, overall from sketch_in_scope
    where corpus = :'corpus' and kind = 'heads' and word = :'verb' and slot <> ''
    order by total desc, slot limit :'slots'
), own as (
    select * from counted_slots
    where verb = :'verb' and corpus_id = (select id from corpus where name = :'corpus') and not exists (select from kept)
), cells as (
    select slot, total as slot_count, unnest(words) as head, unnest(counts) as count, unnest(overall) as overall from kept
    union all
    select s.slot, s.total, f.head, f.count,
           (select overall from head_totals_in_scope t where t.corpus_id = s.corpus_id and t.head = f.head)
    from (select slot, corpus_id, sum(total) as total from own group by 1, 2 order by 3 desc, 1 limit :'slots') s, lateral (
        select head, sum(count) as count
        from (select unnest(lines_in(heads)) as head, unnest(lines_in(counts))::int as count
              from own where own.slot = s.slot) loads
        group by head order by 2 desc, 1 limit 100
    ) f
)
select slot, slot_count, head, count, log_dice
from (
    select *, row_number() over (partition by slot order by count desc, head) as by_count,
           row_number() over (partition by slot order by log_dice desc, count desc, head) as by_dice
    from (select *, log_dice(count, slot_count, overall) from cells) scored
) ranked
where least(by_count, by_dice) <= greatest(:'limit'::bigint, 1)
order by slot_count desc, slot, by_count;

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

-- name: mostly_noun
select coalesce((select sum(count) from verbs where corpus = :'corpus' and lemma = :'lemma'), 0)
       < coalesce((select f.count from filler f join run_in_scope r on r.id = f.run_id
                   where r.corpus = :'corpus' and f.head = :'lemma'), 0) as mostly_noun;

-- name: examples
-- The clearest uses of some entries, or of a pattern. Any filter may be null. A head may be a class: <money>.
with own as (
    select c.id, s.revision is not null as sketched
    from corpus c left join sketch s on s.corpus_id = c.id and s.revision = c.revision where c.name = :'corpus'
), listed as (
    -- The sketch lists uses in pages, clearest first. '' is any head or slot, and -1 any frame.
    select use_ids[:3 * :'limit'::int - skipped] as use_ids from sketch_uses
    where corpus_id = (select id from own where sketched) and verb = any(:'verbs'::text[]) and :'pattern'::bigint is null
      and (head, scf, slot) = (coalesce(:'head'::text, ''), coalesce(:'scf'::int, -1), coalesce(:'slot'::text, ''))
      and skipped < 3 * :'limit'::int
    union all
    -- The few uses of a rare head lie under -2, by slot alone.
    select use_ids from sketch_uses
    where corpus_id = (select id from own where sketched) and verb = any(:'verbs'::text[])
      and head = :'head'::text and scf = -2 and slot = coalesce(:'slot'::text, slot)
    union all
    select p.use_ids[:3 * :'limit'::int] from pattern p
    where p.verb = any(:'verbs'::text[]) and p.run_id = (:'pattern'::bigint / 10000000)::int
      and p.number = :'pattern'::bigint % 10000000
), candidates as (
    select u.* from listed, unnest(use_ids) as member, lateral (select * from verb_use where id = member offset 0) u
    where u.scf = coalesce(:'scf'::int, u.scf)
      and (:'pattern'::bigint is null or (select corpus_id from segment where id = u.segment_id) = (select id from own))
    union
    -- Without a sketch, the uses that may fit are sorted, and then taken apart only until there are enough.
    select u.* from unnest(:'verbs'::text[]) as entry, lateral (
        select u.*
        from (select u.id from verb_use u join segment_in_scope c on c.id = u.segment_id
              where u.verb = entry and c.name = :'corpus' and u.scf = coalesce(:'scf'::int, u.scf)
                and strpos(u.arguments, coalesce(btrim(:'head'::text, '<>'), :'slot'::text, '')) > 0
              order by u.clutter, u.id
              limit case when coalesce(:'head'::text, :'slot'::text) is null then 3 * :'limit'::bigint end) sorted,
             lateral (select * from verb_use where id = sorted.id offset 0) u
        where coalesce(:'head'::text, :'slot'::text) is null
           or exists (select from arguments_in(u.arguments) a
                      where a.slot = coalesce(:'slot'::text, a.slot)
                        and coalesce(:'head'::text, a.head) in (a.head, '<' || a.entity || '>'))
        limit 3 * :'limit'::bigint
    ) u
    where :'pattern'::bigint is null and not (select sketched from own)
), best as (
    select * from candidates order by clutter, id limit 3 * :'limit'::bigint
), shown as (
    select u.*, s.text, s.sent_id, s.document_id, row_number() over (partition by s.text order by u.id) as repeat
    from best u join sentence s on s.id = u.id / 10000
    order by repeat, u.clutter, u.id limit :'limit'::bigint
)
select u.verb, u.text, f.name as frame, o.path as source, d.name as document,
       (u.id / 10000 % 100000000)::int as sentence, u.sent_id,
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
with sides (side, corpus, verb, lemma) as (
    values (1, :'first_corpus', :'first_verb', :'first_lemma'), (2, :'second_corpus', :'second_verb', :'second_lemma')
), owned as (
    select side, c.id as corpus_id, verb, lemma from sides join corpus c on c.name = corpus
), frames as (
    select o.side, v.verb = o.verb as own, v.total, v.scfs, v.counts
    from owned o join verb v on v.lemma = o.lemma and v.corpus_id = o.corpus_id
), slots as (
    select side, unnest(slots) as slot, unnest(totals) as total from owned join argument_head using (corpus_id, verb)
), kept as (
    select o.side, l.corpus_id, l.word as verb, l.slots, l.words, l.counts, l.whole, l.counts[cardinality(l.counts)] as last
    from sides o join sketch_in_scope l on l.corpus = o.corpus and l.kind = 'heads' and l.word = o.verb and l.slot = ''
    where l.whole or cardinality(l.counts) >= 20 * :'limit'::bigint
), rivals as (
    select slot, head, max(count) filter (where side = 1) as a, max(count) filter (where side = 2) as b, min(place) as place
    from (
        select side, unnest(slots) as slot, unnest(words) as head, unnest(counts) as count,
               generate_series(1, cardinality(counts)) as place
        from kept
        union all
        select side, slot, head, sum(count)::int, row_number() over (partition by side order by sum(count) desc, slot, head)::int
        from (select side, slot, unnest(lines_in(heads)) as head, unnest(lines_in(counts))::int as count
              from owned join counted_slots using (corpus_id, verb) where side not in (select side from kept)) loads
        group by side, slot, head
    ) cells
    group by slot, head having min(place) <= 20 * :'limit'::bigint
), uses as (
    select by_lemma, sum(total) filter (where side = 1 and (own or by_lemma))::float8 as m,
           sum(total) filter (where side = 2 and (own or by_lemma))::float8 as n
    from frames, (values (true), (false)) as k (by_lemma) group by by_lemma
), counted as materialized (
    select kind, slot, item, a, b, place, m, n
    from (
        select kind, slot, item, coalesce(sum(count) filter (where side = 1), 0)::int as a,
               coalesce(sum(count) filter (where side = 2), 0)::int as b, 0 as place
        from (
            select side, 'frame' as kind, null as slot, f.name collate "C" as item, n.count
            from frames, unnest(scfs, counts) as n (scf, count) join scf f on f.id = n.scf
            union all select side, 'slot', slot, slot, total from slots
        ) loads
        group by kind, slot, item
        union all select 'filler', slot, head, a, b, place from rivals
    ) cells join uses on by_lemma = (kind = 'frame')
), completed as not materialized (
    -- A filler may lie beyond the end of the other verb's list. Its count there is at most the last one's.
    select kind, c.slot, item, place, m, n, coalesce(a, one.last, 0) as most_a, coalesce(b, two.last, 0) as most_b,
           coalesce(a, (select count from sketch_uses u where (u.corpus_id, u.verb, u.head, u.scf, u.slot)
                        = (one.corpus_id, one.verb, item, -2, c.slot)), 0) as a,
           coalesce(b, (select count from sketch_uses u where (u.corpus_id, u.verb, u.head, u.scf, u.slot)
                        = (two.corpus_id, two.verb, item, -2, c.slot)), 0) as b
    from counted c left join kept one on one.side = 1 and not one.whole left join kept two on two.side = 2 and not two.whole
), leaders as (
    select * from completed where place <= 2 * :'limit'::bigint
), contenders as materialized (
    -- Any other is looked up only if, at its best, it would beat enough of the leaders.
    select * from leaders
    union all
    select * from completed
    where place > 2 * :'limit'::bigint
      and (log_likelihood(most_a, 0, m, n) >= (select log_likelihood(a, b, m, n) from leaders where a / m > b / n
                                               order by 1 desc offset :'limit' limit 1)
           or log_likelihood(0, most_b, m, n) >= (select log_likelihood(a, b, m, n) from leaders where a / m < b / n
                                                  order by 1 desc offset :'limit' limit 1)) is not false
), scored as (
    select kind, slot, item, a as first_count, b as second_count, a / m as first_share, b / n as second_share,
           log_likelihood(a, b, m, n)
    from contenders
)
select kind, slot, item, first_count, second_count, first_share, second_share, log_likelihood
from (
    select *, row_number() over (partition by first_share > second_share order by log_likelihood desc, item, slot) as place
    from scored where first_share <> second_share
) ranked
where place <= :'limit'
order by log_likelihood desc, item, slot;

-- name: verbs_by_head
-- A sketched head with no list for the slot never fills it. Its list for all slots then stands in, and yields nothing.
with kept as (
    select words[:(:'limit'::int)], slots[:(:'limit'::int)], counts[:(:'limit'::int)]
    from (select * from sketch_in_scope
          where corpus = :'corpus' and kind = 'verbs' and word = :'head' and slot in ('', :'slot')
          order by slot desc limit 1) list
    where whole or cardinality(counts) >= :'limit'::int or slot <> :'slot'
)
select verb, slot, sum(count) as count, null::bigint as pattern_id, null as pattern
from (
    select unnest(words) as verb, unnest(slots) as slot, unnest(counts) as count from kept
    union all
    select unnest(lines_in(verbs)), unnest(lines_in(slots)), unnest(lines_in(counts))::int from head_verb
    where head = :'head' and corpus_id = (select id from corpus where name = :'corpus') and not exists (select from kept)
) cells
where slot = coalesce(:'slot', slot)
group by verb, slot order by 3 desc, 1, 2 limit :'limit'::int;

-- name: verbs_by_type
with found as (
    select s.run_id, s.number, s.verb, s.slot, s.count
    from pattern_slot s
    where s.run_id = (select id from run_in_scope where corpus = :'corpus' and kind = 'slots')
      and s.type_id = :'type' and s.slot = coalesce(:'slot', s.slot)
    order by s.count desc, s.number, s.slot limit :'limit'
)
select f.verb, f.slot, f.count, f.run_id * 10000000::bigint + f.number as pattern_id, p.pattern
from found f join pattern p using (run_id, verb, number)
order by f.count desc, f.number, f.slot;

-- name: verbs_by_frame
with kept as (
    select words, counts from sketch_in_scope
    where corpus = :'corpus' and kind = 'lemmas' and word = :'scf'::smallint::text
      and (whole or cardinality(counts) >= :'limit'::int)
)
select verb, null as slot, sum(count) as count, null::bigint as pattern_id, null as pattern
from (
    select unnest(words) as verb, unnest(counts) as count from kept
    union all
    select lemma, counts[array_position(scfs, :'scf'::smallint)] from verb
    where scfs @> array[:'scf'::smallint] and corpus_id = (select id from corpus where name = :'corpus')
      and not exists (select from kept)
) cells
group by verb order by 3 desc, 1 limit :'limit'::int;

-- name: types
select type_id, name, share, members, weight, strength, cross_entropy from semantic_type
where run_id = :'run' order by type_id;

-- name: tree
select n.node, n.parent, n.height, n.type_id, t.name
from type_node n left join semantic_type t on t.run_id = n.run_id and t.type_id = n.type_id
where n.run_id = :'run' order by n.node;

-- name: views
select relname as name, array_agg(attname::text order by attnum) as columns
from pg_class v join pg_attribute on attrelid = v.oid
where relnamespace = 'lexdb'::regnamespace and relkind = 'v' and relname not like '%in_scope' group by 1 order by 1;

-- name: classes_of_run
select class_id, central, frames, preferences from verb_class where run_id = :'run';
