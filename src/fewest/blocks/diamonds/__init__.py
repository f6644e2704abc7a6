"""The cheapest way to collect the diamonds, or to empty the board: `cover`, and IDA* with it."""
