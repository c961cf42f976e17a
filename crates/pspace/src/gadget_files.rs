//! Gadgets that live in files.

use std::path::Path;

use crate::formats::{GadgetFile, ReadError, Reader};
use crate::reduce::gadget::built_in;

/// The gadget in this file, or else the built-in one of this name.
pub fn open_gadget(path: &Path) -> Result<GadgetFile, ReadError> {
    let known = path.to_str().and_then(built_in).filter(|_| !path.is_file());
    known.map_or_else(|| GadgetFile::open(&Reader::with_files(), path), Ok)
}

/// The gadget's text for another folder, from which any rules file must still be found.
pub fn moved_gadget(text: &str, from: &Path, to: &Path) -> String {
    let folder = |file: &Path| std::path::absolute(file).ok()?.parent()?.canonicalize().ok();
    let rewritten = || {
        let mut keys: toml::Table = text.parse().ok()?;
        let rules = folder(from)?
            .join(keys.get("game")?.as_str()?)
            .canonicalize()
            .ok()
            .filter(|path| path.is_file())?;
        let path = pathdiff::diff_paths(rules, folder(to)?)?;
        keys.insert("game".into(), path.to_str()?.into());
        Some(keys.to_string())
    };
    rewritten().unwrap_or_else(|| text.to_owned())
}
