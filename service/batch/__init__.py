"""A folder of results that people keep. `akari batch` fills it; `correct` and `review` mend it.

The rule: a result belongs to its input's content, and only the user removes what cannot be made
again.

command      a batch from start to end
listing      the inputs, and where each one's overlay belongs
run          which result each input has, and which are kept, redone or dropped
work         what a worker does for one input; facts is what it works out for the tables
dispatch     keeps an Executor fed; cluster is the Executor on Dask
archive      a finished folder, opened to correct it
settings     the task and options, and the version of the code
record       one line of results.jsonl
store        results.jsonl, and the files that its lines own
corrections  the user's own readings, which no run drops
older        what earlier releases stored, lifted to today's form
folder       the lock, and writing that spares other people's files
overviews    writes the tables (table) and index.html (gallery)
summary      the closing words
"""
