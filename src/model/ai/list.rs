//! The engine's ordered lists of AI objects, and typed positions in them.

use std::marker::PhantomData;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Ai, NAME_LENGTH};
use crate::engine::{AiKind, TeamKey};
use crate::format::ini::{CaselessMap, Section, value};
use crate::model::game::{Layer, LayerId, LayerSet, Loc};
use crate::model::rules::ID_LENGTH;
use crate::model::scripting;

impl AiKind {
    /// The kind that a section's keys suggest, whether or not a registry lists it.
    pub fn suggested_by(section: Section<'_>) -> Option<AiKind> {
        if [TeamKey::TaskForce, TeamKey::Script].iter().any(|key| section.get(key.name()).is_some())
        {
            return Some(AiKind::Team);
        }
        let first = section.entries().find(|entry| AiKind::Script.slot(entry.key).is_some())?.value;
        // A unit's ID may begin with digits, as a script's argument does.
        match scripting::member(first)? {
            (_, argument) if argument.parse::<i32>().is_ok() => Some(AiKind::Script),
            _ => Some(AiKind::TaskForce),
        }
    }
}

/// An object of any kind. Valid only in the load that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    pub kind: AiKind,
    pub position: usize,
}

impl Handle {
    pub fn typed<T: Listed>(self) -> Option<Id<T>> {
        (self.kind == T::KIND).then(|| Id::new(self.position))
    }
}

pub struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    fn new(position: usize) -> Self {
        Id(position as u32, PhantomData)
    }

    pub fn position(self) -> usize {
        self.0 as usize
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> std::fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl<T: Listed> From<Id<T>> for Handle {
    fn from(id: Id<T>) -> Handle {
        Handle { kind: T::KIND, position: id.position() }
    }
}

/// What all AI objects have.
#[derive(Debug)]
pub struct Head {
    /// The first spelling, which is also the name of its section.
    pub id: Arc<str>,
    pub name: Arc<str>,
    pub name_loc: Option<Loc>,
    /// The line that first listed or named it.
    pub created: Loc,
    /// Its registry lines.
    pub listed: SmallVec<[Loc; 2]>,
    /// The section headers, or trigger lines, that were read for it.
    pub read: SmallVec<[Loc; 2]>,
}

impl Head {
    /// False for the empty object that an unknown name creates.
    pub fn is_defined(&self) -> bool {
        !self.read.is_empty()
    }

    pub fn loc(&self) -> Loc {
        self.read.last().or(self.listed.last()).copied().unwrap_or(self.created)
    }

    pub fn layers(&self) -> LayerSet {
        self.listed.iter().map(|loc| loc.layer).collect()
    }

    pub fn is_read_in(&self, layer: LayerId) -> bool {
        self.read.iter().any(|loc| loc.layer == layer)
    }

    pub(super) fn set_name(&mut self, text: &str, loc: Loc) {
        self.name = value::string(text, NAME_LENGTH).into();
        self.name_loc = Some(loc);
    }

    pub(super) fn mark_read(&mut self, loc: Loc) {
        if self.read.last() != Some(&loc) {
            self.read.push(loc);
        }
    }
}

pub trait Listed: Sized {
    const KIND: AiKind;
    fn blank(head: Head) -> Self;
    fn head(&self) -> &Head;
    fn head_mut(&mut self) -> &mut Head;
    fn list(ai: &Ai) -> &List<Self>;
}

/// Implements [`Listed`] for a type with a `head` field and a `new` function.
macro_rules! listed {
    ($type:ident in $field:ident) => {
        impl super::Listed for $type {
            const KIND: super::AiKind = super::AiKind::$type;
            fn blank(head: Head) -> Self {
                Self::new(head)
            }
            fn head(&self) -> &Head {
                &self.head
            }
            fn head_mut(&mut self) -> &mut Head {
                &mut self.head
            }
            fn list(ai: &super::Ai) -> &super::List<Self> {
                &ai.$field
            }
        }
    };
}
pub(super) use listed;

pub struct List<T> {
    pub(super) items: Vec<T>,
    by_id: CaselessMap<Id<T>>,
}

impl<T: Listed> List<T> {
    /// With room for all that the layers list.
    pub(super) fn sized_for<'a>(layers: impl Iterator<Item = &'a Arc<Layer>>) -> Self {
        let count = layers
            .filter_map(|layer| layer.document.section(T::KIND.registry()))
            .map(Section::length)
            .sum();
        List { items: Vec::with_capacity(count), by_id: CaselessMap::with_capacity(count) }
    }

    pub fn all(&self) -> &[T] {
        &self.items
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> + Clone {
        self.items.iter().enumerate().map(|(position, item)| (Id::new(position), item))
    }

    pub fn find(&self, id: &str) -> Option<Id<T>> {
        self.by_id.get(id).copied()
    }

    pub fn get(&self, id: &str) -> Option<&T> {
        self.find(id).map(|found| &self[found])
    }

    pub fn at(&self, position: i32) -> Option<Id<T>> {
        usize::try_from(position).ok().filter(|&position| position < self.items.len()).map(Id::new)
    }

    pub(super) fn find_or_create(&mut self, name: &str, created: Loc) -> Option<Id<T>> {
        if value::is_none(name) {
            return None;
        }
        Some(self.find(name).unwrap_or_else(|| {
            let (id, position): (Arc<str>, _) =
                (value::cut(name, ID_LENGTH).into(), Id::new(self.items.len()));
            self.by_id.get_or_insert(id.clone(), position);
            let (listed, read) = Default::default();
            self.items.push(T::blank(Head {
                name: id.clone(),
                id,
                name_loc: None,
                created,
                listed,
                read,
            }));
            position
        }))
    }
}

impl<T> std::ops::Index<Id<T>> for List<T> {
    type Output = T;
    fn index(&self, id: Id<T>) -> &T {
        &self.items[id.position()]
    }
}

impl<T> std::ops::IndexMut<Id<T>> for List<T> {
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.items[id.position()]
    }
}
