from emptyseat.games import Event, EventLog


def test_events_are_built_only_when_they_are_read_and_in_order():
    built = []

    def scored(points):
        built.append(points)
        return Event("score", f"{points} points.")

    log = EventLog({"card": "Seat {seat} plays {cards}."})
    log.defer(scored, 1)
    log.clear()
    log.tell("card", 2, "QH")
    log.defer(scored, 4)
    assert not built
    assert log.read() == [
        Event("card", "Seat 2 plays QH.", 2, ("QH",)),
        Event("score", "4 points."),
    ]
