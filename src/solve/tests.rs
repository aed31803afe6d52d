//! Tests of the solver as a whole.
