"""The options: `declared` once, checked by `parsers`, and typed for callers in `keywords`."""

from akari.options.declared import OPTIONS, TASKS, Command, Option, Options, Task

__all__ = ["OPTIONS", "TASKS", "Command", "Option", "Options", "Task"]
