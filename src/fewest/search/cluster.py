"""What is particular to Dask. Imported only once the caller has a Dask client."""

from typing import Any

from distributed import Client, WorkerPlugin

from fewest.search import remote


def client_of(executor: Any) -> Any:
    # `Client.get_executor()` offers no public way back to its client.
    return executor if isinstance(executor, Client) else executor._client


class Delivery(WorkerPlugin):
    """The scheduler sends a plugin to each worker once, also to one that joins later."""

    def __init__(self, token: str, shared: object) -> None:
        self.token, self.shared = token, shared

    def setup(self, worker: object) -> None:
        remote.keep(self.token, self.shared)

    def teardown(self, worker: object) -> None:
        remote.kept.pop(self.token, None)
