"""The engine: problems, limits, results, and each classic algorithm written once."""
