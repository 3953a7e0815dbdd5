"""The name by which seams call the hook. It is new in each run, and it marks the globals of the student's modules."""

import os

HOOK = f"__{os.urandom(8).hex()}__"
