"""sql.py DATABASE SCRIPT: runs SQL behind the vault's back."""

import sqlite3
import sys
from contextlib import closing

with closing(sqlite3.connect(sys.argv[1])) as database:
    database.executescript(sys.argv[2])
