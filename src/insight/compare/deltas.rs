//! The differences themselves: what is added, what is removed, and each value that changes.

use std::sync::Arc;

use crate::engine::{AiKind, Kind, ObjectKind, ValueType};
use crate::engine::{ArtSection, MediaKind, keys};
use crate::model::ai::{Ai, ChangedProperty, Handle};
use crate::model::rules::changed_art_keys;
use crate::model::rules::{Difference, Object, Origin, Rules, differences};
use strum::IntoEnumIterator;

/// What a difference is in.
#[derive(Clone, Debug, PartialEq)]
pub struct Subject {
    /// `None` for `[Sides]` and `[Colors]`.
    pub kind: Option<ObjectKind>,
    /// Its ID, or its section's name.
    pub id: Arc<str>,
    /// What players know it by.
    pub name: String,
}

impl Subject {
    fn of_type(object: &Object) -> Subject {
        let kind = Some(ObjectKind::Type(object.kind));
        // The Name of [General] is that of the whole mod.
        let name = if object.origin == Origin::BuiltIn { &object.id } else { object.name() };
        Subject { kind, id: object.id.clone(), name: name.into() }
    }

    fn of_ai(ai: &Ai, handle: Handle) -> Subject {
        let head = ai.head(handle);
        let kind = Some(ObjectKind::Ai(handle.kind));
        Subject { kind, id: head.id.clone(), name: head.name.to_string() }
    }

    /// Whether it is a team, a task force, a script or an AI trigger.
    pub fn is_of_ai(&self) -> bool {
        matches!(self.kind, Some(ObjectKind::Ai(_)))
    }

    /// Its kind, if it is a type or a global section.
    pub fn type_kind(&self) -> Option<Kind> {
        if let Some(ObjectKind::Type(kind)) = self.kind { Some(kind) } else { None }
    }

    /// Its kind as the command line spells it.
    pub fn kind_word(&self) -> String {
        self.kind.map_or_else(|| "list".into(), ObjectKind::word)
    }

    /// Its kind as a sentence has it.
    pub fn kind_label(&self) -> &'static str {
        self.kind.map_or("list", ObjectKind::label)
    }
}

/// One value on both sides.
#[derive(Clone, Debug)]
pub struct KeyChange {
    /// A key, or the name of a part of an AI object.
    pub key: Arc<str>,
    /// `None` where it has no value, or its default is not known.
    pub values: [Option<String>; 2],
    /// No line says so: a file resets the key by leaving it out, or it follows another key.
    pub is_implied: bool,
}

/// How a subject differs.
#[derive(Clone, Debug)]
pub enum What {
    /// Only the right side has it.
    Added,
    /// Only the left side has it.
    Removed,
    /// Both have it.
    Changed(KeyChange),
}

/// One difference.
#[derive(Clone, Debug)]
pub struct Delta {
    /// What it is in.
    pub subject: Subject,
    /// What it is.
    pub what: What,
}

impl Delta {
    /// The key that changes, unless the whole subject comes or goes.
    pub fn key_change(&self) -> Option<&KeyChange> {
        if let What::Changed(change) = &self.what { Some(change) } else { None }
    }
}

/// A blank type that a name has made is not worth telling of.
fn defined<'a>(rules: &'a Rules, kind: Kind, id: &str) -> Option<&'a Object> {
    let object = rules.find(kind, id)?;
    let is_blank = matches!(object.origin, Origin::Named(_))
        && object.read_in.is_empty()
        && object.art_log().is_empty();
    if is_blank { None } else { Some(object) }
}

fn types_only_in(rules: &Rules, other: &Rules, what: &What) -> Vec<Delta> {
    let mut deltas = Vec::new();
    for object in rules.objects() {
        let is_first = defined(rules, object.kind, &object.id)
            .is_some_and(|first| first.handle == object.handle);
        if is_first && defined(other, object.kind, &object.id).is_none() {
            deltas.push(Delta { subject: Subject::of_type(object), what: what.clone() });
        }
    }
    deltas
}

/// Whether two texts name the same types or sounds, in other letter cases.
fn is_only_respelled(rules: &Rules, kind: Kind, difference: &Difference) -> bool {
    let [Some(left), Some(right)] = &difference.values else { return false };
    let key = rules.engine().key(kind, &difference.key);
    let holds_names = key.is_some_and(|key| {
        !key.value_type.targets().is_empty()
            || matches!(key.value_type, ValueType::Sound | ValueType::Sounds)
    });
    left == right || (holds_names && left.eq_ignore_ascii_case(right))
}

