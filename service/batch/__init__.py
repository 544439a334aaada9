"""A folder of results that people keep: `akari batch` fills it, and `akari correct` mends it.

command      a batch from start to end
correct      one correction from start to end
settings     what is asked of every input, and what decides whether a result is redone
listing      the inputs, and where each one's overlay belongs
plan         which results are kept, redone or dropped
work         what a worker does for one input
dispatch     keeps an Executor fed; cluster is the Executor on Dask
folder       the output folder: its lock, and writing that spares other people's files
record       one line of results.jsonl, in today's format or an earlier one
journal      results.jsonl, and the files that its lines own
corrections  the user's own readings, which no run drops
boards       a record's boards one by one, for the table and the gallery
table        results.csv and boards.csv
gallery      index.html, from the parts in page/
summary      the closing words
"""
