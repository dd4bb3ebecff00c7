//! The dropdowns that several views share, and their entries.

use std::sync::Arc;

use eframe::egui::Ui;

use super::face::Squad;
use super::picker::{Choice, Picker};
use crate::engine::MediaKind;
use crate::engine::{AiKind, Argument, Kind};
use crate::insight::balance::playing_sides;
use crate::insight::choices::{playable_countries, side_numbers};
use crate::insight::fields::type_facts;
use crate::insight::mission::houses_in_play;
use crate::insight::picture::Face;
use crate::model::ai::{Ai, Trigger};
use crate::model::analysis::Stack;
use crate::model::game::{Game, LayerId};
use crate::model::rules::{Object, Rules};

/// The choices, after one that stands for none of them.
pub(crate) fn optional<T>(
    none: &str,
    choices: impl IntoIterator<Item = Choice<T>>,
) -> Vec<Choice<Option<T>>> {
    let mut all = vec![Choice::new(None, none)];
    all.extend(choices.into_iter().map(|choice| choice.map(Some)));
    all
}

/// Shows the name, and the ID beside it where that says something else.
fn named_choice(id: &Arc<str>, name: &str) -> Choice<Arc<str>> {
    let choice = Choice::new(id.clone(), name);
    if name == &**id { choice } else { choice.note(&**id) }
}

/// The objects that some loaded file defines, by ID.
pub(crate) fn object_choices(ai: &Ai, kind: AiKind) -> Vec<Choice<Arc<str>>> {
    let mut choices = Vec::new();
    for handle in ai.handles(kind) {
        let head = ai.head(handle);
        if !head.is_defined() {
            continue;
        }
        let mut choice = named_choice(&head.id, &head.name).layers(head.layers());
        if kind.is_editable() {
            choice = choice.detail(ai.summary(handle)).squads(Squad::all_of(ai, handle));
        }
        choices.push(choice);
    }
    choices
}

/// The teams by ID, those of the open map before the global ones.
pub(crate) fn team_choices_of_map_first(ai: &Ai) -> Vec<Choice<Arc<str>>> {
    let mut choices = object_choices(ai, AiKind::Team);
    choices.sort_by_key(|choice| !choice.is_in(LayerId::Map));
    choices
}

/// The open map's triggers, by ID.
pub(crate) fn map_trigger_choices(ai: &Ai) -> Vec<Choice<Arc<str>>> {
    let choice = |trigger: &Trigger| {
        named_choice(&trigger.id, &trigger.name).detail(ai.map_trigger_sentence(trigger))
    };
    ai.logic().triggers.iter().map(choice).collect()
}

/// Some types, by ID. Those that a later file adds have its tag.
pub(crate) fn choices_of_types<'a>(
    rules: &Rules,
    types: impl IntoIterator<Item = &'a Object>,
) -> Vec<Choice<Arc<str>>> {
    let mut choices = Vec::new();
    for object in types {
        let mut choice = named_choice(&object.id, object.name())
            .detail(type_facts(object))
            .face(Face::of(rules, object, None));
        if let Some(layer) = object.created_in()
            && layer != Stack::Rules.spec().base_layer
        {
            choice = choice.layer(layer);
        }
        choices.push(choice);
    }
    choices
}

/// All types of some kinds, by ID.
pub(crate) fn type_choices(rules: &Rules, kinds: &[Kind]) -> Vec<Choice<Arc<str>>> {
    choices_of_types(rules, rules.of_kinds(kinds))
}

/// The sounds, the music tracks or the movies, by ID.
pub(crate) fn media_choices(rules: &Rules, kind: MediaKind) -> Vec<Choice<Arc<str>>> {
    rules.media().all(kind).iter().map(|item| Choice::new(item.id.clone(), &*item.id)).collect()
}

/// The countries that the computer can play in this scenario, by ID.
pub(crate) fn house_choices(ai: &Ai) -> Vec<Choice<Arc<str>>> {
    choices_of_types(&ai.rules, playable_countries(ai))
}

/// The houses that are in play, as a map's rows name them.
pub(crate) fn owner_choices(ai: &Ai) -> Vec<Choice<Option<String>>> {
    houses_in_play(ai).iter().map(|house| Choice::new(house.id(), ai.house_text(house))).collect()
}

/// The sides, by their numbers in an AI trigger.
pub(crate) fn side_choices(ai: &Ai) -> Vec<Choice<i32>> {
    side_numbers(ai).map(|side| Choice::new(side, ai.side_text(side))).collect()
}

/// Some values of a script line's argument.
pub(crate) fn choices_of_arguments(
    ai: &Ai,
    kind: Argument,
    values: impl IntoIterator<Item = i32>,
) -> Vec<Choice<i32>> {
    values.into_iter().map(|value| Choice::new(value, ai.argument_text(kind, value))).collect()
}

/// All values of a script line's argument.
pub(crate) fn argument_choices(ai: &Ai, kind: Argument) -> Vec<Choice<i32>> {
    choices_of_arguments(ai, kind, ai.argument_choices(kind))
}

/// A type's name, or its ID if the rules have no such type.
pub(crate) fn type_name<'a>(rules: &'a Rules, kinds: &[Kind], id: &'a str) -> &'a str {
    rules.find_among(kinds, id).map_or(id, Object::name)
}

fn layer_choice(game: &Game, layer: LayerId) -> Choice<LayerId> {
    let choice = Choice::new(layer, game.name(layer)).layer(layer);
    if game.layer(layer).is_none() {
        return choice.note("will be created");
    }
    if layer.is_lobby() { choice.note(game.label(layer)) } else { choice }
}

/// A dropdown over files, whether or not they exist yet.
pub(crate) fn layer_picker(
    ui: &mut Ui,
    game: &Game,
    name: &str,
    text: &str,
    layers: impl IntoIterator<Item = LayerId>,
) -> Option<LayerId> {
    let choices = || layers.into_iter().map(|layer| layer_choice(game, layer)).collect();
    Picker::new(name, text).width(140.0).show(ui, choices)
}

/// A dropdown over a few values that name themselves.
pub(crate) fn plain_picker<T: ToString + Clone + Send + Sync + 'static>(
    ui: &mut Ui,
    picker: Picker<'_>,
    values: impl IntoIterator<Item = T>,
) -> Option<T> {
    picker.show(ui, || {
        values.into_iter().map(|value| Choice::new(value.clone(), value.to_string())).collect()
    })
}

/// A dropdown that narrows a list to one value, or to `any`.
pub(crate) fn filter_picker<T: Clone + Send + Sync + 'static>(
    ui: &mut Ui,
    any: &str,
    value: &mut Option<T>,
    text_of: impl Fn(&T) -> String,
    choices: impl FnOnce() -> Vec<Choice<T>>,
) {
    let text = match value {
        Some(value) => text_of(value),
        None => any.into(),
    };
    if let Some(picked) = Picker::new(any, text).width(122.0).show(ui, || optional(any, choices()))
    {
        *value = picked;
    }
}

/// A dropdown that narrows some units to those of one side, by its position.
pub(crate) fn side_filter(ui: &mut Ui, rules: &Rules, side: &mut Option<usize>) {
    let name_of =
        |&side: &usize| rules.of_kind(Kind::Side).nth(side).map_or("", Object::name).into();
    let sides = || {
        playing_sides(rules).iter().map(|side| Choice::new(side.position, side.name())).collect()
    };
    filter_picker(ui, "Any side", side, name_of, sides);
}
