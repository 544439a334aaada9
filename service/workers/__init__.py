"""Warm worker processes, behind the standard Executor interface.

pool     the Executor: a queue, and a thread for each worker
process  one worker, as its parent sees it
child    what runs in a worker
wire     the messages between the two
warm     what a worker does before its first task
"""

# One picture is too small a job to share out: more threads cost CPU time and save none.
# The libraries read these as they are imported. A value that the user has set is kept.
THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OMP_THREAD_LIMIT",
    "OPENBLAS_NUM_THREADS",
    "OPENCV_FOR_THREADS_NUM",
    "VECLIB_MAXIMUM_THREADS",
)
