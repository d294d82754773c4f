-- The sentences behind a count. `lines` and `count` each follow "with hits as (...)", from one of the queries here
-- that find hits. A hit is a verb use, or with `by_argument` the nth of its arguments.
--
-- Any condition may be null. `argument` is a regular expression for a line of a use's arguments, and `clue` a quicker
-- pattern for LIKE. `spans` are ranges of sentences. `each` is the most hits that one use may give. If `reach` is not
-- null, only so many of the clearest hits are needed.

-- name: hits
-- No verb is < ''. To ask makes PostgreSQL read all a verb's uses by a bitmap, a page at a time, which is thrice as quick.
select u.*, coalesce(a.n, 0) as n
from (
    select id, verb, clutter, verb_start, verb_end, arguments from verb_use
    where corpus_id = :'corpus_id' and (verb = any(:'verbs'::text[]) or :'reach'::bigint is null and verb < '')
      and (:'scf'::int is null or scf = :'scf'::int)
      and (:'spans'::int8multirange is null or id / 10000 <@ :'spans'::int8multirange)
      and (:'argument'::text is null
           or case when arguments like :'clue' then :'reach'::bigint is null or arguments ~ :'argument' end)
    order by case when :'reach'::bigint is not null then verb end, case when :'reach'::bigint is not null then clutter end,
             case when :'reach'::bigint is not null then id end
    limit :'reach'::bigint
) u
left join lateral (
    select n from unnest(string_to_array(u.arguments, E'\n')) with ordinality as l (line, n)
    where :'by_argument' and line ~ :'argument' limit :'each'::int
) a on true
where a.n is not null or not :'by_argument';

-- name: typed_hits
-- The same for the uses of some patterns, or with arguments of some types. Each pattern's are read clearest first.
select h.*
from unnest(:'numbers'::int[]) as wanted (number), lateral (
    select u.id, u.verb, t.clutter, u.verb_start, u.verb_end, u.arguments, a.n
    from (
        select use_id, clutter, type_ids from typed_use
        where run_id = :'run' and number = wanted.number and (:'types'::int[] is null or type_ids && :'types'::int[])
          and (:'spans'::int8multirange is null or use_id / 10000 <@ :'spans'::int8multirange)
        order by clutter, use_id offset 0
    ) t, lateral (
        select * from verb_use
        where id = t.use_id and (:'scf'::int is null or scf = :'scf'::int) and arguments like :'clue' offset 0
    ) u, lateral (
        select n from unnest(string_to_array(u.arguments, E'\n')) with ordinality as l (line, n)
        where :'by_argument' and (:'types'::int[] is null or t.type_ids[n] = any(:'types'::int[]))
          and (:'argument'::text is null or line ~ :'argument')
        union all select 0 where not :'by_argument'
        limit :'each'::int
    ) a
    limit :'reach'::bigint
) h;

-- name: given_hits
select u.id, u.verb, u.clutter, u.verb_start, u.verb_end, u.arguments, 0 as n
from verb_use u where u.id = any(:'ids'::bigint[]) and u.corpus_id = :'corpus_id';

-- name: count
select count(*) from hits;

-- name: lines
, shown as (
    select id, n, verb, clutter, case when :'sort' = 'corpus' then id end as place, case :'sort'
        when 'left' then (select lower(split_part(own, ' ', -1) || ' ' || split_part(own, ' ', -2))
                          from (select rtrim(left(text, verb_start)) collate "C" as own from sentence s where s.id = h.id / 10000) s)
        when 'right' then (select lower(substr(text, verb_end + 1, 40) collate "C") from sentence s where s.id = h.id / 10000)
        when 'subj' then nullif(lower(split_part(split_part(E'\n' || arguments, E'\nsubj\t', 2), E'\t', 1)), '')
        when 'obj' then nullif(lower(split_part(split_part(E'\n' || arguments, E'\nobj\t', 2), E'\t', 1)), '')
    end collate "C" as key
    from hits h
    order by place, key, verb, clutter, id, n offset :'offset' limit :'limit'::bigint
)
select u.verb, s.text, f.name as frame, o.path as source, d.name as document,
       (u.id / 10000 % 100000000)::int as sentence, s.sent_id,
       coalesce(d.metadata, '{}') || coalesce(o.metadata, '{}') as metadata, u.id as use_id, h.n::int as counted,
       u.verb_start, u.verb_end, u.arguments
