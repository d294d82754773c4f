-- The public views. They show every corpus, unless the setting lexdb.corpus names one.

create or replace view corpus_in_scope as
select id, name from corpus where name = coalesce(nullif(current_setting('lexdb.corpus', true), ''), name);

create or replace view run_in_scope as
select r.id, r.kind, c.name as corpus from run r join corpus_in_scope c on c.id = r.corpus_id where r.current;

-- A verb use's arguments and relations are stored as lines of text.
create or replace function arguments_in(lines text)
returns table (slot text, head text, entity text, adjunct boolean, start integer, stop integer)
language sql immutable parallel safe as $$
    select split_part(line, E'\t', 1), split_part(line, E'\t', 2), nullif(split_part(line, E'\t', 3), ''),
           split_part(line, E'\t', 4) = '1', split_part(line, E'\t', 5)::int, split_part(line, E'\t', 6)::int
    from unnest(string_to_array(left(lines, -1), E'\n')) as line
$$;

create or replace view verbs as
select c.name as corpus, v.verb, v.lemma, sum(v.total) as count
from verb v join corpus_in_scope c on c.id = v.corpus_id
group by c.name, v.verb, v.lemma;

create or replace view verb_uses as
select c.name as corpus, u.id as use_id, o.path as source, d.name as document,
       (u.id / 10000 % 100000000)::int as sentence, s.sent_id, (u.id % 10000)::int as position,
       u.verb, u.lemma, u.scf, f.name as frame, u.passive, u.tense,
       nullif(substr(u.verb, length(u.lemma) + 2), '') as particle, s.text, u.negated, u.modal,
       p.pattern_id, p.sense
from verb_use u
join corpus_in_scope c on c.id = u.corpus_id
left join run r on r.corpus_id = u.corpus_id and r.kind = 'slots' and r.current
left join typed_use t on t.run_id = r.id and t.use_id = u.id
left join pattern p on (p.run_id, p.verb, p.number) = (r.id, u.verb, t.number)
left join sentence s on s.id = u.id / 10000
left join source o on o.id = u.id / 1000000000000
left join document d on d.id = s.document_id
left join scf f on f.id = u.scf;

create or replace view documents as
select c.name as corpus, o.path as source, d.name as document,
       coalesce(d.metadata, '{}') || coalesce(o.metadata, '{}') as metadata, mod(d.id, 100000000)::int as sentence
from document d
join source o on o.id = d.id / 100000000
join corpus_in_scope c on c.id = o.corpus_id;

create or replace view grs as
select c.name as corpus, u.id as use_id, u.verb, split_part(line, E'\t', 1) as relation,
       nullif(split_part(line, E'\t', 2), '') as subtype, nullif(split_part(line, E'\t', 3), '') as dependent
from verb_use u
join corpus_in_scope c on c.id = u.corpus_id
cross join unnest(string_to_array(left(u.relations, -1), E'\n')) as line;

-- Types go by the order of a use's arguments, which a reanalysis may change; they are then unknown until a build.
create or replace view arguments as
select c.name as corpus, u.id as use_id, u.verb, a.slot collate "C", a.head collate "C", a.entity collate "C", a.adjunct,
       t.type_ids[a.ordinality] as type_id, n.name as type
from verb_use u
join corpus_in_scope c on c.id = u.corpus_id
left join run r on r.corpus_id = u.corpus_id and r.kind = 'slots' and r.current
                   and r.revision >= (select reanalysed from corpus where id = r.corpus_id)
left join typed_use t on t.run_id = r.id and t.use_id = u.id
cross join lateral (select *, row_number() over () as ordinality from arguments_in(u.arguments)) a
left join semantic_type n on n.run_id = r.id and n.type_id = t.type_ids[a.ordinality];

create or replace view frames as
select c.name as corpus, f.id as scf, f.name as frame, f.coarse, f.example from scf f cross join corpus_in_scope c;

create or replace view verb_frames as
select c.name as corpus, v.lemma, n.scf, f.name as frame, sum(n.count) as count,
       sum(n.count)::float8 / sum(sum(n.count)) over (partition by c.name, v.lemma)::float8 as share, f.coarse
from verb v
join corpus_in_scope c on c.id = v.corpus_id
cross join unnest(v.scfs, v.counts) as n (scf, count)
join scf f on f.id = n.scf
group by c.name, v.lemma, n.scf, f.name, f.coarse;

create or replace function log_dice(together bigint, in_slot bigint, overall bigint) returns float8
language sql immutable parallel safe return 14 + ln(2 * together / (in_slot::float8 + overall)) / ln(2::float8);

-- Dunning's G², for something seen a times in m uses and b times in n.
create or replace function log_likelihood(a integer, b integer, m float8, n float8) returns float8
language sql immutable parallel safe
return 2 * (a * ln(greatest(a, 1) * (m + n) / (m * greatest(a + b, 1)))
            + b * ln(greatest(b, 1) * (m + n) / (n * greatest(a + b, 1))));

create or replace view argument_heads as
select corpus, verb, slot, head, sum(count) as count,
       log_dice(sum(count), (sum(sum(count)) over (partition by corpus, verb, slot))::bigint,
                (select sum(total) from head_verb h where (h.corpus_id, h.head) = (a.corpus_id, a.head))) as log_dice
from (select c.name as corpus, corpus_id, verb, slot, unnest(heads) as head, unnest(counts) as count
      from argument_head join corpus_in_scope c on c.id = corpus_id) a
