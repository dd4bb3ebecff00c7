//! Fields that hand over their value when the user is done, so that one gesture is one step of
//! undo.

use std::ops::RangeInclusive;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{self, DragValue, Id, Margin, Response, RichText, TextEdit, Ui};
use lucide_icons::Icon;

use crate::gui::theme::Colors;

const PADDING: Margin = Margin::symmetric(6, 3);

fn typing_flag() -> Id {
    Id::unique("typing")
}

/// The state of text in a field that is not in the file.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Typing {
    /// It has not been handed over yet.
    #[default]
    Pending,
    /// It was handed over, and cannot be written.
    Refused,
}

/// As of the last frame.
pub(crate) fn take_typing(ctx: &egui::Context) -> Option<Typing> {
    ctx.data_mut(|data| data.remove_temp(typing_flag()))
}

/// What a field holds while that differs from the file.
#[derive(Clone, Default)]
struct TypedText {
    text: String,
    refusal: Option<String>,
    /// When the field was last drawn.
    pass: u64,
}

impl TypedText {
    /// A field that has been out of sight starts afresh.
    fn take(ui: &Ui, id: Id) -> Option<TypedText> {
        let pass = ui.ctx().cumulative_pass_nr();
        let stored = ui.data_mut(|data| data.remove_temp::<TypedText>(id));
        stored.filter(|typed| typed.pass + 1 >= pass)
    }

    fn keep(mut self, ui: &Ui, id: Id) {
        self.pass = ui.ctx().cumulative_pass_nr();
        let typing = if self.refusal.is_some() { Typing::Refused } else { Typing::Pending };
        ui.data_mut(|data| {
            data.insert_temp(typing_flag(), typing);
            data.insert_temp(id, self);
        });
    }
}

fn is_pressed(ui: &Ui, key: egui::Key) -> bool {
    ui.input(|input| input.key_pressed(key))
}

/// `commit` runs on Enter or when the focus leaves. A refusal stays beside the field, with the
/// text, until Escape.
pub(crate) fn text_field(
    ui: &mut Ui,
    name: &str,
    value: &str,
    width: f32,
    commit: impl FnOnce(&str) -> Result<(), String>,
) -> Response {
    let id = ui.make_persistent_id(name);
    let stored = TypedText::take(ui, id);
    let was_typed_in = stored.is_some();
    let mut typed =
        stored.unwrap_or_else(|| TypedText { text: value.into(), ..TypedText::default() });

    let mut field =
        TextEdit::singleline(&mut typed.text).id(id).margin(PADDING).desired_width(width);
    if typed.refusal.is_some() {
        field = field.text_color(Colors::of(ui).error);
    }
    let response = ui.add(field).accessible_name(name);
    let is_pointer_busy =
        ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
    if response.gained_focus() && !response.changed() && !was_typed_in && !is_pointer_busy {
        focus_and_select(ui, &response);
    }

    if response.changed() {
        typed.refusal = None;
    } else if !was_typed_in {
        return response;
    }
    if is_pressed(ui, egui::Key::Escape) {
        ui.ctx().request_repaint();
        return response;
    }
    if !response.has_focus() && typed.refusal.is_none() {
        ui.ctx().request_repaint();
        if typed.text == value {
            return response;
        }
        let Err(refusal) = commit(&typed.text) else { return response };
        typed.refusal = Some(refusal);
        if is_pressed(ui, egui::Key::Enter) {
            focus_and_select(ui, &response);
        }
    }
    if let Some(refusal) = &typed.refusal {
        show_refusal(&response, id, refusal);
    }
    typed.keep(ui, id);
    response
}

/// A [`text_field`] for a name, which looks like a heading until it is clicked.
pub(crate) fn heading_field(
    ui: &mut Ui,
    name: &str,
    commit: impl FnOnce(&str) -> Result<(), String>,
) {
    let heading = egui::TextStyle::Heading.resolve(ui.style());
    ui.style_mut().override_font_id = Some(heading);
    ui.visuals_mut().widgets.inactive.bg_stroke = egui::Stroke::NONE;
    ui.visuals_mut().text_edit_bg_color = Some(Colors::of(ui).page);
    text_field(ui, "Name", name, f32::INFINITY, commit);
}

fn show_refusal(field: &Response, id: Id, refusal: &str) {
    let popup = egui::Popup::from_response(field)
        .id(id.with("refusal"))
        .kind(egui::PopupKind::Tooltip)
        .interactable(false)
        .width(340.0);
    popup.show(|ui| {
        let text = RichText::new(format!("{refusal} Esc takes it back."));
        ui.add(egui::Label::new(text.color(Colors::of(ui).error)).wrap())
    });
}

