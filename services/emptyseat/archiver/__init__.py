"""The archiver: moves finished tables from JetStream to SQL, and answers for them afterwards.

`intake` copies each table as it ends, and `sweeper` later frees its room in NATS. Both go through
`archive`, which is safe to repeat. `answers` and `erasure` serve requests, and `webhook` posts
results. `recovery` mends a database that has gone back, by the `journal`. All the SQL is in
`matches`, `forms`, `numbering`, `marks`, `set_aside` and `webhook_queue`.
"""
