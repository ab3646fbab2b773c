"""The NATS users and what each may do: one source for the local stack and for deployments."""

import json
from collections.abc import Iterable
from dataclasses import dataclass

from emptyseat.bus import subjects

# The JetStream API reaches every stream of an account, so the seeds have one to themselves. A bot
# may answer to any subject that its caller names, so both live in one that stores nothing.
TABLES, SEEDS, BOTS = "TABLES", "SEEDS", "BOTS"
# NATS's own account, which has no user. A cluster keeps its state under this name.
_SYSTEM = "$SYS"
_WITH_BUCKETS = (TABLES, SEEDS)
# All that passes between our accounts, as (from, to, subject). These are shared as streams: a
# shared service would rename the reply subject, and workers answer only to inboxes.
_CROSSINGS = (
    (TABLES, SEEDS, subjects.SEEDS_ARCHIVED),
    (TABLES, BOTS, "bots.>"),
    (BOTS, TABLES, f"{subjects.inbox('coordinator')}.>"),
    (BOTS, TABLES, f"{subjects.inbox('gateway')}.>"),
)
_BUCKETS = (
    "$KV.>",
    *(f"$JS.API.STREAM.{verb}.*" for verb in ("CREATE", "UPDATE", "INFO", "MSG.GET", "MSG.DELETE")),
)
_CONSUMED = ("KV_finished", "KV_turns")
_FINISHED_TABLES_AND_TURNS = (
    "$KV.finished.*",
    *(
        f"$JS.API.STREAM.{verb}.{stream}"
        for stream in _CONSUMED
        for verb in ("INFO", "MSG.GET", "MSG.DELETE")
    ),
    *(
        f"$JS.API.CONSUMER.{verb}.{stream}.{subjects.ARCHIVERS}"
        for stream in _CONSUMED
        for verb in ("DURABLE.CREATE", "INFO", "MSG.NEXT")
    ),
    "$JS.ACK.>",
)
_JOURNAL = ("$KV.archive.>", *(f"$JS.API.STREAM.MSG.{v}.KV_archive" for v in ("GET", "DELETE")))
_FORMS_TO_MIGRATE = (f"$JS.API.STREAM.{verb}.KV_forms" for verb in ("INFO", "MSG.GET", "DELETE"))
_ARCHIVERS_STORES = (*_FINISHED_TABLES_AND_TURNS, *_JOURNAL, *_FORMS_TO_MIGRATE)


@dataclass(frozen=True)
class User:
    name: str
    account: str
    publish: tuple[str, ...]
    """With none, it may only answer requests."""
    subscribe: tuple[str, ...]

    @property
    def password_variable(self) -> str:
        return f"NATS_PASSWORD_{self.name.upper().replace('-', '_')}"


def worker_user(game: str) -> str:
    return f"worker-{game}"


def outside_user(game: str, level: str) -> str:
    return f"bot-{game}-{level}"


def users(games: Iterable[str], outside: Iterable[tuple[str, str]] = ()) -> list[User]:
    dealer, coordinator, gateway, archiver, caller = (
        f"{subjects.inbox(name)}.>"
        for name in ("dealer", "coordinator", "gateway", "archiver", "caller")
    )

    def bot(name: str, subject: str) -> User:
        return User(name, BOTS, (), (f"{subject} {subjects.WORKERS_QUEUE}",))

    return [
        User("dealer", SEEDS, _BUCKETS, (dealer, subjects.SEEDS_ARCHIVED)),
        User(
            "coordinator",
            TABLES,
            (
                *_BUCKETS,
                "bots.>",
                "views.>",
                "feeds.>",
                "tables.>",
                "coordinators.>",
                subjects.SERVER_REPORTS,
                coordinator,
                gateway,
            ),
            ("tables.>", "coordinators.>", "gateways.>", coordinator),
        ),
        User(
            "gateway", TABLES, ("tables.>", "bots.>", "gateways.>"), ("views.>", "feeds.>", gateway)
        ),
        User(
            "archiver",
            TABLES,
            (*_ARCHIVERS_STORES, subjects.SEEDS_ARCHIVED, coordinator, gateway),
            (subjects.ARCHIVE, archiver),
        ),
        # A studio's own game server, which wants only the bots.
        User("caller", BOTS, ("bots.>",), (caller, "_INBOX.>")),
        *(bot(worker_user(game), subjects.bot(game, "*")) for game in games),
        *(bot(outside_user(game, level), subjects.bot(game, level)) for game, level in outside),
    ]


def accounts_config(everyone: list[User]) -> str:
    """The `accounts` block of a nats-server configuration. It holds no password."""
    reports = {"service": subjects.SERVER_REPORTS, "response_type": "stream", "accounts": [TABLES]}
    lines = [
        "# Made by `emptyseat nats-config`. Passwords come from the environment.",
        "accounts {",
        f"  {json.dumps(_SYSTEM)} {{",
        f"    exports: [{json.dumps(reports)}]",
        "  }",
    ]
    for account in (TABLES, SEEDS, BOTS):
        lines += [f"  {account} {{", *(f"    {line}" for line in _reach(account)), "    users: ["]
        lines += [f"      {line}" for u in everyone if u.account == account for line in _entry(u)]
        lines += ["    ]", "  }"]
    return "\n".join([*lines, "}", ""])


def _reach(account: str) -> list[str]:
    exports = [
        {"stream": subject, "accounts": [to]}
        for source, to, subject in _CROSSINGS
        if source == account
    ]
    imports = [
        {"stream": {"account": source, "subject": subject}}
        for source, to, subject in _CROSSINGS
        if to == account
    ]
    if account == TABLES:
        imports.append({"service": {"account": _SYSTEM, "subject": subjects.SERVER_REPORTS}})
    lines = ["jetstream: enabled"] if account in _WITH_BUCKETS else []
    for name, entries in (("exports", exports), ("imports", imports)):
        if entries:
            lines += [f"{name}: [", *(f"  {json.dumps(entry)}" for entry in entries), "]"]
    return lines


def _entry(user: User) -> list[str]:
    publish = f"publish: {{allow: {json.dumps(user.publish)}}}"
    return [
        "{",
        f'  user: "{user.name}"',
        f"  password: ${user.password_variable}",
        "  permissions: {",
        f"    {publish if user.publish else 'allow_responses: true'}",
        f"    subscribe: {{allow: {json.dumps(user.subscribe)}}}",
        "  }",
        "}",
    ]
