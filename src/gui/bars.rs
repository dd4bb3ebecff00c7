//! What surrounds the views: menus and scenario on top, the rail of views, the status bar, and messages.

use std::path::PathBuf;

use eframe::egui::{
    self, Align, Align2, Button, Frame, Layout, Margin, Panel, RichText, Sense, Ui, vec2,
};
use lucide_icons::Icon;

use super::command::{Command, menus};
use super::context::Cx;
use super::navigation::View;
use super::requests::{Departure, Message, Request};
use super::theme::{self, GAP, Palette, RADIUS, TIGHT, WIDE};
use super::widgets::{self, Choice, Picker, with_icon};
use crate::insight::check::Severity;
use crate::model::game::{LayerId, LayerSet, Mode, ScenarioChoice, file_name};
use crate::model::wording::plural;

fn chrome(ui: &Ui, margin: Margin) -> Frame {
    Frame::new().fill(Palette::of(ui).chrome).inner_margin(margin)
}

pub fn top(ui: &mut Ui, cx: &Cx<'_>) {
    Panel::top("top").frame(chrome(ui, Margin::symmetric(GAP as i8, 6))).show(ui, |ui| {
        let ordinary = ui.style().clone();
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            ui.spacing_mut().button_padding.x = GAP;
            for (title, groups) in menus() {
                ui.menu_button(title, |ui| menu(ui, cx, title, groups));
            }
            Command::Back.icon_button(ui, cx, Icon::ArrowLeft);
            Command::Forward.icon_button(ui, cx, Icon::ArrowRight);
            ui.set_style(ordinary);
            ui.add_space(WIDE);
            scenario(ui, cx);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| actions(ui, cx));
        });
    });
}

fn menu(ui: &mut Ui, cx: &Cx<'_>, title: &str, groups: Vec<Vec<Command>>) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for (position, group) in groups.into_iter().enumerate() {
        if position > 0 {
            ui.separator();
        }
        for command in group {
            command.menu_item(ui, cx);
        }
        if title == "File" && position == 0 {
            ui.menu_button("Recent games", |ui| {
                widgets::recent_games(ui, cx)
                    .map(|game| cx.send(Request::Leave(Departure::Open(game))))
            });
        }
    }
}

fn scenario(ui: &mut Ui, cx: &Cx<'_>) {
    let game = &cx.analysis.game;
    let scenario = cx.analysis.scenario;
    let choice = cx.workspace.choice();
    if let Some(mode) = widgets::segments(
        ui,
        scenario.mode,
        [(Mode::Campaign, "Campaign"), (Mode::Skirmish, "Skirmish")],
    ) {
        cx.send(Request::Choose(ScenarioChoice { mode: Some(mode), ..choice }));
    }
    let why_not = if game.has_firestorm() {
        "In a campaign the map decides."
    } else {
        "The game has no expansion rules file."
    };
    let mut is_on = scenario.firestorm;
    let firestorm = widgets::outlined(ui, |ui| {
        ui.add_enabled(
            Command::SwitchFirestorm.is_enabled(cx),
            egui::Checkbox::new(&mut is_on, "Firestorm"),
        )
    });
    if firestorm.on_disabled_hover_text(why_not).changed() {
        cx.send(Request::Command(Command::SwitchFirestorm));
    }
    let choices = || {
        let maps = cx.index.into_iter().flat_map(|index| index.map_facts()).map(|map| {
            let name = map.name.clone().unwrap_or_else(|| file_name(&map.path));
            Choice::new(Some(map.path.to_path_buf()), name)
                .note(map.mode.to_string())
                .detail(file_name(&map.path))
        });
        [Choice::new(None::<PathBuf>, "No map").detail("The global files alone")]
            .into_iter()
            .chain(maps)
            .collect()
    };
    let open = with_icon(Icon::Map, game.layer(LayerId::Map).map_or("No map", |map| &map.name));
    if let Some(map) = Picker::new("Map", open).width(170.0).show(ui, choices) {
        cx.send(Request::OpenMap(map));
    }
}

fn actions(ui: &mut Ui, cx: &Cx<'_>) {
    let count = if cx.is_dirty { cx.workspace.unsaved().count() } else { 0 };
    let save = if count > 0 {
        widgets::primary(ui, format!("Save ({count})"))
    } else {
        Button::new("Save")
    };
    Command::Save.button(ui, cx, save);
    ui.spacing_mut().item_spacing.x = 0.0;
    Command::ShowUnsaved.icon_button(ui, cx, Icon::FileDiff);
    Command::Redo.icon_button(ui, cx, Icon::Redo2);
    Command::Undo.icon_button(ui, cx, Icon::Undo2);
    if ui.available_width() < 190.0 {
        return Command::Search.icon_button(ui, cx, Icon::Search);
    }
    ui.add_space(GAP);
    let search = Button::new(RichText::new(with_icon(Icon::Search, "Search")).weak())
        .shortcut_text(Command::Search.shortcut_text(ui.ctx()));
    Command::Search.button(ui, cx, search.min_size(vec2(170.0, 0.0)));
}

