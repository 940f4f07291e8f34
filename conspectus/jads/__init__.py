"""Joint aspect discovery and summarization: one model writes a summary for each topic in a heap of text."""
