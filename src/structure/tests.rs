//! Random control flow, run before and after structuring.
