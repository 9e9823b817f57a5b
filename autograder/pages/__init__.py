"""Self-contained HTML pages, drawn from plain records."""
