select
    $file as file,
    line,
    'removed earlier; --restore brings it back' as reason
from returning_listings;
