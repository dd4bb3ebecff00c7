//! One row per key, one column per file, then the value in game.

use eframe::egui::{self, RichText, Sense, Ui};
use lucide_icons::Icon;

use super::Mark;
use super::widths::{Widths, wrapped};
use crate::format::ini::value::cut;
use crate::gui::context::Cx;
use crate::gui::navigation::Place;
use crate::gui::problems;
use crate::gui::requests::Request;
use crate::gui::theme::{self, Palette, RADIUS, ROW, TIGHT, wash};
use crate::gui::widgets::{self, clipped, with_icon};
use crate::model::analysis::{KeyTrace, Sheet};
use crate::model::game::{LayerId, LayerSet};
use crate::model::rules::{BetweenGames, Source};

fn select(cx: &Cx<'_>, row: &KeyTrace, layer: Option<LayerId>) {
    cx.send(Request::Select(Place { key: Some(row.key.clone()), layer, ..cx.place.clone() }));
}

/// The bytes of a value that a cell can have a use for.
const LONGEST: usize = 300;

pub fn show(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet) {
    let (trace, shown) = (&sheet.trace, &sheet.shown);
    if shown.is_empty() {
        return widgets::empty_state(
            ui,
            Icon::Layers,
            "No file sets anything here. Add a key, or tick Defaults to see what the game uses.",
        );
    }
    let is_shown = |layer: &LayerId| {
        trace.stack.layers().contains(*layer) || sheet.written_in.contains(*layer)
    };
    let layers: Vec<_> =
        cx.analysis.game.layers(LayerSet::ALL).map(|layer| layer.id).filter(is_shown).collect();
    let selected = shown.iter().position(|&at| cx.place.key.as_ref() == Some(&trace.rows[at].key));
    let step = cx.are_keys_free.then(|| widgets::arrow_step(ui, selected, shown.len())).flatten();
    if let Some(position) = step {
        select(cx, &trace.rows[shown[position]], cx.place.layer);
    }

    let widths = Widths::of(sheet, &layers, ui.available_width());
    ui.spacing_mut().item_spacing.x = TIGHT;
    egui::ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        let mut table = widgets::table(ui, ("grid", &trace.name, trace.stack), widths.all())
            .sense(Sense::CLICK);
        if let Some(position) = step.or(selected.filter(|_| cx.navigation.has_arrived)) {
            table = table.scroll_to_row(position, None);
        }
        let table = table.header(ROW + TIGHT, |mut header| {
            header.col(|ui| widgets::aside(ui, "Key"));
            for &layer in &layers {
                header.col(|ui| layer_heading(ui, cx, layer));
            }
            header.col(|ui| widgets::caption(ui, "In game"));
            if widths.other_mode.is_some() {
                header.col(|ui| {
                    widgets::aside(ui, format!("In {}", cx.analysis.scenario.mode.other()));
                });
            }
            header.col(|ui| widgets::aside(ui, "Next game"));
        });
        table.body(|body| {
            body.heterogeneous_rows(
                shown.iter().map(|&at| widths.height_of(&trace.rows[at])),
                |mut cells| {
                    let row = &trace.rows[shown[cells.index()]];
                    let is_selected = selected == Some(cells.index());
                    cells.set_selected(is_selected);
                    let (_, key) = cells.col(|ui| key_cell(ui, cx, sheet, row));
                    key.widget_info(|| {
                        egui::WidgetInfo::selected(
                            egui::Role::ListBoxOption,
                            true,
                            is_selected,
                            format!("Row {}", row.key),
                        )
                    });
                    let mut clicked_layer = None;
                    for &layer in &layers {
                        cells.col(|ui| {
                            clicked_layer = layer_cell(ui, cx, row, layer, is_selected)
                                .then_some(layer)
                                .or(clicked_layer);
                        });
                    }
                    cells.col(|ui| value_cell(ui, row));
                    if widths.other_mode.is_some() {
                        let other = sheet
                            .other_mode
                            .get(&row.key)
                            .map_or("", |value| value.as_deref().unwrap_or("not set"));
                        cells.col(|ui| {
                            _ = wrapped(ui, RichText::new(cut(other, LONGEST)))
                                .on_hover_text(other);
                        });
                    }
                    cells.col(|ui| between_games_cell(ui, cx, sheet, row));
                    if clicked_layer.is_some() || cells.response().clicked() {
                        select(cx, row, clicked_layer);
                    }
                },
            );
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
        cx.problems
            .of_section(&sheet.trace.name)
            .find(|(_, key)| *key == Some(&row.key))
            .map(|(problem, _)| problem),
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
fn layer_cell(
    ui: &mut Ui,
    cx: &Cx<'_>,
    row: &KeyTrace,
    layer: LayerId,
    is_row_selected: bool,
) -> bool {
    let palette = Palette::of(ui);
    let line = row.in_layer(layer);
    let rect = ui.max_rect().shrink2(egui::vec2(0.0, 2.0));
    let reset = row
        .omissions
        .iter()
        .find(|header| header.layer == layer && layer != LayerId::Rules)
        .map(|&header| Source::Omission(header));
    let text = line.map_or("", |line| cut(&line.text, LONGEST));
    let mark = line.map(|line| Mark::of(&line.verdict)).or(reset.map(|_| Mark::Resets));
    if mark == Some(Mark::Wins) || mark == Some(Mark::Resets) && row.source == reset {
        ui.painter().rect_filled(rect, RADIUS, wash(palette.layer(layer)));
    }
    ui.add_space(TIGHT + 1.0);
    match mark {
        Some(mark) => mark.show(ui, layer, text),
        None => _ = ui.colored_label(palette.hover, "·"),
    }

    let response = ui.interact(rect, ui.scope_id().with(("cell", layer, &row.key)), Sense::CLICK);
    let state = line
        .map_or(if reset.is_some() { "left out" } else { "not set" }, |line| line.verdict.word());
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
        if let Some(line) = line {
            ui.monospace(cut(&line.text, 600));
        }
        ui.label(format!(
            "{}: {state}{}",
            cx.analysis.game.name(layer),
            reason.map(|reason| format!(" ({reason})")).unwrap_or_default()
        ));
    };
    response.on_hover_ui(explain).clicked()
}

fn value_cell(ui: &mut Ui, row: &KeyTrace) {
    match (row.value.as_deref().map(|value| cut(value, LONGEST)), row.source) {
        (Some(""), _) => widgets::aside(ui, "empty"),
        (Some(value), Some(_)) => {
            wrapped(ui, RichText::new(value).color(Palette::of(ui).strong).font(theme::bold(13.0)))
                .on_hover_text(value);
        }
        (Some(value), None) => widgets::aside(ui, format!("{value} (default)")),
        (None, None) if row.schema.is_some() && row.assignments.is_empty() => {
            widgets::aside(ui, "built in");
        }
        (None, _) => widgets::aside(ui, "not read"),
    }
}

fn between_games_cell(ui: &mut Ui, cx: &Cx<'_>, sheet: &Sheet, row: &KeyTrace) {
    let leaks = (row.between_games == BetweenGames::Leaks)
        .then(|| cx.analysis.leaks().of(&sheet.trace.name, &row.key));
    match (leaks.and_then(|leaks| leaks.min_by_key(|leak| leak.is_harmless)), row.between_games) {
        (Some(leak), _) => {
            let (color, word) = if leak.is_harmless {
                (Palette::of(ui).weak, "harmless")
            } else {
                (Palette::of(ui).warning, leak.verb())
            };
            widgets::chip(ui, &with_icon(Icon::Droplet, word), color)
                .accessible_name(word)
                .on_hover_text(leak.story());
        }
        (None, _) if row.value.is_none() && row.schema.is_none() => {}
        (None, fate) => {
            _ = ui
                .label(RichText::new(fate.to_string()).small().weak())
                .on_hover_text(fate.explanation());
        }
    }
}
