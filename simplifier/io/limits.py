"""Size limits for one file. Each is well above what studies in this field use."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 200 * MEGABYTE
UNPACKED_BYTES = 500_000_000
ROWS = 2_000_000
CELLS = 20_000_000  # In a workbook or in JSON, where a few bytes can stand for many.
DELIMITERS = 40_000_000  # In a text file. A sparse table of annotators is mostly delimiters.
COLUMNS = 20_000
ROW_BYTES = 5_000_000  # A line of text, or a JSON object.
# Markup that is held in memory at once: an HTML, XML or DOCX file, or a row of a workbook.
TREE_BYTES = 50_000_000
TREE_NODES = 1_000_000
ARCHIVE_MEMBERS = 10_000
SENTENCES = 500_000
SENTENCE_CHARACTERS = 5_000
WORD_CHARACTERS = 200
CANDIDATES = 1_000
EXTRA_COLUMNS = 50
TITLE_ROWS = 10
