-- The text with each character of an e-mail address or a phone number as a dot, so that offsets into it still hold.
create or replace macro internal.masked(text) as
    list_reduce(
        list_prepend(text::varchar, list_filter(
            regexp_extract_all(
                text::varchar,
                '[\p{L}\p{N}][\p{L}\p{N}._%+-]*(?:@| ?[\[(]at[\])] ?)[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)*\.\p{L}{2,}'
                -- With a country code, with an area code in brackets, with a trunk prefix, or unbroken.
                || '|\+\d{1,3}[ .-]?(?:\(\d{1,4}\))?(?:[ ./-]?\d){7,12}\b'
                || '|\(\d{2,5}\)[ -]?\d{3,5}[ .-]?\d{3,5}\b'
                || '|\b00?[1-9](?:(?: ?[/-] ?|[ .])?\d){7,12}\b'
                || '|\b\d{9,13}\b'
                -- As North America, Spain, Portugal, Italy, Brazil and India group their digits.
                || '|\b(?:1[ .-])?[2-9]\d\d[ ./-]?\d{3}[ .-]\d{4}\b|\b[2-9]\d[1-9]-\d{4}\b'
                || '|\b[236-9]\d\d(?:[ -]\d{3}[ -]\d{3}|[ .-]\d\d[ .-]\d\d[ .-]\d\d|[ /-]\d{6,7})\b'
                || '|\b(?:\d\d )?9\d{4}-\d{4}\b|\b[6-9]\d{4}[ -]\d{5}\b'
            ),
            -- A date with its hour, or a row of round numbers, is no phone number.
            lambda found: not regexp_full_match(found, '\d\d[./-]\d\d[./-](?:\d\d|\d{4})[ -].*|(?:\d+00[ /-])+\d+00')
        )),
        lambda masked_text, found: replace(masked_text, found, repeat('•', length(found)))
    );
