-- MinHash of each long text's opening words, in four bands of three hashes. Texts that share a fraction J of those
-- words share a band with chance 1 - (1 - J^3)^4, which is 0.94 at J = 0.8. Short words are in every text, so they are
-- left out. `word_bits` is a Bloom filter of the same words.
with openings as (
    select
        text_no,
        left(internal.compared_text(title, text), 250) as opening
    from internal.texts
    -- Numbers only grow, so the texts before these have been read.
    where text_no > (select coalesce(max(signed.text_no), 0) from internal.text_signatures as signed)
),

words as (
    select
        text_no,
        hash(unnest(regexp_extract_all(lower(opening), '\pL{4,}'))) as word
    from openings
    where length(opening) >= 80
)

select
    text_no,
    [
        hash(min(hash(xor(word, 1))), min(hash(xor(word, 2))), min(hash(xor(word, 3)))) >> 32,
        hash(min(hash(xor(word, 4))), min(hash(xor(word, 5))), min(hash(xor(word, 6)))) >> 32,
        hash(min(hash(xor(word, 7))), min(hash(xor(word, 8))), min(hash(xor(word, 9)))) >> 32,
        hash(min(hash(xor(word, 10))), min(hash(xor(word, 11))), min(hash(xor(word, 12)))) >> 32
    ]::uinteger[] as signatures,
    bit_or(1::ubigint << (word % 63)) as word_bits
from words
group by text_no
order by text_no;
