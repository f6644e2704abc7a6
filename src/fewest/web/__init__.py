"""The page of `fewest serve`: a few routes, and static files. The routes are no API."""
