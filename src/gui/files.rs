//! Which file each layer is, where it came from, and whether this scenario reads it.

use std::path::Path;

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::context::Cx;
use super::dialogs::{PathKind, PathPrompt, Versions};
use super::requests::Request;
use super::theme::Palette;
use super::widgets::{self, Picker};
use crate::insight::check::Severity;
use crate::model::game::{Layer, LayerId};
use crate::workspace::{ModSettings, Provider};

const CHANGED: &str = "The game now has other files, so undo starts afresh";

fn change_settings(cx: &Cx<'_>, change: impl FnOnce(&mut ModSettings) + 'static) {
    cx.run(|workspace| workspace.change_settings(change).map(|()| Some(CHANGED.into())));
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
        workspace.change_settings(|settings| store(settings, path)).map(|()| Some(CHANGED.into()))
    }));
}

pub fn show(ui: &mut Ui, cx: &Cx<'_>) {
    widgets::toolbar(ui, |ui| {
        widgets::spread(
            ui,
            |ui| widgets::aside(ui, cx.workspace.root().display().to_string()),
            |ui| {
                let base = &cx.workspace.settings().base_game;
                let candidates = cx.workspace.rules_candidates();
                if base.is_some()
                    && widgets::icon_button(ui, Icon::X, "Stop laying over the base game").clicked()
                {
                    change_settings(cx, |settings| settings.base_game = None);
                }
                if widgets::button(
                    ui,
                    Icon::Layers,
                    &base.as_ref().map_or("Lay over a base game…".into(), |base| {
                        format!("Laid over {base}")
                    }),
                )
                .clicked()
                {
                    choose_path(
                        cx,
                        "The game that this mod is laid over",
                        PathKind::Folder,
                        |settings, path| settings.base_game = Some(path),
                    );
                }
                let picker =
                    Picker::new("Rules file", cx.analysis.game.name(LayerId::Rules)).width(150.0);
                if let Some(name) = (candidates.len() > 1)
                    .then(|| widgets::plain_picker(ui, picker, candidates.iter().cloned()))
                    .flatten()
                {
                    change_settings(cx, |settings| settings.rules_file = Some(name));
                }
            },
        );
    });
    widgets::scrolling_page(ui, "files", |ui| {
        for notice in cx.analysis.game.notices.iter().take(6) {
            widgets::callout(ui, Severity::Warning, |ui| ui.label(&notice.message));
        }
        for layer in cx.analysis.game.slots() {
            widgets::card(ui, |ui| layer_card(ui, cx, layer));
        }
    });
}

fn layer_card(ui: &mut Ui, cx: &Cx<'_>, layer: &Layer) {
    let copies = cx.workspace.location(layer.id).map_or(&[][..], |location| &location.copies);
    let short =
        |path: &Path| path.strip_prefix(cx.workspace.root()).unwrap_or(path).display().to_string();
    let describe = |ui: &mut Ui| {
        widgets::cell(ui, 66.0, |ui| widgets::layer_chip(ui, cx, layer.id));
        widgets::cell(ui, 130.0, |ui| {
            if layer.exists {
                widgets::caption(ui, &layer.name);
            } else {
                widgets::aside(ui, &layer.name);
            }
        });
        widgets::cell(ui, 330.0, |ui| match cx.analysis.scenario.skips(layer.id) {
            _ if !layer.exists => widgets::aside(ui, "Not there"),
            Some(reason) => widgets::aside(ui, format!("Not read: {reason}")),
            None => {
                ui.colored_label(Palette::of(ui).good, widgets::with_icon(Icon::Check, "Read"));
                widgets::aside(
                    ui,
                    if layer.id.spec().needs_restart {
                        "once, when the game starts"
                    } else {
                        "at the start of each match"
                    },
                );
            }
        });
        if let Some(copy) = copies.first() {
            widgets::aside(ui, format!("{}: {}", copy.provider, short(&copy.path)));
        }
    };
    widgets::spread(ui, describe, |ui| {
        actions(
            ui,
            cx,
            layer,
            copies.first().is_some_and(|copy| copy.provider == Provider::Archive),
        );
    });
    for copy in copies.iter().skip(1) {
        widgets::aside(ui, format!("Hides {} ({})", short(&copy.path), copy.provider));
    }
    for base in layer.bases().iter().take(8) {
        widgets::aside(ui, format!("Based on {}", short(&base.path)));
    }
}

fn actions(ui: &mut Ui, cx: &Cx<'_>, layer: &Layer, is_archived: bool) {
    let (id, name) = (layer.id, &layer.name);
    if cx.workspace.settings().layers.contains_key(&id) {
        if widgets::icon_button(ui, Icon::Unlink, &format!("Stop using {name} for this layer"))
            .clicked()
        {
            change_settings(cx, move |settings| _ = settings.layers.remove(&id));
        }
    } else if !id.is_map()
        && widgets::icon_button(ui, Icon::Link, &format!("Use another file as {name}")).clicked()
    {
        choose_path(
            cx,
            &format!("The file to use as {}", id.usual_name()),
            PathKind::File,
            move |settings, path| _ = settings.layers.insert(id, path),
        );
    }
    if widgets::icon_button(ui, Icon::History, &format!("History of {name}")).clicked() {
        cx.open(Versions::new(cx, layer));
    }
    if !layer.exists
        && widgets::icon_button(ui, Icon::FilePlus, &format!("Create {name}")).clicked()
    {
        cx.propose(move |editor| editor.create_file(id));
    }
    if layer.exists
        && !is_archived
        && widgets::icon_button(ui, Icon::ExternalLink, &format!("Open {name} in the text editor"))
            .clicked()
    {
        cx.send(Request::EditText(layer.path.clone(), 1));
    }
}
