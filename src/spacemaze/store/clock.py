"""The turn clock, and the work that falls due by it.

Time limits are kept by one clock in the database, which moves only when a server winds it. So it stands still while
every server is down or asleep, or the database is, and that time is charged to nobody.
"""

from sqlalchemy import case, exists, select, update

from spacemaze.store.database import Database
from spacemaze.store.schema import clock, tables

# A longer wait between two windings was an outage, even if no server noticed one.
LONGEST_TICK = 3.0


def wind(database: Database, after_outage: bool) -> tuple[float, bool]:
    """The clock's reading, and whether it runs. While no turn has a limit it rests, and so does the disk."""
    with database.reading() as connection:
        reading, running = connection.execute(select(clock.c.reading, exists().where(tables.c.due > 0))).one()
    if not running:
        return reading, False
    with database.writing() as connection:
        passed = database.now - clock.c.wound
        tick = case((passed.between(0, 0 if after_outage else LONGEST_TICK), passed), else_=0.0)
        # A process that holds the row is winding it, or is frozen. Either way it is not worth waiting for.
        free = clock.c.id.in_(select(clock.c.id).with_for_update(skip_locked=True))
        connection.execute(update(clock).where(free).values(reading=clock.c.reading + tick, wound=database.now))
        return connection.execute(select(clock.c.reading)).scalar_one(), True


def read(database: Database) -> float:
    with database.reading() as connection:
        return float(connection.execute(select(clock.c.reading)).scalar_one())


def due_tables(database: Database, reading: float, untouched_for: float) -> list[str]:
    """The tables where a bot is to act or time is up, leaving out those that some process has only just changed."""
    query = select(tables.c.id).where(tables.c.due <= reading)
    if untouched_for:
        query = query.where((tables.c.due > 0) | (tables.c.updated < database.now - untouched_for))
    with database.reading() as connection:
        return list(connection.scalars(query))
