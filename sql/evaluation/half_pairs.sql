select category, feature, method, first_half.score, second_half.score as other
from first_half
join second_half using (category, feature, product_id, method)
where least(first_half.mentions, second_half.mentions) >= 3;
