//! The control that fits a key's type.

use std::sync::Arc;

use eframe::egui::{self, Response, RichText, Ui};
use lucide_icons::Icon;

use crate::edit::Editor;
use crate::engine::{ARMORS, Kind, MediaKind, ValueType, Words, verses_items, with_verse};
use crate::format::ini::value;
use crate::gui::context::Cx;
use crate::gui::editing::MakeChange;
use crate::gui::widgets::{self, Choice, Picker};
use crate::insight::choices::list_words;
use crate::insight::fields::{defined_type, listed_types};
use crate::model::analysis::{KeyTrace, Stack, Target, Verdict};
use crate::model::game::LayerId;

const NUMBER_WIDTH: f32 = 120.0;
/// For a value in seconds or cells, beside its field.
const CONVERTED_WIDTH: f32 = 170.0;
const MOST_LINKS: usize = 40;
const LEAST_WIDTH_FOR_ARMORS: f32 = 480.0;
const ADD_WIDTH: f32 = 44.0;

fn focus_flag() -> egui::Id {
    egui::Id::unique("focus the value")
}

/// Gives the value's field the focus once the selection has caught up.
pub(super) fn focus_next_frame(ui: &Ui) {
    let next = ui.ctx().cumulative_frame_nr() + 1;
    ui.data_mut(|data| data.insert_temp(focus_flag(), next));
}

/// What a key's control begins with, for one file.
fn text_in(row: &KeyTrace, layer: LayerId) -> &str {
    match row.in_layer(layer) {
        // Its line may leave armors out, which have values all the same.
        Some(line)
            if line.verdict == Verdict::Wins && row.value_type() == Some(&ValueType::Verses) =>
        {
            row.value.as_deref().unwrap_or(&line.text)
        }
        Some(line) => &line.text,
        None => row.value.as_deref().unwrap_or_default(),
    }
}

/// Draws the control alone, as one of many.
pub(super) fn show_in_row(
    ui: &mut Ui,
    cx: &Cx<'_>,
    section: &str,
    row: &KeyTrace,
    layer: LayerId,
    width: f32,
) {
    let text = text_in(row, layer);
    let name = format!("{section} {}", row.key);
    let control = ValueControl { cx, name: &name, section, key: &row.key, layer, text, width };
    control.show(ui, row.value_type());
    if let Some(converted) = row.converted(text)
        && ui.available_width() > ADD_WIDTH
    {
        widgets::aside(ui, format!("= {converted}"));
    }
}

