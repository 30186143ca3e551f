-- A correction holds its sentence, so it goes with the last review that says it.
select correction_no
from internal.corrected_sentences
group by correction_no
having not bool_or(text_no in (select postings.text_no from internal.postings));
