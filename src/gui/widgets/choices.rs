//! The entries of the dropdowns that several views share.

use std::sync::Arc;

use eframe::egui::Ui;

use super::{Choice, Picker};
use crate::engine::{AiKind, Argument, Kind, keys};
use crate::gui::context::Cx;
use crate::model::ai::Ai;
use crate::model::game::LayerId;
use crate::model::rules::{Object, Rules};
use crate::model::wording::credits;

/// The choices, after one that stands for none of them.
pub fn optional<T>(
    none: &str,
    choices: impl IntoIterator<Item = Choice<T>>,
) -> Vec<Choice<Option<T>>> {
    [Choice::new(None, none)]
        .into_iter()
        .chain(choices.into_iter().map(|choice| choice.map(Some)))
        .collect()
}

/// The objects that some loaded file defines, by ID.
pub fn object_choices(ai: &Ai, kind: AiKind) -> Vec<Choice<Arc<str>>> {
    let defined = ai.handles(kind).filter(|&handle| ai.head(handle).is_defined());
    let to_choice = |handle| {
        let head = ai.head(handle);
        Choice::new(head.id.clone(), &*head.name)
            .note(if head.name == head.id { "" } else { &head.id })
            .detail(if kind == AiKind::Tag { String::new() } else { ai.summary(handle) })
            .layers(head.layers())
    };
    defined.map(to_choice).collect()
}

pub fn type_facts(object: &Object) -> String {
    match object.kind {
        Kind::Weapon => format!(
            "Damage {}, ROF {}, {}",
            object.int(keys::weapon::DAMAGE),
            object.int(keys::weapon::ROF),
            object.reference(keys::weapon::WARHEAD).unwrap_or("no warhead")
        ),
        Kind::Warhead => object
            .key(keys::warhead::VERSES)
            .and_then(|key| key.spell(&object.value(key)))
            .unwrap_or_default(),
        kind if Kind::TECHNOS.contains(&kind) => {
            let owners = Some(object.names(keys::techno::OWNER).join(", "))
                .filter(|owners| !owners.is_empty())
                .unwrap_or("no owner".into());
            format!(
                "{}, tech level {}, {}: {owners}",
                credits(object.int(keys::techno::COST).into()),
                object.int(keys::techno::TECH_LEVEL),
                kind.noun()
            )
        }
        _ => String::new(),
    }
}

/// The types of the rules in force that pass `keep`, by ID.
pub fn type_choices(
    rules: &Rules,
    kinds: &[Kind],
    keep: impl Fn(&Object) -> bool,
) -> Vec<Choice<Arc<str>>> {
    let to_choice = |object: &Object| {
        let layers =
            object.created_in().filter(|&layer| layer != LayerId::Rules).into_iter().collect();
        Choice::new(object.id.clone(), object.name())
            .note(if object.name() == &*object.id { "" } else { &object.id })
            .detail(type_facts(object))
            .layers(layers)
    };
    rules.of_kinds(kinds).filter(|object| keep(object)).map(to_choice).collect()
}

pub fn layer_picker(
    ui: &mut Ui,
    cx: &Cx<'_>,
    name: &str,
    text: &str,
    layers: impl IntoIterator<Item = LayerId>,
) -> Option<LayerId> {
    let game = &cx.analysis.game;
    let to_choice = |layer: LayerId| {
        Choice::new(layer, game.name(layer))
            .note(if game.layer(layer).is_some() { "" } else { "will be created" })
            .layers([layer].into_iter().collect())
    };
    Picker::new(name, text).width(140.0).show(ui, || {
        layers.into_iter().filter(|&layer| game.slot(layer).is_some()).map(to_choice).collect()
    })
}

/// The countries that the computer can play in this scenario.
pub fn house_choices(ai: &Ai) -> Vec<Choice<Arc<str>>> {
    let houses = crate::insight::preview::houses(&ai.game, &ai.rules, ai.scenario.mode);
    type_choices(&ai.rules, &[Kind::Country], |country| {
        houses.iter().any(|house| house.handle == country.handle)
    })
}

/// Its ID, if the rules have no such type.
pub fn type_name<'a>(rules: &'a Rules, kinds: &[Kind], id: &'a str) -> &'a str {
    rules.find_among(kinds, id).map_or(id, Object::name)
}

pub fn side_choices(ai: &Ai) -> Vec<Choice<i32>> {
    (1..=ai.rules.of_kind(Kind::Side).len() as i32)
        .map(|side| Choice::new(side, ai.side_text(side)))
        .collect()
}

/// A dropdown over a few values that name themselves.
pub fn plain_picker<T: ToString + Clone + Send + Sync + 'static>(
    ui: &mut Ui,
    picker: Picker<'_>,
    values: impl IntoIterator<Item = T>,
) -> Option<T> {
    picker.show(ui, || {
        values.into_iter().map(|value| Choice::new(value.clone(), value.to_string())).collect()
    })
}

/// A dropdown that narrows a list to one value, or to `any`.
pub fn filter_picker<T: Clone + Send + Sync + 'static>(
    ui: &mut Ui,
    any: &str,
    value: &mut Option<T>,
    text: impl Fn(&T) -> String,
    choices: impl FnOnce() -> Vec<Choice<T>>,
) {
    let picker = Picker::new(any, value.as_ref().map_or(any.into(), text)).width(122.0);
    if let Some(picked) = picker.show(ui, || optional(any, choices())) {
        *value = picked;
    }
}

pub fn argument_choices(ai: &Ai, kind: Argument) -> Vec<Choice<i32>> {
    ai.argument_choices(kind)
        .into_iter()
        .map(|value| Choice::new(value, ai.argument_text(kind, value)))
        .collect()
}
