delete from internal.settings where name = $name;
insert into internal.settings values ($name, $value);
