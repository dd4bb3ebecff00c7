//! The control that fits a key's type.

use std::sync::Arc;

use eframe::egui::{self, Ui};
use lucide_icons::Icon;

use crate::edit::Editor;
use crate::engine::{ARMORS, Kind, TeamKeyType, ValueType, verses_items, with_verse};
use crate::format::ini::value;
use crate::gui::context::Cx;
use crate::gui::widgets::{self, Choice, Picker};
use crate::model::analysis::{KeyTrace, Target};
use crate::model::game::LayerId;

fn focus_flag() -> egui::Id {
    egui::Id::unique("focus the value")
}

/// Gives the value's field the focus in the next frame, when the selection has caught up.
pub fn focus(ui: &Ui) {
    let next = ui.ctx().cumulative_frame_nr() + 1;
    ui.data_mut(|data| data.insert_temp(focus_flag(), next));
}

type Commit<'a> = &'a dyn Fn(&str) -> Result<(), String>;

pub fn show(ui: &mut Ui, cx: &Cx<'_>, section: &str, row: &KeyTrace, layer: LayerId) {
    let text = row
        .in_layer(layer)
        .map(|line| line.text.as_str())
        .or(row.value.as_deref())
        .unwrap_or_default();
    let set = |text: &str| {
        let (section, key, text) = (section.to_owned(), row.key.clone(), text.to_owned());
        move |editor: Editor<'_>| editor.set(layer, &section, &key, &text)
    };
    let (commit, pick): (Commit, _) =
        (&|text| cx.try_change(set(text)), |text: &str| cx.change(set(text)));
    let is_asked =
        ui.data(|data| data.get_temp(focus_flag())) == Some(ui.ctx().cumulative_frame_nr());
    let is_entered = cx.are_keys_free && ui.input(|input| input.key_pressed(egui::Key::Enter));
    let is_team_flag = row.team_key.is_some_and(|key| key.key_type() == TeamKeyType::Flag);
    let field = ui.horizontal(|ui| {
        match row.schema.map(|key| &key.value_type).or(is_team_flag.then_some(&ValueType::Bool)) {
            Some(ValueType::Bool) => {
                let choices = [true, false].map(|flag| (Some(flag), value::yes_no(flag)));
                if let Some(flag) = widgets::segments(ui, value::boolean(text), choices).flatten() {
                    pick(value::yes_no(flag));
                }
                None
            }
            Some(ValueType::Word(words)) => {
                let choices =
                    || words.choices.iter().map(|&word| Choice::new(word, word)).collect();
                let picker = Picker::new("Value", text)
                    .broken(words.find(text).is_none() && !value::is_none(text));
                if let Some(word) = picker.show(ui, choices) {
                    pick(word);
                }
                None
            }
            Some(value_type @ (ValueType::Ref(_) | ValueType::Lookup(_))) => {
                if let Some(id) = reference(ui, cx, value_type.targets(), text) {
                    pick(&id);
                }
                None
            }
            Some(ValueType::Verses) => verses(ui, text, commit),
            Some(list) if list.is_list_of_names() => {
                let field =
                    widgets::text_field(ui, "Value", text, ui.available_width() - 110.0, commit);
                let items: Vec<_> =
                    value::items(text).filter(|item| !value::is_none(item)).collect();
                if let Some(item) = addition(ui, cx, list) {
                    pick(&[&items[..], &[&*item]].concat().join(","));
                }
                Some(field)
            }
            Some(ValueType::Int | ValueType::Float | ValueType::Cells | ValueType::Speed) => {
                Some(widgets::text_field(ui, "Value", text, 120.0, commit))
            }
            _ => Some(widgets::text_field(ui, "Value", text, ui.available_width() - 20.0, commit)),
        }
    });
    if let Some(field) = field.inner.filter(|_| is_asked || is_entered) {
        widgets::focus_and_select(ui, &field);
    }
    let kinds = row
        .schema
        .filter(|key| key.value_type.is_list_of_names())
        .map_or(&[][..], |key| key.value_type.targets());
    let named: Vec<_> = value::items(text)
        .take(40)
        .filter_map(|item| cx.analysis.rules().find_among(kinds, item))
        .filter(|object| object.kind != Kind::Animation)
        .collect();
    if !named.is_empty() {
        ui.horizontal_wrapped(|ui| {
            for object in &named {
                cx.link(ui, &object.id, || Target::rules(&object.id, None));
            }
        });
    }
}

fn reference(ui: &mut Ui, cx: &Cx<'_>, kinds: &[Kind], text: &str) -> Option<Arc<str>> {
    let rules = cx.analysis.rules();
    let target = rules.find_among(kinds, text).filter(|object| {
        !object.read_in.is_empty() || matches!(object.kind, Kind::Animation | Kind::Side)
    });
    let picker =
        Picker::new("Value", text).width(240.0).broken(target.is_none() && !value::is_none(text));
    let picked = picker
        .show(ui, || widgets::optional("none", widgets::type_choices(rules, kinds, |_| true)));
    if let Some(target) = target.filter(|target| target.kind != Kind::Animation) {
        cx.link(ui, &format!("Open [{}]", target.id), || Target::rules(&target.id, None));
    }
    picked.map(|id| id.unwrap_or("none".into()))
}

fn addition(ui: &mut Ui, cx: &Cx<'_>, list: &ValueType) -> Option<Arc<str>> {
    let words: Vec<&str> = match list {
        ValueType::Words(words) => words.choices.to_vec(),
        ValueType::Prerequisites => {
            cx.analysis.engine().quirks.prerequisite_groups.iter().map(|group| group.word).collect()
        }
        _ => Vec::new(),
    };
    let choices = || {
        words
            .iter()
            .map(|&word| Choice::new(word.into(), word))
            .chain(widgets::type_choices(cx.analysis.rules(), list.targets(), |_| true))
            .collect()
    };
    Picker::new("Add to the list", widgets::with_icon(Icon::Plus, "Add"))
        .width(84.0)
        .show(ui, choices)
}

/// Gives the first of its fields.
fn verses(ui: &mut Ui, text: &str, commit: Commit<'_>) -> Option<egui::Response> {
    let mut first = None;
    for (position, (armor, item)) in ARMORS.into_iter().zip(verses_items(text)).enumerate() {
        ui.label(egui::RichText::new(armor).small().weak());
        let replace = |typed: &str| commit(&with_verse(text, position, typed));
        first.get_or_insert(widgets::text_field(
            ui,
            &format!("Against {armor}"),
            item,
            52.0,
            replace,
        ));
    }
    first
}
