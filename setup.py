"""Builds the C++ core. All other metadata is in pyproject.toml."""

import platform
import sysconfig

from setuptools import setup

# One wheel serves every CPython from 3.10 on, except the free-threaded builds.
STABLE_ABI = platform.python_implementation() == "CPython" and not sysconfig.get_config_var(
    "Py_GIL_DISABLED"
)

setup(
    cffi_modules=["cpp/binding.py:ffi"],
    options={"bdist_wheel": {"py_limited_api": "cp310"}} if STABLE_ABI else {},
)
