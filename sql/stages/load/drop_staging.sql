drop table if exists temp.staged_rows;
drop table if exists temp.staged_cells;
drop table if exists temp.staged_values;
drop table if exists temp.identified_reviews;
drop table if exists temp.changed_postings;
drop table if exists temp.this_load;
drop table if exists temp.merged_facts;
