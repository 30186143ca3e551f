-- The shortest period that divides `days` into 9 to 26 points, with about 20 reviews in each.
create or replace macro internal.period_for(days, reviews) as
    case
        when days <= 7 * least(greatest(reviews // 20, 9), 26) then 'week'
        when days <= 31 * least(greatest(reviews // 20, 9), 26) then 'month'
        when days <= 92 * least(greatest(reviews // 20, 9), 26) then 'quarter'
        else 'year'
    end;

create or replace macro internal.period_label(start, period) as
    case period
        when 'week' then strftime(start, '%-d %b %Y')
        when 'month' then strftime(start, '%b %Y')
        when 'quarter' then concat('Q', quarter(start), ' ', year(start))
        else year(start)::varchar
    end;
