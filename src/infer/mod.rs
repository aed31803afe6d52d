//! Type recovery: [`facts`] states what a module does, [`solve`] chooses the pointees, and [`rewrite`] types the pointers.

pub mod facts;
pub mod rewrite;
pub mod solve;
