//! The game's maps, and the settings of a random-map seed.

mod thumbnails;

use std::path::Path;

use self::thumbnails::{THUMBNAIL, Thumbnails};
use eframe::egui::{Button, Response, RichText, Ui};
use lucide_icons::Icon;
use strum::{EnumIter, IntoEnumIterator};

use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Request};
use crate::gui::controls;
use crate::gui::navigation::View;
use crate::gui::problem_index::MapTally;
use crate::gui::theme::{Colors, GAP, TIGHT};
use crate::gui::widgets::{self, ColumnHead};
use crate::insight::maps::lacks_start_positions;
use crate::model::analysis::{Query, Target};
use crate::model::game::{LayerId, MapFacts, ModIndex, Mode, Seed, UnreadableMap, file_name};
use crate::model::wording::plural;

const MOST_OVERRIDES: usize = 40;
const NO_MAPS: &str = "No .map, .mpr or .sed file was found in this game. \
    Drop one on the window to open it.";
const SEED_HELP: &str = "Each player needs 400 clear cells. \
    On terrain with too little room, the game keeps trying and never finishes the map.";

/// The Maps view.
#[derive(Default)]
pub(super) struct MapsView {
    filter: String,
    thumbnails: Thumbnails,
}

impl MapsView {
    /// Draws the open map above the table of all.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        widgets::toolbar(ui, |ui| {
            ui.horizontal(|ui| {
                widgets::filter_box(
                    ui,
                    "File, folder or name",
                    &mut self.filter,
                    220.0,
                    cx.filter_focus(),
                );
                controls::command_button(ui, cx, UiCommand::OpenMap, Button::new("Open a map…"));
                widgets::aside(ui, "An open map is the last layer in every view.");
            });
        });
        widgets::page(ui, |ui| {
            if let Some(layer) = cx.game().layer(LayerId::Map) {
                widgets::card(ui, |ui| open_map(ui, cx, layer.facts()));
            }
            match cx.index {
                Some(index) => {
                    map_table(ui, cx, index, &Query::new(&self.filter), &mut self.thumbnails);
                }
                None => widgets::progress(ui, "Reading maps", cx.workspace.maps().progress()),
            }
        });
    }
}

fn open_map(ui: &mut Ui, cx: &Cx<'_>, map: &MapFacts) {
    let heading = |ui: &mut Ui| widgets::caption(ui, &format!("{} is open", file_name(&map.path)));
    widgets::spread(ui, heading, |ui| {
        if widgets::button(ui, Icon::X, "Close the map").clicked() {
            cx.send(Request::OpenMap(None));
        }
        if map.seed.is_none() && widgets::button(ui, Icon::MapPinned, "Show the map").clicked() {
            cx.send_command(UiCommand::Show(View::Picture));
        }
    });
    if let Some(seed) = map.seed {
        seed_form(ui, cx, seed);
    }
    let players = match map.mode {
        Mode::Campaign => map.line_ups(),
        Mode::Skirmish => {
            let count = plural(map.start_positions, "start position");
            format!("A lobby counts {count}. {}", map.line_ups())
        }
    };
    ui.label(players);
    ui.horizontal_wrapped(|ui| {
        ui.weak(if map.overrides.is_empty() { "It overrides no rules." } else { "It overrides" });
        for section in map.overrides.iter().take(MOST_OVERRIDES) {
            cx.link(ui, section, || Target::rules(section, None));
        }
    });
}

fn seed_form(ui: &mut Ui, cx: &Cx<'_>, seed: Seed) {
    ui.horizontal(|ui| {
        for key in Seed::KEYS {
            ui.label(key);
            let value = cx.game().map().and_then(|map| map.value(Seed::SECTION, key));
            widgets::text_field(ui, key, value.unwrap_or_default(), 44.0, |typed| {
                let typed = typed.to_owned();
                cx.try_change(move |editor| editor.set(LayerId::Map, Seed::SECTION, key, &typed))
            });
        }
        let inner = seed.size();
        let full = seed.full_size();
        let result = format!(
            "Generates {} × {} cells ({} × {} with the border) for {} players.",
            inner.width, inner.height, full.width, full.height, seed.players
        );
        widgets::clipped(ui, result);
    });
    widgets::note(ui, SEED_HELP);
}