group by corpus, corpus_id, verb, slot, head;

create or replace view sp_classes as
select r.corpus, s.class_id as class, s.label, s.head from sp_class s join run_in_scope r on r.id = s.run_id;

create or replace view verb_classes as
select r.corpus, m.class_id as class, m.lemma, m.strength, m.attached, m.neighbours, m.family
from verb_member m join run_in_scope r on r.id = m.run_id;

create or replace view semantic_types as
select r.corpus, t.type_id, t.name as type, m.head, m.weight
from (
    select f.run_id, coalesce(g.into_id, m.type_id) as type_id, f.head,
           sum(m.weight * coalesce(b.share / nullif(t.share, 0), 1::real)) as weight
    from filler f
    cross join unnest(f.type_ids, f.weights) as m (type_id, weight)
    left join merged_type g on (g.run_id, g.type_id) = (f.run_id, m.type_id)
    left join semantic_type b on (b.run_id, b.type_id) = (-f.run_id, m.type_id)
    left join semantic_type t on (t.run_id, t.type_id) = (f.run_id, coalesce(g.into_id, m.type_id))
    where f.count > 0
      and not exists (select from listed_term l where l.run_id = f.run_id and lower(l.term) = f.head and not l.cased)
    group by 1, 2, 3
    union all
    select l.run_id, l.type_id, l.term, l.count::real / greatest(t.count, 1)::real
    from listed_term l join semantic_type t using (run_id, type_id)
) m
join run_in_scope r on r.id = m.run_id
join semantic_type t on (t.run_id, t.type_id) = (m.run_id, m.type_id);

create or replace view types as
select r.corpus, t.type_id, t.name as type, t.parent, t.origin, t.wordnet, t.gloss, t.count
from semantic_type t join run_in_scope r on r.id = t.run_id;

create or replace view type_tree as
select r.corpus, n.node, n.parent, n.height, n.type_id from type_node n join run_in_scope r on r.id = n.run_id;

create or replace view verb_patterns as
select r.corpus, p.pattern_id, p.verb, p.pattern, p.count, p.share, p.sense, p.idiom, p.gloss
from pattern p join run_in_scope r on r.id = p.run_id;

create or replace view pattern_slots as
select r.corpus, p.pattern_id, s.verb, s.slot, s.type_id, t.name as type,
       s.optional, s.count, s.heads
from pattern_slot s
join run_in_scope r on r.id = s.run_id
join semantic_type t on t.run_id = s.run_id and t.type_id = s.type_id
join pattern p on (p.run_id, p.verb, p.number) = (s.run_id, s.verb, s.number);

create or replace view verb_alternations as
select r.corpus, a.verb, a.alternation, p.pattern_id, o.pattern_id as other_pattern_id, a.score
from alternation a
join run_in_scope r on r.id = a.run_id
join pattern p on (p.run_id, p.verb, p.number) = (a.run_id, a.verb, a.number)
join pattern o on (o.run_id, o.verb, o.number) = (a.run_id, a.verb, a.other_number);

create or replace view edits as
select c.name as corpus, e.id as edit, e.created_at as time, e.kind, e.description, e.change->>'verb' as verb,
       e.problem is null as applies, e.problem
from edit e join corpus_in_scope c on c.id = e.corpus_id;

-- Uses stored before phrases were have none.
create or replace function event_arguments(lines text, sentence text, names text[]) returns jsonb
language sql immutable parallel safe as $$
    select coalesce(jsonb_agg(jsonb_build_object(
        'slot', f[1], 'head', f[2], 'text', substr(sentence, f[5]::int + 1, f[6]::int - f[5]::int),
        'start', f[5]::int, 'end', f[6]::int, 'phrase', substr(sentence, f[7]::int + 1, f[8]::int - f[7]::int),
        'type', names[n], 'confidence', null, 'adjunct', f[4] = '1'
    ) order by n), '[]')
    from unnest(string_to_array(left(lines, -1), E'\n')) with ordinality as l (line, n), string_to_array(line, E'\t') as f
$$;

create or replace view events as
select c.name as corpus, o.path as source, d.name as document, (e.id / 10000 % 100000000)::int as sentence, e.verb,
       substr(s.text, e.start + 1, e.stop - e.start) as text, e.start, e.stop as "end", e.nominal, e.passive,
       e.negated, e.modal, e.under, p.pattern, p.sense,
       event_arguments(e.arguments, s.text, array(
           select y.name from unnest(t.type_ids) with ordinality as i (type_id, n)
           left join semantic_type y on (y.run_id, y.type_id) = (t.run_id, i.type_id) order by n
       )) as arguments,
       case when not e.nominal then e.id end as use_id, s.text as sentence_text
from (
    select id, corpus_id, verb, verb_start as start, verb_end as stop, false as nominal, passive, negated, modal, under,
           arguments
    from verb_use
    union all
    select id, corpus_id, verb, noun_start, noun_end, true, false, negated, null, under, arguments from noun_use
) e
join corpus_in_scope c on c.id = e.corpus_id
left join sentence s on s.id = e.id / 10000
left join source o on o.id = e.id / 1000000000000
left join document d on d.id = s.document_id
left join run r on r.corpus_id = e.corpus_id and r.kind = 'slots' and r.current
                   and r.revision >= (select reanalysed from corpus where id = r.corpus_id)
left join typed_use t on t.run_id = r.id and t.use_id = e.id and not e.nominal
left join pattern p on (p.run_id, p.verb, p.number) = (r.id, e.verb, t.number);
