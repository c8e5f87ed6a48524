"""Building on dask.distributed. ``cpp/build/shards.h`` explains the steps."""

from .client import Cluster

__all__ = ["Cluster"]
