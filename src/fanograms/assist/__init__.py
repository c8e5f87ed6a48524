"""Predictive typing and spelling correction."""

from .predictor import Predictor, Suggestion
from .speller import Correction, Misspelling, Speller

__all__ = ["Correction", "Misspelling", "Predictor", "Speller", "Suggestion"]
