"""How discs slide, collide and drop. The referee and the bots share it."""
