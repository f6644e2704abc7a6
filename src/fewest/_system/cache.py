"""The cache folder. All in it can be built again."""

import os


def cache_folder() -> str:
    if folder := os.environ.get("FEWEST_CACHE"):
        return folder
    import platformdirs

    return platformdirs.user_cache_dir("fewest", appauthor=False)