/// For text that a dialog or a view owns.
pub(crate) fn line_edit(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    hint: &str,
    width: f32,
) -> Response {
    let field = TextEdit::singleline(text)
        .id_salt(name)
        .hint_text(hint.to_owned())
        .margin(PADDING)
        .desired_width(width);
    ui.add(field).accessible_name(name)
}

/// So that typing replaces what the field holds.
pub(crate) fn focus_and_select(ui: &Ui, field: &Response) {
    focus_and_select_id(ui, field.id);
}

/// Sends this frame's typing to the [`text_field`] of that name, which is yet to be drawn.
pub(crate) fn type_into(ui: &Ui, name: &str) {
    focus_and_select_id(ui, ui.make_persistent_id(name));
}

fn focus_and_select_id(ui: &Ui, id: Id) {
    let everything = CCursorRange::two(CCursor::new(0), CCursor::new(u32::MAX as usize));
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(everything));
    state.store(ui.ctx(), id);
    if !ui.memory(|memory| memory.has_focus(id)) {
        ui.memory_mut(|memory| memory.request_focus(id));
    }
}

/// What the user is doing with a [`live_number`].
#[derive(Clone, Copy)]
pub(crate) enum NumberInput {
    /// It shows this value, and the button is still down.
    Dragging(i32),
    /// It has been given this new value.
    Final(i32),
}

/// A number to type or drag, for a view that follows the drag.
pub(crate) fn live_number(
    ui: &mut Ui,
    name: &str,
    value: i32,
    range: RangeInclusive<i32>,
) -> Option<NumberInput> {
    let id = ui.make_persistent_id(("number", name));
    let mut shown = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(value);
    let field = DragValue::new(&mut shown)
        .range(range)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(0.2)
        .min_size(egui::vec2(56.0, 0.0));
    let response = ui.add(field).accessible_name(name);
    if response.lost_focus() {
        // The Enter that ends the number must not also press a dialog's main button.
        ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
    }
    if response.dragged() {
        ui.data_mut(|data| data.insert_temp(id, shown));
        return Some(NumberInput::Dragging(shown));
    }
    if shown == value { None } else { Some(NumberInput::Final(shown)) }
}

/// A number to type or drag. Gives the new value when the user is done.
pub(crate) fn number(
    ui: &mut Ui,
    name: &str,
    value: i32,
    range: RangeInclusive<i32>,
) -> Option<i32> {
    match live_number(ui, name, value, range)? {
        NumberInput::Dragging(_) => None,
        NumberInput::Final(number) => Some(number),
    }
}

/// So that an empty checkbox or radio button shows on any background.
pub(crate) fn outlined(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> Response) -> Response {
    let style = ui.style().clone();
    let outline = egui::Stroke::new(1.0, Colors::of(ui).weak.gamma_multiply(0.6));
    ui.visuals_mut().widgets.inactive.bg_stroke = outline;
    let response = contents(ui);
    ui.set_style(style);
    response
}

/// For a flag that a dialog or a view owns.
pub(crate) fn checkbox(
    ui: &mut Ui,
    is_on: &mut bool,
    text: impl Into<egui::WidgetText>,
) -> Response {
    outlined(ui, |ui| ui.checkbox(is_on, text.into()))
}

/// A checkbox that gives its new state when it is clicked.
pub(crate) fn check(ui: &mut Ui, name: &str, text: &str, mut is_on: bool) -> Option<bool> {
    let response = checkbox(ui, &mut is_on, text).accessible_name(name);
    if response.changed() { Some(is_on) } else { None }
}

/// What a [`filter_box`] does about the focus in this frame.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Focus {
    /// It takes it.
    Take,
    /// It leaves it where it is.
    Leave,
}

fn filter_id(ui: &Ui, name: &str) -> Id {
    Id::unique(("filter", name, ui.layer_id()))
}

/// Can be asked before the [`filter_box`] of that name is drawn.
pub(crate) fn has_filter_focus(ui: &Ui, name: &str) -> bool {
    let id = filter_id(ui, name);
    ui.memory(|memory| memory.has_focus(id))
}

/// A search field. `name` is its hint too.
pub(crate) fn filter_box(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    width: f32,
    focus: Focus,
) -> Response {
    let field = TextEdit::singleline(text)
        .id(filter_id(ui, name))
        .hint_text(name.to_owned())
        .prefix(RichText::new(char::from(Icon::Search)).weak())
        .margin(PADDING)
        .desired_width(width);
    let response = ui.add(field).accessible_name(name);
    if focus == Focus::Take && !response.has_focus() {
        focus_and_select(ui, &response);
    }
    response
}
