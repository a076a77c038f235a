//! POJ 3710.

mod families;
mod graph;

use crate::game::{render_pairs, Family, Game, Scope, Words};
use crate::shrink::{drops, of_parts, step, Step};
use crate::Random;
use graph::Graph;
use std::collections::HashMap;

type Case = Vec<Graph>;

pub(crate) struct ChristmasGame;

impl Game for ChristmasGame {
    type Input = Vec<Case>;
    const FAMILIES: &'static [Family<Vec<Case>>] = families::ALL;
    const BENCHMARK_REPEATS: usize = 100;

    fn parse(words: &mut Words) -> Option<Vec<Case>> {
        words.until_end(|words| {
            let count = words.read()?;
            words.repeat(count, |words| {
                let (nodes, edges) = (words.read()?, words.pairs()?);
                let valid =
                    nodes > 0 && edges.iter().flatten().all(|end| (1..=nodes).contains(end));
                valid.then_some(Graph { nodes, edges })
            })
        })
    }

    fn render(cases: &Vec<Case>) -> String {
        let graph = |graph: &Graph| format!("{} {}", graph.nodes, render_pairs(&graph.edges));
        let case =
            |case: &Case| format!("{}\n", case.len()) + &case.iter().map(graph).collect::<String>();
        cases.iter().map(case).collect()
    }

    fn in_statement(cases: &Vec<Case>) -> bool {
        let legal = |graph: &Graph| {
            graph.nodes < 100 && graph.edges.len() < 500 && graph.is_tree_with_polygons()
        };
        !cases.is_empty()
            && cases.iter().all(|case| (1..100).contains(&case.len()) && case.iter().all(legal))
    }

    fn small(random: &mut Random, scope: Scope) -> Vec<Case> {
        let cases = random.within(1..=4);
        (0..cases).map(|_| families::small_case(random, scope)).collect()
    }

    /// Plays all graphs as one position, so it does not even assume that values combine by XOR.
    fn search(cases: &Vec<Case>) -> String {
        render_winners(cases, |case| {
            let mut edges = Vec::new();
            let mut offset = 0;
            for graph in case {
                let place = |end: usize| if end == 1 { 0 } else { offset + end };
                edges.extend(graph.edges.iter().map(|edge| edge.map(place)));
                offset += graph.nodes;
            }
            mover_wins(&edges, (1 << edges.len()) - 1, &mut HashMap::new())
        })
    }

    fn textbook(cases: &Vec<Case>) -> String {
        render_winners(cases, |case| {
            case.iter().fold(0, |sum, graph| sum ^ graph.grundy_value()) != 0
        })
    }

    fn simplifications(cases: &Vec<Case>) -> Vec<Step<Vec<Case>>> {
        // Among many graphs, dropping whole ones comes first.
        let few = cases.iter().map(Vec::len).sum::<usize>() <= 200;
        of_parts(cases, |case| {
            of_parts(case, |graph| if few { graph_steps(graph) } else { Vec::new() })
        })
    }
}

fn graph_steps(graph: &Graph) -> Vec<Step<Graph>> {
    let tidied = |edit: Step<Graph>| {
        step(move |graph: &mut Graph| {
            edit(graph);
            graph.drop_unused_nodes();
        })
    };
    let edges = 0..graph.edges.len();
    let cuts = edges.clone().map(|edge| step(move |graph: &mut Graph| graph.cut(edge)));
    let merges = edges.map(|edge| step(move |graph: &mut Graph| graph.contract(edge)));
    let drops = drops(graph.edges.len(), |graph: &mut Graph| &mut graph.edges);
    let mut steps: Vec<_> = drops.chain(cuts).chain(merges).map(tidied).collect();
    if graph.used_nodes().len() < graph.nodes {
        steps.push(step(Graph::drop_unused_nodes));
    }
    steps
}

fn render_winners(cases: &[Case], sally_wins: impl Fn(&Case) -> bool) -> String {
    cases.iter().map(|case| if sally_wins(case) { "Sally\n" } else { "Harry\n" }).collect()
}

/// Node 0 is the ground, and `kept` holds the edges that nobody has deleted.
fn mover_wins(edges: &[[usize; 2]], kept: u64, known: &mut HashMap<u64, bool>) -> bool {
    let (mut standing, mut grounded) = (0, 1_u128);
    while let Some(edge) = (0..edges.len()).find(|&edge| {
        kept & !standing & (1 << edge) != 0
            && edges[edge].iter().any(|end| grounded & (1 << end) != 0)
    }) {
        standing |= 1 << edge;
        grounded |= (1 << edges[edge][0]) | (1 << edges[edge][1]);
    }
    if let Some(&wins) = known.get(&standing) {
        return wins;
    }
    let mut moves = (0..edges.len()).map(|edge| 1 << edge).filter(|edge| standing & edge != 0);
    let wins = moves.any(|edge| !mover_wins(edges, standing ^ edge, known));
    known.insert(standing, wins);
    wins
}
