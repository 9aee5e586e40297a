"""Jobs, tables and leases in Redis. Only this package knows the keys."""

from collections.abc import Callable

from worker.settings import Settings
from worker.store.connection import Connection
from worker.store.jobs import Jobs
from worker.store.leases import Leases
from worker.store.tables import Tables
from worker.store.upkeep import Upkeep


class Store:
    """`announce(queue, part_id)` tells the workers that a part is ready to be claimed."""

    def __init__(self, settings: Settings, announce: Callable[[str, str], None]) -> None:
        self.settings = settings
        connection = Connection(settings, announce)
        self.tables = Tables(connection)
        self.jobs = Jobs(connection)
        self.leases = Leases(connection)
        self.upkeep = Upkeep(connection)
