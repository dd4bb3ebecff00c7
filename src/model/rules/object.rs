//! A type or a global section, with every value that it was ever given.

use std::borrow::Cow;
use std::sync::Arc;

use crate::engine::{Key, Kind, Value, ValueType};
use crate::model::game::{LayerId, LayerSet, Loc};

/// Valid only in the replay that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub(super) u32);

impl ObjectId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    Registered(Loc),
    /// Created by the first line that named it.
    Named(Loc),
}

impl Origin {
    pub fn loc(self) -> Option<Loc> {
        match self {
            Origin::BuiltIn => None,
            Origin::Registered(loc) | Origin::Named(loc) => Some(loc),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Line(Loc),
    /// The header of a section that resets the key by leaving it out.
    Omission(Loc),
    /// The header of a section in which the engine forces the value.
    Forced(Loc),
    /// A line in another section.
    Copied(Loc),
}

impl Source {
    pub fn loc(self) -> Loc {
        let (Source::Line(loc) | Source::Omission(loc) | Source::Forced(loc) | Source::Copied(loc)) =
            self;
        loc
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fidelity {
    AsWritten,
    /// Completed from earlier values, or short of names that are reported on their own.
    Adjusted,
    /// Read as something other than it looks.
    Misread,
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub key: &'static Key,
    pub value: Value,
    pub source: Source,
    pub fidelity: Fidelity,
}

#[derive(Clone, Debug)]
pub struct Object {
    pub handle: ObjectId,
    pub kind: Kind,
    /// The first spelling, which is also the name of its section.
    pub id: Arc<str>,
    pub position: usize,
    pub origin: Origin,
    pub read_in: LayerSet,
    pub(super) log: Vec<Setting>,
}

impl Object {
    /// Every assignment in the order that it was made.
    pub fn log(&self) -> &[Setting] {
        &self.log
    }

    pub fn setting(&self, key: &Key) -> Option<&Setting> {
        self.log.iter().rfind(|setting| setting.key == key)
    }

    pub fn wins(&self, setting: &Setting) -> bool {
        self.setting(setting.key).is_some_and(|winner| std::ptr::eq(winner, setting))
    }

    /// The setting in force once the given layers have been read.
    pub fn setting_after(&self, key: &Key, layers: LayerSet) -> Option<&Setting> {
        self.log
            .iter()
            .rfind(|setting| setting.key == key && layers.contains(setting.source.loc().layer))
    }

    pub fn value(&self, key: &'static Key) -> Cow<'_, Value> {
        self.value_after(key, LayerSet::ALL)
    }

    pub fn value_after(&self, key: &'static Key, layers: LayerSet) -> Cow<'_, Value> {
        if let Some(setting) = self.setting_after(key, layers) {
            return Cow::Borrowed(&setting.value);
        }
        match (self.kind, key.name) {
            (Kind::Projectile | Kind::Tiberium, "Image") => Cow::Borrowed(&key.default),
            (_, "Name" | "Image") => Cow::Owned(Value::Text(self.id.clone())),
            (_, "SortCameoAsBaseDefense") => self.value_after(self.key("IsBaseDefense"), layers),
            // A difficulty that no file has ever had is all zeros.
            (Kind::Difficulty, _) if key.value_type == ValueType::Bool => {
                Cow::Owned(Value::Bool(false))
            }
            (Kind::Difficulty, _) => Cow::Owned(Value::Float(0.0)),
            _ => Cow::Borrowed(&key.default),
        }
    }

    /// For key names that our own code spells out.
    pub fn key(&self, name: &str) -> &'static Key {
        Key::find(self.kind, name)
            .unwrap_or_else(|| panic!("the schema gives a {} no key {name}", self.kind.noun()))
    }

    fn stored(&self, name: &str) -> &Value {
        let key = self.key(name);
        self.setting(key).map_or(&key.default, |setting| &setting.value)
    }

    /// The line that gave a key its value.
    pub fn loc_of(&self, key: &str) -> Option<Loc> {
        self.setting(self.key(key)).map(|setting| setting.source.loc())
    }

    pub fn int(&self, key: &str) -> i32 {
        if let Value::Int(number) = self.stored(key) { *number } else { 0 }
    }

    pub fn float(&self, key: &str) -> f64 {
        if let Value::Float(number) = *self.value(self.key(key)) { number } else { 0.0 }
    }

    pub fn flag(&self, key: &str) -> bool {
        *self.value(self.key(key)) == Value::Bool(true)
    }

    pub fn word(&self, key: &str) -> &'static str {
        if let Value::Word(word) = self.stored(key) { word } else { "none" }
    }

    pub fn ints(&self, key: &str) -> &[i32] {
        if let Value::Ints(numbers) = self.stored(key) { numbers } else { &[] }
    }

    pub fn floats(&self, key: &str) -> &[f32] {
        if let Value::Floats(numbers) = self.stored(key) { numbers } else { &[] }
    }

    pub fn names(&self, key: &str) -> &[Arc<str>] {
        if let Value::Names(names) = self.stored(key) { names } else { &[] }
    }

    pub fn reference(&self, key: &str) -> Option<&str> {
        if let Value::Ref(name) = self.stored(key) { name.as_deref() } else { None }
    }

    /// The display name, which defaults to the ID.
    pub fn name(&self) -> &str {
        match self.log.iter().rfind(|setting| setting.key.value_type == ValueType::Name) {
            Some(Setting { value: Value::Text(name), .. }) => name,
            _ => &self.id,
        }
    }

    /// Whether some country can get this unit or building from its sidebar in a lobby's game.
    pub fn is_buildable(&self) -> bool {
        (0..=10).contains(&self.int("TechLevel")) && !self.names("Owner").is_empty()
    }

    pub fn created_in(&self) -> Option<LayerId> {
        self.origin.loc().map(|loc| loc.layer)
    }
}
