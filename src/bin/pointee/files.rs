//! Reads inputs, and writes outputs whole or not at all.

use std::fs::{self, File};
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

/// Fills a temporary file beside `path` and renames it, so that a failure leaves what was there.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_standard(path) {
        let mut out = io::stdout().lock();
        return out.write_all(bytes).and_then(|()| out.flush());
    }
    let existing = fs::metadata(path).ok();
    let path = match &existing {
        // A device or a pipe cannot be replaced.
        Some(metadata) if !metadata.is_file() => return fs::write(path, bytes),
        // A symbolic link stays one.
        Some(_) => &path.canonicalize()?,
        None => path,
    };
    let create = |temporary: &Path| File::create_new(temporary);
    let mut temporary = tempfile::Builder::new().prefix(".pointee-").make_in(folder_of(path), create)?;
    temporary.as_file_mut().write_all(bytes)?;
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions())?;
    }
    temporary.persist(path)?;
    Ok(())
}

/// One spelling for all the paths that lead to a file, whether or not it exists yet.
pub fn identity(path: &Path) -> PathBuf {
    let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or_else(|| path.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
