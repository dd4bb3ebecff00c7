//! A dropdown that filters as you type and previews its entries.

use std::sync::Arc;

use eframe::egui::{
    self, Button, Id, Modifiers, Popup, PopupCloseBehavior, Response, RichText, Ui, vec2,
};
use lucide_icons::Icon;

use super::face::Squad;
use super::fields::{Focus, filter_box};
use super::layout::cell;
use super::list::{ListRow, arrow_step, virtual_list};
use super::text::with_icon;
use crate::gui::theme::{Colors, DOUBLE_ROW, ROW};
use crate::insight::picture::Face;
use crate::model::analysis::Query;
use crate::model::game::{LayerId, LayerList};

const USUAL_WIDTH: f32 = 200.0;
const LEAST_LIST_WIDTH: f32 = 250.0;
const LEAST_LIST_WIDTH_WITH_DETAILS: f32 = 400.0;
const MOST_LIST_HEIGHT: f32 = 308.0;
/// In bytes. A longer detail may be cut off, so it gets a tooltip.
const SHORT_DETAIL: usize = 60;

/// One entry of a dropdown. All its texts are searched.
pub(crate) struct Choice<T> {
    value: T,
    title: String,
    note: String,
    detail: String,
    layers: LayerList,
    face: Option<Face>,
    squads: Vec<Squad>,
}

impl<T> Choice<T> {
    /// An entry that is a title alone.
    pub(crate) fn new(value: T, title: impl Into<String>) -> Choice<T> {
        Choice {
            value,
            title: title.into(),
            note: String::new(),
            detail: String::new(),
            layers: LayerList::default(),
            face: None,
            squads: Vec::new(),
        }
    }

    /// With a quieter text after the title.
    pub(crate) fn note(self, note: impl Into<String>) -> Self {
        Choice { note: note.into(), ..self }
    }

    /// With a second line.
    pub(crate) fn detail(self, detail: impl Into<String>) -> Self {
        Choice { detail: detail.into(), ..self }
    }

    /// With a type's picture.
    pub(crate) fn face(self, face: Option<Face>) -> Self {
        Choice { face, ..self }
    }

    /// With pictures of its members in place of the second line.
    pub(crate) fn squads(self, squads: Vec<Squad>) -> Self {
        Choice { squads, ..self }
    }

    /// With the tags of these layers.
    pub(crate) fn layers(self, layers: LayerList) -> Self {
        Choice { layers, ..self }
    }

    /// With one more layer's tag.
    pub(crate) fn layer(mut self, layer: LayerId) -> Self {
        self.layers.insert(layer);
        self
    }

    /// Whether it has a layer's tag.
    pub(super) fn is_in(&self, layer: LayerId) -> bool {
        self.layers.contains(layer)
    }

    /// The same entry for another value.
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Choice<U> {
        let Choice { value, title, note, detail, layers, face, squads } = self;
        Choice { value: convert(value), title, note, detail, layers, face, squads }
    }
}

fn opening_flag() -> Id {
    Id::unique("open the next dropdown")
}

/// Makes the first dropdown that `contents` draws open its list, as a click would.
pub(crate) fn open_next_picker<R>(
    ui: &mut Ui,
    is_wanted: bool,
    contents: impl FnOnce(&mut Ui) -> R,
) -> R {
    ui.data_mut(|data| data.insert_temp(opening_flag(), is_wanted));
    let result = contents(ui);
    ui.data_mut(|data| data.remove::<bool>(opening_flag()));
    result
}

/// A dropdown's button.
pub(crate) struct Picker<'a> {
    name: &'a str,
    text: String,
    width: f32,
    is_broken: bool,
}

impl<'a> Picker<'a> {
    /// `name` identifies it, and is what a screen reader says. `text` is the current value.
    pub(crate) fn new(name: &'a str, text: impl Into<String>) -> Self {
        Picker { name, text: text.into(), width: USUAL_WIDTH, is_broken: false }
    }

    /// One that adds to a list, and so has no current value.
    pub(crate) fn adding(name: &'a str) -> Self {
        Picker::new(name, with_icon(Icon::Plus, name))
    }

    /// Of the button. The list is at least as wide.
    pub(crate) fn width(self, width: f32) -> Self {
        Picker { width, ..self }
    }

    /// A value that finds nothing is marked, and stays until another is picked.
    pub(crate) fn broken(self, is_broken: bool) -> Self {
        Picker { is_broken, ..self }
    }

    /// Gives the value that was picked. `choices` is called once, when the list opens.
    pub(crate) fn show<T: Clone + Send + Sync + 'static>(
        self,
        ui: &mut Ui,
        choices: impl FnOnce() -> Vec<Choice<T>>,
    ) -> Option<T> {
        let id = ui.make_persistent_id(("picker", self.name));
        let mut button = self.button(ui, id);
        if ui.data_mut(|data| data.remove_temp(opening_flag())) == Some(true) {
            button.flags.insert(egui::response::Flags::FAKE_PRIMARY_CLICKED);
        }
        let popup = Popup::from_toggle_button_response(&button)
            .id(id)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let shown = popup.show(|ui| self.list(ui, id, &button, choices))?;

        // A click brings a dialog to the front, even the click that opens one of its lists.
        let list_layer = shown.response.layer_id;
        if list_layer.order == ui.layer_id().order {
            ui.ctx().set_sublayer(ui.layer_id(), list_layer);
        }
        let picked = shown.inner?;
        Popup::close_id(ui.ctx(), id);
        ui.data_mut(|data| data.remove::<OpenList<T>>(id));
        ui.ctx().request_repaint();
        Some(picked)
    }

    fn button(&self, ui: &mut Ui, id: Id) -> Response {
        let text = if self.is_broken {
            RichText::new(with_icon(Icon::TriangleAlert, &self.text)).color(Colors::of(ui).warning)
        } else {
            RichText::new(&self.text)
        };
        dropdown_button(ui, id, self.name, text, self.width)
    }

    fn list<T: Clone + Send + Sync + 'static>(
        &self,
        ui: &mut Ui,
        id: Id,
        button: &Response,
        choices: impl FnOnce() -> Vec<Choice<T>>,
    ) -> Option<T> {
        let mut list = match ui.data(|data| data.get_temp::<OpenList<T>>(id)) {
            Some(list) if !button.clicked() => list,
            _ => OpenList::new(choices(), &self.text, button),
        };
        let is_new = button.clicked() || ui.is_sizing_pass();
        let picked = list.show(ui, self.width, is_new);
        if picked.is_some() && list.had_focus {
            button.request_focus();
        }
        ui.data_mut(|data| data.insert_temp(id, list));
        picked
    }
}

