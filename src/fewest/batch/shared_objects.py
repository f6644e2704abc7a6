"""The large objects, such as word graphs, that a worker keeps by token between tasks."""

CAPACITY = 4

kept: dict[str, object] = {}


def keep(token: str, shared: object) -> None:
    kept[token] = shared
    for old in list(kept)[:-CAPACITY]:
        kept.pop(old, None)
