// Times LEMON: `lemon preflow|simplex|scaling < NETWORK`. drivers.rs gives the formats.
#include <lemon/cost_scaling.h>
#include <lemon/network_simplex.h>
#include <lemon/preflow.h>
#include <lemon/smart_graph.h>

#include <ctime>
#include <iostream>
#include <string>
#include <vector>

using Graph = lemon::SmartDigraph;
using Number = long long;
using Numbers = Graph::ArcMap<Number>;

struct Edge {
  int from, to;
  Number capacity, cost;
};

const Graph::Node source = Graph::nodeFromId(0), sink = Graph::nodeFromId(1);

template <class Solver>
Number least_cost(const Graph &graph, const Numbers &capacity, const Numbers &cost, Number flow) {
  Solver solver(graph);
  solver.upperMap(capacity).costMap(cost).stSupply(source, sink, flow).run();
  return solver.totalCost();
}

int main(int, char **arguments) {
  const std::string method = arguments[1];
  int nodes, count;
  std::cin >> nodes >> count;
  std::vector<Edge> edges(count);
  for (Edge &edge : edges) std::cin >> edge.from >> edge.to >> edge.capacity >> edge.cost;

  const std::clock_t start = std::clock();
  Graph graph;
  graph.reserveNode(nodes);
  graph.reserveArc(count);
  for (int node = 0; node < nodes; node++) graph.addNode();
  for (const Edge &edge : edges) graph.addArc(graph.nodeFromId(edge.from), graph.nodeFromId(edge.to));
  Numbers capacity(graph), cost(graph);
  for (int id = 0; id < count; id++) {
    capacity[graph.arcFromId(id)] = edges[id].capacity;
    cost[graph.arcFromId(id)] = edges[id].cost;
  }

  // The cost solvers must be told the size of the flow, and its first half finds that.
  lemon::Preflow<Graph, Numbers> preflow(graph, capacity, source, sink);
  method == "preflow" ? void(preflow.run()) : preflow.runMinCut();
  const Number flow = preflow.flowValue();
  Number total = 0;
  if (method == "simplex") total = least_cost<lemon::NetworkSimplex<Graph, Number>>(graph, capacity, cost, flow);
  if (method == "scaling") total = least_cost<lemon::CostScaling<Graph, Number>>(graph, capacity, cost, flow);
  std::cout << flow << ' ' << total << ' ' << double(std::clock() - start) / CLOCKS_PER_SEC << '\n';
}
