"""Snakemake finds a logger by its package's name. profiles/default chooses this one."""

from tickertone.workflow.terminal import Terminal as LogHandler

__all__ = ["LogHandler"]
