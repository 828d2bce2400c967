"""One module per report section. Each turns an `Analysis` into paragraphs and tables."""
