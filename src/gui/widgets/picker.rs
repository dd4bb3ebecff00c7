//! A dropdown that filters as you type and previews its entries.

use std::sync::Arc;

use eframe::egui::{self, Button, Key, Modifiers, Popup, PopupCloseBehavior, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::{ListRow, arrow_step, filter_box, virtual_list, with_icon};
use crate::gui::theme::{DOUBLE_ROW, Palette, ROW};
use crate::model::analysis::Query;
use crate::model::game::LayerList;

pub struct Choice<T> {
    value: T,
    title: String,
    note: String,
    detail: String,
    layers: LayerList,
}

impl<T> Choice<T> {
    pub fn new(value: T, title: impl Into<String>) -> Choice<T> {
        Choice {
            value,
            title: title.into(),
            note: String::new(),
            detail: String::new(),
            layers: LayerList::default(),
        }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Choice { note: note.into(), ..self }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Choice { detail: detail.into(), ..self }
    }

    pub fn layers(self, layers: LayerList) -> Self {
        Choice { layers, ..self }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Choice<U> {
        Choice {
            value: convert(self.value),
            title: self.title,
            note: self.note,
            detail: self.detail,
            layers: self.layers,
        }
    }
}

/// Kept for as long as the list is open.
#[derive(Clone)]
struct Open<T> {
    choices: Arc<[Choice<T>]>,
    text: String,
    shown: Arc<[usize]>,
    highlighted: usize,
    /// Opened from the keyboard, which then wants the focus back.
    had_focus: bool,
}

pub struct Picker<'a> {
    name: &'a str,
    text: String,
    width: f32,
    is_broken: bool,
}

impl<'a> Picker<'a> {
    /// `name` identifies it, and is what a screen reader says. `text` is the current value.
    pub fn new(name: &'a str, text: impl Into<String>) -> Self {
        Picker { name, text: text.into(), width: 200.0, is_broken: false }
    }

    pub fn width(self, width: f32) -> Self {
        Picker { width, ..self }
    }

    /// A value that finds nothing is marked, and stays until another is picked.
    pub fn broken(self, is_broken: bool) -> Self {
        Picker { is_broken, ..self }
    }

    /// `choices` is called once, when the list opens.
    pub fn show<T: Clone + Send + Sync + 'static>(
        self,
        ui: &mut Ui,
        choices: impl FnOnce() -> Vec<Choice<T>>,
    ) -> Option<T> {
        let text = if self.is_broken {
            RichText::new(with_icon(Icon::TriangleAlert, &self.text)).color(Palette::of(ui).warning)
        } else {
            RichText::new(&self.text)
        };
        let button = Button::new(text)
            .right_text(RichText::new(char::from(Icon::ChevronDown)).weak())
            .truncate()
            .min_size(vec2(self.width, 0.0));
        // An ID of its own keeps the focus on it when a row appears above.
        let id = ui.make_persistent_id(("picker", self.name));
        let response = super::cell(ui, self.width, |ui| {
            ui.scope_builder(egui::UiBuilder::new().scope_id(id.with("button")), |ui| {
                ui.add(button)
            })
            .inner
        });
        response.widget_info(|| egui::WidgetInfo {
            current_text_value: Some(self.text.clone()),
            ..egui::WidgetInfo::labeled(egui::Role::ComboBox, true, self.name)
        });
        let popup = Popup::from_toggle_button_response(&response)
            .id(id)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.show(|ui| {
            let known =
                ui.data(|data| data.get_temp::<Open<T>>(id)).filter(|_| !response.clicked());
            let mut open = known.unwrap_or_else(|| {
                let choices: Arc<[_]> = choices().into();
                let highlighted =
                    choices.iter().position(|choice| choice.title == self.text).unwrap_or(0);
                Open {
                    shown: (0..choices.len()).collect(),
                    choices,
                    text: String::new(),
                    highlighted,
                    had_focus: response.has_focus(),
                }
            });
            let picked = open.show(ui, self.width, response.clicked() || ui.is_sizing_pass());
            if picked.is_some() && open.had_focus {
                response.request_focus();
            }
            ui.data_mut(|data| data.insert_temp(id, open));
            picked
        });
        // A click brings a dialog to the front, even the click that opens one of its lists.
        if let Some(list) = shown
            .as_ref()
            .map(|shown| shown.response.layer_id)
            .filter(|list| list.order == ui.layer_id().order)
        {
            ui.ctx().set_sublayer(ui.layer_id(), list);
        }
        let picked = shown.and_then(|shown| shown.inner);
        if picked.is_some() {
            Popup::close_id(ui.ctx(), id);
            ui.data_mut(|data| data.remove::<Open<T>>(id));
            ui.ctx().request_repaint();
        }
        picked
    }
}

impl<T: Clone> Open<T> {
    fn show(&mut self, ui: &mut Ui, least_width: f32, is_new: bool) -> Option<T> {
        let has_details = self.choices.iter().any(|choice| !choice.detail.is_empty());
        let height = if has_details { DOUBLE_ROW } else { ROW };
        ui.set_width(least_width.max(if has_details { 400.0 } else { 250.0 }));
        let step = arrow_step(ui, Some(self.highlighted), self.shown.len());
        let is_entered =
            !is_new && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let is_changed =
            filter_box(ui, "Type to filter", &mut self.text, f32::INFINITY, true).changed();
        if is_changed {
            let (query, choices) = (Query::new(&self.text), &self.choices);
            let mut shown: Vec<_> = (0..choices.len())
                .filter(|&at| {
                    query.matches(&[&choices[at].title, &choices[at].note, &choices[at].detail])
                })
                .collect();
            shown.sort_by_cached_key(|&at| query.rank(&[&choices[at].title, &choices[at].note]));
            (self.shown, self.highlighted) = (shown.into(), 0);
        }
        self.highlighted = step.filter(|_| !is_changed).unwrap_or(self.highlighted);
        let mut picked = self.shown.get(self.highlighted).copied().filter(|_| is_entered);
        let reveal = (is_new || is_changed || step.is_some()).then_some(self.highlighted);
        ui.allocate_ui(
            vec2(ui.available_width(), (height * self.shown.len().max(1) as f32).min(308.0)),
            |ui| {
                if self.shown.is_empty() {
                    ui.weak("Nothing matches.");
                }
                virtual_list(ui, "choices", height, self.shown.len(), reveal, |ui, position| {
                    let Choice { title, note, detail, layers, .. } =
                        &self.choices[self.shown[position]];
                    let row = ListRow {
                        title,
                        note,
                        detail: has_details.then_some(detail),
                        layers: layers.clone(),
                        is_selected: position == self.highlighted,
                        ..ListRow::default()
                    };
                    let response = row.show(ui);
                    picked = if response.clicked() { Some(self.shown[position]) } else { picked };
                    if detail.len() > 60 {
                        response.on_hover_text(detail.replace(" → ", "\n"));
                    }
                });
            },
        );
        picked.map(|position| self.choices[position].value.clone())
    }
}
