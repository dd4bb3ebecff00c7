//! A type or a global section, with every value that it was ever given.

use std::borrow::Cow;
use std::sync::Arc;

use super::art::Art;
use crate::engine::KeyHome;
use crate::engine::quirks::Which;
use crate::engine::{Engine, Key, Kind, KnownKey, TypedKey, Value, ValueType, holds, keys};
use crate::model::game::{LayerId, LayerList, LayerSet, Loc};
use std::sync::OnceLock;

/// An object's place among all of one [`super::Rules`], and valid only there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId(pub(super) u32);

impl ObjectId {
    /// Counts from 0 in the order of creation, whatever the kind.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// How an object came to exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// Every game has it.
    BuiltIn,
    /// Created by this line of its registry.
    Registered(Loc),
    /// Created by the first line that named it.
    Named(Loc),
}

impl Origin {
    /// The line that created it.
    pub fn loc(self) -> Option<Loc> {
        match self {
            Origin::BuiltIn => None,
            Origin::Registered(loc) | Origin::Named(loc) => Some(loc),
        }
    }
}

/// What gave a key a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// The key's own line.
    Line(Loc),
    /// The header of a section that resets the key by leaving it out.
    Omission(Loc),
    /// A header or a line because of which the engine works the value out itself.
    Forced(Loc),
    /// A line in another section.
    Copied(Loc),
}

impl Source {
    /// The line or the header.
    pub fn loc(self) -> Loc {
        match self {
            Source::Line(loc)
            | Source::Omission(loc)
            | Source::Forced(loc)
            | Source::Copied(loc) => loc,
        }
    }
}

/// How well a value matches the text that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fidelity {
    /// It is what a person would read.
    AsWritten,
    /// Completed from earlier values, or short of names that are reported on their own.
    Adjusted,
    /// Read as something other than it looks.
    Misread,
}

/// One value that a key was given.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The key that got it.
    pub key: &'static Key,
    /// As the engine holds it.
    pub value: Value,
    /// What gave it.
    pub source: Source,
    /// How well it matches its text.
    pub fidelity: Fidelity,
}

impl Setting {
    /// Whether it comes from a line of its own key.
    pub fn is_written(&self) -> bool {
        matches!(self.source, Source::Line(_))
    }

    /// The layer whose reading made it.
    pub fn layer(&self) -> LayerId {
        self.source.loc().layer
    }
}

/// A type, or a section such as `[General]`, as the rules layers leave it.
#[derive(Clone, Debug)]
pub struct Object {
    /// Finds it again in its [`super::Rules`].
    pub handle: ObjectId,
    /// What it is.
    pub kind: Kind,
    /// The first spelling, which is also the name of its section.
    pub id: Arc<str>,
    /// In the list of its kind, as maps and scripts count.
    pub position: usize,
    /// How it came to exist.
    pub origin: Origin,
    /// The layers whose section for it was read.
    pub read_in: LayerList,
    pub(super) engine: &'static Engine,
    pub(super) log: Vec<Setting>,
    pub(super) art: Arc<Art>,
    pub(super) art_log: OnceLock<Arc<Vec<Setting>>>,
    /// Its name in the mod's code page, if the engine reads another.
    pub(super) meant_name: Option<Arc<str>>,
}

impl Object {
    /// Every setting that the rules gave it, in the order that it was made.
    pub fn log(&self) -> &[Setting] {
        &self.log
    }

    /// The setting in force, unless the key has its default.
    pub fn setting(&self, key: &Key) -> Option<&Setting> {
        match key.home() {
            KeyHome::Rules => self.log.iter().rfind(|setting| setting.key == key),
            KeyHome::Art => self.art_log().iter().rfind(|setting| setting.key == key),
        }
    }

    /// Whether one of its own settings is in force.
    pub fn wins(&self, setting: &Setting) -> bool {
        self.setting(setting.key).is_some_and(|winner| std::ptr::eq(winner, setting))
    }

    /// The setting in force once the given layers have been read.
    pub fn setting_after(&self, key: &Key, layers: LayerSet) -> Option<&Setting> {
        self.log.iter().rfind(|setting| setting.key == key && layers.contains(setting.layer()))
    }

