//! Every line of the whole mod that refers to one object.

mod describe;
mod lookup;
mod search;

use std::path::Path;
use std::sync::Arc;

pub use lookup::{LocatedObject, nameable_kinds, object_called};
pub use search::uses;

use crate::format::ini::LineNumber;
use crate::model::game::{Game, LayerId, Loc, file_name};

/// How a line names the object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum By {
    /// The usual way.
    Id,
    /// By its `Name`, as AI triggers may name a team.
    Name,
    /// By its place in its list, which other edits can shift.
    Position,
}

/// One line that refers to an object.
#[derive(Clone)]
pub struct Use {
    /// The file that holds the line, which may be one that the layer is based on.
    pub path: Arc<Path>,
    /// In that file.
    pub line: LineNumber,
    /// The one that the line stands in.
    pub section: String,
    /// `None` where a map has a section for the object.
    pub key: Option<String>,
    /// How it names the object.
    pub by: By,
    /// What the line belongs to, in words.
    pub user: String,
    /// The one as part of which the line is read.
    pub layer: LayerId,
    /// The map or lobby file that has to be open for the line to be seen.
    pub map: Option<Arc<Path>>,
}

impl Use {
    /// The name of its file, without the folder.
    pub fn file(&self) -> String {
        file_name(&self.path)
    }

    /// The line in a game that has [`Self::map`] open.
    pub fn loc_in(&self, game: &Game) -> Option<Loc> {
        let layer = game.layer(self.layer)?;
        let section = layer.document.written_section(&self.section)?;
        let entry = self.key.as_ref().and_then(|key| section.get(key));
        Some(layer.loc(entry.map_or(section.header_line(), |entry| entry.line)))
    }
}
