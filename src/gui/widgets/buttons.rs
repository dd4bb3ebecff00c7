//! Buttons, and rows of them.

use std::path::PathBuf;

use eframe::egui::{Button, Frame, Response, RichText, TextWrapMode, Ui};
use lucide_icons::Icon;

use super::text::with_icon;
use crate::format::ini::value;
use crate::gui::theme::{self, Colors, RADIUS, WIDE};
use crate::model::game::file_name;

/// In bytes.
const LONGEST_FIX_LABEL: usize = 56;

/// A button that is only an icon until it is pointed at. It still needs a name.
pub(crate) fn bare_icon(icon: Icon) -> Button<'static> {
    Button::new(String::from(char::from(icon))).frame_when_inactive(false)
}

/// `name` is its tooltip, and what a screen reader says.
pub(crate) fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    ui.add(bare_icon(icon)).accessible_name(name).on_hover_text(name)
}

/// The icon is left out of what a screen reader says.
pub(crate) fn button(ui: &mut Ui, icon: Icon, text: &str) -> Response {
    ui.button(with_icon(icon, text)).accessible_name(text)
}

/// The one button that a page or a dialog is there for.
pub(crate) fn primary(ui: &Ui, text: impl Into<String>) -> Button<'static> {
    let colors = Colors::of(ui);
    let text = RichText::new(text).color(colors.on_accent).font(theme::bold(13.0));
    Button::new(text).fill(colors.accent)
}

/// The button of a fix.
pub(crate) fn wrench(ui: &mut Ui, label: &str) -> Response {
    let text = with_icon(Icon::Wrench, value::cut(label, LONGEST_FIX_LABEL));
    let button = Button::new(RichText::new(text).small()).small().wrap_mode(TextWrapMode::Extend);
    ui.add(button).accessible_name(label)
}

/// A row of labelled values of which one is on. Gives the one that was clicked, if it is another.
pub(crate) fn segments<T: PartialEq, S: Into<String>>(
    ui: &mut Ui,
    current: &T,
    choices: impl IntoIterator<Item = (T, S)>,
) -> Option<T> {
    let mut choices: Vec<(T, S)> = choices.into_iter().collect();
    if ui.layout().prefer_right_to_left() {
        choices.reverse();
    }
    let mut chosen = None;
    Frame::new().fill(Colors::of(ui).control).corner_radius(RADIUS).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (value, label) in choices {
                let is_current = value == *current;
                let response = ui.add(Button::selectable(is_current, label.into()));
                if response.clicked() && !is_current {
                    chosen = Some(value);
                }
            }
        })
    });
    chosen
}

/// [`segments`] for a value that the view owns.
pub(crate) fn tabs<T: PartialEq + Copy + ToString>(
    ui: &mut Ui,
    current: &mut T,
    choices: impl IntoIterator<Item = T>,
) {
    let labelled = choices.into_iter().map(|choice| (choice, choice.to_string()));
    if let Some(chosen) = segments(ui, current, labelled) {
        *current = chosen;
    }
}

/// A small round button that stays down.
pub(crate) fn toggle(ui: &mut Ui, is_on: &mut bool, text: &str) -> Response {
    let button = Button::new(RichText::new(text).small()).selected(*is_on).corner_radius(WIDE);
    let response = ui.add(button);
    if response.clicked() {
        *is_on = !*is_on;
    }
    response
}

/// A button for each game. Gives the one that was clicked.
pub(crate) fn recent_games(ui: &mut Ui, games: &[PathBuf]) -> Option<PathBuf> {
    let mut chosen = None;
    for game in games {
        let folder = game.parent().unwrap_or(game).display().to_string();
        let button = Button::new(file_name(game)).frame_when_inactive(false).truncate();
        let response = ui.add(button.shortcut_text(folder));
        if response.accessible_name(game.display().to_string()).clicked() {
            chosen = Some(game.clone());
        }
    }
    chosen
}
