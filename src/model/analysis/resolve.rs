//! What a reference finds in one scenario.

use std::path::Path;
use std::sync::Arc;

use super::Analysis;
use crate::engine::{AiKind, Among, Kind, ObjectKind, SAFE_ID_LENGTH};
use crate::format::ini::{CaselessMap, Document, value};
use crate::model::ai::{Handle, Head};
use crate::model::game::{Layer, LayerId, LayerSet, Loc};
use crate::model::references::{Form, Reference, Site};
use crate::model::rules::{ID_LENGTH, Object, Origin};
use crate::model::scripting;

/// An object of any kind by its ID, which outlives a revision.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectName {
    pub kind: ObjectKind,
    pub id: Arc<str>,
}

impl std::fmt::Display for ObjectName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the {} {}", self.kind, self.id)
    }
}

/// The object that a reference finds.
#[derive(Clone, Copy)]
pub enum Referent<'a> {
    Type(&'a Object),
    Ai { handle: Handle, head: &'a Head },
    MapTrigger { position: usize, row: &'a TriggerRow },
}

impl<'a> Referent<'a> {
    pub fn kind(self) -> ObjectKind {
        match self {
            Referent::Type(object) => ObjectKind::Type(object.kind),
            Referent::Ai { handle, .. } => ObjectKind::Ai(handle.kind),
            Referent::MapTrigger { .. } => ObjectKind::MapTrigger,
        }
    }

    pub fn id(self) -> &'a Arc<str> {
        match self {
            Referent::Type(object) => &object.id,
            Referent::Ai { head, .. } => &head.id,
            Referent::MapTrigger { row, .. } => &row.id,
        }
    }

    pub fn object_name(self) -> ObjectName {
        ObjectName { kind: self.kind(), id: self.id().clone() }
    }

    pub fn position(self) -> usize {
        match self {
            Referent::Type(object) => object.position,
            Referent::Ai { handle, .. } => handle.position,
            Referent::MapTrigger { position, .. } => position,
        }
    }

    /// What it is called, which is its ID unless a file names it.
    pub fn name(self) -> &'a str {
        match self {
            Referent::Type(object) => object.name(),
            Referent::Ai { head, .. } => &head.name,
            Referent::MapTrigger { row, .. } => &row.name,
        }
    }

    /// The other text that finds it, for the kinds that are also found by name.
    pub fn findable_name(self) -> Option<&'a str> {
        let is_found_by_name = matches!(
            self.kind(),
            ObjectKind::Type(Kind::Country)
                | ObjectKind::Ai(AiKind::Team | AiKind::Tag)
                | ObjectKind::MapTrigger
        );
        is_found_by_name.then(|| self.name())
    }

    /// The layers whose section or line for it was read.
    pub fn read_in(self) -> LayerSet {
        match self {
            Referent::Type(object) => object.read_in,
            Referent::Ai { head, .. } => head.read.iter().map(|loc| loc.layer).collect(),
            Referent::MapTrigger { .. } => LayerSet::of(&[LayerId::Map]),
        }
    }

    /// The line that first lists or names it.
    pub fn created(self) -> Option<Loc> {
        match self {
            Referent::Type(object) => object.origin.loc(),
            Referent::Ai { head, .. } => Some(head.created),
            Referent::MapTrigger { row, .. } => Some(row.loc),
        }
    }

    /// Whether a line that names it comes before any that lists it, and so decides its position.
    pub fn is_created_by_mention(self) -> bool {
        match self {
            Referent::Type(object) => matches!(object.origin, Origin::Named(_)),
            Referent::Ai { head, .. } => head.listed.first() != Some(&head.created),
            Referent::MapTrigger { .. } => false,
        }
    }

    /// True for the empty object that an unknown name creates.
    pub fn is_blank(self) -> bool {
        match self {
            Referent::Type(object) => object.read_in.is_empty() && self.is_created_by_mention(),
            Referent::Ai { head, .. } => !head.is_defined(),
            Referent::MapTrigger { .. } => false,
        }
    }
}

pub struct TriggerRow {
    id: Arc<str>,
    name: Arc<str>,
    loc: Loc,
}

/// A map's triggers in the engine's order.
#[derive(Default)]
pub(super) struct TriggerList {
    rows: Vec<TriggerRow>,
    by_id: CaselessMap<usize>,
    by_id_or_name: CaselessMap<usize>,
}

impl TriggerList {
    fn of(map: &Document) -> TriggerList {
        let mut list = TriggerList::default();
        for trigger in scripting::triggers(map) {
            if list.by_id.contains(trigger.id) {
                continue;
            }
            let position = list.rows.len();
            let id: Arc<str> = trigger.id.into();
            let name: Arc<str> = trigger.name.unwrap_or(trigger.id).into();
            list.by_id.get_or_insert(id.clone(), position);
            list.by_id_or_name.get_or_insert(id.clone(), position);
            list.by_id_or_name.get_or_insert(name.clone(), position);
            list.rows.push(TriggerRow {
                id,
                name,
                loc: Loc { layer: LayerId::Map, line: trigger.line },
            });
        }
        list
    }
}

impl Analysis {
    fn trigger_list(&self) -> &TriggerList {
        self.map_triggers.get_or_init(|| self.game.map().map(TriggerList::of).unwrap_or_default())
    }

