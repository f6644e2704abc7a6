"""Each feature's weight in each game, as tools/fit_trays.py writes them."""

GAMES = ("woodoku", "8x8", "10x10")
QUICK_WEIGHTS = {
    "filled": (0.1786, 0.0935, 0.0753),
    "filled_on_rim": (-0.0388, 0.0023, -0.0276),
    "gaps": (0.1832, 0.079, 0.0078),
    "corners": (0.0494, 0.0589, 0.0324),
    "squeezed": (0.0279, 0.0833, 0.0958),
    "dead_ends": (0.0751, 0.0149, 0.0288),
    "cramped": (0.0752, 0.0607, 0.0606),
    "used_boxes": (-0.2067, 0.0, 0.0),
}
WEIGHTS = {
    "filled": (0.212, 0.138, 0.0253),
    "filled_on_rim": (-0.0487, -0.0169, -0.0324),
    "gaps": (0.0813, -0.022, -0.0358),
    "corners": (0.0637, 0.0753, 0.0429),
    "squeezed": (0.0751, 0.1156, 0.1013),
    "dead_ends": (-0.0094, -0.0033, -0.0076),
    "cramped": (0.0692, 0.0436, 0.0503),
    "used_boxes": (-0.1554, 0.0, 0.0),
    "holes": (0.0525, 0.1191, 0.1308),
    "crowding": (0.0291, -0.0398, 0.1007),
    "spread_over_lines": (0.0389, -0.0096, -0.003),
    "spread_over_boxes": (-0.0391, 0.0, 0.0),
    "clearing_shapes": (-0.048, -0.0484, -0.0452),
    "little_room": (-0.2362, -0.1273, -0.1007),
    "little_room_for_bars": (0.3474, 0.5648, 0.3109),
    "little_room_for_slabs": (0.3237, 0.0388, -0.2901),
    "little_room_for_square": (0.0, 1.6204, 2.6819),
}
