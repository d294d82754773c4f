<?xml version="1.0" encoding="UTF-8"?>
<!-- A dictionary that lexdb wrote in the format tei. -->
<TEI xmlns="http://www.tei-c.org/ns/1.0" type="lex-0" xml:lang="en">
  <teiHeader>
    <fileDesc>
      <titleStmt><title type="full">{{ title }}</title></titleStmt>
      <extent>{{ entries | length }} entries, from {{ uses }} uses</extent>
      <publicationStmt>
        <publisher/>
        <availability status="unknown"><p>No licence is stated.</p></availability>
      </publicationStmt>
      <sourceDesc>
        <listBibl type="corpora">
          <biblStruct><monogr><title>{{ corpus }}</title><imprint><publisher/></imprint></monogr></biblStruct>
        </listBibl>
      </sourceDesc>
    </fileDesc>
    <encodingDesc>
      <projectDesc>
        <p>Induced from the corpus by lexdb, with any corrections made to it. Each sense holds its patterns as senses of
          their own. In a pattern, a type is in square brackets, a set of words in braces, and an optional phrase in
          round brackets. A frequency is a number of uses in the corpus.</p>
      </projectDesc>
      {% if types %}
      <classDecl>
        <taxonomy xml:id="types">
          {% macro categories(parent) %}
          {% for type in types.values() if type.parent == parent %}
          <category xml:id="type.{{ type.type_id }}">
            <catDesc><term>{{ type.name }}</term>{% if type.gloss %} <gloss>{{ type.gloss }}</gloss>{% endif %}</catDesc>
{{ categories(type.type_id) }}          </category>
          {% endfor %}
          {% endmacro %}
{{ categories(none) }}        </taxonomy>
      </classDecl>
      {% endif %}
    </encodingDesc>
    <profileDesc>
      <langUsage>
        <language ident="en" role="objectLanguage">English</language>
        <language ident="en" role="workingLanguage">English</language>
      </langUsage>
    </profileDesc>
  </teiHeader>
  <text>
    <body>
{% for entry in entries %}
{% set name = "verb." ~ entry.verb | id %}
      <entry xml:id="{{ name }}" xml:lang="en" type="mainEntry">
        <form type="lemma"><orth>{{ entry.headword }}</orth></form>
        <gramGrp><gram type="pos" norm="VERB">verb</gram></gramGrp>
        <usg type="frequency">{{ entry.count }}</usg>
  {% for frame in entry.frames %}
        <gramGrp type="frame" n="{{ frame.scf }}"><gram type="government">{{ frame.frame }}</gram><usg type="frequency">{{ frame.count }}</usg></gramGrp>
  {% endfor %}
  {% for sense in entry.senses %}
        <sense xml:id="{{ name }}.{{ sense.sense }}" n="{{ sense.sense }}">
          <usg type="frequency">{{ sense.count }}</usg>
    {% for pattern in sense.patterns %}
          <sense xml:id="{{ name }}.pattern.{{ pattern.key }}" n="{{ sense.sense }}.{{ loop.index }}">
            <gramGrp>
              <gram type="valency">{{ pattern.pattern }}</gram>
      {% for slot in pattern.slots if slot.types %}
              <gram type="collocate" n="{{ slot.slot }}" ana="#type.{{ slot.types | join(' #type.') }}"{% if slot.optional %} opt="true"{% endif %}>{{ slot.words | join(", ") }}</gram>
      {% endfor %}
            </gramGrp>
      {% if pattern.idiom %}
            <usg type="meaningType">idiom</usg>
      {% endif %}
            <usg type="frequency">{{ pattern.count }}</usg>
      {% if pattern.gloss %}
            <def>{{ pattern.gloss }}</def>
      {% endif %}
      {% if pattern.example %}
            <cit type="example"><quote>{{ pattern.example }}</quote>{% if pattern.source %}<bibl>{{ pattern.source }}</bibl>{% endif %}</cit>
      {% endif %}
          </sense>
    {% endfor %}
        </sense>
  {% endfor %}
      </entry>
{% endfor %}
    </body>
  </text>
</TEI>
