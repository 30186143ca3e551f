select max(format_version) as format_version from internal.migrations;
