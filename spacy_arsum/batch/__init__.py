"""Batch jobs: parallel, in input order, and resumable after a crash."""
