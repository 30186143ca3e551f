create or replace macro internal.shortened(text, most) as
    case when length(text) > most then left(text, most - 1) || '…' else text end;

create or replace macro internal.capitalised(text) as upper(left(text, 1)) || text[2:];

-- Safe as a file name on any system. The hash keeps apart keys that differ only in case, script or punctuation.
create or replace macro internal.slug_of(name, key) as
    trim(left(regexp_replace(lower(strip_accents(name)), '[^a-z0-9]+', '-', 'g'), 40), '-')
        .concat('-', left(md5(key), 10)).ltrim('-');
