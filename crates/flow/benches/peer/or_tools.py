"""Times OR-Tools: `or_tools.py max|cost < NETWORK`. drivers.rs gives the formats."""

import sys
import time

import numpy
from ortools.graph.python import max_flow, min_cost_flow

SOURCE: int = 0
SINK: int = 1
PLENTY: int = 10**10


def main(method: str) -> None:
    edges = numpy.loadtxt(sys.stdin, dtype=numpy.int64, skiprows=1, ndmin=2)
    tails, heads = edges[:, :2].T.astype(numpy.int32, order="C")
    capacities, costs = edges[:, 2:].T.copy()

    start = time.process_time()
    if method == "max":
        plain = max_flow.SimpleMaxFlow()
        plain.add_arcs_with_capacity(tails, heads, capacities)
        plain.solve(SOURCE, SINK)
        flow, cost = plain.optimal_flow(), 0
    else:
        priced = min_cost_flow.SimpleMinCostFlow()
        priced.add_arcs_with_capacity_and_unit_cost(tails, heads, capacities, costs)
        priced.set_node_supply(SOURCE, PLENTY)
        priced.set_node_supply(SINK, -PLENTY)
        priced.solve_max_flow_with_min_cost()
        flow, cost = priced.maximum_flow(), priced.optimal_cost()
    print(flow, cost, time.process_time() - start)


if __name__ == "__main__":
    main(sys.argv[1])
