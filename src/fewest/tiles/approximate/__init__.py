"""Short solutions for tiles, without waiting for a proof: `quick` and `anytime`."""
