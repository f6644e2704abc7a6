"""Each feature's weight in each game, as tools/fit_trays.py writes them."""

GAMES = ("woodoku", "8x8", "10x10")
QUICK_WEIGHTS = {
    "filled": (0.1969, 0.0708, 0.118),
    "filled_on_rim": (-0.0427, -0.002, 0.0046),
    "gaps": (0.2225, 0.1006, 0.1718),
    "corners": (0.027, 0.0363, 0.0126),
    "squeezed": (-0.0535, 0.0241, -0.0301),
    "dead_ends": (0.0448, 0.0954, 0.0612),
    "cramped": (0.0232, 0.0503, 0.0369),
    "used_boxes": (-0.0998, 0.0, 0.0),
}
WEIGHTS = {
    "filled": (0.0367, -0.1199, -0.0438),
    "filled_on_rim": (-0.063, 0.0103, -0.0025),
    "gaps": (0.1676, 0.0238, 0.088),
    "corners": (0.0415, 0.0355, 0.0303),
    "squeezed": (-0.0214, 0.0582, 0.0218),
    "dead_ends": (0.0444, 0.0676, 0.0343),
    "cramped": (0.0422, 0.0577, 0.062),
    "used_boxes": (-0.131, 0.0, 0.0),
    "holes": (0.037, 0.1672, 0.1238),
    "crowding": (0.1489, 0.1152, 0.14),
    "blocked_shapes": (-0.0242, -0.0266, 0.0085),
    "scarce_places": (-0.0159, 0.0799, -0.0167),
    "spread_over_lines": (0.0807, 0.0968, 0.0938),
    "spread_over_boxes": (0.0297, 0.0, 0.0),
    "nearly_full_lines": (0.0525, 0.0413, 0.0079),
    "half_full_lines": (0.0174, -0.0033, -0.0136),
}
