//! Notes which rules fire, for the test that each has a fixture and for a campaign's report.
//!
//! Each clause ends with [`fire!`]. In a build with the `fuzzing` feature, the first time that a clause gets so far,
//! its text is appended to a file.

#[cfg(not(feature = "fuzzing"))]
macro_rules! fire {
    ($($clause:tt)*) => {
        true
    };
}

#[cfg(feature = "fuzzing")]
macro_rules! fire {
    ($($clause:tt)*) => {{
        static FIRST: std::sync::Once = std::sync::Once::new();
        FIRST.call_once(|| crate::datalog::fired::log::note(stringify!($($clause)*)));
        true
    }};
}

pub(crate) use fire;

/// The file of fired clauses.
#[cfg(feature = "fuzzing")]
pub mod log {
    use std::io::Write;
    use std::{env, fs};

    /// The variable that names the file. Each line is one clause, as [`normalize`] gives it.
    pub const LOG: &str = "POINTEE_FIRED_RULES";

    /// A clause without its white space and its final semicolon.
    pub fn normalize(clause: &str) -> String {
        clause.trim_end().trim_end_matches(';').split_whitespace().collect()
    }

    #[cold]
    pub(crate) fn note(clause: &str) {
        let Some(path) = env::var_os(LOG) else { return };
        let log = fs::OpenOptions::new().create(true).append(true).open(path);
        log.and_then(|mut log| log.write_all((normalize(clause) + "\n").as_bytes())).expect("the log is writable");
    }
}
