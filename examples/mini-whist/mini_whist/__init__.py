"""Mini whist: one hand, no trumps. Follow suit, and score a point a trick, less one."""
