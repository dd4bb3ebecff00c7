//! Bytes to a lossless document, read the way the engine reads it.
//!
//! Any bytes yield a document, and a document always gives its bytes back. Nothing here knows what
//! a key means.

mod abridge;
mod caseless;
mod client;
mod code_page;
mod damage;
mod digest;
mod document;
mod draft;
mod index;
mod line;
mod section;
mod splice;
pub mod value;
mod writable;

pub use abridge::{abridge, is_abridged, is_packed, unabridge};
pub use caseless::{CaselessMap, caseless_hash};
pub use client::{ClientLine, MergedText, SourceLine, client_lines, client_text};
pub use code_page::{CodePage, decode_as_meant};
pub use damage::Damage;
pub use digest::DIGEST;
pub use document::{Document, LineNumber};
pub use draft::{Draft, Slot};
pub use line::{
    comment_of, decode, encoded_like, is_space, raw_entry, trim, trim_bytes, utf_16_text,
};
pub use section::{Block, Entry, EntryState, Section};
pub use splice::{Splice, splice};
pub use writable::{Unwritable, check_key, check_section, check_value, check_value_called};
