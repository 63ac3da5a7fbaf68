"""Runs a LeetCode 1263 solution on one grid a line: python3 driver.py solution.py"""

import json
import runpy
import sys
from typing import Any

# LeetCode gives a solution these modules and their names without an import.
names: dict[str, Any] = {}
for module in ("typing", "collections", "functools", "itertools", "heapq", "bisect", "math"):
    exec(f"import {module}; from {module} import *", names)
del names["pow"]

solution = runpy.run_path(sys.argv[1], names)["Solution"]
for line in sys.stdin:
    print(solution().minPushBox(json.loads(line)))
