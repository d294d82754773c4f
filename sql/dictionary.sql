-- The whole lexicon, for publishing.

-- name: frames
select verb, scf, sum(count)::int as count
from (select verb, unnest(scfs) as scf, unnest(counts) as count from verb where corpus_id = :'corpus') loads
group by verb, scf order by verb, 3 desc, scf;

-- name: patterns
-- A catch-all that has taken in hidden patterns has no example but a pinned one. Of a source, only the file's name.
select p.verb, p.number, p.pattern_id, p.pattern, p.count, coalesce(p.sense, 1) as sense, p.idiom, p.gloss, p.keys[1] as key,
       case when :'examples' then coalesce(p.pinned, s.text) end as example,
       nullif(concat_ws(', ', regexp_replace(o.path, '^.*[/\\]', ''), d.name), '') as source
from pattern p
left join sentence s on :'examples' and s.id = p.example_id / 10000
                        and (p.pinned is not null or p.keys[1] <> '' or cardinality(p.keys) = 1)
left join source o on o.id = s.id / 100000000
left join document d on d.id = s.document_id
where p.run_id = :'run'
order by p.verb, p.sense, p.keys[1] = '', p.keys[1] ~ '^[12]///$', p.count desc, p.number;

-- name: slots
select number, slot, type_id, optional, heads from pattern_slot where run_id = :'run'
order by number, optional, slot, count desc, type_id;