/// Draws the control for a key's value in one file, and links to the types that it lists.
pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, section: &str, row: &KeyTrace, layer: LayerId) {
    let text = text_in(row, layer);
    let this_frame = ui.ctx().cumulative_frame_nr();
    let is_asked_for = ui.data(|data| data.get_temp(focus_flag())) == Some(this_frame);
    let is_entered = cx.are_keys_free && ui.input(|input| input.key_pressed(egui::Key::Enter));

    let converted = row.converted(text);
    let room = if converted.is_some() { CONVERTED_WIDTH } else { 0.0 };
    let width = ui.available_width() - room;
    let control = ValueControl { cx, name: "Value", section, key: &row.key, layer, text, width };
    let line = ui.horizontal(|ui| {
        let has_field = row
            .value_type()
            .is_some_and(|list| list.is_list_of_names() || *list == ValueType::Sounds);
        widgets::tab_starts_here(ui);
        let field =
            widgets::open_next_picker(ui, (is_asked_for || is_entered) && !has_field, |ui| {
                control.show(ui, row.value_type())
            });
        if is_entered && row.value_type() == Some(&ValueType::Bool) {
            control.set(value::yes_no(value::boolean(text) != Some(true)));
        }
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
    /// What a screen reader calls it.
    name: &'a str,
    width: f32,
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
    fn show(&self, ui: &mut Ui, value_type: Option<&ValueType>) -> Option<Response> {
        let has_sounds = self.cx.analysis.rules().media().is_known(MediaKind::Sound);
        match value_type {
            Some(ValueType::Sound) if has_sounds => self.sound(ui),
            Some(list @ ValueType::Sounds) if has_sounds => return Some(self.list(ui, list)),
            Some(ValueType::Bool) => self.flag(ui),
            Some(ValueType::Word(words)) => self.word(ui, words),
            Some(named @ (ValueType::Ref(_) | ValueType::Lookup(_))) => {
                self.reference(ui, named.targets());
            }
            Some(ValueType::Verses) => return self.verses(ui),
            Some(list) if list.is_list_of_names() => return Some(self.list(ui, list)),
            Some(ValueType::Int | ValueType::Float | ValueType::Cells | ValueType::Speed) => {
                return Some(self.field(ui, NUMBER_WIDTH.min(self.width / 3.0)));
            }
            Some(_) | None => return Some(self.field(ui, self.width - 20.0)),
        }
        None
    }

    fn field(&self, ui: &mut Ui, width: f32) -> Response {
        widgets::text_field(ui, self.name, self.text, width, |typed| {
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
        let picker = Picker::new(self.name, self.text).width(self.picker_width()).broken(is_broken);
        if let Some(word) = widgets::plain_picker(ui, picker, words.choices.iter().copied()) {
            self.set(word);
        }
    }

    fn reference(&self, ui: &mut Ui, kinds: &[Kind]) {
        let rules = self.cx.analysis.rules();
        let target = defined_type(rules, kinds, self.text);
        let is_broken = target.is_none() && !value::is_none(self.text);
        let picker = Picker::new(self.name, self.text).width(self.picker_width()).broken(is_broken);
        let choices = || widgets::optional("none", widgets::type_choices(rules, kinds));
        if let Some(picked) = picker.show(ui, choices) {
            self.set(picked.as_deref().unwrap_or("none"));
        }
        if let Some(target) = target {
            self.open_button(ui, &target.id, Target::of_type(target));
        }
    }

    fn picker_width(&self) -> f32 {
        (self.width - 36.0).min(240.0)
    }

    fn open_button(&self, ui: &mut Ui, id: &str, target: Target) {
        if widgets::icon_button(ui, Icon::ArrowRight, &format!("Open [{id}]")).clicked() {
            self.cx.go(target);
        }
    }

    fn sound(&self, ui: &mut Ui) {
        let rules = self.cx.analysis.rules();
        let position = rules.media().position(MediaKind::Sound, self.text);
        let is_broken = position.is_none() && !value::is_none(self.text);
        let picker = Picker::new(self.name, self.text).width(self.picker_width()).broken(is_broken);
        if let Some(sound) = picker.show(ui, || widgets::media_choices(rules, MediaKind::Sound)) {
            self.set(&sound);
        }
        if let Some(position) = position {
            let id = &rules.media().all(MediaKind::Sound)[position].id;
            self.open_button(ui, id, Target::section(Stack::Sounds, id, None));
        }
    }

    /// A field for each armor.
    fn verses(&self, ui: &mut Ui) -> Option<Response> {
        let mut first = None;
        let items = ARMORS.into_iter().zip(verses_items(self.text));
        let has_room = self.width > LEAST_WIDTH_FOR_ARMORS;
        // So that 100% fits into a fifth of the row.
        if !has_room {
            ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
            ui.spacing_mut().item_spacing.x = 1.0;
        }
        for (position, (armor, item)) in items.enumerate() {
            if has_room {
                ui.label(RichText::new(armor).small().weak());
            }
            let width = if has_room { 52.0 } else { self.width / ARMORS.len() as f32 };
            let name = format!("Against {armor}");
            let field = widgets::text_field(ui, &name, item, width, |typed| {
                self.cx.try_change(self.setting(&with_verse(self.text, position, typed)))
            });
            first.get_or_insert(field.on_hover_text(name));
        }
        ui.style_mut().override_text_style = None;
        first
    }

    /// A field, and a dropdown that appends to it.
    fn list(&self, ui: &mut Ui, list: &ValueType) -> Response {
        let field = self.field(ui, self.width - ADD_WIDTH - 20.0);
        let picker = Picker::new("Add to the list", char::from(Icon::Plus)).width(ADD_WIDTH);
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
        if list.names_sounds() {
            choices.extend(widgets::media_choices(analysis.rules(), MediaKind::Sound));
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
                widgets::type_face(ui, self.cx.analysis.rules(), object);
                self.cx.link(ui, &object.id, || Target::of_type(object));
            }
        });
    }
}
