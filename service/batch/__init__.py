"""`akari batch`: many inputs into one folder of results, in a run that can always be resumed.

command   the run from start to end
listing   the inputs, and where each one's overlay belongs
work      what a worker does for one input
dispatch  keeps an Executor fed; cluster is the Executor on Dask
folder    the output folder: its lock, and writing that spares other people's files
record    one line of results.jsonl
journal   results.jsonl, which is all that a run remembers
table     results.csv
gallery   index.html, from the parts in page/
summary   the closing words
"""