/// The button of anything that drops down. `name` is what a screen reader says.
pub(super) fn dropdown_button(
    ui: &mut Ui,
    id: Id,
    name: &str,
    text: RichText,
    width: f32,
) -> Response {
    let value = text.text().to_owned();
    let button = Button::new(text)
        .right_text(RichText::new(char::from(Icon::ChevronDown)).weak())
        .truncate()
        .min_size(vec2(width, 0.0));
    // An ID of its own keeps the focus on it when a row appears above.
    let scope = egui::UiBuilder::new().scope_id(id.with("button"));
    let response = cell(ui, width, |ui| ui.scope_builder(scope, |ui| ui.add(button)).inner);
    response.widget_info(|| egui::WidgetInfo {
        current_text_value: Some(value.clone()),
        ..egui::WidgetInfo::labeled(egui::Role::ComboBox, true, name)
    });
    response
}

/// Kept for as long as the list is open.
#[derive(Clone)]
struct OpenList<T> {
    choices: Arc<[Choice<T>]>,
    has_details: bool,
    filter: String,
    /// The positions of the choices that pass the filter, the closest first.
    shown: Arc<[usize]>,
    /// A position in `shown`.
    highlighted: usize,
    /// Opened from the keyboard, which then wants the focus back.
    had_focus: bool,
}

impl<T: Clone> OpenList<T> {
    fn new(choices: Vec<Choice<T>>, current_title: &str, button: &Response) -> OpenList<T> {
        let current = choices.iter().position(|choice| choice.title == current_title);
        OpenList {
            has_details: choices.iter().any(|choice| !choice.detail.is_empty()),
            filter: String::new(),
            shown: (0..choices.len()).collect(),
            highlighted: current.unwrap_or(0),
            had_focus: button.has_focus(),
            choices: choices.into(),
        }
    }

    fn apply_filter(&mut self) {
        let query = Query::new(&self.filter);
        let mut shown = Vec::new();
        for (position, choice) in self.choices.iter().enumerate() {
            if query.matches(&[&choice.title, &choice.note, &choice.detail]) {
                shown.push(position);
            }
        }
        shown.sort_by_cached_key(|&position| {
            let choice = &self.choices[position];
            query.rank(&[&choice.title, &choice.note])
        });
        self.shown = shown.into();
        self.highlighted = 0;
    }

    /// In its first frame, Enter is still the key that opened the list.
    fn show(&mut self, ui: &mut Ui, button_width: f32, is_new: bool) -> Option<T> {
        let least_width =
            if self.has_details { LEAST_LIST_WIDTH_WITH_DETAILS } else { LEAST_LIST_WIDTH };
        ui.set_width(button_width.max(least_width));

        let step = arrow_step(ui, Some(self.highlighted), self.shown.len());
        let is_entered =
            !is_new && ui.input_mut(|input| input.consume_key(Modifiers::NONE, egui::Key::Enter));
        let filter = filter_box(ui, "Type to filter", &mut self.filter, f32::INFINITY, Focus::Take);
        if filter.changed() {
            self.apply_filter();
        } else if let Some(position) = step {
            self.highlighted = position;
        }

        let has_moved = is_new || filter.changed() || step.is_some();
        let reveal = if has_moved { Some(self.highlighted) } else { None };
        let row = match self.show_rows(ui, reveal) {
            Some(clicked) => clicked,
            None if is_entered => self.highlighted,
            None => return None,
        };
        let position = *self.shown.get(row)?;
        Some(self.choices[position].value.clone())
    }

    /// Gives the row that was clicked.
    fn show_rows(&self, ui: &mut Ui, reveal: Option<usize>) -> Option<usize> {
        let row_height = if self.has_details { DOUBLE_ROW } else { ROW };
        let height = (row_height * self.shown.len().max(1) as f32).min(MOST_LIST_HEIGHT);
        let mut clicked = None;
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            if self.shown.is_empty() {
                ui.weak("Nothing matches.");
            }
            virtual_list(ui, "choices", row_height, self.shown.len(), reveal, |ui, row| {
                if self.show_row(ui, row).clicked() {
                    clicked = Some(row);
                }
            });
        });
        clicked
    }

    fn show_row(&self, ui: &mut Ui, row: usize) -> Response {
        let choice = &self.choices[self.shown[row]];
        let list_row = ListRow {
            title: &choice.title,
            note: &choice.note,
            detail: if self.has_details { Some(&choice.detail) } else { None },
            layers: choice.layers.clone(),
            face: choice.face.clone(),
            squads: &choice.squads,
            is_selected: row == self.highlighted,
            ..ListRow::default()
        };
        let response = list_row.show(ui);
        if choice.detail.len() > SHORT_DETAIL {
            return response.on_hover_text(choice.detail.replace(" → ", "\n"));
        }
        response
    }
}
