"""The Lab page. The lab itself is imported on first use, and its plots only by a job's own process."""
