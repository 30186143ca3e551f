delete from corrections
using given
where internal.sentence_key(corrections.text) = given.key and (given.feature is null or given.feature = corrections.feature);
