//! The objects of one kind: their filter, their selection, and the list.

use std::sync::Arc;

use eframe::egui::{self, Modifiers, Popup, PopupCloseBehavior, Ui};
use lucide_icons::Icon;
use rustc_hash::FxHashSet;

use crate::engine::{AiKind, Difficulty, Kind};
use crate::gui::cache::{Memo, Revision};
use crate::gui::command::Command;
use crate::gui::context::Cx;
use crate::gui::problems;
use crate::gui::requests::Request;
use crate::gui::theme::{DOUBLE_ROW, TIGHT};
use crate::gui::widgets::{self, Choice, ListRow};
use crate::insight::listing::{Column, Filter};
use crate::model::ai::Handle;
use crate::model::analysis::{AiName, Target};
use crate::model::game::LayerId;
use crate::model::wording::plural;

const FILTER: &str = "Name, ID or unit";

/// A column, and whether it descends.
pub type Sort = Option<(Column, bool)>;

#[derive(Default)]
pub struct Listing {
    pub is_table: bool,
    /// The form in which it was last shown.
    was_table: bool,
    last_shown: Option<AiName>,
    pub sort: Sort,
    pub columns: Option<Vec<Column>>,
    pub bulk_column: Option<Column>,
    /// Counts only while it includes the object on show.
    pub marked: FxHashSet<Arc<str>>,
    filter: Filter,
    last_filter: Filter,
    shows_filters: bool,
    rows: Memo<(Revision, Filter, Sort), Arc<[Handle]>>,
}

impl Listing {
    pub fn rows(&mut self, cx: &Cx<'_>, kind: AiKind) -> Arc<[Handle]> {
        if cx.analysis.game.map().is_none() {
            self.filter.sent_by_map = false;
            self.filter.layer.take_if(|layer| layer.is_map());
        }
        self.rows
            .get((cx.revision, self.filter.clone(), self.sort), || {
                self.filter.rows(cx.ai(), kind, self.sort).into()
            })
            .clone()
    }

    /// What is hidden by the filter is never acted on.
    pub fn selection(&mut self, cx: &Cx<'_>, kind: AiKind) -> Vec<AiName> {
        let (ai, shown) = (cx.ai(), cx.place.object(kind));
        let mut marked = Vec::new();
        if shown.is_some_and(|shown| self.marked.contains(&shown.id)) {
            marked.extend(
                self.rows(cx, kind)
                    .iter()
                    .map(|&handle| AiName::of(ai, handle))
                    .filter(|name| self.marked.contains(&name.id)),
            );
        }
        let is_in_sight =
            !self.is_table || Listing::position(cx, kind, &self.rows(cx, kind)).is_some();
        if marked.is_empty() && is_in_sight { shown.into_iter().cloned().collect() } else { marked }
    }

    pub fn is_selected(&self, cx: &Cx<'_>, name: &AiName) -> bool {
        cx.place.object(name.kind).is_some_and(|shown| {
            shown == name || self.marked.contains(&shown.id) && self.marked.contains(&name.id)
        })
    }

    fn position(cx: &Cx<'_>, kind: AiKind, rows: &[Handle]) -> Option<usize> {
        let shown = cx.place.object(kind)?.find(cx.ai())?;
        rows.iter().position(|&handle| handle == shown)
    }

    pub fn click(&mut self, cx: &Cx<'_>, rows: &[Handle], position: usize, modifiers: Modifiers) {
        let (ai, handle) = (cx.ai(), rows[position]);
        let id = |handle: &Handle| ai.head(*handle).id.clone();
        match Listing::position(cx, handle.kind, rows) {
            Some(anchor) if modifiers.shift => {
                self.marked =
                    rows[anchor.min(position)..=anchor.max(position)].iter().map(id).collect();
            }
            Some(anchor) if modifiers.command && anchor != position => {
                if !self.marked.contains(&id(&rows[anchor])) {
                    self.marked = [id(&rows[anchor])].into_iter().collect();
                }
                if !self.marked.remove(&id(&handle)) {
                    self.marked.insert(id(&handle));
                }
            }
            _ => {
                self.marked.clear();
                cx.go(Target::ai(ai, handle));
            }
        }
    }

