"""The processes that batch jobs and the service run their work in."""
