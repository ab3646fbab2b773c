"""A studio's own euchre server, written from the docs alone. It imports nothing of ours."""

SUITS = "CDHS"
RANKS = ["9", "10", "J", "Q", "K", "A"]
SAME_COLOUR = dict(zip("CDHS", "SHDC", strict=True))


class Hand:
    """One hand. `ask` is given a view, and awaited for that seat's move."""

    def __init__(self, options, dealer, chance, ask):
        self.options, self.dealer, self.ask = options, dealer, ask
        deck = chance.sample([rank + suit for rank in RANKS for suit in SUITS], 24)
        self.hands, self.upcard = [deck[i : i + 5] for i in range(0, 20, 5)], deck[20]
        self.trump = self.maker = self.discard = None
        self.alone, self.out = False, set()
        self.bids, self.tricks, self.trick, self.taken = [], [], [], [0, 0]

    async def play(self):
        await self.bid()
        if self.bids[-1][1].startswith("order") and self.dealer not in self.out:
            await self.pick_up()
        if self.alone and self.options.get("defend_alone"):
            await self.ask_the_defenders()
        left_leads = self.alone and self.options.get("loner_left_leads")
        leader = self.seats_from((self.maker if left_leads else self.dealer) + 1)[0]
        for _ in range(5):
            leader = await self.play_trick(leader)

    async def bid(self):
        for turn in range(8):
            seat = (self.dealer + 1 + turn) % 4
            move = await self.move(seat, "bid", self.bids_open(seat, turn))
            self.bids.append([seat, move])
            if move != "pass":
                self.trump = self.upcard[-1] if turn < 4 else move.split()[1]
                self.maker, self.alone = seat, move.endswith("alone")
                self.out = {(seat + 2) % 4} if self.alone else set()
                return

    def bids_open(self, seat, turn):
        suits = [suit for suit in SUITS if (suit == self.upcard[-1]) == (turn < 4)]
        if self.options.get("must_hold_trump"):
            cards = self.hands[seat] + [self.upcard] * (seat == self.dealer)
            held = [suit for suit in suits if any(card[-1] == suit for card in cards)]
            suits = held if held or turn < 7 else suits
        endings = [" alone"] if turn == 1 and self.options.get("canadian_loner") else ["", " alone"]
        named = ["order" if turn < 4 else f"call {suit}" for suit in suits]
        return [bid + ending for bid in named for ending in endings] + ["pass"] * (turn < 7)

    async def pick_up(self):
        hand = self.hands[self.dealer]
        cards = hand + [self.upcard] * self.options.get("discard_upcard", False)
        hand.append(self.upcard)
        move = await self.move(self.dealer, "discard", [f"discard {card}" for card in cards])
        self.discard = move.split()[1]
        hand.remove(self.discard)

    async def ask_the_defenders(self):
        for seat in ((self.maker + 1) % 4, (self.maker + 3) % 4):
            move = await self.move(seat, "defend", ["defend", "defend alone"])
            self.bids.append([seat, move])
            if move == "defend alone":
                self.out.add((seat + 2) % 4)
                return

    async def play_trick(self, leader):
        led = None
        for seat in self.seats_from(leader):
            hand = self.hands[seat]
            following = [card for card in hand if self.suit_of(card) == led]
            card = await self.move(seat, "play", following or hand)
            hand.remove(card)
            self.trick.append([seat, card])
            led = led or self.suit_of(card)
        winner, _ = max(self.trick, key=lambda play: self.power(play[1], led))
        self.tricks, self.trick = [*self.tricks, self.trick], []
        self.taken[winner % 2] += 1
        return winner

    def seats_from(self, first):
        return [seat % 4 for seat in range(first, first + 4) if seat % 4 not in self.out]

    def suit_of(self, card):
        return self.trump if card == "J" + SAME_COLOUR[self.trump] else card[-1]

    def power(self, card, led):
        suit = self.suit_of(card)
        bower = suit == self.trump and card[0] == "J"
        return suit == self.trump, suit == led, bower, card[-1] == suit, RANKS.index(card[:-1])

    async def move(self, seat, phase, legal):
        if len(legal) == 1 and phase == "play":
            return legal[0]
        shared = ("options", "dealer", "upcard", "bids", "trump", "maker", "alone", "taken")
        view = {name: getattr(self, name) for name in (*shared, "tricks", "trick")}
        view |= {"seat": seat, "to_move": seat, "phase": phase, "legal": legal, "score": [0, 0]}
        view |= {"hand": self.hands[seat], "discard": self.discard if seat == self.dealer else None}
        return await self.ask(view)