    fn ai_referent(&self, handle: Handle) -> Referent<'_> {
        Referent::Ai { handle, head: self.ai_lists().head(handle) }
    }

    /// How long a list is.
    pub fn count(&self, kind: ObjectKind) -> usize {
        match kind {
            ObjectKind::Type(kind) => self.rules().of_kind(kind).len(),
            ObjectKind::Ai(kind) => self.ai_lists().count(kind),
            ObjectKind::MapTrigger => self.trigger_list().rows.len(),
        }
    }

    pub fn at(&self, kind: ObjectKind, position: usize) -> Option<Referent<'_>> {
        match kind {
            ObjectKind::Type(kind) => self.rules().at(kind, position).map(Referent::Type),
            ObjectKind::Ai(kind) if position < self.ai_lists().count(kind) => {
                Some(self.ai_referent(Handle { kind, position }))
            }
            ObjectKind::Ai(_) => None,
            ObjectKind::MapTrigger => {
                let row = self.trigger_list().rows.get(position)?;
                Some(Referent::MapTrigger { position, row })
            }
        }
    }

    /// By ID, in any letter case.
    pub fn find(&self, kind: ObjectKind, id: &str) -> Option<Referent<'_>> {
        let stored = value::cut(id, ID_LENGTH);
        match kind {
            ObjectKind::Type(kind) => self.rules().find(kind, stored).map(Referent::Type),
            ObjectKind::Ai(kind) => Some(self.ai_referent(self.ai_lists().find(kind, stored)?)),
            ObjectKind::MapTrigger => self.at(kind, *self.trigger_list().by_id.get(id)?),
        }
    }

    /// The first object with this ID or name.
    pub fn find_called(&self, kind: ObjectKind, text: &str) -> Option<Referent<'_>> {
        match kind {
            ObjectKind::Type(Kind::Country) => self.rules().country(text).map(Referent::Type),
            ObjectKind::Ai(AiKind::Team) => {
                Some(self.ai_referent(self.ai_lists().team_called(text)?.into()))
            }
            ObjectKind::Ai(AiKind::Tag) => {
                Some(self.ai_referent(self.ai_lists().tag_called(text)?.into()))
            }
            ObjectKind::MapTrigger => self.at(kind, *self.trigger_list().by_id_or_name.get(text)?),
            ObjectKind::Type(_) | ObjectKind::Ai(_) => self.find(kind, text),
        }
    }

    /// What a reference in `document` finds here. One to a section finds nothing: see
    /// [`Self::section_readers`].
    pub fn resolve(&self, document: &Document, reference: &Reference) -> Option<Referent<'_>> {
        let text = match (reference.site, reference.among) {
            (Site::AiTrigger, _) => value::string(reference.text(document), SAFE_ID_LENGTH),
            (Site::Listing, Among::One(ObjectKind::Ai(kind))) if kind != AiKind::Trigger => {
                kind.listed_id(reference.text(document))
            }
            _ => reference.text(document),
        };
        match (reference.among, reference.form) {
            (Among::Sections, _) => None,
            (Among::Units, _) => self.rules().find_among(&Kind::UNITS, text).map(Referent::Type),
            (Among::Technos, _) => {
                self.rules().find_among(&Kind::TECHNOS, text).map(Referent::Type)
            }
            (Among::One(kind), Form::Id) => self.find(kind, text),
            (Among::One(kind), Form::IdOrName) => self.find_called(kind, text),
            (Among::One(_), Form::Position(_)) => {
                let (kind, position) = reference.position(document)?;
                self.at(kind, position)
            }
        }
    }

    /// The layer of the map, if the map's own registry lists an object.
    pub fn map_listing(&self, kind: ObjectKind, id: &str) -> Option<&Arc<Layer>> {
        let registry = kind.registry()?;
        self.game.layers(LayerSet::MAP).find(|layer| {
            layer.document.entries(registry).any(|entry| {
                let has_id_as_key = kind == ObjectKind::Ai(AiKind::Trigger);
                (if has_id_as_key { entry.key } else { entry.value }).eq_ignore_ascii_case(id)
            })
        })
    }

    /// An object of this scenario, or else of the one that reads the most files.
    pub fn with_object<T>(
        &self,
        object: &ObjectName,
        read: impl FnOnce(&Analysis, Referent<'_>) -> T,
    ) -> Option<T> {
        if let Some(found) = self.find(object.kind, &object.id) {
            return Some(read(self, found));
        }
        let widest = self.widest();
        Some(read(&widest, widest.find(object.kind, &object.id)?))
    }

    /// The file that creates an object, if no game has it without the open map.
    pub fn home_map(&self, object: &ObjectName) -> Option<Arc<Path>> {
        self.game.map()?;
        if self.with_map(None).with_object(object, |_, _| ()).is_some() {
            return None;
        }
        let loc = self.with_object(object, |_, found| found.created())??;
        Some(self.game.place(loc)?.path)
    }

    /// The objects that a layer's section of exactly this name is for.
    pub fn section_readers(&self, layer: LayerId, section: &str) -> Vec<Referent<'_>> {
        let mut readers = Vec::new();
        if LayerSet::RULES.contains(layer) {
            readers.extend(self.rules().readers(section).into_iter().map(Referent::Type));
        }
        if LayerSet::AI.contains(layer) {
            readers.extend(self.ai_lists().readers(section).map(|handle| self.ai_referent(handle)));
        }
        readers
    }
}
