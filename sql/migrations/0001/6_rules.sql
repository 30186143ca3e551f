create table opinion_words (
    word varchar not null,
    polarity tinyint not null
);
comment on table opinion_words is 'The words and phrases by which the rules labeller tells praise from complaint.';
comment on column opinion_words.word is 'A word or phrase. The longest phrase that matches wins.';
comment on column opinion_words.polarity is
    '1 for praise, -1 for a complaint, 0 for a phrase whose words say nothing there ("at least", "as well").';

create table negation_words (
    word varchar not null
);
comment on table negation_words is 'The words that reverse an opinion word shortly after them, for the rules labeller.';
comment on column negation_words.word is 'A word or phrase.';

create table comparative_words (
    word varchar not null,
    kind varchar not null
);
comment on table comparative_words is 'The words and phrases by which the rules labeller finds comparative sentences.';
comment on column comparative_words.word is 'A word or phrase. An underscore stands for any one word.';
comment on column comparative_words.kind is
    'keyword ("outperforms"), form (a comparative or superlative: "sharper", "best") or pattern ("as _ as").';

-- Where each list came from. A release replaces only the lists that are not the user's.
create table internal.word_list_sources (
    list varchar not null,
    -- Null for a list that the user loaded.
    built_in_digest varchar
);
