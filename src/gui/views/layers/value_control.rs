//! The control that fits a key's type.

use std::sync::Arc;

use eframe::egui::{self, Response, RichText, Ui};
use lucide_icons::Icon;

use crate::edit::Editor;
use crate::engine::{ARMORS, Kind, ValueType, Words, verses_items, with_verse};
use crate::format::ini::value;
use crate::gui::context::Cx;
use crate::gui::editing::MakeChange;
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::choices::list_words;
use crate::insight::fields::{defined_type, is_described_in_rules, listed_types};
use crate::model::analysis::{KeyTrace, Target, Verdict};
use crate::model::game::LayerId;

/// What a screen reader calls the control.
const NAME: &str = "Value";
const NUMBER_WIDTH: f32 = 120.0;
/// For a value in seconds or cells, beside its field.
const CONVERTED_WIDTH: f32 = 170.0;
const MOST_LINKS: usize = 40;

fn focus_flag() -> egui::Id {
    egui::Id::unique("focus the value")
}

/// Gives the value's field the focus once the selection has caught up.
pub(super) fn focus_next_frame(ui: &Ui) {
    let next = ui.ctx().cumulative_frame_nr() + 1;
    ui.data_mut(|data| data.insert_temp(focus_flag(), next));
}

/// Draws the control for a key's value in one file, and links to the types that it lists.
pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, section: &str, row: &KeyTrace, layer: LayerId) {
    let text = match row.in_layer(layer) {
        // Its line may leave armors out, which have values all the same.
        Some(line)
            if line.verdict == Verdict::Wins && row.value_type() == Some(&ValueType::Verses) =>
        {
            row.value.as_deref().unwrap_or(&line.text)
        }
        Some(line) => &line.text,
        None => row.value.as_deref().unwrap_or_default(),
    };
    let this_frame = ui.ctx().cumulative_frame_nr();
    let is_asked_for = ui.data(|data| data.get_temp(focus_flag())) == Some(this_frame);
    let is_entered = cx.are_keys_free && ui.input(|input| input.key_pressed(egui::Key::Enter));

    let control = ValueControl { cx, section, key: &row.key, layer, text };
    let converted = row.converted(text);
    let line = ui.horizontal(|ui| {
        let room = if converted.is_some() { CONVERTED_WIDTH } else { 0.0 };
        let width = ui.available_width() - room;
        let field = control.show(ui, row.value_type(), width);
        if let Some(converted) = converted {
            widgets::aside(ui, format!("= {converted}"));
        }
        field
    });
    let field = line.inner;
    if let Some(field) = field
        && (is_asked_for || is_entered)
    {
        widgets::focus_and_select(ui, &field);
    }
    if let Some(value_type) = row.value_type() {
        control.links(ui, value_type);
    }
}

/// One key in one file, with the text that its control begins with.
struct ValueControl<'a> {
    cx: &'a Cx<'a>,
    section: &'a str,
    key: &'a Arc<str>,
    layer: LayerId,
    text: &'a str,
}

impl ValueControl<'_> {
    fn setting(&self, text: &str) -> impl MakeChange + use<> {
        let layer = self.layer;
        let section = self.section.to_owned();
        let key = self.key.clone();
        let text = text.to_owned();
        move |editor: Editor<'_>| editor.set(layer, &section, &key, &text)
    }

    fn set(&self, text: &str) {
        self.cx.change(self.setting(text));
    }

    /// Gives the first text field, if the control has one.
    fn show(&self, ui: &mut Ui, value_type: Option<&ValueType>, width: f32) -> Option<Response> {
        match value_type {
            Some(ValueType::Bool) => self.flag(ui),
            Some(ValueType::Word(words)) => self.word(ui, words),
            Some(named @ (ValueType::Ref(_) | ValueType::Lookup(_))) => {
                self.reference(ui, named.targets());
            }
            Some(ValueType::Verses) => return self.verses(ui),
            Some(list) if list.is_list_of_names() => return Some(self.list(ui, list)),
            Some(ValueType::Int | ValueType::Float | ValueType::Cells | ValueType::Speed) => {
                return Some(self.field(ui, NUMBER_WIDTH));
            }
            Some(_) | None => return Some(self.field(ui, width - 20.0)),
        }
        None
    }

    fn field(&self, ui: &mut Ui, width: f32) -> Response {
        widgets::text_field(ui, NAME, self.text, width, |typed| {
            self.cx.try_change(self.setting(typed))
        })
    }

    /// Neither is on while the text is no flag.
    fn flag(&self, ui: &mut Ui) {
        let choices = [(Some(true), value::yes_no(true)), (Some(false), value::yes_no(false))];
        if let Some(Some(flag)) = widgets::segments(ui, &value::boolean(self.text), choices) {
            self.set(value::yes_no(flag));
        }
    }

    fn word(&self, ui: &mut Ui, words: &Words) {
        let is_broken = words.find(self.text).is_none() && !value::is_none(self.text);
        let picker = Picker::new(NAME, self.text).broken(is_broken);
        if let Some(word) = widgets::plain_picker(ui, picker, words.choices.iter().copied()) {
            self.set(word);
        }
    }

    fn reference(&self, ui: &mut Ui, kinds: &[Kind]) {
        let rules = self.cx.analysis.rules();
        let target = defined_type(rules, kinds, self.text);
        let is_broken = target.is_none() && !value::is_none(self.text);
        let picker = Picker::new(NAME, self.text).width(240.0).broken(is_broken);
        let choices = || widgets::optional("none", widgets::type_choices(rules, kinds));
        if let Some(picked) = picker.show(ui, choices) {
            self.set(picked.as_deref().unwrap_or("none"));
        }
        if let Some(target) = target
            && is_described_in_rules(target)
        {
            self.cx.link(ui, &format!("Open [{}]", target.id), || Target::rules(&target.id, None));
        }
    }

    /// A field for each armor.
    fn verses(&self, ui: &mut Ui) -> Option<Response> {
        let mut first = None;
        let items = ARMORS.into_iter().zip(verses_items(self.text));
        for (position, (armor, item)) in items.enumerate() {
            ui.label(RichText::new(armor).small().weak());
            let field = widgets::text_field(ui, &format!("Against {armor}"), item, 52.0, |typed| {
                self.cx.try_change(self.setting(&with_verse(self.text, position, typed)))
            });
            first.get_or_insert(field);
        }
        first
    }

    /// A field, and a dropdown that appends to it.
    fn list(&self, ui: &mut Ui, list: &ValueType) -> Response {
        let field = self.field(ui, ui.available_width() - 110.0);
        let picker =
            Picker::new("Add to the list", widgets::with_icon(Icon::Plus, "Add")).width(84.0);
        if let Some(added) = picker.show(ui, || self.item_choices(list)) {
            let mut items: Vec<&str> =
                value::items(self.text).filter(|item| !value::is_none(item)).collect();
            items.push(&added);
            self.set(&items.join(","));
        }
        field
    }

    fn item_choices(&self, list: &ValueType) -> Vec<Choice<Arc<str>>> {
        let analysis = self.cx.analysis;
        let mut choices = Vec::new();
        for word in list_words(analysis.engine(), list) {
            choices.push(Choice::new(word.into(), word));
        }
        choices.extend(widgets::type_choices(analysis.rules(), list.targets()));
        choices
    }

    fn links(&self, ui: &mut Ui, value_type: &ValueType) {
        let types = listed_types(self.cx.analysis.rules(), value_type, self.text, MOST_LINKS);
        if types.is_empty() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            for object in types {
                self.cx.link(ui, &object.id, || Target::rules(&object.id, None));
            }
        });
    }
}
