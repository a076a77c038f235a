//! Flow and matching, with no I/O.
//!
//! # Contents
//!
//! | Item | Solves |
//! |---|---|
//! | [`Network`] | maximum flow and minimum cut with any capacities |
//! | [`CostNetwork`] | minimum-cost flow, with negative costs too |
//! | [`SupplyNetwork`] | the same with supplies, lower bounds and potentials |
//! | [`maximum_matching`] | bipartite matching, vertex cover, and which nodes are always matched |
//! | [`route_units`] | supplies and demands joined by arcs of capacity 1 |
//! | [`DominoTiler`] | dominoes on a grid of up to 64 × 64 cells |
//!
//! The last three are special cases of the first, many times faster, and are tested against it.
//! `cargo bench --package flow` times the general ones beside other libraries.

// The tests share a file with the benchmark, which calls this crate by its name.
#[cfg(test)]
extern crate self as flow;

mod bipartite;
mod cost;
mod grid;
mod limits;
mod lists;
mod network;
mod number;
mod simplex;
#[cfg(test)]
mod steep;
mod supply;
mod unit;

pub use bipartite::{maximum_matching, Matching, VertexCover};
pub use cost::{CostEdge, CostNetwork};
pub use grid::{Domino, DominoTiler};
pub use network::{Edge, EdgeId, Network};
pub use supply::{CheapestFlow, SupplyNetwork};
pub use unit::{route_units, trace_units, Node, Routing};