    pub fn select_all(&mut self, cx: &Cx<'_>, kind: AiKind) {
        let rows = self.rows(cx, kind);
        self.marked = rows.iter().map(|&handle| cx.ai().head(handle).id.clone()).collect();
        if let Some(&first) = rows.first() {
            cx.send(Request::Select(cx.place.at(Target::ai(cx.ai(), first))));
        }
    }

    /// Moves the selection by the keyboard, and gives the row to scroll to.
    pub fn steer(&mut self, ui: &Ui, cx: &Cx<'_>, kind: AiKind) -> Option<usize> {
        // A link that leads to an object has to show it.
        let target = cx.place.object(kind).filter(|name| {
            cx.navigation.has_arrived
                && self.last_shown.as_ref() != Some(name)
                && name.find(cx.ai()).is_some()
        });
        if target.is_some() && Listing::position(cx, kind, &self.rows(cx, kind)).is_none() {
            self.filter = Filter::default();
        }
        self.last_shown = cx.place.object(kind).cloned();
        let (rows, ai) = (self.rows(cx, kind), cx.ai());
        let at = |position: usize| cx.place.at(Target::ai(ai, rows[position]));
        let position = Listing::position(cx, kind, &rows);
        if cx.place.object(kind).is_none() && !rows.is_empty() {
            cx.send(Request::Start(at(0)));
        }
        let is_filtering = widgets::has_filter_focus(ui, FILTER);
        let step = (cx.are_keys_free || is_filtering)
            .then(|| widgets::arrow_step(ui, position, rows.len()))
            .flatten();
        let is_entered = is_filtering
            && !rows.is_empty()
            && ui.input(|input| input.key_pressed(egui::Key::Enter));
        // IDs that the game cuts short can be the same, and then only the first can be shown.
        let has_page = |&row: &usize| AiName::of(ai, rows[row]).find(ai) == Some(rows[row]);
        let step = step.and_then(|step| {
            if position < Some(step) {
                (step..rows.len()).find(has_page)
            } else {
                (0..=step).rfind(has_page)
            }
        });
        let step = step.or(is_entered.then_some(position.unwrap_or(0)));
        if let Some(step) = step {
            self.marked.clear();
            cx.send(Request::Select(at(step)));
        }
        let is_switched = std::mem::replace(&mut self.was_table, self.is_table) != self.is_table;
        let is_refiltered =
            std::mem::replace(&mut self.last_filter, self.filter.clone()) != self.filter;
        step.or(position.filter(|_| cx.navigation.has_arrived || is_switched))
            .or(is_refiltered.then_some(position.unwrap_or(0)))
    }

    pub fn filter_box(&mut self, ui: &mut Ui, cx: &Cx<'_>, width: f32) {
        widgets::filter_box(ui, FILTER, &mut self.filter.text, width, cx.wants_filter());
    }

