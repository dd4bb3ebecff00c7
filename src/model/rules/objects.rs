//! Where a replay keeps its objects. A map shares those that it leaves alone with all other maps.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Object, ObjectId, Rules};
use crate::format::ini::CaselessMap;

/// The objects of one [`Rules`], by their [`ObjectId`].
#[derive(Default)]
pub(super) struct Objects {
    /// The rules before the map, which have no earlier rules themselves.
    earlier: Option<Arc<Rules>>,
    /// Copies of the earlier objects that the map has a section for.
    changed: FxHashMap<ObjectId, Object>,
    created: Vec<Object>,
    first_created: usize,
    /// The created objects.
    by_id: CaselessMap<SmallVec<[ObjectId; 2]>>,
}

impl Objects {
    pub(super) fn with_capacity(count: usize) -> Objects {
        Objects {
            created: Vec::with_capacity(count),
            by_id: CaselessMap::with_capacity(count),
            ..Objects::default()
        }
    }

    pub(super) fn after(earlier: Arc<Rules>) -> Objects {
        let first_created = earlier.objects.count();
        Objects { earlier: Some(earlier), first_created, ..Objects::default() }
    }

    pub(super) fn earlier(&self) -> Option<&Rules> {
        self.earlier.as_deref()
    }

    pub(super) fn count(&self) -> usize {
        self.first_created + self.created.len()
    }

    #[inline]
    pub(super) fn get(&self, id: ObjectId) -> &Object {
        match &self.earlier {
            Some(earlier) if id.index() < self.first_created => {
                self.changed.get(&id).unwrap_or(&earlier.objects.created[id.index()])
            }
            _ => &self.created[id.index() - self.first_created],
        }
    }

    pub(super) fn get_mut(&mut self, id: ObjectId) -> &mut Object {
        let object = match &self.earlier {
            Some(earlier) if id.index() < self.first_created => {
                self.changed.entry(id).or_insert_with(|| earlier[id].clone())
            }
            _ => &mut self.created[id.index() - self.first_created],
        };
        // What it reads from the art depends on its rules.
        object.art_log.take();
        object
    }

    pub(super) fn push(&mut self, object: Object) {
        // Only an ID that was cut can come twice, and a lookup finds the first.
        if !self.named(&object.id).any(|other| self.get(other).kind == object.kind) {
            self.by_id.get_or_insert(object.id.clone(), SmallVec::new()).push(object.handle);
        }
        self.created.push(object);
    }

    pub(super) fn named<'a>(&'a self, name: &str) -> impl Iterator<Item = ObjectId> + use<'a> {
        let earlier = match &self.earlier {
            Some(earlier) => earlier.objects.created_as(name),
            None => &[],
        };
        earlier.iter().chain(self.created_as(name)).copied()
    }

    fn created_as(&self, name: &str) -> &[ObjectId] {
        self.by_id.get(name).map_or(&[], |ids| ids)
    }

    /// Those that it does not share with the earlier rules.
    pub(super) fn own(&self) -> Vec<&Object> {
        let mut own: Vec<&Object> = self.changed.values().collect();
        own.sort_by_key(|object| object.handle);
        own.extend(&self.created);
        own
    }
}
