//! The dominator tree, by Lengauer and Tarjan's algorithm.

use std::ops::Range;

use super::graph::{Graph, Node, Visit};

const NONE: usize = usize::MAX;

/// Dominance among the nodes that node 0 reaches. Any other node dominates nothing and has no dominator.
pub struct Dominators {
    /// The nodes in reverse post-order.
    pub order: Vec<Node>,
    parents: Vec<Node>,
    spans: Vec<Range<usize>>,
}

impl Dominators {
    pub fn new(graph: &Graph) -> Self {
        let mut order = Vec::with_capacity(graph.len());
        let mut numbers = vec![NONE; graph.len()];
        let mut forest = Forest { vertices: Vec::with_capacity(graph.len()), path: Vec::new() };
        graph.search([0], |visit| match visit {
            Visit::Enter { node, parent } => {
                numbers[node] = forest.vertices.len();
                forest.vertices.push(Vertex::new(node, numbers[node], numbers[parent]));
            }
            Visit::Leave(node) => order.push(node),
        });
        order.reverse();
        forest.solve(graph, &numbers);

        let mut parents = vec![NONE; graph.len()];
        for vertex in &forest.vertices[1..] {
            parents[vertex.node] = forest.vertices[vertex.dominator].node;
        }
        Self { spans: spans(&order, &parents), order, parents }
    }

    /// The immediate dominator.
    pub fn parent(&self, node: Node) -> Option<Node> {
        Some(self.parents[node]).filter(|&parent| parent != NONE)
    }

    pub fn is_reached(&self, node: Node) -> bool {
        !self.spans[node].is_empty()
    }

    /// Whether every path to `node` passes `dominator`, which may be `node` itself.
    pub fn dominates(&self, dominator: Node, node: Node) -> bool {
        self.spans[dominator].contains(&self.spans[node].start)
    }

    /// The places of `node` and all that it dominates in a pre-order walk of the tree, its own first.
    /// Siblings keep their reverse post-order.
    pub fn span(&self, node: Node) -> Range<usize> {
        self.spans[node].clone()
    }
}

fn spans(order: &[Node], parents: &[Node]) -> Vec<Range<usize>> {
    let mut sizes = vec![1; parents.len()];
    for &node in order[1..].iter().rev() {
        sizes[parents[node]] += sizes[node];
    }
    // A span grows to its full size as the node's children take their places.
    let mut spans = vec![NONE..NONE; parents.len()];
    spans[0] = 0..1;
    for &node in &order[1..] {
        let start = spans[parents[node]].end;
        spans[parents[node]].end += sizes[node];
        spans[node] = start..start + 1;
    }
    spans
}

/// A node under its depth-first number. All fields but `node` are such numbers.
#[derive(Clone, Copy)]
struct Vertex {
    node: Node,
    parent: usize,
    /// A shortcut towards the root.
    ancestor: usize,
    /// The vertex with the least semidominator among those that the shortcut passes.
    least: usize,
    semidominator: usize,
    dominator: usize,
    /// The first of the vertices whose semidominator this is, which `next` links.
    waiting: usize,
    next: usize,
}

impl Vertex {
    fn new(node: Node, number: usize, parent: usize) -> Self {
        Self {
            node,
            parent,
            ancestor: parent,
            least: number,
            semidominator: number,
            dominator: 0,
            waiting: NONE,
            next: NONE,
        }
    }
}

struct Forest {
    vertices: Vec<Vertex>,
    path: Vec<usize>,
}

impl Forest {
    fn solve(&mut self, graph: &Graph, numbers: &[usize]) {
        for current in (1..self.vertices.len()).rev() {
            let Vertex { node, parent, .. } = self.vertices[current];
            let mut semidominator = parent;
            for from in graph.predecessors[node].iter().map(|&from| numbers[from]).filter(|&from| from != NONE) {
                let least = self.least(from, current + 1);
                semidominator = semidominator.min(self.vertices[least].semidominator);
            }
            self.vertices[current].semidominator = semidominator;
            self.vertices[current].next = std::mem::replace(&mut self.vertices[semidominator].waiting, current);

            let mut waiting = std::mem::replace(&mut self.vertices[parent].waiting, NONE);
            while waiting != NONE {
                let least = self.least(waiting, current);
                self.vertices[waiting].dominator =
                    if self.vertices[least].semidominator < parent { least } else { parent };
                waiting = self.vertices[waiting].next;
            }
        }
        for current in 1..self.vertices.len() {
            let Vertex { dominator, semidominator, .. } = self.vertices[current];
            if dominator != semidominator {
                self.vertices[current].dominator = self.vertices[dominator].dominator;
            }
        }
    }

    /// The vertex with the least semidominator among `start` and its ancestors from number `floor` up.
    fn least(&mut self, start: usize, floor: usize) -> usize {
        let mut above = start;
        while self.vertices[above].ancestor >= floor {
            self.path.push(above);
            above = self.vertices[above].ancestor;
        }
        while let Some(below) = self.path.pop() {
            let Vertex { ancestor, least, .. } = self.vertices[above];
            if self.vertices[least].semidominator < self.vertices[self.vertices[below].least].semidominator {
                self.vertices[below].least = least;
            }
            self.vertices[below].ancestor = ancestor;
            above = below;
        }
        self.vertices[start].least
    }
}
