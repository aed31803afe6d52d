//! Lays out a switch.
//!
//! Each target must be the merge block or start a case. A case may fall into one other, and be fallen
//! into by one. A target that is entered in any other way follows the switch instead.

use std::mem;

use super::{COMFORTABLE_DEPTH, Layout, Next, Task, Way};
use crate::backend::vulkan::structurize::nesting::Target;
use crate::backend::vulkan::structurize::routes::{Exit, Glue};
use crate::ir::flow::Node;

struct Case {
    node: Node,
    /// A position among the cases.
    falls_into: Option<usize>,
    is_fallen_into: bool,
}

impl Layout<'_, '_> {
    pub(super) fn switch(&mut self, node: Node, next: Next) {
        let nesting = self.nesting;
        let cases = self.find_cases(node);
        cases.iter().for_each(|case| self.is_case[case.node] = true);
        let followers: Vec<Node> = nesting.under(node).iter().copied().filter(|&child| !self.is_case[child]).collect();
        let next = self.follow_with(&followers, next);
        self.begin_scope(self.scope().level, Some(node));
        self.leave_without_case(node, next);

        let mut tasks = Vec::new();
        for first in cases.iter().filter(|case| !case.is_fallen_into) {
            for case in std::iter::successors(Some(first), |case| Some(&cases[case.falls_into?])) {
                let falls_into = case.falls_into.map(|position| cases[position].node);
                let next = falls_into.map(Target::Block).or(next);
                tasks.extend([Task::Case { header: node, case: case.node, next }, Task::EndCase { falls_into }]);
            }
        }
        self.tasks.push(Task::EndSwitch(node));
        self.tasks.extend(tasks.into_iter().rev());
    }

    /// In reverse post-order.
    fn find_cases(&self, node: Node) -> Vec<Case> {
        let nesting = self.nesting;
        let dominators = &self.nesting.dominators;
        let children = nesting.under(node);
        // In a long chain of switches, the next link follows.
        let heaviest = children.iter().copied().max_by_key(|&child| nesting.subtrees[child].weight);
        let must_follow = heaviest.filter(|_| self.depth >= COMFORTABLE_DEPTH);
        // The last of the blocks where cases meet is the merge block that the source had, unless it is
        // small and other cases lead past it.
        let span = dominators.span(node);
        let leads_past = |&to: &Node| !dominators.dominates(node, to) || nesting.subtrees[to].leads_out_of(&span);
        let last_join = children.iter().copied().rfind(|&child| nesting.entries[child] > 1).filter(|&join| {
            !nesting.subtrees[join].is_small()
                || !nesting.flow.graph.successors[node].iter().filter(|&&to| to != join).any(leads_past)
        });

        let mut cases: Vec<Case> = Vec::new();
        for &child in children.iter().filter(|&&child| Some(child) != must_follow && Some(child) != last_join) {
            let mut sources =
                nesting.flow.graph.predecessors[child].iter().filter(|&&from| !dominators.dominates(child, from));
            let is_fallen_into = nesting.entries[child] > 1;
            if is_fallen_into {
                let Some(&source) = sources.clone().find(|&&from| from != node) else { continue };
                let before =
                    cases.partition_point(|case| dominators.span(case.node).start <= dominators.span(source).start);
                let position = cases.len();
                let Some(earlier) = cases[..before].last_mut().filter(|case| case.falls_into.is_none()) else {
                    continue;
                };
                // Threads that fall into a case need not meet those that start there.
                if nesting.subtrees[child].is_convergent
                    || !sources.clone().any(|&from| from == node)
                    || !sources.all(|&from| from == node || dominators.dominates(earlier.node, from))
                {
                    continue;
                }
                earlier.falls_into = Some(position);
            }
            cases.push(Case { node: child, falls_into: None, is_fallen_into });
        }
        cases
    }

    /// One edge can go straight to the merge block. Each of the others gets an empty case.
    fn leave_without_case(&mut self, node: Node, next: Next) {
        let to_merge = Way::Break(self.scopes.len() - 1);
        let targets = self.nesting.flow.graph.successors[node].iter().filter(|&&to| !self.is_own_case(node, to));
        let way =
            |to| Some(self.way(node, to, next)).filter(|way| !matches!(way, Way::Arm | Way::Open)).unwrap_or(to_merge);
        let edges: Vec<(Node, Way)> = targets.map(|&to| (to, way(to))).collect();
        let is_next = |&to: &Node| Some(self.nesting.target(node, to)) == next;
        let direct = edges.iter().filter(|edge| edge.1 == to_merge).map(|edge| edge.0).max_by_key(is_next);
        for (to, way) in edges {
            let mut exit = self.exit(node, to);
            if Some(to) != direct {
                self.open.exits.push(exit);
                exit = Exit::first(self.enter_new(Glue::Jump));
            }
            let edge = self.edge(node, to, exit);
            self.send(edge, way);
        }
    }

    fn is_own_case(&self, switch: Node, to: Node) -> bool {
        self.is_case[to] && self.nesting.dominators.parent(to) == Some(switch)
    }

    pub(super) fn end_case(&mut self, falls_into: Option<Node>) {
        let falling = falls_into.map_or(0, |case| self.nesting.entries[case] - 1);
        let breaks = match falls_into {
            Some(case) if self.open.count > falling => self.test(Glue::IsFor(case), falling).1,
            Some(_) => return self.finish_merge(),
            None => {
                self.finish_merge();
                mem::take(&mut self.open)
            }
        };
        self.send(breaks, Way::Break(self.scopes.len() - 1));
    }
}
