"""NumPy, imported on first use: it takes many times as long to import as all the rest."""

import os
import threading
from typing import TYPE_CHECKING

__all__ = ["np"]

# A child that was forked while another thread imported it would wait for that thread for ever.
importing = threading.RLock()
os.register_at_fork(
    before=importing.acquire, after_in_parent=importing.release, after_in_child=importing.release
)


class LazyNumpy:
    def __getattr__(self, name: str) -> object:
        with importing:
            import numpy
        value: object = getattr(numpy, name)
        setattr(self, name, value)
        return value


if TYPE_CHECKING:
    import numpy as np
else:
    np = LazyNumpy()