    /// The value in force.
    pub fn value(&self, key: &'static Key) -> Cow<'_, Value> {
        self.value_after(key, LayerSet::ALL)
    }

    /// The value in force once the given layers have been read.
    fn value_after(&self, key: &'static Key, layers: LayerSet) -> Cow<'_, Value> {
        if key.home() == KeyHome::Art {
            return Cow::Borrowed(self.art_value(key));
        }
        if let Some(setting) = self.setting_after(key, layers) {
            return Cow::Borrowed(&setting.value);
        }
        if let Some(own) = self.own_default(key) {
            return Cow::Borrowed(own);
        }
        let defaults_to_id = key.name == keys::object::NAME.name()
            || (key.is(keys::object::IMAGE) && self.kind != Kind::Projectile);
        if defaults_to_id {
            return Cow::Owned(Value::Text(self.id.clone()));
        }
        for follower in self.engine.quirks.followers {
            if key.is(follower.key) && follower.leader.kinds.contains(&self.kind) {
                return self.value_of_after(follower.leader, layers);
            }
        }
        // A difficulty that no file has ever had is all zeros.
        match (self.kind, &key.value_type) {
            (Kind::Difficulty, ValueType::Bool) => Cow::Owned(Value::Bool(false)),
            (Kind::Difficulty, _) => Cow::Owned(Value::Float(0.0)),
            _ => Cow::Borrowed(&key.default),
        }
    }

    /// A damaged building plays the same animation as a whole one, unless it is given another.
    fn art_value(&self, key: &'static Key) -> &Value {
        if let Some(setting) = self.setting(key) {
            return &setting.value;
        }
        if let Some(name) = key.name.strip_suffix("Damaged")
            && let Some(undamaged) = self.engine.art_key(self.kind, name)
        {
            return self.art_value(undamaged);
        }
        &key.default
    }

    /// Its default for a key, if that is not the key table's.
    fn own_default(&self, key: &Key) -> Option<&'static Value> {
        if !key.has_own_defaults {
            return None;
        }
        for own in self.engine.quirks.own_defaults {
            let is_it = match own.which {
                Which::All => true,
                Which::At(position) => position == self.position,
                Which::Id(id) => id.eq_ignore_ascii_case(&self.id),
            };
            if is_it && own.kind == self.kind && key.is(own.key) {
                return Some(&own.value);
            }
        }
        None
    }

    /// The display name as its author meant it, which defaults to the ID.
    pub fn name(&self) -> &str {
        self.meant_name.as_deref().unwrap_or_else(|| self.name_in_game())
    }

    /// The same as the engine reads it, and compares it.
    pub fn name_in_game(&self) -> &str {
        match self.log.iter().rfind(|setting| setting.key.value_type == ValueType::Name) {
            Some(Setting { value: Value::Text(name), .. }) => name,
            _ => &self.id,
        }
    }

    /// Whether some country can get this unit or building from its sidebar in a lobby's game.
    pub fn is_buildable(&self) -> bool {
        (0..=10).contains(&self.int(keys::techno::TECH_LEVEL))
            && !self.names(keys::techno::OWNER).is_empty()
    }

    /// The layer whose line created it.
    pub fn created_in(&self) -> Option<LayerId> {
        self.origin.loc().map(|loc| loc.layer)
    }
}

/// Reading through the constants in [`keys`]. A key that the engine lacks reads as zero or empty.
impl Object {
    /// The engine's key for one of our constants.
    pub fn key(&self, known: impl Into<KnownKey>) -> Option<&'static Key> {
        let known = known.into();
        debug_assert!(known.kinds.contains(&self.kind), "{known:?} is not for {:?}", self.kind);
        self.engine.known_key(self.kind, known)
    }

    /// The setting in force, unless the key has its default.
    pub fn setting_of(&self, known: impl Into<KnownKey>) -> Option<&Setting> {
        self.setting(self.key(known)?)
    }

    /// The value in force.
    pub fn value_of(&self, known: impl Into<KnownKey>) -> Cow<'_, Value> {
        self.value_of_after(known, LayerSet::ALL)
    }

    /// The value in force once the given layers have been read.
    pub fn value_of_after(&self, known: impl Into<KnownKey>, layers: LayerSet) -> Cow<'_, Value> {
        match self.key(known) {
            Some(key) => self.value_after(key, layers),
            None => Cow::Owned(Value::Unknown),
        }
    }

    /// The line that gave a key its value.
    pub fn loc_of(&self, known: impl Into<KnownKey>) -> Option<Loc> {
        self.setting_of(known).map(|setting| setting.source.loc())
    }

    /// For the types of value whose default follows no other key, and so can be borrowed.
    fn stored(&self, known: impl Into<KnownKey>) -> &Value {
        let Some(key) = self.key(known) else { return &Value::Unknown };
        match self.setting(key) {
            Some(setting) => &setting.value,
            None => self.own_default(key).unwrap_or(&key.default),
        }
    }

    /// A whole number.
    pub fn int(&self, key: TypedKey<holds::Int>) -> i32 {
        if let Value::Int(number) = self.stored(key) { *number } else { 0 }
    }

    /// A number with a fraction.
    pub fn float(&self, key: TypedKey<holds::Float>) -> f64 {
        if let Value::Float(number) = *self.value_of(key) { number } else { 0.0 }
    }

    /// Yes or no.
    pub fn flag(&self, key: TypedKey<holds::Flag>) -> bool {
        *self.value_of(key) == Value::Bool(true)
    }

    /// A text, or nothing.
    pub fn text(&self, key: TypedKey<holds::Text>) -> &str {
        if let Value::Text(text) = self.stored(key) { text } else { "" }
    }

    /// A keyword in our spelling, or "none".
    pub fn word(&self, key: TypedKey<holds::Word>) -> &'static str {
        if let Value::Word(word) = self.stored(key) { word } else { "none" }
    }

    /// A list of whole numbers.
    pub fn ints(&self, key: TypedKey<holds::Ints>) -> &[i32] {
        if let Value::Ints(numbers) = self.stored(key) { numbers } else { &[] }
    }

    /// A list of numbers with fractions.
    pub fn floats(&self, key: TypedKey<holds::Floats>) -> &[f32] {
        if let Value::Floats(numbers) = self.stored(key) { numbers } else { &[] }
    }

    /// A list of IDs or keywords.
    pub fn names(&self, key: TypedKey<holds::Names>) -> &[Arc<str>] {
        self.stored(key).names()
    }

    /// The ID of the type that it names. [`super::Rules::follow`] gives the type.
    pub fn reference(&self, key: TypedKey<holds::Reference>) -> Option<&str> {
        if let Value::Ref(name) = self.stored(key) { name.as_deref() } else { None }
    }
}
