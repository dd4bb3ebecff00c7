//! One row per key, one column per file, then the value in game.

use eframe::egui::{self, RichText, Sense, Ui};
use lucide_icons::Icon;

use super::Sheet;
use crate::analysis::{KeyTrace, Verdict};
use crate::game::{LayerId, LayerSet};
use crate::gui::context::Cx;
use crate::gui::navigation::Place;
use crate::gui::problems;
use crate::gui::requests::Request;
use crate::gui::theme::{self, Palette, RADIUS, ROW, TIGHT, wash};
use crate::gui::widgets::{self, clipped, with_icon};
use crate::ini::value::cut;
use crate::rules::{BetweenGames, Source};

fn select(cx: &Cx<'_>, row: &KeyTrace, layer: Option<LayerId>) {
    cx.send(Request::Select(Place { key: Some(row.key.clone()), layer, ..cx.place.clone() }));
}

pub fn show(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet) {
    let (trace, shown) = (&sheet.trace, &sheet.shown);
    if shown.is_empty() {
        return widgets::empty_state(
            ui,
            Icon::Layers,
            "No file sets anything here. Add a key, or tick Defaults to see what the game uses.",
        );
    }
    let is_shown = |layer: &LayerId| trace.stack.layers().contains(*layer) || sheet.written_in.contains(*layer);
    let layers: Vec<_> = cx.analysis.game.layers(LayerSet::ALL).map(|layer| layer.id).filter(is_shown).collect();
    let selected = shown.iter().position(|&at| cx.place.key.as_ref() == Some(&trace.rows[at].key));
    let step = cx.are_keys_free.then(|| widgets::arrow_step(ui, selected, shown.len())).flatten();
    step.into_iter().for_each(|position| select(cx, &trace.rows[shown[position]], cx.place.layer));

    // A file that says nothing here needs no more room than its tag.
    let width =
        |layer: &LayerId| if sheet.written_in.contains(*layer) { 0.0 } else { 10.0 + 7.2 * layer.tag().len() as f32 };
    let longest_key = shown.iter().take(500).map(|&at| trace.rows[at].key.len()).max().unwrap_or(0);
    let other_mode = if sheet.other_mode.is_empty() { 80.0 } else { 0.0 };
    let widths = [(longest_key as f32 * 7.2 + 34.0).clamp(80.0, 240.0)]
        .into_iter()
        .chain(layers.iter().map(width))
        .chain([0.0, other_mode, 68.0]);
    ui.spacing_mut().item_spacing.x = TIGHT;
    egui::ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        let mut table = widgets::table(ui, ("grid", &trace.name, trace.stack), widths).sense(Sense::CLICK);
        if let Some(position) = step.or(selected.filter(|_| cx.navigation.has_arrived)) {
            table = table.scroll_to_row(position, None);
        }
        let table = table.header(ROW + TIGHT, |mut header| {
            header.col(|ui| widgets::aside(ui, "Key"));
            layers.iter().for_each(|&layer| _ = header.col(|ui| layer_heading(ui, cx, layer)));
            header.col(|ui| widgets::caption(ui, "In game"));
            header.col(|ui| widgets::aside(ui, format!("In {}", cx.analysis.scenario.mode.other())));
            header.col(|ui| widgets::aside(ui, "Next game"));
        });
        table.body(|body| {
            body.rows(ROW + 2.0, shown.len(), |mut cells| {
                let (row, is_selected) = (&trace.rows[shown[cells.index()]], selected == Some(cells.index()));
                cells.set_selected(is_selected);
                let (_, key) = cells.col(|ui| key_cell(ui, cx, sheet, row));
                key.widget_info(|| {
                    egui::WidgetInfo::selected(egui::Role::ListBoxOption, true, is_selected, format!("Row {}", row.key))
                });
                let mut clicked_layer = None;
                for &layer in &layers {
                    cells.col(|ui| {
                        clicked_layer = layer_cell(ui, cx, row, layer, is_selected).then_some(layer).or(clicked_layer)
                    });
                }
                cells.col(|ui| value_cell(ui, row));
                cells.col(|ui| {
                    sheet
                        .other_mode
                        .get(&row.key)
                        .into_iter()
                        .for_each(|value| clipped(ui, value.as_deref().unwrap_or("not set")))
                });
                cells.col(|ui| between_games_cell(ui, cx, sheet, row));
                if clicked_layer.is_some() || cells.response().clicked() {
                    select(cx, row, clicked_layer);
                }
            });
        });
    });
}

fn layer_heading(ui: &mut Ui, cx: &Cx<'_>, layer: LayerId) {
    match cx.analysis.scenario.skips(layer) {
        None => _ = widgets::layer_chip(ui, cx, layer),
        Some(reason) => {
            let text = RichText::new(layer.tag()).font(theme::bold(10.5)).weak().strikethrough();
            ui.add_space(TIGHT);
            ui.label(text).on_hover_text(format!("{}: {reason}.", cx.analysis.game.name(layer)));
        }
    }
}

