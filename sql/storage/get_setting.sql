select value from internal.settings where name = $name;