from shown h
cross join lateral (select * from verb_use where id = h.id offset 0) u
cross join lateral (select * from sentence where id = h.id / 10000 offset 0) s
join source o on o.id = u.id / 1000000000000
join scf f on f.id = u.scf
left join document d on d.id = s.document_id
order by h.place, h.key, h.verb, h.clutter, h.id, h.n;

-- name: patterns
select number, pattern_id, sense, count, example_id from pattern where run_id = :'run' and verb = any(:'verbs'::text[]);

-- name: numbers
-- Of the patterns of some verbs. Where a verb's catch-all is hidden, some of its uses have a number that no pattern has.
with own as (select verb, number, count from pattern where run_id = :'run' and verb = any(:'verbs'::text[]))
select array(
    select number from own
    union select number from pattern where run_id = -(:'run'::int) and verb = any(:'verbs'::text[])
) as numbers;

-- name: knows_types
select (select revision >= (select reanalysed from corpus where name = :'corpus') from run where id = :'run')
       and exists (select from typed_head where run_id = :'run') as known;

-- name: counts_by_frame
-- This and the next three give the lexicon's own counts, for some verbs or for all.
select verb, sum(case when :'scf'::smallint is null then total else counts[array_position(scfs, :'scf'::smallint)] end) as count
from verb where corpus_id = :'corpus_id' and (:'verbs'::text[] is null or verb = any(:'verbs'::text[]))
group by verb order by verb;

-- name: counts_by_slot
select verb, sum(total) as count
from argument_head where corpus_id = :'corpus_id' and (:'verbs'::text[] is null or verb = any(:'verbs'::text[])) and slot = :'slot'
group by verb order by verb;

-- name: counts_by_head
select verb, sum(count) as count
from (select unnest(verbs) as verb, unnest(slots) as slot, unnest(counts) as count from head_verb
      where head = :'head' and corpus_id = :'corpus_id') loads
where (:'verbs'::text[] is null or verb = any(:'verbs'::text[])) and slot = coalesce(:'slot', slot)
group by verb order by verb;

-- name: counts_by_type
select verb, sum(case when :'head'::text is null then total else counts[array_position(heads, :'head'::text)] end) as count
from typed_head
where run_id = :'run' and type_id = any(:'types'::int[]) and (:'verbs'::text[] is null or verb = any(:'verbs'::text[]))
  and slot = coalesce(:'slot', slot)
group by verb order by verb;

-- name: values
-- What the documents have under one key of their metadata. Each also has its `source` and its own name, `document`.
select value, range_agg(int8range(id, stop))::text as spans
from (
    select d.id, least(lead(d.id) over (order by d.id), (o.id + 1) * 100000000::bigint) as stop,
           coalesce(o.metadata -> :'key'::text, d.metadata -> :'key'::text,
                    to_jsonb(case :'key'::text when 'source' then o.path when 'document' then d.name end)) as value
    from source o join document d on d.id > o.id * 100000000::bigint and d.id < (o.id + 1) * 100000000::bigint
    where o.corpus_id = :'corpus_id'
) documents
where value is not null group by value;

-- name: common_spans
select range_intersect_agg(spans)::text as spans from unnest(:'spans'::text[]::int8multirange[]) as spans;

-- name: document
-- The one that holds a use, and how many of its sentences come before that.
select o.path as source, d.name as document, coalesce(d.metadata, '{}') || coalesce(o.metadata, '{}') as metadata, d.id, stop,
       (select count(*) from sentence where id >= d.id and id < s.id) as before,
       (select count(*) from sentence where id >= s.id and id < stop) as after
from sentence s join source o on o.id = s.id / 100000000,
     lateral (select * from document where id <= s.id order by id desc limit 1) d,
     least((select min(id) from document where id > d.id), (o.id + 1) * 100000000::bigint) as stop
where s.id = :'use'::bigint / 10000 and s.corpus_id = :'corpus_id';

-- name: sentences
select (id % 100000000)::int as sentence, text from sentence where id >= :'start' and id < :'stop'
order by id offset :'offset' limit :'limit';
