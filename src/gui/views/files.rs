//! Which file each layer is, where it came from, and whether this scenario reads it.

use std::path::Path;

use eframe::egui::Ui;
use lucide_icons::Icon;

use crate::format::ini::{CodePage, decode_as_meant};
use crate::gui::context::{Cx, Request, StatusLine};
use crate::gui::dialogs::{PathKind, PathPrompt, Versions};
use crate::gui::theme;
use crate::gui::theme::Colors;
use crate::gui::widgets::{self, icon_button};
use crate::gui::widgets::{Choice, Picker};
use crate::insight::check::Severity;
use crate::model::game::Layer;
use crate::workspace::{ModSettings, Provider, Workspace};
use eframe::egui;
use std::sync::Arc;

const MOST_NOTICES: usize = 6;
const MOST_BASES: usize = 8;

/// Draws the Files view, which remembers nothing.
pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>) {
    widgets::toolbar(ui, |ui| {
        let root = |ui: &mut Ui| widgets::aside(ui, cx.workspace.root().display().to_string());
        widgets::spread(ui, root, |ui| base_game_buttons(ui, cx));
    });
    widgets::scrolling_page(ui, "files", |ui| {
        for notice in cx.game().notices.iter().take(MOST_NOTICES) {
            widgets::callout(ui, Severity::Warning, |ui| ui.label(&notice.message));
        }
        code_page_card(ui, cx);
        let mut has_lobby_heading = false;
        for layer in cx.game().slots() {
            if layer.id.is_lobby() && !has_lobby_heading {
                widgets::subheading(ui, "What the client merges into the map, in this order");
                has_lobby_heading = true;
            }
            widgets::card(ui, |ui| layer_card(ui, cx, layer));
        }
    });
}

fn change_files(workspace: &mut Workspace, change: impl FnOnce(&mut ModSettings)) -> StatusLine {
    workspace.change_settings(change)?;
    Ok(Some("The game now has other files, so undo starts afresh".into()))
}

/// Asks for a path, and stores it relative to the mod.
fn choose_path(
    cx: &Cx<'_>,
    title: &str,
    kind: PathKind,
    store: impl Fn(&mut ModSettings, String) + 'static,
) {
    cx.open(PathPrompt::running(title, kind, move |workspace, path| {
        let path = workspace.relative_path(path)?;
        change_files(workspace, |settings| store(settings, path))
    }));
}

fn base_game_buttons(ui: &mut Ui, cx: &Cx<'_>) {
    let base = &cx.workspace.settings().base_game;
    if base.is_some() && icon_button(ui, Icon::X, "Stop laying over the base game").clicked() {
        cx.run(|workspace| change_files(workspace, |settings| settings.base_game = None));
    }
    let text = match base {
        Some(base) => format!("Laid over {base}"),
        None => "Lay over a base game…".into(),
    };
    if widgets::button(ui, Icon::Layers, &text).clicked() {
        let title = "The game that this mod is laid over";
        choose_path(cx, title, PathKind::Folder, |settings, path| settings.base_game = Some(path));
    }
}

/// From the game's folder on, if it is in there.
fn short_path<'a>(cx: &Cx<'_>, path: &'a Path) -> std::path::Display<'a> {
    path.strip_prefix(cx.workspace.root()).unwrap_or(path).display()
}

fn layer_card(ui: &mut Ui, cx: &Cx<'_>, layer: &Layer) {
    // The first copy is the one that the game reads.
    let copies = match cx.workspace.location(layer.id) {
        Some(location) => location.copies.as_slice(),
        None => &[],
    };
    let description = |ui: &mut Ui| {
        let (tag_width, name_width) =
            if layer.id.is_lobby() { (160.0, 220.0) } else { (66.0, 130.0) };
        widgets::cell(ui, tag_width, |ui| widgets::layer_chip(ui, cx.game(), layer.id));
        widgets::cell(ui, name_width, |ui| {
            if layer.exists {
                widgets::caption(ui, &layer.name);
            } else {
                widgets::aside(ui, &layer.name);
            }
        });
        widgets::cell(ui, 330.0, |ui| reading(ui, cx, layer));
        if let Some(copy) = copies.first() {
            widgets::aside(ui, format!("{}: {}", copy.provider, short_path(cx, &copy.path)));
        }
    };
    widgets::spread(ui, description, |ui| {
        other_file_button(ui, cx, layer);
        file_buttons(ui, cx, layer, copies.first().map(|copy| copy.provider));
    });
    for copy in copies.iter().skip(1) {
        widgets::aside(ui, format!("Hides {} ({})", short_path(cx, &copy.path), copy.provider));
    }
    for base in layer.bases().iter().take(MOST_BASES) {
        widgets::aside(ui, format!("Based on {}", short_path(cx, &base.path)));
    }
}