pub fn rail(ui: &mut Ui, cx: &Cx<'_>) {
    Panel::left("rail")
        .exact_size(80.0)
        .resizable(false)
        .frame(chrome(ui, Margin::same(TIGHT as i8)))
        .show(ui, |ui| {
            let palette = Palette::of(ui);
            let height = (ui.available_height() / View::ALL.len() as f32 - 2.0).clamp(36.0, 52.0);
            ui.spacing_mut().item_spacing.y = 2.0;
            for view in View::ALL {
                let (label, icon) = view.label();
                let is_shown = cx.place.view == view;
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
                response.widget_info(|| {
                    egui::WidgetInfo::selected(egui::Role::Tab, true, is_shown, label)
                });
                let color = if is_shown { palette.accent } else { palette.weak };
                widgets::paint_row_background(ui, &response, is_shown);
                ui.painter().text(
                    rect.center() - vec2(0.0, 8.0),
                    Align2::CENTER_CENTER,
                    char::from(icon),
                    egui::FontId::proportional(17.0),
                    color,
                );
                ui.painter().text(
                    rect.center() + vec2(0.0, 11.0),
                    Align2::CENTER_CENTER,
                    label,
                    theme::small(),
                    color,
                );
                if response
                    .on_hover_ui(|ui| _ = ui.label(Command::Show(view).shortcut_text(ui.ctx())))
                    .clicked()
                {
                    cx.send(Request::Command(Command::Show(view)));
                }
            }
        });
}

pub fn status(ui: &mut Ui, cx: &Cx<'_>, status: &str, is_watching: bool) {
    Panel::bottom("status").frame(chrome(ui, Margin::symmetric(GAP as i8, 2))).show(ui, |ui| {
        ui.horizontal(|ui| {
            let mut counts = egui::text::LayoutJob::default();
            for (severity, count) in [Severity::Error, Severity::Warning, Severity::Hint]
                .into_iter()
                .zip(cx.problems.counts)
            {
                let color = if count > 0 {
                    Palette::of(ui).severity(severity)
                } else {
                    Palette::of(ui).weak
                };
                let text = with_icon(
                    widgets::severity_icon(severity),
                    &plural(count, &severity.to_string()),
                );
                counts.append(
                    &text,
                    if severity == Severity::Error { 0.0 } else { 12.0 },
                    egui::TextFormat::simple(theme::small(), color),
                );
            }
            Command::Problems.button(
                ui,
                cx,
                Button::selectable(cx.settings.shows_problems, counts),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let files = plural(cx.analysis.game.layers(LayerSet::ALL).count(), "file");
                let watching = if is_watching {
                    with_icon(Icon::Eye, &format!("Watching {files}"))
                } else {
                    with_icon(Icon::EyeOff, "Live reload is off")
                };
                ui.label(RichText::new(watching).small().weak())
                    .on_hover_text(cx.workspace.root().display().to_string());
                ui.add_space(GAP);
                widgets::clipped(ui, RichText::new(status).small());
            });
        });
    });
}

/// The one thing to know before anything else on screen makes sense.
pub fn banner(ui: &mut Ui, cx: &Cx<'_>) {
    let no_rules = "There is no rules file, so units and houses are taken as written. If this is a mod, name its base game under Files.";
    if let Some(text) = cx.problems.headline.as_deref().or(cx
        .analysis
        .game
        .layer(LayerId::Rules)
        .is_none()
        .then_some(no_rules))
    {
        let frame = Frame::new().fill(Palette::of(ui).panel).inner_margin(GAP);
        Panel::top("banner")
            .frame(frame)
            .show(ui, |ui| widgets::callout(ui, Severity::Warning, |ui| ui.label(text)));
    } else if cx.settings.recent.len() == 1 && cx.workspace.is_sample() {
        Panel::top("welcome")
            .frame(
                Frame::new()
                    .fill(Palette::of(ui).selection)
                    .inner_margin(Margin::symmetric(WIDE as i8, TIGHT as i8)),
            )
            .show(ui, |ui| welcome(ui, cx));
    }
}

/// For someone who has never opened a game of their own.
fn welcome(ui: &mut Ui, cx: &Cx<'_>) {
    let text = |ui: &mut Ui| {
        widgets::caption(ui, "This is a sample mod.");
        widgets::clipped(ui, "Try anything, or drop your game's folder on this window.");
    };
    widgets::spread(ui, text, |ui| {
        Command::Open.button(ui, cx, widgets::primary(ui, "Open your game…"));
    });
}

/// It stays until it is dismissed or the next thing happens, so it needs no timer.
pub fn toast(ui: &mut Ui, cx: &Cx<'_>, message: &Message) {
    let area = egui::Area::new(egui::Id::unique("message"))
        .order(egui::Order::Foreground)
        .anchor(Align2::RIGHT_BOTTOM, vec2(-WIDE, -40.0));
    let color = if message.is_error { Palette::of(ui).error } else { Palette::of(ui).accent };
    area.fade_in(false).show(ui.ctx(), |ui| {
        Frame::popup(ui.style())
            .stroke((1.0, color))
            .corner_radius(RADIUS)
            .inner_margin(GAP + TIGHT)
            .show(ui, |ui| {
                ui.set_width(440.0);
                ui.horizontal_top(|ui| {
                    widgets::icon(
                        ui,
                        if message.is_error { Icon::CircleAlert } else { Icon::Info },
                        color,
                    );
                    ui.vertical(|ui| {
                        ui.set_width(380.0);
                        widgets::some_lines(ui, &message.lines, 5);
                    });
                    if widgets::icon_button(ui, Icon::X, "Dismiss").clicked() {
                        cx.send(Request::Dismiss);
                    }
                });
            });
    });
}
