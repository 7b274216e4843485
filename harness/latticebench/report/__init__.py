"""Results as Markdown, LaTeX and HTML."""
