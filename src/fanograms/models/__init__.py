"""Probability distributions over the next word."""

from .classifier import Classifier
from .distribution import Evaluation, TokenScore
from .language_model import LanguageModel
from .mixture import Mixture

__all__ = ["Classifier", "Evaluation", "LanguageModel", "Mixture", "TokenScore"]
