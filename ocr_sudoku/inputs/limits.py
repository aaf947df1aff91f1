"""How large an input may be: above what people bring, and within 1 GB of memory."""

# Files are streamed, so this only turns away what cannot be a book of scans.
MAX_FILE_BYTES = 2 * 2**30
# A decoder may hold the whole file of a single picture beside its pixels.
MAX_IMAGE_BYTES = 256 * 2**20
# 400,000 boards. A text file is held in memory.
MAX_TEXT_BYTES = 32 * 2**20
# A JPEG is decoded at reduced size, so a 200 MP phone photo fits.
MAX_JPEG_PIXELS = 260_000_000
# Other formats are decoded whole, at up to four bytes a pixel: an A3 page at 600 dpi has 70 MP.
MAX_PIXELS = 150_000_000
# The WebP, AVIF and HEIC decoders hold several copies of a picture: a 50 MP phone photo fits.
MAX_BUFFERED_PIXELS = 52_000_000
# No page is handed on with more pixels than this; it leaves 35 to a cell of the smallest grid.
MAX_DECODED_PIXELS = 52_000_000
MAX_PAGES = 10_000
# An A0 poster is 47 inches long, and a scan saved at 72 dpi calls itself up to 140.
MAX_PDF_INCHES = 150
# Hundreds of times what a dense page takes. The batch runner enforces it.
MAX_SECONDS_PER_PAGE = 120
