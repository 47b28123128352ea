"""From a ranking to what users read: length limits, summaries, records and HTML."""