fn media_only_in(rules: &Rules, other: &Rules, what: &What) -> Vec<Delta> {
    let mut deltas = Vec::new();
    for kind in MediaKind::iter() {
        for item in rules.media().all(kind) {
            if other.media().position(kind, &item.id).is_none() {
                let subject = Subject {
                    kind: Some(ObjectKind::Media(kind)),
                    id: item.id.clone(),
                    name: item.id.to_string(),
                };
                deltas.push(Delta { subject, what: what.clone() });
            }
        }
    }
    deltas
}

/// The keys of the art that differ for each type, those of its sequence included.
fn of_art(left: &Rules, right: &Rules) -> Vec<Delta> {
    let mut deltas = Vec::new();
    for now in right.objects().filter(|object| object.kind.has_art()) {
        let Some(was) = defined(left, now.kind, &now.id) else { continue };
        if std::ptr::eq(left.art(), right.art()) && was.images() == now.images() {
            continue;
        }
        let mut add = |key: &str, values| {
            let change = KeyChange { key: key.into(), values, is_implied: false };
            deltas.push(Delta { subject: Subject::of_type(now), what: What::Changed(change) });
        };
        for key in changed_art_keys(was, now) {
            let spelled = |rules: &Rules, own: &Object| {
                rules.spelled(own, rules.engine().art_key(own.kind, key.name)?)
            };
            add(key.name, [spelled(left, was), spelled(right, now)]);
        }
        let sequence = keys::infantry_art::SEQUENCE;
        if now.kind != Kind::Infantry || was.text(sequence) != now.text(sequence) {
            continue;
        }
        for key in right
            .engine()
            .art_keys()
            .iter()
            .filter(|key| key.art_section == Some(ArtSection::Sequence))
        {
            let values = [left, right].map(|rules| {
                Some(rules.art().line(now.text(sequence), key.name)?.1.value.to_owned())
            });
            if values[0] != values[1] {
                add(key.name, values);
            }
        }
    }
    deltas
}

pub(super) fn of_rules(left: &Rules, right: &Rules) -> Vec<Delta> {
    let mut deltas = Vec::new();
    if std::ptr::eq(left, right) {
        return deltas;
    }
    for difference in differences(left, right) {
        let subject = match difference.kind {
            None => Subject {
                kind: None,
                id: difference.section.clone(),
                name: difference.section.to_string(),
            },
            Some(kind) => {
                let Some(object) = defined(right, kind, &difference.section) else { continue };
                if defined(left, kind, &difference.section).is_none()
                    || is_only_respelled(right, kind, &difference)
                {
                    continue;
                }
                Subject::of_type(object)
            }
        };
        let Difference { key, values, is_implied, .. } = difference;
        deltas.push(Delta { subject, what: What::Changed(KeyChange { key, values, is_implied }) });
    }
    deltas.extend(of_art(left, right));
    // Those of one subject stay together.
    deltas.sort_by_cached_key(|delta| {
        let found = delta.subject.type_kind().and_then(|kind| right.find(kind, &delta.subject.id));
        (found.is_none(), found.map(|object| (object.kind, object.position)))
    });
    deltas.extend(types_only_in(right, left, &What::Added));
    deltas.extend(types_only_in(left, right, &What::Removed));
    deltas.extend(media_only_in(right, left, &What::Added));
    deltas.extend(media_only_in(left, right, &What::Removed));
    deltas
}

fn defined_in_ai(ai: &Ai, kind: AiKind, id: &str) -> Option<Handle> {
    ai.find(kind, id).filter(|&handle| ai.head(handle).is_defined())
}

pub(super) fn of_ai(left: &Ai, right: &Ai) -> Vec<Delta> {
    let mut deltas = Vec::new();
    for kind in AiKind::editable() {
        for now in right.handles(kind) {
            let id = &right.head(now).id;
            if defined_in_ai(right, kind, id) != Some(now) {
                continue;
            }
            let Some(was) = defined_in_ai(left, kind, id) else {
                deltas.push(Delta { subject: Subject::of_ai(right, now), what: What::Added });
                continue;
            };
            for ChangedProperty { name, values } in left.changed_properties(was, right, now) {
                let change = KeyChange { key: name.into(), values, is_implied: false };
                deltas.push(Delta {
                    subject: Subject::of_ai(right, now),
                    what: What::Changed(change),
                });
            }
        }
        for was in left.handles(kind) {
            let id = &left.head(was).id;
            if defined_in_ai(left, kind, id) == Some(was)
                && defined_in_ai(right, kind, id).is_none()
            {
                deltas.push(Delta { subject: Subject::of_ai(left, was), what: What::Removed });
            }
        }
    }
    deltas
}
