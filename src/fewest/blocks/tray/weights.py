"""Each feature's weight in each game, as tools/fit_trays.py writes them."""

GAMES = ("woodoku", "8x8", "10x10")
QUICK_WEIGHTS = {
    "filled": (0.2011, 0.1176, 0.1029),
    "filled_on_rim": (-0.0635, -0.0424, -0.0276),
    "gaps": (0.1772, 0.0609, 0.0129),
    "corners": (0.0673, 0.0525, 0.0517),
    "squeezed": (0.048, 0.0821, 0.0741),
    "jutting": (0.0488, 0.1157, 0.1149),
    "cramped": (0.0629, 0.0517, 0.0535),
    "used_boxes": (-0.229, 0.0, 0.0),
}
WEIGHTS = {
    "filled": (0.1758, 0.0955, 0.0755),
    "filled_on_rim": (-0.0574, -0.0279, -0.0056),
    "gaps": (0.1485, 0.0368, -0.0035),
    "corners": (0.0384, 0.0512, 0.0501),
    "squeezed": (0.0282, 0.0899, 0.0803),
    "jutting": (0.0512, 0.0659, 0.0755),
    "cramped": (0.0604, 0.0434, 0.0428),
    "used_boxes": (-0.2185, 0.0, 0.0),
    "holes": (0.0037, 0.1223, 0.1194),
    "crowding": (0.1219, 0.0626, 0.0444),
    "spread_over_lines": (0.034, 0.0024, -0.0104),
    "spread_over_boxes": (-0.0276, 0.0, 0.0),
    "clearing_shapes": (-0.0465, -0.0421, -0.0453),
    "little_room": (-0.2296, -0.1769, -0.1795),
    "little_room_for_bars": (0.3527, 0.3618, 0.4868),
    "little_room_for_slabs": (0.2374, 0.0742, -0.1081),
    "little_room_for_square": (0.0, 0.9209, 1.8596),
    "blocked_shapes": (0.0437, 0.1926, 0.2295),
    "gaps_along_boxes": (-0.0222, 0.0, 0.0),
}
