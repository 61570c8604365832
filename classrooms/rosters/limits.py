"""How much of a class list is read."""

MEGABYTE = 2**20
MOST_BYTES = 5 * MEGABYTE
MOST_UNPACKED = 30 * MEGABYTE
MOST_PARTS = 1000
MOST_ROWS = 20_000
MOST_COLUMNS = 300
MOST_CELLS = 1_000_000
LONGEST_CELL = 200
# Titles and headings are looked for this far down, and do not count towards MOST_ROWS.
TOP_ROWS = 30
# For the process that opens a file.
MOST_MEMORY = 512 * MEGABYTE
MOST_SECONDS = 20
