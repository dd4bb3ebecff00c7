//! An object of any kind: by its ID, or as one load has it.

use std::sync::Arc;

use super::map_triggers::MapTriggerRow;
use crate::engine::MediaKind;
use crate::engine::ObjectKind;
use crate::model::ai::{Handle, Head};
use crate::model::game::{LayerList, Loc};
use crate::model::media::MediaItem;
use crate::model::rules::{Object, Origin};

/// An object of any kind by its ID, which outlives a revision.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectName {
    /// The list that it is in.
    pub kind: ObjectKind,
    /// In any letter case.
    pub id: Arc<str>,
}

impl std::fmt::Display for ObjectName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the {} {}", self.kind, self.id)
    }
}

/// The object that a reference finds.
#[derive(Clone, Copy)]
#[expect(missing_docs, reason = "one for each `ObjectKind`")]
pub enum Referent<'a> {
    Type(&'a Object),
    Ai { handle: Handle, head: &'a Head },
    MapTrigger { position: usize, row: &'a MapTriggerRow },
    Media { kind: MediaKind, position: usize, item: &'a MediaItem },
}

impl<'a> Referent<'a> {
    /// The list that it is in.
    pub fn kind(self) -> ObjectKind {
        match self {
            Referent::Type(object) => ObjectKind::Type(object.kind),
            Referent::Ai { handle, .. } => ObjectKind::Ai(handle.kind),
            Referent::MapTrigger { .. } => ObjectKind::MapTrigger,
            Referent::Media { kind, .. } => ObjectKind::Media(kind),
        }
    }

    /// Its first spelling.
    pub fn id(self) -> &'a Arc<str> {
        match self {
            Referent::Type(object) => &object.id,
            Referent::Ai { head, .. } => &head.id,
            Referent::MapTrigger { row, .. } => &row.id,
            Referent::Media { item, .. } => &item.id,
        }
    }

    /// What finds it again in another load.
    pub fn object_name(self) -> ObjectName {
        ObjectName { kind: self.kind(), id: self.id().clone() }
    }

    /// Its place in its list.
    pub fn position(self) -> usize {
        match self {
            Referent::Type(object) => object.position,
            Referent::Ai { handle, .. } => handle.position,
            Referent::MapTrigger { position, .. } | Referent::Media { position, .. } => position,
        }
    }

    /// What it is called, which is its ID unless a file names it.
    pub fn name(self) -> &'a str {
        match self {
            Referent::Type(object) => object.name(),
            Referent::Ai { head, .. } => &head.name,
            Referent::MapTrigger { row, .. } => &row.name,
            Referent::Media { item, .. } => &item.id,
        }
    }

    /// The other text that finds it, for the kinds that are also found by name.
    pub fn findable_name(self) -> Option<&'a str> {
        match self {
            _ if !self.kind().is_found_by_name() => None,
            Referent::Type(object) => Some(object.name_in_game()),
            Referent::Ai { head, .. } => Some(&head.name_in_game),
            Referent::MapTrigger { .. } | Referent::Media { .. } => Some(self.name()),
        }
    }

    /// The layers whose section or line for it was read.
    pub fn read_in(self) -> LayerList {
        match self {
            Referent::Type(object) => object.read_in.clone(),
            Referent::Ai { head, .. } => head.read.iter().map(|loc| loc.layer).collect(),
            Referent::MapTrigger { row, .. } => LayerList::from_iter([row.loc.layer]),
            Referent::Media { item, .. } => LayerList::from_iter([item.listed.layer]),
        }
    }

    /// The line that first lists or names it.
    pub fn created(self) -> Option<Loc> {
        match self {
            Referent::Type(object) => object.origin.loc(),
            Referent::Ai { head, .. } => Some(head.created),
            Referent::MapTrigger { row, .. } => Some(row.loc),
            Referent::Media { item, .. } => Some(item.listed),
        }
    }

    /// Whether a line that names it comes before any that lists it, and so decides its position.
    pub fn is_created_by_mention(self) -> bool {
        match self {
            Referent::Type(object) => matches!(object.origin, Origin::Named(_)),
            Referent::Ai { head, .. } => head.listed.first() != Some(&head.created),
            Referent::MapTrigger { .. } | Referent::Media { .. } => false,
        }
    }

    /// True for the empty object that an unknown name creates.
    pub fn is_blank(self) -> bool {
        match self {
            Referent::Type(object) => {
                object.read_in.is_empty()
                    && object.art_log().is_empty()
                    && self.is_created_by_mention()
            }
            Referent::Ai { head, .. } => !head.is_defined(),
            Referent::MapTrigger { .. } | Referent::Media { .. } => false,
        }
    }
}