    pub fn filter_controls(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let (ai, filter) = (cx.ai(), &mut self.filter);
        let levels = || Difficulty::ALL.map(|level| Choice::new(level, level.to_string())).into();
        let files = || {
            cx.ai_layers()
                .into_iter()
                .map(|layer| Choice::new(layer, ai.game.name(layer)))
                .collect()
        };
        widgets::filter_picker(
            ui,
            "Any side",
            &mut filter.side,
            |&side| ai.side_text(side),
            || widgets::side_choices(ai),
        );
        widgets::filter_picker(
            ui,
            "Any house",
            &mut filter.house,
            |id| widgets::type_name(&ai.rules, &[Kind::Country], id).into(),
            || widgets::type_choices(&ai.rules, &[Kind::Country], |_| true),
        );
        widgets::filter_picker(
            ui,
            "Any difficulty",
            &mut filter.difficulty,
            Difficulty::to_string,
            levels,
        );
        widgets::filter_picker(
            ui,
            "Any file",
            &mut filter.layer,
            |&layer| ai.game.name(layer).into(),
            files,
        );
        widgets::filter_picker(
            ui,
            "Any unit",
            &mut filter.unit,
            |id| widgets::type_name(&ai.rules, &Kind::UNITS, id).into(),
            || widgets::type_choices(&ai.rules, &Kind::UNITS, |_| true),
        );
        for (is_on, text) in [
            (&mut filter.defensive, "Defensive"),
            (&mut filter.unused, "Unused"),
            (&mut filter.never_built, "Never built"),
        ] {
            widgets::toggle(ui, is_on, text);
        }
        if ai.game.map().is_some() {
            widgets::toggle(ui, &mut filter.sent_by_map, "Sent by the map");
        }
        if filter.count() > 0 && widgets::icon_button(ui, Icon::X, "Clear the filters").clicked() {
            *filter = Filter::default();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, kind: AiKind) {
        let (ai, reveal) = (cx.ai(), self.steer(ui, cx, kind));
        ui.horizontal(|ui| {
            Command::NewAttack.button(
                ui,
                cx,
                widgets::primary(ui, widgets::with_icon(Icon::Swords, "New attack")),
            );
            Command::New.button(ui, cx, egui::Button::new(widgets::with_icon(Icon::Plus, "New")));
            self.is_table = widgets::icon_button(ui, Icon::Table, "Show as a table").clicked();
        });
        self.filter_box(ui, cx, f32::INFINITY);
        let count = self.filter.count();
        let tally = match self.rows(cx, kind).len() {
            shown if shown == ai.count(kind) => plural(shown, &kind.to_string()),
            shown => format!("{shown} of {}", ai.count(kind)),
        };
        let label = if count > 0 { format!("Filters ({count})") } else { "Filters".into() };
        widgets::spread(
            ui,
            |ui| {
                widgets::toggle(ui, &mut self.shows_filters, &label);
                let mut is_map_only = self.filter.layer == Some(LayerId::Map);
                if ai.game.map().is_some()
                    && widgets::toggle(ui, &mut is_map_only, "In the map").clicked()
                {
                    self.filter.layer = is_map_only.then_some(LayerId::Map);
                }
            },
            |ui| _ = ui.weak(tally),
        );
        if self.shows_filters {
            ui.horizontal_wrapped(|ui| self.filter_controls(ui, cx));
        }
        let rows = self.rows(cx, kind);
        ui.add_space(TIGHT);
        if rows.is_empty() && ai.count(kind) > 0 {
            widgets::note(ui, "Nothing matches the filter.");
        }
        widgets::virtual_list(ui, kind, DOUBLE_ROW, rows.len(), reveal, |ui, position| {
            let head = ai.head(rows[position]);
            let name = AiName::of(ai, rows[position]);
            let neighbours = [position.wrapping_sub(1), position + 1].map(|at| rows.get(at));
            let is_like_a_neighbour =
                neighbours.into_iter().flatten().any(|&other| ai.head(other).name == head.name);
            let row = ListRow {
                title: &head.name,
                note: if is_like_a_neighbour { &head.id } else { "" },
                detail: Some(&ai.summary(rows[position])),
                layers: head.layers(),
                severity: problems::worst(cx.problems.of_object(&name)),
                is_changed: cx.was_changed_outside(&head.id, None)
                    || cx.was_changed_outside(kind.registry(), Some(&head.id)),
                is_dimmed: !head.is_defined(),
                is_selected: self.is_selected(cx, &name),
                ..ListRow::default()
            };
            self.respond(ui.input(|input| input.modifiers), cx, &row.show(ui), &rows, position);
        });
    }

    pub fn respond(
        &mut self,
        modifiers: Modifiers,
        cx: &Cx<'_>,
        response: &egui::Response,
        rows: &[Handle],
        position: usize,
    ) {
        if response.clicked()
            || response.secondary_clicked()
                && !self.is_selected(cx, &AiName::of(cx.ai(), rows[position]))
        {
            self.click(cx, rows, position, modifiers);
        } else if response.secondary_clicked() {
            // What acts on one object acts on the one that was clicked.
            cx.send(Request::Select(cx.place.at(Target::ai(cx.ai(), rows[position]))));
        }
        Popup::context_menu(response)
            .close_behavior(PopupCloseBehavior::CloseOnClick)
            .show(|ui| menu(ui, cx));
    }
}

pub fn menu(ui: &mut Ui, cx: &Cx<'_>) {
    use Command as C;
    // In its first frame the menu may have no object yet, and so no item to take its width from.
    ui.set_min_width(280.0);
    let commands = [
        C::Duplicate,
        C::DuplicateWithLinks,
        C::AddTrigger,
        C::EasierCopies,
        C::ChangeId,
        C::ToLayer,
        C::Copy,
        C::Delete,
    ];
    for command in commands.into_iter().filter(|command| command.is_enabled(cx)) {
        command.menu_item(ui, cx);
    }
}
