//! Finding the object that a typed ID means.

use std::path::Path;
use std::sync::Arc;

use strum::IntoEnumIterator;

use crate::engine::MediaKind;
use crate::engine::{AiKind, Kind, ObjectKind, suggestion};
use crate::model::analysis::{Analysis, ObjectName};
use crate::model::game::ModIndex;
use crate::model::references::Word;

/// An object, and where it was found.
pub struct LocatedObject {
    /// With its ID as the game spells it.
    pub object: ObjectName,
    /// The first map or lobby file that has it, if the open game does not.
    pub other_map: Option<Arc<Path>>,
}

/// The kinds that have uses to find and an ID to change.
pub fn nameable_kinds() -> impl Iterator<Item = ObjectKind> + Clone {
    let types = Kind::iter().filter(|kind| kind.can_be_renamed()).map(ObjectKind::Type);
    types
        .chain(AiKind::editable().map(ObjectKind::Ai))
        .chain([ObjectKind::MapTrigger])
        .chain(MediaKind::iter().map(ObjectKind::Media))
}

/// The one object with this ID in the open game, or else in one of the `elsewhere` files, which
/// are asked for only then. The error is a message for the user.
pub fn object_called(
    analysis: &Analysis,
    elsewhere: impl FnOnce() -> Arc<ModIndex>,
    id: &str,
    kind: Option<ObjectKind>,
) -> Result<LocatedObject, String> {
    let kinds: Vec<ObjectKind> =
        nameable_kinds().filter(|&each| kind.is_none() || kind == Some(each)).collect();
    if let Some(object) = only_object(analysis, id, &kinds)? {
        return Ok(LocatedObject { object, other_map: None });
    }
    for file in elsewhere().files() {
        if file.files.may_mention(Word::of(id))
            && let Some(object) = only_object(&analysis.with_map(Some(&file.files)), id, &kinds)?
        {
            return Ok(LocatedObject { object, other_map: Some(file.path().clone()) });
        }
    }
    let what = match kind {
        Some(kind) => kind.to_string(),
        None => "type, AI object or map trigger".into(),
    };
    Err(why_not_found(&analysis.with_all_layers(), id, &what, &kinds))
}

/// It is an error if several of the kinds have the ID.
fn only_object(
    analysis: &Analysis,
    id: &str,
    kinds: &[ObjectKind],
) -> Result<Option<ObjectName>, String> {
    let mut found = Vec::new();
    for &kind in kinds {
        let wanted = ObjectName { kind, id: id.into() };
        if let Some(object) = analysis.with_object(&wanted, |_, object| object.object_name()) {
            found.push(object);
        }
    }
    // A weapon often shares its ID with its animation or its sound, and is then the one that is meant.
    let is_effect = |object: &ObjectName| {
        matches!(object.kind, ObjectKind::Media(_) | ObjectKind::Type(Kind::Animation))
    };
    if !found.iter().all(is_effect) {
        found.retain(|object| !is_effect(object));
    }
    if found.len() > 1 {
        let words: Vec<String> = found.iter().map(|object| object.kind.word()).collect();
        let choices = words.join(" or ");
        return Err(format!(
            "{id} is the ID of several objects. Choose one with --kind {choices}."
        ));
    }
    Ok(found.pop())
}

/// `what` is the noun for the `kinds` that were searched.
fn why_not_found(all_layers: &Analysis, id: &str, what: &str, kinds: &[ObjectKind]) -> String {
    for object in all_layers.rules().objects() {
        if !object.kind.can_be_renamed() && object.id.eq_ignore_ascii_case(id) {
            return format!(
                "The uses of the {} {} are not tracked.",
                object.kind.noun(),
                object.id
            );
        }
    }
    let mut ids: Vec<&str> = Vec::new();
    for &kind in kinds {
        let objects = (0..all_layers.count(kind)).filter_map(|at| all_layers.at(kind, at));
        ids.extend(objects.map(|object| &**object.id()));
    }
    format!("This game has no {what} {id}.{}", suggestion(id, ids))
}
