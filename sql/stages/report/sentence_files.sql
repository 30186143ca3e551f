select
    product_no,
    unnest(range(0, sentences, $sentences_in_file)) as first,
    first + $sentences_in_file - 1 as last,
    concat('products/', file, '.', first // $sentences_in_file, '.js') as name
from report_files
order by product_no, first
