"""The most that one input may ask for. Past a limit it is refused before memory is spent."""

MAX_FILE_MEGABYTES = 64
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024
MAX_JPEG_PIXELS = 256_000_000  # higher than the rest, as a JPEG is decoded at reduced size
MAX_PIXELS = 100_000_000
MAX_PDF_PAGES = 500
MAX_PICTURE_SIDE_CELLS = 100
MAX_TEXT_SIDE_CELLS = 1000
MAX_TEXT_LINES = 1_100_000  # enough for the largest board at a line a cell
MAX_TEXT_LINKS = 10_000
MAX_TEXT_CELLS = 64_000_000  # about as many as the largest file holds as plain grids
MAX_FREE_TEXT_CHARACTERS = 1_000_000  # unless it starts with grids or links
MAX_JSON_CHARACTERS = 1_000_000  # about a thousand puzzles
MAX_INFLATED_MEGABYTES = 8
MAX_REGION_CELLS = 160_000  # that are searched together, at about 3 KB of memory each
MAX_READING_CHARACTERS = 16_000_000  # some thousands of boards, with their meshes
MAX_TITLE_CHARACTERS = 120
MAX_PER_PAGE = 48
DEFAULT_TIMEOUT_SECONDS = 60.0
DEFAULT_REPAIR_SECONDS = 10.0
DECIDING_SECONDS = 3.0  # the most that the solver may spend on each question about a reading
