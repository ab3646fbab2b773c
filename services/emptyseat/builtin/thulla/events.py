"""What happens at a Thulla table, in words."""

WORDS = {
    "deal": "The cards are dealt, and seat {seat} opens.",
    "card": "Seat {seat} plays {cards}.",
    "trick": "Seat {seat} wins {cards}, which go to the waste.",
    "thulla": "Thulla! Seat {seat} picks up {cards}.",
    "call": "Seat {seat} calls for the next hand.",
    "accept": "Seat {seat} hands over its cards, and is away.",
    "refuse": "Seat {seat} refuses the call.",
    "draw": "Seat {seat} draws {cards} from the waste.",
    "away": "Seat {seat} is away.",
    "lost": "Seat {seat} loses.",
}
KINDS = dict.fromkeys(WORDS)
