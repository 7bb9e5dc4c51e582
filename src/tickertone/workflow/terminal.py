"""The logger plugin: one progress bar, any error and any warning. Snakemake's log has the rest."""

import logging
import os
import re
import shlex
import shutil
import sys
import threading
from collections import Counter
from pathlib import Path
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from tickertone.workflow.home import CLEAR_LINE, ERROR_PREFIX, TERMINAL_VARIABLE
from tickertone.workflow.progress_estimate import ProgressEstimate, format_duration

# Warnings and errors that tell the user nothing, or repeat a job's own message.
REDUNDANT = re.compile(
    r"(?s)^(Exiting because|Warning: the following output files)|"
    r"CalledProcessError.*exit status (1|130)\.|At least one job did not"
)
LOCKED = """Another run is using files that this one needs, or an earlier run was killed.
Wait for it to end. If none of its jobs is left, on a cluster too, run this and then your command:
    {}"""
BAR_WIDTH, MAX_PIPED_LINES, LOG_TAIL_LINES = 20, 10, 15


class Terminal(LogHandlerBase):
    writes_to_stream = True
    writes_to_file = has_formatter = needs_rulegraph = False

    @property
    def has_filter(self) -> bool:
        return not self.is_verbose

    @property
    def is_verbose(self) -> bool:
        settings = self.common_settings
        return settings.verbose or settings.dryrun or settings.printshellcmds or settings.debug_dag

    def __post_init__(self) -> None:
        self.stream = sys.stdout if self.common_settings.stdout else sys.stderr
        self.estimate: ProgressEstimate | None = None
        self.shown_errors: set[str] = set()
        self.piped_line_count, self.closed = 0, threading.Event()
        os.environ[TERMINAL_VARIABLE] = "1"

    def emit(self, record: logging.LogRecord) -> None:
        fields, text = vars(record), record.getMessage()
        event = fields.get("event")
        is_notable = record.levelno >= logging.WARNING and not REDUNDANT.search(text)
        if fields.get("exception") == "LockException":
            self._print_line(ERROR_PREFIX + LOCKED.format(shlex.join([*sys.orig_argv, "--unlock"])))
        elif self.is_verbose:
            if formatted := self.format(record):
                self._print_line(formatted)
        elif event in (LogEvent.RUN_INFO, LogEvent.JOB_INFO, LogEvent.JOB_FINISHED):
            self._update_estimate(event, fields)
        elif text.startswith("Nothing to be done"):
            self._print_line("Nothing to be done: the study is up to date.")
        elif event in (None, LogEvent.ERROR) and is_notable:
            self._print_line(text)
        if event in (LogEvent.JOB_ERROR, LogEvent.GROUP_ERROR):
            for job in fields.get("job_error_info", [fields]):
                self._report_failure(job)

    def close(self) -> None:
        self.closed.set()
        super().close()

    def _update_estimate(self, event: LogEvent, fields: dict[str, Any]) -> None:
        if event == LogEvent.RUN_INFO and not self.estimate:
            self.estimate = ProgressEstimate(Counter(fields["stats"]))
            del self.estimate.pending["total"]
            if not self.common_settings.quiet:
                threading.Thread(target=self._draw_until_closed, daemon=True).start()
        elif self.estimate and event == LogEvent.JOB_INFO:
            self.estimate.start_job(fields["jobid"], fields["rule_name"], fields["threads"])
        elif self.estimate and event == LogEvent.JOB_FINISHED:
            self._finish_job(self.estimate, fields["job_id"])

    def _finish_job(self, estimate: ProgressEstimate, job_id: int) -> None:
        estimate.finish_job(job_id)
        if not estimate.running and self.stream.isatty():
            print(CLEAR_LINE, end="", file=self.stream, flush=True)

    def _report_failure(self, job: dict[str, Any]) -> None:
        """Show the job's own message, once. A job that was killed has left none."""
        if self.estimate:
            self._finish_job(self.estimate, job["jobid"])
        rule = job.get("rule_name") or job["name"]
        log = Path(job["log"][0]) if job["log"] else None
        text = log.read_text(errors="replace") if log and log.is_file() else ""
        _, prefix, message = text.rpartition(ERROR_PREFIX)
        details = prefix + message if prefix else "\n".join(text.splitlines()[-LOG_TAIL_LINES:])
        summary = f"{rule} did not finish." + (f" Its log is {log}" if log else "")
        for line in (summary, details):
            if line and line not in self.shown_errors:
                self.shown_errors.add(line)
                self._print_line(line.rstrip("\n") + ("\n" if line is details else ""))

    def _draw_until_closed(self) -> None:
        while not self.closed.wait(0.5):
            with self.lock or threading.Lock():
                if self.estimate and self.estimate.running:
                    self._draw_bar(self.estimate)

    def _draw_bar(self, estimate: ProgressEstimate) -> None:
        """In place on a terminal. In a pipe, a line for each tenth of the work."""
        fraction, seconds = estimate.measure_progress()
        bar = ("#" * int(fraction * BAR_WIDTH)).ljust(BAR_WIDTH, ".")
        rules = ", ".join(rule for rule, _, _ in estimate.running.values())
        line = f"[{bar}] {fraction:4.0%}  about {format_duration(seconds)} left  {rules}"
        if self.stream.isatty():
            self.stream.write(CLEAR_LINE + line[: shutil.get_terminal_size().columns - 1])
            self.stream.flush()
        elif fraction * MAX_PIPED_LINES >= self.piped_line_count:
            self.piped_line_count = int(fraction * MAX_PIPED_LINES) + 1
            self._print_line(line)

    def _print_line(self, text: str) -> None:
        print(CLEAR_LINE + text if self.stream.isatty() else text, file=self.stream, flush=True)
