"""Each feature's weight in each game, as tools/fit_trays.py writes them."""

GAMES = ("woodoku", "8x8", "10x10")
QUICK_WEIGHTS = {
    "filled": (0.2011, 0.1198, 0.1155),
    "filled_on_rim": (-0.0635, -0.0518, -0.0275),
    "gaps": (0.1772, 0.0405, 0.0154),
    "corners": (0.0673, 0.0498, 0.0726),
    "squeezed": (0.048, 0.0906, 0.0941),
    "jutting": (0.0488, 0.122, 0.0996),
    "cramped": (0.0629, 0.0555, 0.0767),
    "used_boxes": (-0.229, 0.0, 0.0),
}
WEIGHTS = {
    "filled": (0.1758, 0.1193, 0.0675),
    "filled_on_rim": (-0.0574, -0.0364, -0.0099),
    "gaps": (0.1485, 0.0244, 0.0293),
    "corners": (0.0384, 0.0511, 0.0732),
    "squeezed": (0.0282, 0.0948, 0.0812),
    "jutting": (0.0512, 0.0703, 0.0567),
    "cramped": (0.0604, 0.0447, 0.0629),
    "used_boxes": (-0.2185, 0.0, 0.0),
    "holes": (0.0037, 0.1184, 0.1178),
    "crowding": (0.1219, 0.0469, 0.1013),
    "spread_over_lines": (0.034, -0.0086, -0.0101),
    "spread_over_boxes": (-0.0276, 0.0, 0.0),
    "clearing_shapes": (-0.0465, -0.0446, -0.0516),
    "little_room": (-0.2296, -0.1885, -0.1942),
    "little_room_for_bars": (0.3527, 0.3609, 0.2925),
    "little_room_for_slabs": (0.2374, 0.0399, -0.3005),
    "little_room_for_square": (0.0, 1.0157, 1.999),
    "blocked_shapes": (0.0437, 0.2218, 0.2785),
    "gaps_along_boxes": (-0.0222, 0.0, 0.0),
}
