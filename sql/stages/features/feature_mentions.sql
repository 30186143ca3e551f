with cues as (
    select
        coalesce(list(word_id) filter (list_contains($negations, word)), []) as negations,
        coalesce(list(word_id) filter (list_contains($hedges, word)), []) as hedges
    from internal.vocabulary
    where word in (select unnest($negations || $hedges))
),

-- What is said of the seller in a domain with no feature for it is kept as a mention with no vote, so that the
-- sentence is not taken for a verdict on the product.
from_terms as not materialized (
    select
        * replace (coalesce(feature, 'overall') as feature, if(feature is null, 0, polarity) as polarity),
        false as is_firm,
        false as is_settled
    from named_terms
    where (feature is not null or is_about_seller) and not is_replaced
),

-- The mentions that need their sentence's words: for a vote, or to see whether a listed polarity is negated.
unlabelled as (
    select *, if(is_firm or is_settled, 1, $word_weight) as score from word_mentions
    union all by name
    from from_terms where listed_polarity <> 0
),

labelled as (
    select
        unlabelled.* exclude (polarity, confidence),
        sentences.starts[first_word] as span_start,
        sentences.starts[last_word] + length(vocabulary.word) as span_end,
        case
            when listed_polarity = 0 or is_other or sentences.is_wish
                or list_has_any(sentences.word_ids[greatest(first_word - 3, 1):last_word + 1], cues.hedges)
                then coalesce(
                    internal.span_vote(sentences.polarities, first_word, last_word),
                    sentences.polarity * sentences.confidence
                )
            when list_has_any(sentences.word_ids[greatest(first_word - 3, 1):first_word - 1], cues.negations)
                then -listed_polarity
            else listed_polarity
        end as vote,
        sign(vote) as polarity,
        abs(vote)::decimal(3, 2) as confidence
    from internal.sentences
    inner join unlabelled using (text_no, sentence_no)
    inner join internal.vocabulary on sentences.word_ids[last_word] = vocabulary.word_id
    cross join cues
    where text_no between $first_text and $last_text
),

mentions as (
    from labelled
    union all by name
    select * exclude (is_other, side, phrase_start, phrase_end) from from_terms where listed_polarity = 0
),

-- The tone of a sentence is the mean vote of the rest of its review, shrunk towards 0.
contexts as (
    select
        text_no,
        sentence_no,
        is_wish,
        (sum(polarity * confidence) over review - polarity * confidence) / count(*) over review as tone
    from internal.sentences
    where text_no between $first_text and $last_text
    window review as (partition by text_no)
),

-- The chance that a vote is right is that of its feature times that of its polarity. The tone shifts the polarity's
-- log-odds, so it cannot outweigh a sure vote. A wish is a complaint.
weighed as (
    select
        mentions.*,
        confidence::float * exp($tone_weight * tone * polarity) as weight,
        case
            when is_firm or is_settled or feature = 'overall' or $by_words then null
            when polarity < 0 and is_wish then score
            else score * weight / (weight + 1 - confidence)
        end as chance
    from mentions
    inner join contexts using (text_no, sentence_no)
)

select
    mentions.domain,
    mentions.text_no,
    mentions.sentence_no,
    mentions.feature,
    mentions.first_word,
    mentions.last_word,
    mentions.span_start,
    mentions.span_end,
    -- A doubtful vote is only a mention. The bar is lower for a review's surest complaint, which gives its reason.
    case
        when chance is null or chance >= $least_chance then mentions.polarity
        when chance >= $least_sole_chance and chance = surest_complaints.best_chance then least(mentions.polarity, 0)
        else 0
    end as polarity,
    abs(mentions.vote) as confidence,
    mentions.is_other,
    mentions.side,
    mentions.score,
    mentions.phrase_start,
    mentions.phrase_end
from weighed as mentions
left join (
    select domain, text_no, max(chance) as best_chance from weighed where polarity < 0 group by all
) as surest_complaints using (domain, text_no)
-- Where the user's word names a feature, the model adds nothing to it in that sentence.
-- A word under `praise` or `complaint` speaks for the mentions of its feature, and of the product, within four words.
anti join (from word_mentions where is_firm or is_settled) as user_words
    on mentions.domain = user_words.domain
    and mentions.text_no = user_words.text_no
    and mentions.sentence_no = user_words.sentence_no
    and not mentions.is_settled
    and if(
        user_words.is_firm,
        mentions.feature = user_words.feature and not mentions.is_firm,
        mentions.feature in (user_words.feature, 'overall')
        and mentions.first_word <= user_words.last_word + 4
        and mentions.last_word >= user_words.first_word - 4
    )
order by mentions.text_no, mentions.sentence_no, mentions.first_word
