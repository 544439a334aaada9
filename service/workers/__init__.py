"""Warm worker processes, behind the standard Executor interface.

pool     the Executor: a queue, and a thread for each worker
process  one worker, as its parent sees it
child    what runs in a worker
wire     the messages between the two
warm     what a worker does before its first task
"""
