// Times LEMON: `lemon preflow|simplex|scaling|growing < NETWORK`. drivers.rs gives the formats.
#include <lemon/cost_scaling.h>
#include <lemon/network_simplex.h>
#include <lemon/preflow.h>
#include <lemon/smart_graph.h>

#include <ctime>
#include <iostream>
#include <string>
#include <utility>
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

// The flow and its cost, on the first `count` edges.
std::pair<Number, Number> solve(const std::string &method, int nodes, const std::vector<Edge> &edges, int count) {
  Graph graph;
  graph.reserveNode(nodes);
  graph.reserveArc(count);
  for (int node = 0; node < nodes; node++) graph.addNode();
  for (int id = 0; id < count; id++) graph.addArc(graph.nodeFromId(edges[id].from), graph.nodeFromId(edges[id].to));
  Numbers capacity(graph), cost(graph);
  for (int id = 0; id < count; id++) {
    capacity[graph.arcFromId(id)] = edges[id].capacity;
    cost[graph.arcFromId(id)] = edges[id].cost;
  }

  // The cost solvers must be told the size of the flow, and its first half finds that.
  lemon::Preflow<Graph, Numbers> preflow(graph, capacity, source, sink);
  method == "preflow" ? void(preflow.run()) : preflow.runMinCut();
  const Number flow = preflow.flowValue();
  if (method == "preflow") return {flow, 0};
  if (method == "scaling") return {flow, least_cost<lemon::CostScaling<Graph, Number>>(graph, capacity, cost, flow)};
  return {flow, least_cost<lemon::NetworkSimplex<Graph, Number>>(graph, capacity, cost, flow)};
}

int main(int, char **arguments) {
  const std::string method = arguments[1];
  int nodes, count;
  std::cin >> nodes >> count;
  std::vector<Edge> edges(count);
  for (Edge &edge : edges) std::cin >> edge.from >> edge.to >> edge.capacity >> edge.cost;

  const std::clock_t start = std::clock();
  // `growing` is the simplex, begun anew after each of the batches in asked.rs.
  const Number batches = method == "growing" ? 20 : 1;
  std::pair<Number, Number> answer;
  for (Number batch = 1; batch <= batches; batch++) answer = solve(method, nodes, edges, batch * count / batches);
  std::cout << answer.first << ' ' << answer.second << ' ' << double(std::clock() - start) / CLOCKS_PER_SEC << '\n';
}
