//! The game's maps, and the settings of a random-map seed.

use eframe::egui::{Button, RichText, Ui};
use lucide_icons::Icon;

use super::command::Command;
use super::context::Cx;
use super::requests::Request;
use super::theme::Palette;
use super::widgets;
use crate::model::analysis::{Query, Target};
use crate::model::game::{LayerId, MapFacts, MapSize, Mode, Seed, file_name};
use crate::model::wording::plural;

#[derive(Default)]
pub struct MapsView {
    text: String,
}

fn seed_form(ui: &mut Ui, cx: &Cx<'_>, seed: Seed) {
    let map = cx.analysis.game.map();
    ui.horizontal(|ui| {
        for key in Seed::KEYS {
            ui.label(key);
            let text = map.and_then(|map| map.value(Seed::SECTION, key)).unwrap_or_default();
            widgets::text_field(ui, key, text, 44.0, |text| {
                let text = text.to_owned();
 cx.try_change(move |editor| editor.set(LayerId::Map, Seed::SECTION, key, &text))
            });
        }
        let MapSize { width, height } = seed.size();
        let MapSize { width: full_width, height: full_height } = seed.full_size();
        widgets::clipped(
            ui,
            format!(
                "Generates {width} × {height} cells ({full_width} × {full_height} with the border) for {} players.",
                seed.players
            ),
        );
    });
    widgets::note(
        ui,
        "Each player needs 400 clear cells. On terrain with too little room, the game keeps trying and never finishes the map.",
    );
}

fn open_map(ui: &mut Ui, cx: &Cx<'_>, map: &MapFacts) {
    widgets::spread(
        ui,
        |ui| widgets::caption(ui, &format!("{} is open", file_name(&map.path))),
        |ui| {
            if widgets::button(ui, Icon::X, "Close the map").clicked() {
                cx.send(Request::OpenMap(None));
            }
        },
    );
    if let Some(seed) = map.seed {
        seed_form(ui, cx, seed);
    }
    let count = if map.mode == Mode::Skirmish {
        format!("A lobby counts {}. ", plural(map.start_positions, "start position"))
    } else {
        String::new()
    };
    ui.label(count + &map.line_ups());
    ui.horizontal_wrapped(|ui| {
        ui.weak(if map.overrides.is_empty() { "It overrides no rules." } else { "It overrides" });
        for section in map.overrides.iter().take(40) {
            cx.link(ui, section, || Target::rules(section, None));
        }
    });
}

impl MapsView {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let open = cx.analysis.game.layer(LayerId::Map).map(|layer| layer.facts());
        widgets::toolbar(ui, |ui| {
            ui.horizontal(|ui| {
                widgets::filter_box(ui, "File or name", &mut self.text, 220.0, cx.wants_filter());
                Command::OpenMap.button(ui, cx, Button::new("Open another file…"));
                widgets::aside(ui, "An open map is the last layer in every view.");
            });
        });
        widgets::page(ui, |ui| {
            if let Some(map) = open {
                widgets::card(ui, |ui| open_map(ui, cx, map));
            }
            let Some(index) = cx.index else {
                return widgets::progress(ui, "Reading maps", cx.workspace.maps().progress());
            };
            if index.maps().next().is_none() && index.unreadable.is_empty() {
                return widgets::empty_state(
                    ui,
                    Icon::Map,
                    "No .map, .mpr or .sed file was found in this game. Drop one on the window to open it.",
                );
            }
            let query = Query::new(&self.text);
            let matches = |map: &MapFacts| {
                query.is_empty()
                    || query
                        .matches(&[&file_name(&map.path), map.name.as_deref().unwrap_or_default()])
            };
            let readable = index.map_facts().filter(|map| matches(map));
            let rows: Vec<_> = index.unreadable.iter().map(Err).chain(readable.map(Ok)).collect();
            let columns = [
                ("File", 200.0),
                ("Name", 0.0),
                ("Mode", 90.0),
                ("Start positions", 100.0),
                ("Rules overrides", 0.0),
            ];
            widgets::simple_table(ui, "maps", &columns, rows.len(), |ui, row, column| {
                match (column, rows[row]) {
                    (0, Ok(map)) => {
                        if ui
                            .link(file_name(&map.path))
                            .on_hover_text(map.path.display().to_string())
                            .clicked()
                        {
                            cx.send(Request::OpenMap(Some(map.path.to_path_buf())));
                        }
                    }
                    (1, Ok(map)) => widgets::clipped(ui, map.name.as_deref().unwrap_or_default()),
                    (2, Ok(map)) => widgets::aside(
                        ui,
                        if map.seed.is_some() { "seed".into() } else { map.mode.to_string() },
                    ),
                    (3, Ok(map)) if map.mode == Mode::Campaign => {}
                    (3, Ok(map)) if map.start_positions < 2 => {
                        _ = widgets::chip(
                            ui,
                            &map.start_positions.to_string(),
                            Palette::of(ui).warning,
                        )
                        .on_hover_text(map.line_ups());
                    }
                    (3, Ok(map)) => {
                        _ = ui.label(map.start_positions.to_string()).on_hover_text(map.line_ups());
                    }
                    (_, Ok(map)) => widgets::aside(ui, map.overrides.join(", ")),
                    (0, Err(map)) => {
                        if ui.link(file_name(&map.path)).clicked() {
                            cx.send(Request::OpenMap(Some(map.path.to_path_buf())));
                        }
                    }
                    (1, Err(map)) => widgets::clipped(
                        ui,
                        RichText::new(&map.reason).color(Palette::of(ui).error),
                    ),
                    (_, Err(_)) => {}
                }
            });
        });
    }
}
