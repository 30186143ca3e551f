-- A word with its leading number written as #, so that "# mp" can match "12mp" and "10.1 MP".
create or replace macro internal.mask_number(word) as
    case when word >= '0' and word < ':' then regexp_replace(word, '^[0-9][0-9.,]*', '#') else word end;
