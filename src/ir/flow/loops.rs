//! Natural loops and how they nest.

use super::{Dominators, Graph, Node};

/// A loop goes by its header. It holds the nodes that reach one of the header's back edges without
/// passing the header. A cycle with several entries has no header, and is no loop.
pub struct Loops {
    innermost: Vec<Option<Node>>,
    outer: Vec<Option<Node>>,
}

impl Loops {
    pub fn new(graph: &Graph, dominators: &Dominators) -> Self {
        let mut loops = Self { innermost: vec![None; graph.len()], outer: vec![None; graph.len()] };
        // Leads from a node to the header of the outermost loop found around it so far.
        let mut representatives: Vec<Node> = (0..graph.len()).collect();
        let mut pending: Vec<Node> = Vec::new();
        for &header in dominators.order.iter().rev() {
            pending.extend(graph.predecessors[header].iter().filter(|&&from| dominators.dominates(header, from)));
            if !pending.is_empty() {
                loops.innermost[header] = Some(header);
            }
            while let Some(mut node) = pending.pop() {
                while representatives[node] != node {
                    representatives[node] = representatives[representatives[node]];
                    node = representatives[node];
                }
                if node != header {
                    representatives[node] = header;
                    let table = if loops.is_header(node) { &mut loops.outer } else { &mut loops.innermost };
                    table[node] = Some(header);
                    pending.extend(graph.predecessors[node].iter().filter(|&&from| dominators.is_reached(from)));
                }
            }
        }
        loops
    }

    /// The smallest loop that holds `node`. A header is in its own loop.
    pub fn innermost(&self, node: Node) -> Option<Node> {
        self.innermost[node]
    }

    /// The smallest loop around the loop of `header`.
    pub fn outer(&self, header: Node) -> Option<Node> {
        self.outer[header]
    }

    pub fn is_header(&self, node: Node) -> bool {
        self.innermost[node] == Some(node)
    }
}
