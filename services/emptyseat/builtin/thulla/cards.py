"""The 52 cards. Aces are high, and there are no trumps."""

from emptyseat.games import Pack, Ranking

PACK = Pack("2 3 4 5 6 7 8 9 10 J Q K A")
RANKING = Ranking(PACK)
RANKS = 13
ACE_OF_SPADES = PACK.index["AS"]
