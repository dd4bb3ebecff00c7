//! One search over commands, objects, sections and keys.

use eframe::egui::{self, Key, Modifiers, Ui};

use super::{Dialog, room};
use crate::gui::cache::Memo;
use crate::gui::command::Command;
use crate::gui::context::Cx;
use crate::gui::requests::Request;
use crate::gui::theme::ROW;
use crate::gui::widgets::{self, ListRow};
use crate::model::analysis::{Closeness, Query, Target};

const MOST_RESULTS: usize = 200;

struct Hit {
    rank: Closeness,
    title: String,
    note: String,
    action: Result<Command, Target>,
}

#[derive(Default)]
pub struct Palette {
    text: String,
    highlighted: usize,
    hits: Memo<String, Vec<Hit>>,
}

fn search(cx: &Cx<'_>, text: &str) -> Vec<Hit> {
    let query = Query::new(text);
    let commands = Command::all()
        .filter(|command| command.is_enabled(cx) && query.matches(&[command.label()]))
        .map(|command| Hit {
            rank: query.rank(&[command.label()]),
            title: command.label().into(),
            note: command.shortcut_text(&cx.workers.ctx),
            action: Ok(command),
        });
    let found =
        if query.is_empty() { Vec::new() } else { cx.analysis.search(&query, MOST_RESULTS) };
    let found = found.into_iter().map(|found| Hit {
        rank: found.rank,
        title: found.title,
        note: found.detail,
        action: Err(found.target),
    });
    let mut hits: Vec<_> = commands.chain(found).collect();
    hits.sort_by_key(|hit| hit.rank);
    hits
}

impl Dialog for Palette {
    fn title(&self) -> String {
        "Search everything".into()
    }

    fn width(&self) -> f32 {
        620.0
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let step = widgets::arrow_step(
            ui,
            Some(self.highlighted),
            self.hits.get(self.text.clone(), || search(cx, &self.text)).len(),
        );
        let is_entered = ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Enter));
        let is_changed = widgets::filter_box(
            ui,
            "A team, unit, key or command",
            &mut self.text,
            f32::INFINITY,
            true,
        )
        .changed();
        self.highlighted = if is_changed { 0 } else { step.unwrap_or(self.highlighted) };
        let hits = self.hits.get(self.text.clone(), || search(cx, &self.text));
        let mut chosen = is_entered.then_some(self.highlighted);
        ui.allocate_ui(egui::vec2(ui.available_width(), room(ui).min(14.0 * ROW)), |ui| {
            if hits.is_empty() {
                ui.weak("Nothing matches.");
            }
            widgets::virtual_list(
                ui,
                "hits",
                ROW,
                hits.len(),
                (is_changed || step.is_some()).then_some(self.highlighted),
                |ui, position| {
                    let Hit { title, note, .. } = &hits[position];
                    let row = ListRow {
                        title,
                        note,
                        is_selected: position == self.highlighted,
                        ..ListRow::default()
                    };
                    chosen = row.show(ui).clicked().then_some(position).or(chosen);
                },
            );
        });
        if let Some(hit) = chosen.and_then(|position| hits.get(position)) {
            cx.send(Request::Close);
            cx.send(
                hit.action
                    .clone()
                    .map_or_else(|target| Request::Go(cx.place.at(target)), Request::Command),
            );
        }
    }
}
