"""Identifiers that say where a thing stands, so that a source's rows are one range of each table.

>>> use_id = (7 * SENTENCES_PER_SOURCE + 12) * USES_PER_SENTENCE + 3  # source 7, sentence 12, word 3
>>> use_id
7000000120003
"""

SENTENCES_PER_SOURCE = 10**8
USES_PER_SENTENCE = 10**4
NO_SENTENCE = -(2**40)  # for rows that are not to be stored
PATTERN_BITS = 36  # of a pattern_id, after its corpus's number; JSON keeps 53 exact
