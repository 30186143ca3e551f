select count(*) > 0 from votes where feature <> 'overall' and rating is not null;
