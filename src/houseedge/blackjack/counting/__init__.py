"""Card counting for any table: systems, index plays, bet ramps and risk.

>>> from houseedge import blackjack as bj
>>> print(bj.counting.indices("6D H17 DAS LS", "hi-lo")[0])
insure at +3 or more
"""

from typing import TYPE_CHECKING

from houseedge._support.lazy import exports

if TYPE_CHECKING:
    from houseedge.blackjack.counting._correlations import Correlations, correlations
    from houseedge.blackjack.counting._fitting import indices
    from houseedge.blackjack.counting._index import Index, Indices
    from houseedge.blackjack.counting._index_file import read_indices, write_indices
    from houseedge.blackjack.counting._ramps import Ramp
    from houseedge.blackjack.counting._run import AtCount, Run, simulate
    from houseedge.blackjack.counting._system import System

__all__ = [
    "AtCount",
    "Correlations",
    "Index",
    "Indices",
    "Ramp",
    "Run",
    "System",
    "correlations",
    "indices",
    "read_indices",
    "simulate",
    "write_indices",
]
__getattr__ = exports(
    __name__,
    {
        "AtCount": "_run",
        "Correlations": "_correlations",
        "Index": "_index",
        "Indices": "_index",
        "Ramp": "_ramps",
        "Run": "_run",
        "System": "_system",
        "correlations": "_correlations",
        "indices": "_fitting",
        "read_indices": "_index_file",
        "simulate": "_run",
        "write_indices": "_index_file",
    },
)
