//! Boxes, slices, trait objects and unwinding.

use std::fmt::Display;

pub enum Tree {
    Leaf(i64),
    Node(Box<Tree>, Box<Tree>),
}

pub fn build(numbers: &[i64]) -> Tree {
    match numbers {
        [one] => Tree::Leaf(*one),
        _ => {
            let (left, right) = numbers.split_at(numbers.len() / 2);
            Tree::Node(Box::new(build(left)), Box::new(build(right)))
        }
    }
}

pub fn describe(tree: &Tree, each: &mut dyn FnMut(&dyn Display)) -> std::cmp::Ordering {
    match tree {
        Tree::Leaf(number) => {
            each(number);
            number.cmp(&0)
        }
        Tree::Node(left, right) => describe(left, each).then(describe(right, each)),
    }
}

pub fn join(tree: &Tree) -> String {
    let mut parts = Vec::new();
    describe(tree, &mut |part| parts.push(part.to_string()));
    parts.join(",")
}
