"""Step 2: texts to labelled sentences. What it stores depends on neither the domain nor the catalogue."""
