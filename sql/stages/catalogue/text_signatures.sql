-- MinHash of each long text's opening words, in four bands of three hashes. Texts that share a fraction J of those
-- words share a band with chance 1 - (1 - J^3)^4, which is 0.94 at J = 0.8. Short words are in every text, so they are left out.
with words as (
    select
        text_no,
        hash(unnest(regexp_extract_all(lower(left(internal.compared_text(title, text), 250)), '\pL{4,}'))) as word
    from internal.texts
    anti join internal.text_signatures using (text_no)
    where length(internal.compared_text(title, text)) >= 80
),

bands as (
    select
        text_no,
        band,
        hash(min(hash(xor(word, band * 3))), min(hash(xor(word, band * 3 + 1))), min(hash(xor(word, band * 3 + 2)))) as signature
    from words, (select range::ubigint as band from range(4))
    group by text_no, band
)

select
    text_no,
    (signature >> 32)::uinteger as signature
from bands
order by text_no;
