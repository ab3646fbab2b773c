"""The games that come with emptyseat. Each is one folder with a `GAME`, and `BOTS` in `bots/`."""
