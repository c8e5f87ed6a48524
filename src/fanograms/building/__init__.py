"""Builds databases. Python opens, decodes and reports; the core does every loop over words."""

from .builder import Builder
from .operations import build, merge, update
from .summary import BuildSummary

__all__ = ["BuildSummary", "Builder", "build", "merge", "update"]
