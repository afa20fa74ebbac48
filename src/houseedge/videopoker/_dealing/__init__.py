"""Play over time: the draws to given holds, rounds of many lines, and years dealt card by card."""
