"""How often the 90% rank intervals hold the true rank, on simulated corpora. usage: python interval_coverage.py"""

import sys
from itertools import product
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.support.simulation import corpus, coverage

for halo, spread, reviews in product([0, 0.6], [0.2, 0.5, 1.0], [15, 200]):
    share = coverage(*corpus(100, categories=20, feature_spread=spread, reviews=reviews, halo=halo))
    print(f"halo {halo}, features' spread {spread}, {reviews} reviews a product: {share:.3f}")
