//! Buttons, and rows of them.

use std::path::PathBuf;

use eframe::egui::{Button, Frame, Response, RichText, Ui};
use lucide_icons::Icon;

use super::with_icon;
use crate::gui::command::Command;
use crate::gui::context::Cx;
use crate::gui::theme::{self, Palette, RADIUS, WIDE};
use crate::model::game::file_name;

pub fn bare_icon(icon: Icon) -> Button<'static> {
    Button::new(String::from(char::from(icon))).frame_when_inactive(false)
}

/// `name` is its tooltip, and what a screen reader says.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    ui.add(bare_icon(icon)).accessible_name(name).on_hover_text(name)
}

/// The icon is left out of what a screen reader says.
pub fn button(ui: &mut Ui, icon: Icon, text: &str) -> Response {
    ui.button(with_icon(icon, text)).accessible_name(text)
}

pub fn primary(ui: &Ui, text: impl Into<String>) -> Button<'static> {
    Button::new(RichText::new(text).color(Palette::of(ui).on_accent).font(theme::bold(13.0)))
        .fill(Palette::of(ui).accent)
}

/// A row of choices of which one is on. Gives the one that was clicked, if it is another.
pub fn segments<T: PartialEq, S: Into<String>>(
    ui: &mut Ui,
    current: T,
    choices: impl IntoIterator<Item = (T, S)>,
) -> Option<T> {
    let (mut choices, mut chosen): (Vec<_>, _) = (choices.into_iter().collect(), None);
    if ui.layout().prefer_right_to_left() {
        choices.reverse();
    }
    Frame::new().fill(Palette::of(ui).control).corner_radius(RADIUS).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (value, label) in choices {
                if ui.add(Button::selectable(value == current, label.into())).clicked()
                    && value != current
                {
                    chosen = Some(value);
                }
            }
        })
    });
    chosen
}

/// A view's own tabs, which Ctrl+PageDown and Ctrl+PageUp step through.
pub fn view_tabs<T: PartialEq + Copy + ToString + strum::IntoEnumIterator>(
    ui: &mut Ui,
    cx: &Cx<'_>,
    current: &mut T,
) {
    let all: Vec<_> = T::iter().collect();
    let step = match cx.command {
        Some(Command::NextTab) => 1,
        Some(Command::PreviousTab) => all.len() - 1,
        _ => 0,
    };
    *current = all[(all.iter().take_while(|&tab| tab != current).count() + step) % all.len()];
    tabs(ui, current, all);
}

/// [`segments`] for a value that the view owns.
pub fn tabs<T: PartialEq + Copy + ToString>(
    ui: &mut Ui,
    current: &mut T,
    choices: impl IntoIterator<Item = T>,
) {
    *current =
        segments(ui, *current, choices.into_iter().map(|choice| (choice, choice.to_string())))
            .unwrap_or(*current);
}

pub fn toggle(ui: &mut Ui, is_on: &mut bool, text: &str) -> Response {
    let response =
        ui.add(Button::new(RichText::new(text).small()).selected(*is_on).corner_radius(WIDE));
    *is_on ^= response.clicked();
    response
}

pub fn recent_games(ui: &mut Ui, cx: &Cx<'_>) -> Option<PathBuf> {
    let mut chosen = None;
    for game in &cx.settings.recent {
        let button = Button::new(file_name(game)).frame_when_inactive(false).truncate();
        if ui
            .add(button.shortcut_text(game.parent().unwrap_or(game).display().to_string()))
            .accessible_name(game.display().to_string())
            .clicked()
        {
            chosen = Some(game.clone());
        }
    }
    chosen
}
