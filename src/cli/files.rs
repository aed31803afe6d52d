//! Reads inputs, and writes outputs whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// The path that stands for standard input or output.
pub const STANDARD: &str = "-";

pub fn is_standard(path: &Path) -> bool {
    path.as_os_str() == STANDARD
}

/// Reads at most one byte more than `limit`, which is enough for the library to refuse the input.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let most = (limit as u64).saturating_add(1);
    let mut bytes = Vec::new();
    if is_standard(path) {
        io::stdin().take(most).read_to_end(&mut bytes)?;
    } else {
        let file = File::open(path)?;
        let length = file.metadata()?.len();
        if length >= most {
            // Only the length will be looked at, and zeros that nothing touches take no memory.
            return Ok(vec![0; most as usize]);
        }
        bytes.try_reserve_exact(length as usize)?;
        file.take(most).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Hints, facts, a device's profile or arguments.
pub fn read_text(path: &Path) -> io::Result<String> {
    const MOST_MEBIBYTES: u64 = 64;
    let mut file = File::open(path)?.take((MOST_MEBIBYTES << 20) + 1);
    let text = io::read_to_string(&mut file);
    if file.limit() == 0 { Err(io::Error::other(format!("it passes the limit of {MOST_MEBIBYTES} MiB"))) } else { text }
}

/// Standard output as a file, which has no buffer and reports every error.
#[cfg(unix)]
pub fn standard_output() -> io::Result<File> {
    use std::os::fd::AsFd;
    #[cfg(target_os = "linux")]
    crate::cli::closed_output::check()?;
    Ok(io::stdout().as_fd().try_clone_to_owned()?.into())
}

#[cfg(not(unix))]
pub fn standard_output() -> io::Result<io::Stdout> {
    Ok(io::stdout())
}

pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(path, &mut |out| out.write_all(bytes))
}

/// Fills a temporary file beside `path` and renames it, so that a failure leaves what was there.
pub fn write_with(path: &Path, fill: &mut dyn FnMut(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = &if is_standard(path) { path.into() } else { follow_links(path)? };
    let existing = fs::metadata(path).ok();
    match descriptor(path) {
        _ if is_standard(path) => return fill(&mut standard_output()?),
        Some(1) => return fill(&mut standard_output()?),
        Some(2) => return fill(&mut io::stderr()),
        None if existing.as_ref().is_none_or(Metadata::is_file) => {}
        // A device or a pipe cannot be replaced, and nor can a file that the caller has opened.
        _ => return fill(&mut File::options().append(true).open(path)?),
    }
    let create = |temporary: &Path| File::create_new(temporary);
    let mut temporary = tempfile::Builder::new().prefix(".pointee-").make_in(folder_of(path), create)?;
    fill(temporary.as_file_mut())?;
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    temporary.persist(path)?;
    Ok(())
}

/// Where the symbolic links at `path` lead, whether or not a file is there. A link to a descriptor is left as it is.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) if descriptor(&path).is_none() => path = folder_of(&path).join(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// The open descriptor that a path such as `/dev/fd/3` names.
fn descriptor(path: &Path) -> Option<u32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    (folder_of(path).canonicalize().ok()? == Path::new("/dev/fd").canonicalize().ok()?).then_some(number)
}

/// One spelling for all the paths that lead to a file, whether or not it exists yet.
pub fn identity(path: &Path) -> PathBuf {
    let in_folder = || {
        let path = follow_links(path).ok()?;
        Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
