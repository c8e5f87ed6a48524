"""Builds databases. Python opens, decodes and reports; the core does every loop over words."""

from .builder import Builder, build
from .summary import BuildSummary

__all__ = ["BuildSummary", "Builder", "build"]
