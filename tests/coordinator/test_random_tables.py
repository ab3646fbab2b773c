"""Throws random requests, time, outages and changes of owner at tables of every kind."""

import math
import os
from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest

from emptyseat.api import seat as says
from emptyseat.api.problems import Refused
from emptyseat.api.tables import NewPlayer, NewTable, Player, TableSettings
from emptyseat.bus import requests
from emptyseat.coordinator.table import messages
from emptyseat.games.verify import mismatches
from emptyseat.stored.result import result_of
from emptyseat.stored.table import as_time, read_table
from tests.coordinator.room import START, Room

pytestmark = pytest.mark.usefixtures("example_games")
SEEDS = int(os.environ.get("RANDOM_TABLES", "2"))
"""Of each kind and game. Raise it after changing the table's logic."""
KINDS = ("friends", "quick_match", "seated", "timed", "correspondence", "drop_in")
GAMES = ("euchre", "thulla", "hearts", "ludo")
ONE_ROUND = ("thulla", "ludo")
GAME_METHODS = ("play", "shuffled", "view", "public_view", "events", "legal", "scores", "settled")


def order_for(kind, game, random):
    bot = "easy" if game in ("euchre", "thulla") else "random"
    seats = 4 if game in ("euchre", "hearts") else random.randint(2, 4)
    over_days = kind == "correspondence"
    settings = TableSettings(
        correspondence=over_days,
        drop_in=kind == "drop_in" or (kind == "quick_match" and game not in ONE_ROUND),
        turn_seconds=86400 if over_days else random.choice([5, 30, 600]),
        hold_seconds=random.choice([25, 600]),
        idle_turns=random.choice([None, 1, 3]),
        pause_seconds=random.choice([0, 0, 1000]),
        wait_for_host=kind == "friends" and random.random() < 0.3,
        stand_in=bot,
        hints=True,
        chat=True,
    )
    order, bots = NewTable(game=game, seats=seats, settings=settings), random.randrange(seats)
    if kind in ("seated", "timed"):
        order.players = [NewPlayer(id=f"p{number}") for number in range(seats - bots)]
        order.starts_at = as_time(START + 500) if kind == "timed" else None
    else:
        order.host = Player(id="p0")
    if kind == "quick_match":
        return requests.CreateMatch(order, 20, min_people=random.randint(1, 2))
    order.bots = [bot] * bots
    return requests.Create(order)


class CheckedRoom(Room):
    """Checks every step of the machine against what must always hold."""

    def __init__(self, create, seed):
        self.steps_at = Counter()
        self.outcomes, self.deadlines, self.removed = {}, {}, set()
        super().__init__(create=create, seed=seed)

    def check(self, step):
        super().check(step)
        stored = self.stored
        self.steps_at[self.now, stored.revision] += 1
        assert self.steps_at[self.now, stored.revision] < 200, "it spins"
        if step.write:
            again = read_table(step.write, "t", finished=stored.stage == "finished")
            assert (again.seats, again.waits) == (stored.seats, stored.waits)
        if self.table.sleeps_from() <= self.now < step.wake_at - 1:
            assert stored.idle_until <= step.wake_at, "it would oversleep"
        for seat in stored.people().values():
            if seat.outcome:
                told = self.outcomes.setdefault(seat.stay, (seat.outcome, seat.place))
                assert told in ((seat.outcome, seat.place), (seat.outcome, None))
        if stored.settings.correspondence:
            assert "held" not in [seat.status for seat in stored.people().values()]
            for wait in stored.waits:
                begun = (wait.seat, wait.what, wait.since)
                assert self.deadlines.setdefault(begun, wait.until) == wait.until
        assert not self.removed & stored.player_ids(), "someone whom the host removed is back"
        for effect in step.effects:
            match effect:
                case messages.Show(updates):
                    for channel, update in updates.items():
                        self.check_update(update, stored.channels().get(channel))
                case messages.ShowSpectators(update):
                    self.check_update(update, None)
                case messages.Answer(msgspec.Raw() as update):
                    self.check_update(update, msgspec.json.decode(update)["seat"])

    def check_update(self, data, number):
        """It has the view of its own seat or of none, and no other seat's sealed card."""
        stored, update = self.stored, msgspec.json.decode(data)
        playing = number is not None and not stored.seat(number).played_by
        if view := update["view"]:
            assert view["seat"] == (number if playing else None)
            assert playing or not view.get("hand")
        assert not update.get("record") or stored.stage == "finished"
        if stored.rounds == 1:  # Later, the card may have been seen in an earlier hand.
            update["table"].pop("dealing", None)
            for turn, sealed in stored.sealed.items():
                if not playing or turn // 3 != number:
                    assert f"{sealed.move.split()[-1]}'" not in str(update)


