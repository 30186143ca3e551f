select review_id, digest
from pending_reviews;
