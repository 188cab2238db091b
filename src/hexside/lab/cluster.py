"""Games on a Dask cluster. Its scheduler plays again whatever a lost worker had."""

import logging
import threading
import time
from concurrent.futures import CancelledError, Future
from typing import Any

from hexside.engine.errors import BadInput, HexsideError
from hexside.lab.batch import Batch
from hexside.lab.crews import Result, WorkerDied, play_safely
from hexside.lab.notebook import edition

_PATIENCE = 15  # seconds, for the scheduler and for its first worker
_ONE_AT_A_TIME = threading.Lock()  # a process's games share caches, and threads would gain nothing


def _play(batch: Batch, index: int, wanted: str) -> Result:
    if edition() != wanted:
        raise BadInput("a worker of the cluster has another version of Hexside; install the same on all")
    with _ONE_AT_A_TIME:
        return play_safely(batch, index)


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise BadInput(
                "a scheduler needs Dask: install Hexside with its extra, as `.[cluster]`"
            ) from None
        self.address = address
        self._dask: Any = distributed
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        try:
            self._client = self._dask.Client(address, timeout=_PATIENCE, set_as_default=False)
        except Exception as error:
            raise BadInput(f"the scheduler at {address} cannot be reached: {error}") from None
        try:
            self._client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            self._client.close()
            raise BadInput(
                f"the scheduler at {address} has no workers; start `dask worker {address}`"
            ) from None
        self._executor = self._client.get_executor(pure=False)
        self._counted, self._workers = -1.0, 1

    def _lost(self, error: BaseException) -> HexsideError:
        return HexsideError(f"the cluster at {self.address} has failed: {type(error).__name__}: {error}")

    def width(self) -> int:
        if time.monotonic() > self._counted + 5:  # workers come and go
            try:
                self._counted, self._workers = time.monotonic(), max(1, len(self._client.nthreads()))
            except Exception as error:
                raise self._lost(error) from None
        return 4 * self._workers

    def submit(self, batch: Batch, index: int) -> Future[Result]:
        try:
            future: Future[Result] = self._executor.submit(_play, batch, index, edition())
        except Exception as error:
            raise self._lost(error) from None
        return future

    def result(self, future: Future[Result]) -> Result:
        try:
            return future.result()
        except self._dask.KilledWorker:
            raise WorkerDied from None
        except HexsideError:
            raise
        except (Exception, CancelledError) as error:
            raise self._lost(error) from None

    def close(self) -> None:
        self._client.close()
