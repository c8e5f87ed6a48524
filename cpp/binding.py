"""Declares the extension module ``fanograms._core`` to cffi, from the C interface's own header."""

import re
from pathlib import Path

from cffi import FFI

CORE = Path("cpp")  # setuptools runs this from the project's root, and wants relative paths


def _declarations() -> str:
    header = (CORE / "include/fanograms.h").read_text("utf-8")
    return re.sub(r"^#ifdef __cplusplus.*?^#endif|^#[^\n]*", "", header, flags=re.M | re.S)


ffi = FFI()
ffi.cdef(_declarations())
ffi.set_source(
    "fanograms._core",
    '#include "include/fanograms.h"',
    source_extension=".cpp",
    sources=sorted(path.as_posix() for path in CORE.glob("*/*.cpp")),
    depends=sorted(path.as_posix() for path in CORE.glob("*/*") if path.suffix in (".h", ".inc")),
    include_dirs=[str(CORE)],
    define_macros=[("_FILE_OFFSET_BITS", "64")],
    extra_compile_args=["-std=c++17", "-O3", "-g0", "-fvisibility=hidden", "-pthread"],
    extra_link_args=["-pthread"],
)
