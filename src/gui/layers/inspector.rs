//! The selected key: what it does, its control, why its line wins or loses, and its source.

use eframe::egui::{self, RichText, Ui};
use lucide_icons::Icon;

use super::control;
use crate::format::ini::decode;
use crate::gui::context::Cx;
use crate::gui::navigation::Place;
use crate::gui::problems;
use crate::gui::requests::Request;
use crate::gui::theme::{GAP, Palette, RADIUS, TIGHT, WIDE};
use crate::gui::widgets::{self, clipped};
use crate::model::analysis::{KeyTrace, Sheet, Stack, Verdict};
use crate::model::game::{LayerId, Loc};
use crate::model::rules::{BetweenGames, Source};

pub fn show(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet) {
    let Some(row) = cx.place.key.as_ref().and_then(|key| sheet.trace.row(key)) else {
        if let Some((problem, _)) =
            cx.problems.of_section(&sheet.trace.name).find(|(_, key)| key.is_none())
        {
            problems::callout(ui, cx, problem);
        }
        return widgets::empty_state(
            ui,
            Icon::Pencil,
            "Click a cell to see why it wins or loses, to read its source lines, and to change it.",
        );
    };
    let layer = cx
        .place
        .layer
        .filter(|&layer| cx.analysis.game.slot(layer).is_some())
        .unwrap_or_else(|| cx.analysis.layer_for(&sheet.trace, row));
    let width = ui.available_width();
    let height = ui.available_height();
    ui.horizontal_top(|ui| {
        ui.add_space(GAP);
        ui.spacing_mut().item_spacing.x = WIDE;
        let mut pane = |name: &str, share: f32, contents: &dyn Fn(&mut Ui)| {
            ui.allocate_ui_with_layout(
                egui::vec2((width - WIDE * 2.0) * share, height),
                egui::Layout::top_down(egui::Align::Min),
                |ui| {
                    ui.spacing_mut().item_spacing.x = GAP;
                    egui::ScrollArea::vertical()
                        .id_salt(name)
                        .auto_shrink(false)
                        .show(ui, |ui| ui.push_id((&sheet.trace.name, &row.key, layer), contents));
                },
            );
        };
        pane("edit", 0.58, &|ui| editor(ui, cx, sheet, row, layer));
        pane("source", 0.42, &|ui| provenance(ui, cx, row, layer));
    });
}

fn editor(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet, row: &KeyTrace, layer: LayerId) {
    let section = &*sheet.trace.name;
    let stack = sheet.trace.stack;
    let game = &cx.analysis.game;
    let select = |layer| cx.send(Request::Select(Place { layer: Some(layer), ..cx.place.clone() }));
    widgets::spread(
        ui,
        |ui| {
            widgets::caption(ui, &row.key);
            widgets::aside(ui, format!("in {}", layer.reach()));
        },
        |ui| {
            if let Some(layer) = widgets::layer_picker(
                ui,
                cx,
                "File to edit",
                game.name(layer),
                game.slot_ids(stack.layers()),
            ) {
                select(layer);
            }
            ui.weak("Edits go to");
        },
    );
    control::show(ui, cx, section, row, layer);
    ui.horizontal_wrapped(|ui| {
        if stack == Stack::Rules
            && row.schema.is_some()
            && layer != LayerId::Multiplayer
            && ui.button("Change for multiplayer only").clicked()
        {
            select(LayerId::Multiplayer);
            control::focus(ui);
        }
        if row.in_layer(layer).is_some() {
            if widgets::button(ui, Icon::Trash2, "Remove")
                .on_hover_text(format!("Take the key out of {}", game.name(layer)))
                .clicked()
            {
                let (section, key) = (section.to_string(), row.key.clone());
                cx.change(move |editor| editor.unset(layer, &section, &key));
            }
            let others = game.slot_ids(stack.layers()).filter(|&other| other != layer);
            if let Some(to) = (stack == Stack::Rules)
                .then(|| widgets::layer_picker(ui, cx, "Move to", "Move to", others))
                .flatten()
            {
                let (section, key) = (section.to_string(), row.key.clone());
                cx.change(move |editor| editor.move_rule(layer, to, &section, &key));
                select(to);
            }
        }
    });
    let takes = row.schema.map(|key| format!("Takes {}.", key.value_type.expectation()));
    widgets::note(ui, row.help().map(String::from).or(takes).unwrap_or_default());
    let own_problems = || {
        cx.problems
            .of_section(section)
            .filter(|(_, key)| *key == Some(&row.key))
            .map(|(problem, _)| problem)
    };
    for problem in own_problems() {
        problems::callout(ui, cx, problem);
    }
    if row.between_games == BetweenGames::Leaks && own_problems().next().is_none() {
        for leak in cx.analysis.leaks().of(section, &row.key) {
            widgets::note(ui, format!("It {}: {}.", leak.verb(), leak.story()));
        }
    }
}

fn provenance(ui: &mut Ui, cx: &Cx<'_>, row: &KeyTrace, layer: LayerId) {
    let line = row.in_layer(layer);
    let file = cx.analysis.game.name(layer);
    let text = match (line.map(|line| &line.verdict), row.source) {
        (Some(Verdict::Wins), _) => format!("{file} wins."),
        (Some(verdict), _) => {
            format!(
                "The line in {file} is {}: {}.",
                verdict.word(),
                cx.analysis.reason(verdict).unwrap_or_default()
            )
        }
        (None, Some(source)) => {
            format!("The value in game is {}.", cx.analysis.source_text(source))
        }
        (None, None) => "No file that this scenario reads sets it.".into(),
    };
    ui.add_space(TIGHT);
    ui.add(egui::Label::new(text).wrap());
    let reset = row.omissions.iter().copied().find(|header| header.layer == layer);
    if let Some(loc) = line.map(|line| line.loc).or(reset).or(row.source.map(Source::loc)) {
        source_lines(ui, cx, loc);
    }
}

fn source_lines(ui: &mut Ui, cx: &Cx<'_>, loc: Loc) {
    let (Some(place), palette) = (cx.analysis.game.place(loc), Palette::of(ui)) else { return };
    widgets::spread(
        ui,
        |ui| clipped(ui, RichText::new(place.to_string()).color(palette.layer(loc.layer))),
        |ui| {
            if widgets::button(ui, Icon::ExternalLink, "Open in text editor").clicked() {
                cx.send(Request::EditText(place.path.clone(), place.line));
            }
        },
    );
    egui::Frame::new()
        .fill(ui.visuals().extreme_bg_color)
        .corner_radius(RADIUS)
        .inner_margin(GAP - 2.0)
        .show(ui, |ui| {
            ui.take_available_width();
            ui.spacing_mut().item_spacing.y = 2.0;
            for line in place.line.saturating_sub(2).max(1)
                ..=(place.line + 2).min(place.document.line_count())
            {
                let raw = place.document.raw_line(line);
                let text = decode(&raw[..raw.len().min(2000)]).replace(char::is_control, " ");
                clipped(
                    ui,
                    RichText::new(format!("{line:>5}  {text}"))
                        .monospace()
                        .color(if line == place.line { palette.strong } else { palette.weak }),
                );
            }
        });
}
