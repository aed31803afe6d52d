//! Control-flow graphs and dominators.
