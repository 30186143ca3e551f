-- How many comparisons were found in one fold, or in all if it is null, and how many of the labelled ones are right.
select
    count(*) as found,
    count(*) filter (feature = 'overall') as overall,
    count(labelled.review_id) as labelled,
    count(true_rows.review_id) as correct
from found_rows
join pending_reviews using (review_id)
left join (select distinct review_id, sentence_no from true_rows) as labelled using (review_id, sentence_no)
left join true_rows using (review_id, sentence_no, feature, winner_id, loser_id)
where fold = coalesce($fold, fold);
