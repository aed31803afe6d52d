//! Directed graphs, their depth-first orders and their strongly connected components.

use std::ops::Index;

/// Nodes are numbered from 0.
pub type Node = usize;

/// A list for each number below some count, all in one allocation.
pub struct Lists<T = Node> {
    starts: Vec<usize>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// Puts each item on the list with its number, in the order given.
    pub fn group(count: usize, items: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0; count + 2];
        items.clone().for_each(|(list, _)| starts[list + 2] += 1);
        for list in 2..starts.len() {
            starts[list] += starts[list - 1];
        }
        let mut grouped = items.clone().next().map_or(Vec::new(), |(_, filler)| vec![filler; starts[count + 1]]);
        for (list, item) in items {
            grouped[starts[list + 1]] = item;
            starts[list + 1] += 1;
        }
        starts.pop();
        Self { starts, items: grouped }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    fn index(&self, list: usize) -> &[T] {
        &self.items[self.starts[list]..self.starts[list + 1]]
    }
}

pub struct Graph {
    pub successors: Lists,
    pub predecessors: Lists,
}

/// What a depth-first search meets.
pub(super) enum Visit {
    Enter { node: Node, parent: Node },
    Leave(Node),
}

impl Graph {
    pub fn new(count: usize, edges: &[(Node, Node)]) -> Self {
        Self {
            successors: Lists::group(count, edges.iter().copied()),
            predecessors: Lists::group(count, edges.iter().map(|&(from, to)| (to, from))),
        }
    }

    pub fn len(&self) -> usize {
        self.successors.starts.len() - 1
    }

    /// Searches from each root in turn, which is its own parent. A node's last successor is tried
    /// first, so that reverse post-order has the first one first.
    pub(super) fn search(&self, roots: impl IntoIterator<Item = Node>, mut visit: impl FnMut(Visit)) {
        let mut seen = vec![false; self.len()];
        let mut path = Vec::new();
        for root in roots {
            let mut next = Some((root, root));
            loop {
                if let Some((node, parent)) = next.take().filter(|&(node, _)| !seen[node]) {
                    seen[node] = true;
                    visit(Visit::Enter { node, parent });
                    path.push((node, self.successors[node].iter()));
                }
                let Some((node, successors)) = path.last_mut() else { break };
                next = successors.next_back().map(|&successor| (successor, *node));
                if next.is_none() {
                    visit(Visit::Leave(*node));
                    path.pop();
                }
            }
        }
    }

    /// The nodes that `roots` reach. Only an edge that closes a cycle goes backwards in this order.
    pub fn reverse_post_order(&self, roots: impl IntoIterator<Item = Node>) -> Vec<Node> {
        let mut order = Vec::with_capacity(self.len());
        self.search(roots, |visit| {
            if let Visit::Leave(node) = visit {
                order.push(node);
            }
        });
        order.reverse();
        order
    }

    /// Numbers each node's strongly connected component, so that no edge leads to a lower number.
    pub fn components(&self) -> Vec<usize> {
        let mut components = vec![usize::MAX; self.len()];
        let mut pending = Vec::new();
        for (number, first) in self.reverse_post_order(0..self.len()).into_iter().enumerate() {
            pending.push(first);
            while let Some(node) = pending.pop() {
                if components[node] == usize::MAX {
                    components[node] = number;
                    pending.extend(&self.predecessors[node]);
                }
            }
        }
        components
    }

    /// Whether each node lies on a cycle.
    pub fn on_cycle(&self) -> Vec<bool> {
        let components = self.components();
        (0..self.len()).map(|node| self.successors[node].iter().any(|&to| components[to] == components[node])).collect()
    }
}
