"""Each request of the page and each message to it, as typed functions of a table.

It knows no socket, SQL, thread or process: what it needs of those, it asks of a `host.Host`. The client's types are
generated from the shapes here.
"""
