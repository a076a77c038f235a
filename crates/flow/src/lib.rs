//! Flow and matching, with no I/O.
//!
//! | Item | Solves |
//! |---|---|
//! | [`Network`] | maximum flow and minimum cut with any capacities |
//! | [`route_units`] | supplies and demands joined by arcs of capacity 1 |
//! | [`DominoTiler`] | perfect matching on a grid of up to 64 × 64 cells |
//!
//! The last two are special cases of the first, many times faster, and are tested against it.

mod grid;
mod network;
mod unit;

pub use grid::DominoTiler;
pub use network::{EdgeId, Network};
pub use unit::{route_units, Routing};