/// Whether and when this scenario reads the file.
fn reading(ui: &mut Ui, cx: &Cx<'_>, layer: &Layer) {
    if !layer.exists {
        widgets::aside(ui, "Not there");
        return;
    }
    if let Some(reason) = cx.analysis.scenario.skips(layer.id) {
        widgets::aside(ui, format!("Not read: {reason}"));
        return;
    }
    ui.colored_label(Colors::of(ui).good, widgets::with_icon(Icon::Check, "Read"));
    if layer.id.spec().needs_restart {
        widgets::aside(ui, "once, when the game starts");
    } else {
        widgets::aside(ui, "at the start of each match");
    }
}

/// Puts another file in the layer's place, or stops doing so.
fn other_file_button(ui: &mut Ui, cx: &Cx<'_>, layer: &Layer) {
    let id = layer.id;
    let name = &layer.name;
    if cx.workspace.settings().replaces(id) {
        if icon_button(ui, Icon::Unlink, &format!("Stop using {name} for this layer")).clicked() {
            cx.run(move |workspace| change_files(workspace, |settings| settings.restore(id)));
        }
    } else if !id.is_map_or_lobby()
        && icon_button(ui, Icon::Link, &format!("Use another file as {name}")).clicked()
    {
        let title = format!("The file to use as {}", id.usual_name());
        choose_path(cx, &title, PathKind::File, move |settings, path| {
            settings.layers.insert(id, path);
        });
    }
}

fn file_buttons(ui: &mut Ui, cx: &Cx<'_>, layer: &Layer, provider: Option<Provider>) {
    let id = layer.id;
    let name = &layer.name;
    if icon_button(ui, Icon::History, &format!("History of {name}")).clicked() {
        cx.open(Versions::new(cx, layer));
    }
    if !layer.exists {
        if icon_button(ui, Icon::FilePlus, &format!("Create {name}")).clicked() {
            cx.propose(move |editor| editor.create_file(id));
        }
    } else if provider != Some(Provider::Archive) {
        let text = format!("Open {name} in the text editor");
        if icon_button(ui, Icon::ExternalLink, &text).clicked() {
            cx.send(Request::EditText { path: layer.path.clone(), line: 1 });
        }
    }
}

/// Each code page with one of the mod's lines as it would read.
fn code_page_choices(ctx: &egui::Context, files: &[&Arc<Layer>]) -> Vec<Choice<Option<CodePage>>> {
    let sample = files.iter().find_map(|file| {
        let text = &file.source;
        let mut lines = (1..=text.line_count()).filter(|&line| text.is_8_bit(line));
        let line = lines.clone().find(|&line| text.entry_at(line).is_some()).or(lines.next())?;
        Some(text.raw_line(line))
    });
    let mut choices = Vec::new();
    for page in [None].into_iter().chain(CodePage::all().map(Some)) {
        let mut reading = decode_as_meant(sample.unwrap_or_default(), page);
        if !ctx.fonts_mut(|fonts| {
            fonts.has_glyphs(&theme::small(), &reading.replace(char::is_control, ""))
        }) {
            reading = "Has letters that this window cannot draw".into();
        }
        choices.push(Choice::new(page, code_page_name(page)).detail(reading));
    }
    choices
}

fn code_page_name(page: Option<CodePage>) -> String {
    page.map_or_else(|| "Western, as OpenTS (1252)".into(), |page| page.to_string())
}

/// Only for a mod that has lines which are not UTF-8.
fn code_page_card(ui: &mut Ui, cx: &Cx<'_>) {
    let game = cx.game();
    let files: Vec<&Arc<Layer>> =
        game.slots().filter(|layer| layer.source.has_8_bit_lines()).collect();
    if files.is_empty() && game.code_page.is_none() {
        return;
    }
    widgets::card(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label("Lines that are not UTF-8 are meant in");
            let picker = Picker::new("Code page", code_page_name(game.code_page)).width(220.0);
            if let Some(page) = picker.show(ui, || code_page_choices(&cx.workers.ctx, &files)) {
                cx.run(move |workspace| {
                    workspace.change_settings(|settings| {
                        settings.code_page = page.map(|page| page.number.to_string());
                    })?;
                    Ok(None)
                });
            }
        });
        if game.code_page.is_none() || files.is_empty() {
            return;
        }
        widgets::note(
            ui,
            "OpenTS knows no code page, and shows such lines as garbage. In UTF-8 it reads them as they are meant.",
        );
        ui.horizontal_wrapped(|ui| {
            for file in files {
                if widgets::button(ui, Icon::Languages, &format!("Convert {} to UTF-8", file.name))
                    .clicked()
                {
                    let layer = file.id;
                    cx.change(move |editor| editor.convert_to_utf_8(layer));
                }
            }
        });
    });
}
