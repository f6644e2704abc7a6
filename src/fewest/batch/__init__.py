"""Many searches as one stream: on threads, on executors and on Dask."""
