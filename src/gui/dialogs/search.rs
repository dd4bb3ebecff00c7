//! One search over commands, objects, sections, keys and maps.

use std::path::PathBuf;

use eframe::egui::{self, Modifiers, Ui};
use lucide_icons::Icon;

use super::parts::{buttons, close_button, room};
use super::path::{PathKind, PathPrompt};
use crate::gui::cache::Memo;
use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Dialog, Request};
use crate::gui::controls;
use crate::gui::theme::ROW;
use crate::gui::widgets::{self, Focus, ListRow};
use crate::model::analysis::{Closeness, Query, Target};
use crate::model::game::file_name;

const MOST_RESULTS: usize = 200;
const MOST_LIST_HEIGHT: f32 = 14.0 * ROW;
const FILTER: &str = "A team, unit, key, map or command";

/// What choosing a result does.
enum ResultAction {
    Run(UiCommand),
    Go(Target),
    OpenMap(PathBuf),
}

/// One row of the list.
struct SearchResult {
    rank: Closeness,
    title: String,
    note: String,
    action: ResultAction,
}

/// The search box with its results.
#[derive(Default)]
pub(crate) struct SearchEverything {
    is_for_maps: bool,
    text: String,
    highlighted: usize,
    results: Memo<(String, bool), Vec<SearchResult>>,
}

/// Without a text, the commands alone.
fn search(cx: &Cx<'_>, text: &str) -> Vec<SearchResult> {
    let query = Query::new(text);
    let mut results = Vec::new();
    for command in UiCommand::all() {
        let label = controls::command_label(cx, command);
        if controls::is_enabled(cx, command)
            && query.matches(&[label, command.label(), command.topics()])
        {
            results.push(SearchResult {
                rank: query.rank(&[label, command.label()]),
                title: label.into(),
                note: command.shortcut_text(&cx.workers.ctx),
                action: ResultAction::Run(command),
            });
        }
    }
    if !query.is_empty() {
        for hit in cx.analysis.search(&query, MOST_RESULTS) {
            let action = ResultAction::Go(hit.target);
            results.push(SearchResult {
                rank: hit.rank,
                title: hit.title,
                note: hit.detail,
                action,
            });
        }
        results.extend(matching_maps(cx, &query));
    }
    results
}

fn matching_maps(cx: &Cx<'_>, query: &Query) -> Vec<SearchResult> {
    let mut results = Vec::new();
    for map in cx.index.iter().flat_map(|index| index.map_facts()) {
        let file = file_name(&map.path);
        let name = &*map.name(cx.game()).unwrap_or_default();
        if query.matches(&[&file, name]) {
            results.push(SearchResult {
                rank: query.rank(&[&file, name]),
                title: file,
                note: format!(
                    "map {name}, in {}",
                    file_name(map.path.parent().unwrap_or(&map.path))
                ),
                action: ResultAction::OpenMap(map.path.to_path_buf()),
            });
        }
    }
    results
}

/// Gives the position of the result that was clicked.
fn result_list(
    ui: &mut Ui,
    results: &[SearchResult],
    highlighted: usize,
    reveal: Option<usize>,
) -> Option<usize> {
    let mut clicked = None;
    ui.allocate_ui(egui::vec2(ui.available_width(), room(ui).min(MOST_LIST_HEIGHT)), |ui| {
        if results.is_empty() {
            ui.weak("Nothing matches.");
        }
        widgets::virtual_list(ui, "hits", ROW, results.len(), reveal, |ui, position| {
            let SearchResult { title, note, .. } = &results[position];
            let row =
                ListRow { title, note, is_selected: position == highlighted, ..ListRow::default() };
            if row.show(ui).clicked() {
                clicked = Some(position);
            }
        });
    });
    clicked
}

fn map_prompt() -> PathPrompt {
    PathPrompt::new("Open a map file", PathKind::File, |cx, path| {
        cx.send(Request::OpenMap(Some(path)));
        cx.close_dialog();
    })
}

impl SearchEverything {
    /// The same over the maps alone.
    pub(crate) fn for_maps() -> SearchEverything {
        SearchEverything { is_for_maps: true, ..SearchEverything::default() }
    }

    fn results(&mut self, cx: &Cx<'_>) -> &[SearchResult] {
        self.results.get((self.text.clone(), cx.index.is_some()), || {
            let mut results = if self.is_for_maps {
                matching_maps(cx, &Query::new(&self.text))
            } else {
                search(cx, &self.text)
            };
            results.sort_by_key(|result| result.rank);
            results
        })
    }
}

impl Dialog for SearchEverything {
    fn title(&self) -> String {
        if self.is_for_maps { "Open a map" } else { "Search everything" }.into()
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let step = widgets::arrow_step(ui, Some(self.highlighted), self.results(cx).len());
        let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::NONE, egui::Key::Enter));
        let hint = if self.is_for_maps { "Its name or its file's" } else { FILTER };
        let filter = widgets::filter_box(ui, hint, &mut self.text, f32::INFINITY, Focus::Take);
        let moved_to = if filter.changed() { Some(0) } else { step };
        if let Some(position) = moved_to {
            self.highlighted = position;
        }

        let highlighted = self.highlighted;
        let is_for_maps = self.is_for_maps;
        let results = self.results(cx);
        let clicked = result_list(ui, results, highlighted, moved_to);
        buttons(ui, |ui| {
            close_button(ui, cx, "Cancel");
            if is_for_maps && widgets::button(ui, Icon::FolderOpen, "Another file…").clicked() {
                cx.open(map_prompt());
            }
        });
        let chosen = match clicked {
            Some(clicked) => clicked,
            None if is_entered => highlighted,
            None => return,
        };
        let Some(result) = results.get(chosen) else { return };
        cx.close_dialog();
        match &result.action {
            ResultAction::Run(command) => cx.send_command(*command),
            ResultAction::Go(target) => cx.go(target.clone()),
            ResultAction::OpenMap(path) => cx.send(Request::OpenMap(Some(path.clone()))),
        }
    }
}
