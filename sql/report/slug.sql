select slug_of($name::varchar, $name::varchar);
