"""The most that one input may ask for. Past a limit it is refused before memory is spent."""

MAX_FILE_MEGABYTES = 64
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024
MAX_JPEG_PIXELS = 256_000_000  # higher than the rest, as a JPEG is decoded at reduced size
MAX_PIXELS = 100_000_000
MAX_PDF_PAGES = 500
MAX_PICTURE_SIDE_CELLS = 100
MAX_TEXT_SIDE_CELLS = 1000
DEFAULT_TIMEOUT_SECONDS = 60.0
