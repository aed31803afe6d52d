//! A reference interpreter for the IR, for tests.
