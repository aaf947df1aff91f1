"""How much the server takes on."""

# A 200 MP phone JPEG is about 60 MB.
MAX_UPLOAD_BYTES = 100_000_000
# Room for the form's other fields and its boundaries.
FORM_BYTES = 10_000
# A puzzle record with every alternative of every cell, indented, is under 100 kB.
MAX_JSON_BYTES = 250_000
# The largest upload needs this long on poor Wi-Fi; a stalled one must give up its place.
MAX_BODY_SECONDS = 300
MAX_SILENT_SECONDS = 30
# An answer is held in memory, and a text file can hold 400,000 boards.
MAX_PAGES_PER_ANSWER = 1000
# Each worker may take 1 GB for the largest picture, and one household is the audience.
MAX_WORKERS = 4
# Uploads that may wait for a worker. Beyond these, a quick 503 is kinder than a long wait.
MAX_WAITING_UPLOADS = 8
# Validations have places of their own, so that corrections work while uploads queue.
MAX_VALIDATIONS = 32
