"""One task done on each input in turn. One bad input never stops the rest."""

from dataclasses import dataclass, replace

from akari import AkariError, Result
from akari.options import Options, Task
from akari.outputs import refuse_to_debug_over
from akari.pipeline import run
from akari.service.cli.overlays import Overlays
from akari.service.cli.terminal import Report, progress_line
from akari.service.shell.exits import Exit, exit_of_error, exit_of_result
from akari.service.shell.inputs import Item
from akari.service.shell.messages import tell


@dataclass(frozen=True)
class Job:
    task: Task
    options: Options
    report: Report
    overlays: Overlays | None

    def run(self, items: list[Item]) -> Exit:
        refuse_to_debug_over(self.options.debug, (item.path for item in items if item.path))
        worst = Exit.DONE
        for number, item in enumerate(items, 1):
            options = self.options
            if options.debug and len(items) > 1:
                options = replace(options, debug=options.debug / f"{number}-{item.relative.stem}")
            worst = max(worst, self._run_one(item, options))
        return worst

    def _run_one(self, item: Item, options: Options) -> Exit:
        try:
            with progress_line(item.name) as progress:
                result = run(self.task, item.open(), options, progress)
        except AkariError as error:
            self.report.failure(item.name, error)
            return exit_of_error(error)
        self.report.result(result)
        return max(exit_of_result(self.task, result), self._draw(item, result))

    def _draw(self, item: Item, result: Result) -> Exit:
        if self.overlays is None:
            return Exit.DONE
        try:
            path, warnings = self.overlays.save(item, result)
        except AkariError as error:
            tell("error", item.name, error.message)
            return exit_of_error(error)
        for warning in warnings:
            tell("warning", item.name, warning)
        tell("saved", str(path))
        return Exit.DONE
