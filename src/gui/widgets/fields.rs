//! Fields that hand over their value when the user is done, so that one gesture is one step of undo.

use std::ops::RangeInclusive;

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{self, DragValue, Id, Key, Margin, Response, TextEdit, Ui};
use lucide_icons::Icon;

use crate::gui::theme::Palette;

const PADDING: Margin = Margin::symmetric(6, 3);

fn typing_flag() -> Id {
    Id::unique("typing")
}

/// Text in a field that is not in the file.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Typing {
    #[default]
    Pending,
    Refused,
}

/// As of the last frame.
pub fn take_typing(ctx: &egui::Context) -> Option<Typing> {
    ctx.data_mut(|data| data.remove_temp(typing_flag()))
}

#[derive(Clone, Default)]
struct Typed {
    text: String,
    refusal: Option<String>,
    /// A field that has been out of sight starts afresh.
    pass: u64,
}

/// `commit` runs on Enter or when the focus leaves. A refusal stays beside the field, with the text, until Escape.
pub fn text_field(
    ui: &mut Ui,
    name: &str,
    value: &str,
    width: f32,
    commit: impl FnOnce(&str) -> Result<(), String>,
) -> Response {
    let id = ui.make_persistent_id(name);
    let pass = ui.ctx().cumulative_pass_nr();
    let typed =
        ui.data_mut(|data| data.remove_temp::<Typed>(id)).filter(|typed| typed.pass + 1 >= pass);
    let mut is_typed = typed.is_some();
    let mut typed = typed.unwrap_or_else(|| Typed { text: value.into(), ..Typed::default() });
    let color = typed.refusal.as_ref().map(|_| Palette::of(ui).error);
    let response = ui
        .add(
            TextEdit::singleline(&mut typed.text)
                .id(id)
                .margin(PADDING)
                .desired_width(width)
                .text_color_opt(color),
        )
        .accessible_name(name);
    if response.gained_focus()
        && !is_typed
        && !ui.input(|input| input.pointer.any_down() || input.pointer.any_released())
    {
        focus_and_select(ui, &response);
    }
    if response.changed() {
        (is_typed, typed.refusal) = (true, None);
    }
    if is_typed && ui.input(|input| input.key_pressed(Key::Escape)) {
        is_typed = false;
        ui.ctx().request_repaint();
    } else if is_typed && !response.has_focus() && typed.refusal.is_none() {
        typed.refusal = (typed.text != value).then(|| commit(&typed.text).err()).flatten();
        is_typed = typed.refusal.is_some();
        if is_typed && ui.input(|input| input.key_pressed(Key::Enter)) {
            focus_and_select(ui, &response);
        }
        ui.ctx().request_repaint();
    }
    if let Some(refusal) = typed.refusal.as_ref().filter(|_| is_typed) {
        let popup = egui::Popup::from_response(&response)
            .id(id.with("refusal"))
            .kind(egui::PopupKind::Tooltip)
            .interactable(false)
            .width(340.0);
        popup.show(|ui| {
            ui.add(
                egui::Label::new(
                    egui::RichText::new(format!("{refusal} Esc takes it back."))
                        .color(Palette::of(ui).error),
                )
                .wrap(),
            )
        });
    }
    if is_typed {
        ui.data_mut(|data| {
            data.insert_temp(
                typing_flag(),
                if typed.refusal.is_some() { Typing::Refused } else { Typing::Pending },
            );
            data.insert_temp(id, Typed { pass, ..typed });
        });
    }
    response
}

/// For text that a dialog or a view owns.
pub fn line_edit(ui: &mut Ui, name: &str, text: &mut String, hint: &str, width: f32) -> Response {
    ui.add(
        TextEdit::singleline(text)
            .id_salt(name)
            .hint_text(hint.to_owned())
            .margin(PADDING)
            .desired_width(width),
    )
    .accessible_name(name)
}

/// So that typing replaces what the field holds.
pub fn focus_and_select(ui: &Ui, field: &Response) {
    let mut state = TextEdit::load_state(ui.ctx(), field.id).unwrap_or_default();
    state
        .cursor
        .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(u32::MAX as usize))));
    state.store(ui.ctx(), field.id);
    if !field.has_focus() {
        field.request_focus();
    }
}

/// A number to type or drag. Gives the value that it shows while dragged, and whether that is final.
pub fn live_number(
    ui: &mut Ui,
    name: &str,
    value: i32,
    range: RangeInclusive<i32>,
) -> Option<(i32, bool)> {
    let id = ui.make_persistent_id(("number", name));
    let mut shown = ui.data_mut(|data| data.remove_temp(id)).unwrap_or(value);
    let field = DragValue::new(&mut shown)
        .range(range)
        .clamp_existing_to_range(false)
        .update_while_editing(false)
        .speed(0.2);
    let response = ui.add(field.min_size(egui::vec2(56.0, 0.0))).accessible_name(name);
    if response.lost_focus() {
        // The Enter that ends the number must not also press a dialog's main button.
        ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
    }
    let is_dragged = response.dragged();
    if is_dragged {
        ui.data_mut(|data| data.insert_temp(id, shown));
    }
    (is_dragged || shown != value).then_some((shown, !is_dragged))
}

pub fn number(ui: &mut Ui, name: &str, value: i32, range: RangeInclusive<i32>) -> Option<i32> {
    live_number(ui, name, value, range).filter(|(_, is_final)| *is_final).map(|(number, _)| number)
}

/// So that an empty checkbox or radio button shows on any background.
pub fn outlined(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> Response) -> Response {
    let style = ui.style().clone();
    let outline = egui::Stroke::new(1.0, Palette::of(ui).weak.gamma_multiply(0.6));
    ui.visuals_mut().widgets.inactive.bg_stroke = outline;
    let response = contents(ui);
    ui.set_style(style);
    response
}

pub fn checkbox(ui: &mut Ui, is_on: &mut bool, text: impl Into<egui::WidgetText>) -> Response {
    outlined(ui, |ui| ui.checkbox(is_on, text.into()))
}

/// A checkbox that gives its new state when it is clicked.
pub fn check(ui: &mut Ui, name: &str, text: &str, mut is_on: bool) -> Option<bool> {
    checkbox(ui, &mut is_on, text).accessible_name(name).changed().then_some(is_on)
}

pub fn has_filter_focus(ui: &Ui, name: &str) -> bool {
    let id = Id::unique(("filter", name, ui.layer_id()));
    ui.memory(|memory| memory.has_focus(id))
}

pub fn filter_box(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    width: f32,
    takes_focus: bool,
) -> Response {
    let icon = egui::RichText::new(char::from(Icon::Search)).weak();
    let field = TextEdit::singleline(text)
        .id(Id::unique(("filter", name, ui.layer_id())))
        .hint_text(name.to_owned())
        .prefix(icon)
        .margin(PADDING);
    let response = ui.add(field.desired_width(width)).accessible_name(name);
    if takes_focus && !response.has_focus() {
        focus_and_select(ui, &response);
    }
    response
}
