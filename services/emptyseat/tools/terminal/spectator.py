"""Watching a served table from the terminal."""

from emptyseat.client import Client, Update
from emptyseat.tools.terminal import commentary
from emptyseat.tools.terminal.screen import Screen


async def watch(client: Client, token: str, screen: Screen) -> None:
    """Tells what happens until the table is finished, and draws it whenever a person thinks."""
    before: Update | None = None
    async with client.seat(token, on_connection=screen.connection) as table:
        async for update in table:
            screen.learn_names(update)
            _tell(screen, before, update)
            before = update
    screen.say()
    for line in commentary.result(table.latest):
        screen.say(line, "bold")


def _tell(screen: Screen, before: Update | None, update: Update) -> None:
    playing = update.table.stage == "playing"
    if before is not None:
        for line in commentary.comings_and_goings(before.table, update.table):
            screen.say(line, "yellow")
    if before is None or (before.table.stage == "lobby" and playing):
        for line in commentary.line_up(update):
            screen.say(line)
    if commentary.stepped(before, update):
        for line, style in commentary.latest_step(update):
            screen.say(line, style)
        if playing and update.view and (before is None or update.deadline is not None):
            screen.show_table(update)