/// A row of the table.
enum MapRow<'a> {
    Unreadable(&'a UnreadableMap),
    Readable(&'a MapFacts),
}

/// The columns of the table.
#[derive(Clone, Copy, EnumIter)]
enum MapColumn {
    Picture,
    File,
    Folder,
    Name,
    Mode,
    StartPositions,
    Problems,
    Overrides,
}

impl MapColumn {
    fn head(self) -> ColumnHead<'static> {
        match self {
            MapColumn::Picture => ColumnHead::fixed("", THUMBNAIL.x + GAP),
            MapColumn::File => ColumnHead::fixed("File", 190.0),
            MapColumn::Folder => ColumnHead::fixed("Folder", 150.0),
            MapColumn::Name => ColumnHead::shared("Name"),
            MapColumn::Mode => ColumnHead::fixed("Mode", 90.0),
            MapColumn::StartPositions => ColumnHead::fixed("Start positions", 100.0),
            MapColumn::Problems => ColumnHead::fixed("Problems", 70.0),
            MapColumn::Overrides => ColumnHead::shared("Rules overrides"),
        }
    }

    fn readable_cell(self, ui: &mut Ui, cx: &Cx<'_>, map: &MapFacts, thumbnails: &mut Thumbnails) {
        match self {
            MapColumn::Picture => thumbnails.show(ui, cx, &map.path),
            MapColumn::Folder => widgets::aside(ui, folder_of(cx, &map.path)),
            MapColumn::File => {
                map_link(ui, cx, &map.path).on_hover_text(map.path.display().to_string());
            }
            MapColumn::Name => widgets::clipped(ui, map.name(cx.game()).unwrap_or_default()),
            MapColumn::Mode if map.seed.is_some() => widgets::aside(ui, "seed"),
            MapColumn::Mode => widgets::aside(ui, map.mode.to_string()),
            MapColumn::StartPositions => start_positions(ui, map),
            MapColumn::Problems => problem_count(ui, cx, &map.path),
            MapColumn::Overrides => widgets::aside(ui, map.overrides.join(", ")),
        }
    }

    fn unreadable_cell(self, ui: &mut Ui, cx: &Cx<'_>, map: &UnreadableMap) {
        match self {
            MapColumn::File => {
                map_link(ui, cx, &map.path);
            }
            MapColumn::Name => {
                widgets::clipped(ui, RichText::new(&map.reason).color(Colors::of(ui).error));
            }
            MapColumn::Folder => widgets::aside(ui, folder_of(cx, &map.path)),
            MapColumn::Picture
            | MapColumn::Mode
            | MapColumn::StartPositions
            | MapColumn::Problems
            | MapColumn::Overrides => {}
        }
    }
}

/// From the game's folder on, if it is in there.
fn folder_of(cx: &Cx<'_>, map: &Path) -> String {
    let folder = map.parent().unwrap_or(map);
    folder.strip_prefix(cx.workspace.root()).unwrap_or(folder).display().to_string()
}

fn map_link(ui: &mut Ui, cx: &Cx<'_>, path: &Path) -> Response {
    let link = ui.link(file_name(path));
    if link.clicked() {
        cx.send(Request::OpenMap(Some(path.to_path_buf())));
    }
    link
}

fn problem_count(ui: &mut Ui, cx: &Cx<'_>, map: &Path) {
    let Some(index) = cx.mod_problems().index else { return widgets::aside(ui, "…") };
    let Some(MapTally { count, worst }) = index.of_map(map) else { return };
    widgets::severity_mark(ui, worst);
    let file = file_name(map);
    if ui.link(count.to_string()).accessible_name(format!("Problems of {file}")).clicked() {
        cx.send(Request::ShowModProblems(file));
    }
}

fn start_positions(ui: &mut Ui, map: &MapFacts) {
    if map.mode == Mode::Campaign {
        return;
    }
    let count = map.start_positions.to_string();
    let response = if lacks_start_positions(map) {
        widgets::chip(ui, &count, Colors::of(ui).warning)
    } else {
        ui.label(count)
    };
    response.on_hover_text(map.line_ups());
}

/// Maps that cannot be read come first, whatever the filter says.
fn map_table(
    ui: &mut Ui,
    cx: &Cx<'_>,
    index: &ModIndex,
    query: &Query,
    thumbnails: &mut Thumbnails,
) {
    if index.maps().next().is_none() && index.unreadable.is_empty() {
        widgets::empty_state(ui, Icon::Map, NO_MAPS);
        return;
    }
    let mut rows: Vec<MapRow<'_>> = index.unreadable.iter().map(MapRow::Unreadable).collect();
    for map in index.map_facts() {
        let name = &*map.name(cx.game()).unwrap_or_default();
        if query.is_empty()
            || query.matches(&[&file_name(&map.path), name, &folder_of(cx, &map.path)])
        {
            rows.push(MapRow::Readable(map));
        }
    }
    let cell = |ui: &mut Ui, row: &MapRow<'_>, column: MapColumn| match row {
        MapRow::Unreadable(map) => column.unreadable_cell(ui, cx, map),
        MapRow::Readable(map) => column.readable_cell(ui, cx, map, thumbnails),
    };
    let height = THUMBNAIL.y + TIGHT;
    widgets::tall_table(ui, "maps", height, MapColumn::iter(), MapColumn::head, &rows, cell);
    thumbnails.catch_up(cx);
}