fn key_cell(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet, row: &KeyTrace) {
    ui.add_space(TIGHT);
    problems::mark(
        ui,
        cx.problems.of_section(&sheet.trace.name).find(|(_, key)| *key == Some(&row.key)).map(|(problem, _)| problem),
    );
    if cx.was_changed_outside(&sheet.trace.name, Some(&row.key)) {
        widgets::changed_mark(ui);
    }
    clipped(
        ui,
        RichText::new(cut(&row.key, 120)).color(if row.value.is_some() {
            Palette::of(ui).text
        } else {
            Palette::of(ui).weak
        }),
    );
}

/// Whether it was clicked.
fn layer_cell(ui: &mut Ui, cx: &Cx<'_>, row: &KeyTrace, layer: LayerId, is_row_selected: bool) -> bool {
    let (palette, line, rect) = (Palette::of(ui), row.in_layer(layer), ui.max_rect().shrink2(egui::vec2(0.0, 2.0)));
    let reset = row
        .omissions
        .iter()
        .find(|header| header.layer == layer && layer != LayerId::Rules)
        .map(|&header| Source::Omission(header));
    let (text, is_winner) = match line.map(|line| (&line.verdict, cut(&line.text, 120))) {
        Some((Verdict::Wins, text)) => {
            (RichText::new(with_icon(Icon::Check, text)).color(palette.layer(layer)).font(theme::bold(12.5)), true)
        }
        Some((Verdict::Overridden(_), text)) => (RichText::new(text).color(palette.weak).strikethrough(), false),
        Some((Verdict::Ignored(_), text)) => (RichText::new(with_icon(Icon::Ban, text)).color(palette.weak), false),
        None if reset.is_some() => {
            (RichText::new(with_icon(Icon::RotateCcw, "resets it")).color(palette.warning), row.source == reset)
        }
        None => (RichText::new("·").color(palette.hover), false),
    };
    if is_winner {
        ui.painter().rect_filled(rect, RADIUS, wash(palette.layer(layer)));
    }
    ui.add_space(TIGHT + 1.0);
    ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false));

    let response = ui.interact(rect, ui.scope_id().with(("cell", layer, &row.key)), Sense::CLICK);
    let state = line.map_or(if reset.is_some() { "resets it" } else { "not set" }, |line| line.verdict.word());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::Role::Cell,
            true,
            format!("{} in {}: {state}", row.key, cx.analysis.game.name(layer)),
        )
    });
    if response.hovered() || is_row_selected && cx.place.layer == Some(layer) {
        ui.painter().rect_stroke(
            rect,
            RADIUS,
            (1.0, if response.hovered() { palette.weak } else { palette.accent }),
            egui::StrokeKind::Inside,
        );
    }
    if response.double_clicked() {
        super::control::focus(ui);
    }
    let explain = |ui: &mut Ui| {
        let reason = line
            .and_then(|line| cx.analysis.reason(&line.verdict))
            .or(reset.map(|source| cx.analysis.source_text(source)));
        line.into_iter().for_each(|line| _ = ui.monospace(cut(&line.text, 600)));
        ui.label(format!(
            "{}: {state}{}",
            cx.analysis.game.name(layer),
            reason.map(|reason| format!(" ({reason})")).unwrap_or_default()
        ));
    };
    response.on_hover_ui(explain).clicked()
}

fn value_cell(ui: &mut Ui, row: &KeyTrace) {
    match (row.value.as_deref().map(|value| cut(value, 300)), row.source) {
        (Some(""), _) => widgets::aside(ui, "empty"),
        (Some(value), Some(_)) => {
            clipped(ui, RichText::new(value).color(Palette::of(ui).strong).font(theme::bold(13.0)))
        }
        (Some(value), None) => widgets::aside(ui, format!("{value} (default)")),
        (None, None) if row.schema.is_some() && row.assignments.is_empty() => widgets::aside(ui, "built in"),
        (None, _) => widgets::aside(ui, "not read"),
    }
}

fn between_games_cell(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet, row: &KeyTrace) {
    let leaks = (row.between_games == BetweenGames::Leaks).then(|| cx.analysis.leaks().of(&sheet.trace.name, &row.key));
    match (leaks.and_then(|leaks| leaks.min_by_key(|leak| leak.is_harmless)), row.between_games) {
        (Some(leak), _) => {
            let (color, word) = if leak.is_harmless {
                (Palette::of(ui).weak, "harmless")
            } else {
                (Palette::of(ui).warning, leak.verb())
            };
            widgets::chip(ui, &with_icon(Icon::Droplet, word), color).accessible_name(word).on_hover_text(leak.story());
        }
        (None, _) if row.value.is_none() && row.schema.is_none() => {}
        (None, fate) => _ = ui.label(RichText::new(fate.to_string()).small().weak()).on_hover_text(fate.explanation()),
    }
}
