"""The result format, which is all that tables, the dashboard and the gate know of a run."""
