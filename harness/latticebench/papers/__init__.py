"""One folder for each paper whose tables we reproduce; docs/reports.md says what it holds."""
