"""What pages are made of: tables, charts, and figures with their footnotes and sources."""
