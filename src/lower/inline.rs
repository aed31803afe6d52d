//! Not built yet.

use crate::{diagnostic::Result, ir::Module, profile::Profile};
