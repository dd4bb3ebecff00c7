//! Our own files in the data folder: JSON, with the version of its format.

use std::fs;
use std::path::Path;

use base64::display::Base64Display;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize, Serializer};

use super::{Error, Result, disk};
use crate::format::ini::Document;

/// A file's contents, as they are read from JSON.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub(super) struct Base64Bytes {
    bytes: Vec<u8>,
}

impl Base64Bytes {
    pub(super) fn to_document(&self) -> Document {
        Document::unindexed(self.bytes.clone())
    }
}

impl TryFrom<String> for Base64Bytes {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Base64Bytes, Self::Error> {
        Ok(Base64Bytes { bytes: BASE64_STANDARD.decode(text)? })
    }
}

/// Writes what [`Base64Bytes`] reads, without a second copy of the text.
pub(super) struct AsBase64<'a>(pub &'a Document);

impl Serialize for AsBase64<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let AsBase64(document) = self;
        serializer.collect_str(&Base64Display::new(&document.peek(), &BASE64_STANDARD))
    }
}

/// A stored object, with `version` as its first field.
#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// Replaces the file in one step.
pub(super) fn write(path: &Path, version: u32, content: &impl Serialize) -> Result<()> {
    let versioned = Versioned { version, content };
    disk::write_with(path, |file| Ok(serde_json::to_writer_pretty(file, &versioned)?))
}

/// `None` if there is no such file. One of a format after `newest_version` is refused.
pub(super) fn read<T: DeserializeOwned>(path: &Path, newest_version: u32) -> Result<Option<T>> {
    if !path.exists() {
        return Ok(None);
    }
    let bytes = fs::read(path).map_err(|error| disk::read_error(path, &error))?;
    let shown = path.display();
    let stored: Versioned<T> = serde_json::from_slice(&bytes)
        .map_err(|error| Error(format!("Cannot read {shown}: {error}. Correct or delete it.")))?;
    if stored.version > newest_version {
        return Err(Error(format!("{shown} is from a newer Rulestack. Update Rulestack.")));
    }
    Ok(Some(stored.content))
}
