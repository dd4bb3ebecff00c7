//! The engine's ordered lists of AI objects, and typed positions in them.

use std::marker::PhantomData;
use std::sync::Arc;

use smallvec::SmallVec;

use super::Ai;
use crate::engine::{AiKind, Limits};
use crate::format::ini::{CaselessMap, Section, value};
use crate::model::game::{Game, LayerId, LayerList, LayerSet, Loc};
use std::borrow::Cow;

/// An AI object of any kind. Valid only in the load that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handle {
    /// The list that it is in.
    pub kind: AiKind,
    /// Its place there, as scripts and maps count.
    pub position: usize,
}

impl Handle {
    /// The same object as an [`Id`], if it is a `T`.
    pub fn typed<T: Listed>(self) -> Option<Id<T>> {
        if self.kind == T::KIND { Some(Id::new(self.position)) } else { None }
    }
}

/// A [`Handle`] whose kind the compiler knows: `ai[id]` is the `T`.
pub struct Id<T> {
    position: u32,
    kind: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    fn new(position: usize) -> Self {
        Id { position: position as u32, kind: PhantomData }
    }

    /// Its place in its list, as scripts and maps count.
    pub fn position(self) -> usize {
        self.position as usize
    }
}

// Deriving these would ask the same of `T`.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.position == other.position
    }
}

impl<T> std::fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{}", self.position)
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
    /// The display name, which defaults to the ID.
    pub name: Arc<str>,
    /// The line that gave it its name.
    pub name_loc: Option<Loc>,
    /// The name as the engine reads it, which differs in a mod with a code page of its own.
    pub name_in_game: Arc<str>,
    /// The line that first listed or named it.
    pub created: Loc,
    /// Its registry lines.
    pub listed: SmallVec<[Loc; 2]>,
    /// The section headers, or AI trigger lines, that were read for it.
    pub read: SmallVec<[Loc; 2]>,
}

impl Head {
    /// False for the empty object that an unknown name creates.
    pub fn is_defined(&self) -> bool {
        !self.read.is_empty()
    }

    /// The line that stands for the object: its last definition, or else what created it.
    pub fn loc(&self) -> Loc {
        self.read.last().or(self.listed.last()).copied().unwrap_or(self.created)
    }

    /// The layers whose registries list it.
    pub fn layers(&self) -> LayerList {
        self.listed.iter().map(|loc| loc.layer).collect()
    }

    /// Whether a layer's section or line for it was read.
    pub fn is_read_in(&self, layer: LayerId) -> bool {
        self.read.iter().any(|loc| loc.layer == layer)
    }

    /// Whether the open map, or the INI file named after it, has a section or a line for it.
    pub fn is_read_in_map(&self) -> bool {
        self.read.iter().any(|loc| loc.layer.is_map())
    }

    pub(super) fn set_name(&mut self, name: &str, loc: Loc, game: &Game) {
        self.name_in_game = name.into();
        self.name = match game.as_meant(loc, name) {
            Cow::Borrowed(_) => self.name_in_game.clone(),
            Cow::Owned(meant) => meant.into(),
        };
        self.name_loc = Some(loc);
    }

    pub(super) fn mark_read(&mut self, loc: Loc) {
        if self.read.last() != Some(&loc) {
            self.read.push(loc);
        }
    }
}

/// A type of which the [`Ai`] has a list.
pub trait Listed: Sized {
    /// Which list.
    const KIND: AiKind;
    /// The object before anything is read for it.
    fn blank(head: Head) -> Self;
    /// What it shares with the other kinds.
    fn head(&self) -> &Head;
    /// The same, to change.
    fn head_mut(&mut self) -> &mut Head;
    /// Its list in a load.
    fn list(ai: &Ai) -> &List<Self>;
}

/// Implements [`Listed`] for a type with a `head` field and a `new` function.
macro_rules! listed {
    ($type:ident in $field:ident) => {
        impl super::Listed for $type {
            const KIND: crate::engine::AiKind = crate::engine::AiKind::$type;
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

/// The objects of one kind, in the engine's order.
pub struct List<T> {
    pub(super) items: Vec<T>,
    by_id: CaselessMap<Id<T>>,
    limits: &'static Limits,
}

impl<T: Listed> List<T> {
    /// With room for all that some of a game's layers list.
    pub(super) fn sized_for(game: &Game, layers: LayerSet) -> Self {
        let registries =
            game.layers(layers).filter_map(|layer| layer.document.section(T::KIND.registry()));
        let count = registries.map(Section::length).sum();
        List {
            items: Vec::with_capacity(count),
            by_id: CaselessMap::with_capacity(count),
            limits: &game.engine.limits,
        }
    }

    /// By position.
    pub fn all(&self) -> &[T] {
        &self.items
    }

    /// Each with its [`Id`].
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> + Clone {
        self.items.iter().enumerate().map(|(position, item)| (Id::new(position), item))
    }

    /// By ID, in any letter case.
    pub fn find(&self, id: &str) -> Option<Id<T>> {
        self.by_id.get(id).copied()
    }

    /// By ID, in any letter case.
    pub fn get(&self, id: &str) -> Option<&T> {
        self.find(id).map(|found| &self[found])
    }

    /// By a position as a file writes it.
    pub fn at(&self, position: i32) -> Option<Id<T>> {
        let position = usize::try_from(position).ok()?;
        if position < self.items.len() { Some(Id::new(position)) } else { None }
    }

    pub(super) fn find_or_create(&mut self, name: &str, created: Loc) -> Option<Id<T>> {
        if value::is_none(name) {
            return None;
        }
        if let Some(found) = self.find(name) {
            return Some(found);
        }
        let id: Arc<str> = value::cut(name, self.limits.id_length).into();
        let position = Id::new(self.items.len());
        self.by_id.get_or_insert(id.clone(), position);
        self.items.push(T::blank(Head {
            name: id.clone(),
            name_in_game: id.clone(),
            id,
            name_loc: None,
            created,
            listed: SmallVec::new(),
            read: SmallVec::new(),
        }));
        Some(position)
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
