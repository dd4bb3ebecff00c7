//! What becomes of the objects that a change renames, removes or moves.

use std::path::Path;
use std::sync::Arc;

use crate::engine::ObjectKind;
use crate::format::ini::CaselessMap;
use crate::model::analysis::ObjectName;
use crate::model::game::MapFiles;

/// What becomes of an object, and so of the references to it.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::edit) enum Fate {
    /// It gets this ID.
    Renamed(Arc<str>),
    /// It is removed, and its references go to this one.
    Replaced(Arc<str>),
    /// It is removed, and its references stay as they are.
    Removed,
    /// It goes to a file that some games do not read.
    Moved,
}

impl Fate {
    /// Whether the object goes, with or without a replacement.
    pub(super) fn is_removal(&self) -> bool {
        matches!(self, Fate::Removed | Fate::Replaced(_))
    }
}

/// One object's fate, as its edit has declared it.
#[derive(Clone)]
pub(in crate::edit) struct DeclaredFate {
    pub object: ObjectName,
    pub fate: Fate,
    /// The map whose own object it is. Other maps may have unrelated ones of that ID.
    pub home: Option<Arc<Path>>,
}

/// All that an edit has declared.
#[derive(Clone, Default)]
pub(in crate::edit) struct Fates {
    all: Vec<DeclaredFate>,
    /// Positions in `all`.
    by_id: CaselessMap<Vec<usize>>,
}

impl Fates {
    pub(crate) fn add(&mut self, declared: DeclaredFate) {
        self.by_id.get_or_insert(declared.object.id.clone(), Vec::new()).push(self.all.len());
        self.all.push(declared);
    }

    pub(super) fn all(&self) -> &[DeclaredFate] {
        &self.all
    }

    /// The fates that hold with this map, or without any.
    pub(super) fn within(self: &Arc<Self>, map: Option<&MapFiles>) -> Arc<Fates> {
        let holds = |declared: &&DeclaredFate| match (&declared.home, map) {
            (None, _) => true,
            (Some(home), Some(files)) => files.is_made_of(home),
            (Some(_), None) => false,
        };
        if self.all.iter().all(|declared| holds(&declared)) {
            return self.clone();
        }
        let mut fates = Fates::default();
        for declared in self.all.iter().filter(holds) {
            fates.add(declared.clone());
        }
        Arc::new(fates)
    }

    /// Of all objects with this ID, whatever their kind.
    pub(super) fn of_id(&self, id: &str) -> impl Iterator<Item = &DeclaredFate> + use<'_> {
        let positions = if self.all.is_empty() { None } else { self.by_id.get(id) };
        positions.into_iter().flatten().map(|&position| &self.all[position])
    }

    pub(super) fn of(&self, kind: ObjectKind, id: &str) -> Option<&Fate> {
        Some(&self.of_id(id).find(|declared| declared.object.kind == kind)?.fate)
    }

    /// The ID under which an object lives on.
    pub(super) fn id_after<'a>(&'a self, kind: ObjectKind, id: &'a str) -> &'a str {
        match self.of(kind, id) {
            Some(Fate::Renamed(new_id)) => new_id,
            _ => id,
        }
    }

    pub(super) fn is_removed(&self, kind: ObjectKind, id: &str) -> bool {
        self.of(kind, id).is_some_and(Fate::is_removal)
    }
}
