"""The rule-based sentence splitter, which serves every language."""
