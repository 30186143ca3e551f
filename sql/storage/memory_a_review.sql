select parse_formatted_bytes(current_setting('memory_limit')) / (count(*) + 1) from internal.counted_reviews;
