//! Notices that the caller has closed standard output. Rust's runtime puts `/dev/null` there ahead of `main`, and
//! a module would then vanish with status 0.

#![allow(unsafe_code, reason = "calls the C library, from a constructor")]

use std::sync::atomic::{AtomicBool, Ordering};

static WAS_CLOSED: AtomicBool = AtomicBool::new(false);

#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = look;

extern "C" fn look() {
    // SAFETY: this only asks for a descriptor's flags.
    WAS_CLOSED.store(unsafe { libc::fcntl(libc::STDOUT_FILENO, libc::F_GETFD) } == -1, Ordering::Relaxed);
}

pub fn check() -> std::io::Result<()> {
    if WAS_CLOSED.load(Ordering::Relaxed) { Err(std::io::Error::from_raw_os_error(libc::EBADF)) } else { Ok(()) }
}