class Mischief:
    """What can happen to a table. `HOW_OFTEN` gives each its weight."""

    def __init__(self, room, random, monkeypatch):
        self.room, self.random, self.monkeypatch = room, random, monkeypatch

    def anyone(self):
        return self.random.choice(list(self.room.claims))

    def any_player(self):
        return f"p{self.random.randrange(6)}"

    def any_seat(self):
        return self.random.randrange(5)

    def join(self):
        room, player = self.room, Player(id=self.any_player())
        party = [player, *[Player(id=f"{player.id}'s friend")] * (self.random.random() < 0.2)]
        asked = requests.JoinMatch(party) if room.stored.quick_match else requests.Join(player)
        for claim in room.ask(asked).claims:
            room.claims[claim.channel] = claim
            room.connect(claim.channel)

    def connect(self):
        self.room.connect(self.anyone(), since_turn=0, resuming=self.random.random() < 0.5)

    def drop(self):
        self.room.drop(self.anyone(), our_fault=self.random.random() < 0.5)

    def ready(self):
        for channel in self.room.claims:
            with suppress(Refused):
                self.room.say(channel, says.Ready())

    def move(self):
        room, state = self.room, self.room.table.state
        for number, turn in state.movers().items():
            if room.stored.seat(number).player and self.random.random() < 0.7:
                move = self.random.choice([*state.referee.legal(number, room.stored), "nonsense"])
                room.say(room.stored.channel(number), says.Move(turn=turn, move=move))
                return

    def speak(self):
        seat, other = self.any_seat(), self.any_seat()
        actions = [
            says.AddBot(bot=self.room.stored.settings.stand_in),
            says.Sit(seat=seat),
            says.Swap(seats=(seat, other)),
        ]
        actions += [says.Salt(salt=f"0{seat}"), says.AskHint(), says.Say(text="hello")]
        self.room.say(self.anyone(), self.random.choice(actions))

    def remove(self):
        room, before = self.room, self.room.stored.player_ids()
        room.say(self.anyone(), says.Remove(seat=self.any_seat()))
        room.removed |= before - room.stored.player_ids()

    def leave(self):
        if self.random.random() < 0.5:
            self.room.say(self.anyone(), self.random.choice(says.DEPARTURES)())
        else:
            ways = [requests.Remove, *[requests.EndSearch] * self.room.stored.quick_match]
            self.room.ask(self.random.choice(ways)(self.any_player()))

    def erase(self):
        self.room.ask(requests.Erase(player_id := self.any_player()))
        assert self.room.stored.over or f'"{player_id}"'.encode() not in self.room.written

    def watch(self):
        self.room.watch(since_turn=0)

    def answer(self):
        if self.room.reported(messages.AskBot):
            self.room.answer(self.random.choice([None, b"rubbish", "nonsense"]))

    def wait(self):
        long = self.room.stored.settings.turn_seconds if self.room.stored.steps else 30
        self.room.wait(self.random.choice([0.1, 2, 2, 30, min(long, 200)]))

    def sleep(self):
        room = self.room
        if room.table.sleeps_from() <= room.now:
            room.now = self.random.choice([room.stored.idle_until, room.now + 1])
            room.change_owner(outage_ended=0)

    def change_owner(self):
        self.room.now += self.random.choice([-3, 0, 5, 100])
        self.room.dealer_up = self.room.outbox_up = self.random.random() < 0.8
        self.room.change_owner(self.random.choice([0, math.inf]))

    def gateways(self):
        lost = self.random.choice([{}, {"gateway": self.room.now - 2}])
        down = bool(lost) and self.random.random() < 0.5
        self.room.send(messages.GatewaysChanged(lost, down))

    def crash(self):
        """Has a method of the game's fail for a minute."""
        if self.room.stored.game in ("hearts", "ludo"):
            kind, name = type(self.room.game), self.random.choice(GAME_METHODS)
            with self.monkeypatch.context() as patch:
                patch.setattr(kind, name, lambda *_: 1 / 0)
                self.room.wait(60)


HOW_OFTEN = {
    Mischief.move: 40,
    Mischief.wait: 15,
    Mischief.connect: 12,
    Mischief.join: 8,
    Mischief.speak: 6,
    Mischief.ready: 6,
    Mischief.drop: 6,
    Mischief.sleep: 5,
    Mischief.answer: 4,
    Mischief.remove: 3,
    Mischief.change_owner: 3,
    Mischief.gateways: 2,
    Mischief.erase: 2,
    Mischief.watch: 1,
    Mischief.leave: 1,
    Mischief.crash: 0.2,
}


def check_result(stored):
    seats = result_of(stored).seats
    assert None not in [stored.seat(seat.seat).outcome for seat in seats]
    walked_out = [s for s in seats if s.outcome in ("left", "forfeited") and s.joined_turn is None]
    for seat in seats:
        assert (seat.place is None) == (seat.outcome in ("left", "forfeited", "void"))
        assert seat.outcome != "lost" or seat.place > 1 or walked_out
        partners = [s for s in seats if s.place and seat.side is not None and s.side == seat.side]
        assert len({(each.outcome, each.place) for each in partners}) <= 1
    if stored.closed != "rules_error":
        assert mismatches(stored.record()) == []


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(
    ("kind", "game"),
    [(k, g) for k in KINDS for g in GAMES if not (k == "drop_in" and g in ONE_ROUND)],
)
def test_whatever_happens_a_table_keeps_its_secrets_and_ends_fairly(kind, game, seed, monkeypatch):
    random = Random(f"{kind} {game} {seed}")
    room = CheckedRoom(order_for(kind, game, random), seed)
    mischief = Mischief(room, random, monkeypatch)
    for happen in random.choices(list(HOW_OFTEN), list(HOW_OFTEN.values()), k=250):
        if room.stored.over:
            break
        with suppress(Refused):
            happen(mischief)
    room.dealer_up = room.outbox_up = True
    if room.stored.stage != "finished":
        room.change_owner()
        assert room.wake_at < math.inf or room.stored.stage == "finished", "it never wakes"
        if game in ONE_ROUND or seed % 2:
            room.wait(1000 * 86400)
        else:
            room.ask(requests.Close())
    assert room.stored.stage == "finished"
    check_result(room.stored)
