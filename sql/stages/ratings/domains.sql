select domain, list(feature order by position) as features
from features
semi join category_domains using (domain)
group by domain
order by domain;
