//! Where a line is: in a layer as the engine reads it, or in a file as the modder sees it.

use std::path::Path;
use std::sync::Arc;

use super::LayerId;
use crate::format::ini::{Document, LineNumber};

/// A line of a layer as the engine reads it, which may have been assembled from several files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Loc {
    /// The layer that has it.
    pub layer: LayerId,
    /// In the layer's `document`.
    pub line: LineNumber,
}

/// A line of a file that the modder can open.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// The file.
    pub path: Arc<Path>,
    /// Its text.
    pub document: Arc<Document>,
    /// In that text.
    pub line: LineNumber,
    /// The section that the line stands in, if it reaches its layer by inheritance.
    pub inherited_from: Option<String>,
}

impl Place {
    /// The file's name without its folder.
    pub fn file(&self) -> String {
        file_name(&self.path)
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file(), self.line)?;
        if let Some(section) = &self.inherited_from {
            write!(f, ", inherited from [{section}]")?;
        }
        Ok(())
    }
}

/// The last part of a path, for a message.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
