//! What a reference finds in one scenario.

use std::path::Path;
use std::sync::Arc;

use super::{Analysis, MapTriggerList, ObjectName, Referent};
use crate::engine::{AiKind, Among, Definition, Kind, ObjectKind};
use crate::format::ini::{Document, value};
use crate::model::ai::Handle;
use crate::model::game::{Layer, LayerId, LayerSet};
use crate::model::references::{Form, Reference, Site};

impl Analysis {
    fn map_triggers(&self) -> &MapTriggerList {
        self.map_triggers
            .get_or_init(|| self.game.map().map(MapTriggerList::of).unwrap_or_default())
    }

    fn ai_referent(&self, handle: Handle) -> Referent<'_> {
        Referent::Ai { handle, head: self.ai_lists().head(handle) }
    }

    /// How long a list is.
    pub fn count(&self, kind: ObjectKind) -> usize {
        match kind {
            ObjectKind::Type(kind) => self.rules().of_kind(kind).len(),
            ObjectKind::Ai(kind) => self.ai_lists().count(kind),
            ObjectKind::MapTrigger => self.map_triggers().rows.len(),
            ObjectKind::Media(kind) => self.rules().media().all(kind).len(),
        }
    }

    /// The object at a position in its list.
    pub fn at(&self, kind: ObjectKind, position: usize) -> Option<Referent<'_>> {
        match kind {
            ObjectKind::Type(kind) => self.rules().at(kind, position).map(Referent::Type),
            ObjectKind::Ai(kind) if position < self.ai_lists().count(kind) => {
                Some(self.ai_referent(Handle { kind, position }))
            }
            ObjectKind::Ai(_) => None,
            ObjectKind::Media(kind) => {
                let item = self.rules().media().all(kind).get(position)?;
                Some(Referent::Media { kind, position, item })
            }
            ObjectKind::MapTrigger => {
                let row = self.map_triggers().rows.get(position)?;
                Some(Referent::MapTrigger { position, row })
            }
        }
    }

    /// By ID, in any letter case.
    pub fn find(&self, kind: ObjectKind, id: &str) -> Option<Referent<'_>> {
        let stored = value::cut(id, self.engine().limits.id_length);
        match kind {
            ObjectKind::Type(kind) => self.rules().find(kind, stored).map(Referent::Type),
            ObjectKind::Ai(kind) => Some(self.ai_referent(self.ai_lists().find(kind, stored)?)),
            ObjectKind::MapTrigger => self.at(kind, *self.map_triggers().by_id.get(id)?),
            ObjectKind::Media(media) => self.at(kind, self.rules().media().position(media, id)?),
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
            ObjectKind::MapTrigger => self.at(kind, *self.map_triggers().by_id_or_name.get(text)?),
            ObjectKind::Type(_) | ObjectKind::Ai(_) | ObjectKind::Media(_) => self.find(kind, text),
        }
    }

    /// What a reference in `document` finds here. One to a section finds nothing: see
    /// [`Self::section_readers`].
    pub fn resolve(&self, document: &Document, reference: &Reference) -> Option<Referent<'_>> {
        let engine = self.engine();
        let written = reference.text(document);
        let text = match (reference.site, reference.among) {
            (Site::AiTrigger, _) => value::string(written, engine.limits.safe_id_length),
            (Site::Listing, Among::One(ObjectKind::Ai(kind))) if kind.has_section() => {
                engine.listed_id(kind, written)
            }
            _ => written,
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
        let has_id_as_key =
            matches!(kind, ObjectKind::Ai(kind) if kind.spec().definition == Definition::Line);
        for layer in self.game.layers(LayerSet::MAP) {
            for entry in layer.document.entries(registry) {
                let listed = if has_id_as_key { entry.key } else { entry.value };
                if listed.eq_ignore_ascii_case(id) {
                    return Some(layer);
                }
            }
        }
        None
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
        let all_layers = self.with_all_layers();
        Some(read(&all_layers, all_layers.find(object.kind, &object.id)?))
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
