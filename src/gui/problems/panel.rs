//! The list of problems, grouped by check.

use std::sync::Arc;

use eframe::egui::{self, RichText, Ui};
use lucide_icons::Icon;
use rustc_hash::FxHashSet;

use super::fix_button;
use crate::gui::cache::Memo;
use crate::gui::command::Command;
use crate::gui::context::Cx;
use crate::gui::requests::Request;
use crate::gui::theme::{ROW, WIDE};
use crate::gui::widgets;
use crate::insight::check::{Problem, Severity, Silenced};
use crate::model::analysis::Query;
use crate::model::game::file_name;
use crate::workspace::ModSettings;

fn silence(cx: &Cx<'_>, entry: (String, String), is_silenced: bool) {
    let status = if is_silenced {
        format!("Silenced {}. \"silenced\" in Problems brings it back.", entry.0)
    } else {
        format!("Showing {} again", entry.0)
    };
    let change = move |settings: &mut ModSettings| {
        _ = if is_silenced {
            settings.silenced.0.insert(entry)
        } else {
            settings.silenced.0.remove(&entry)
        }
    };
    cx.run(|workspace| workspace.change_settings(change).map(|()| Some(status)));
}

#[derive(Clone, Default, PartialEq)]
struct Filter {
    text: String,
    hidden: [bool; 3],
    /// Groups that the user has opened or closed.
    toggled: FxHashSet<(Severity, &'static str)>,
}

enum Row {
    Group(Vec<usize>, bool),
    Problem(usize),
}

/// The list is kept alive beside its rows, so that its address tells it from the next one.
type Rows = (Arc<[Problem]>, Vec<Row>);

#[derive(Default)]
pub struct ProblemsPanel {
    filter: Filter,
    rows: Memo<(usize, Filter), Rows>,
}

fn rows(problems: &[Problem], filter: &Filter) -> Vec<Row> {
    let query = Query::new(&filter.text);
    let passes = |problem: &Problem| {
        !filter.hidden[problem.severity as usize]
            && query.matches(&[
                &problem.message,
                problem.check.code,
                problem.check.title,
                &file_name(&problem.path),
                problem.subject().unwrap_or_default(),
            ])
    };
    let group = |&position: &usize| (problems[position].severity, problems[position].check.code);
    let shown: Vec<_> =
        (0..problems.len()).filter(|&position| passes(&problems[position])).collect();
    let mut rows = Vec::new();
    for members in shown.chunk_by(|a, b| group(a) == group(b)) {
        let starts_open =
            group(&members[0]).0 != Severity::Hint && shown.len() <= 20 || !query.is_empty();
        let is_open = starts_open != filter.toggled.contains(&group(&members[0]));
        rows.push(Row::Group(members.into(), is_open));
        rows.extend(members.iter().filter(|_| is_open).map(|&position| Row::Problem(position)));
    }
    rows
}

impl ProblemsPanel {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        widgets::spread(ui, |ui| self.filters(ui), |ui| actions(ui, cx));
        let all = &cx.problems.all;
        let (_, rows) = self.rows.get((all.as_ptr().addr(), self.filter.clone()), || {
            (all.clone(), rows(all, &self.filter))
        });
        if rows.is_empty() {
            return widgets::note(
                ui,
                if all.is_empty() {
                    "No problems in this scenario."
                } else {
                    "No problem matches the filter."
                },
            );
        }
        widgets::virtual_list(ui, "problems", ROW, rows.len(), None, |ui, position| {
            ui.spacing_mut().interact_size.y = ROW;
            match &rows[position] {
                Row::Group(members, is_open) => {
                    let key = (all[members[0]].severity, all[members[0]].check.code);
                    if group_row(ui, cx, members, *is_open) && !self.filter.toggled.remove(&key) {
                        self.filter.toggled.insert(key);
                    }
                }
                Row::Problem(position) => problem_row(ui, cx, *position),
            }
        });
    }

    fn filters(&mut self, ui: &mut Ui) {
        widgets::filter_box(ui, "Filter problems", &mut self.filter.text, 220.0, false);
        for (is_hidden, label) in self.filter.hidden.iter_mut().zip(["Errors", "Warnings", "Hints"])
        {
            *is_hidden ^= widgets::toggle(ui, &mut !*is_hidden, label).clicked();
        }
    }
}

fn actions(ui: &mut Ui, cx: &Cx<'_>) {
    if widgets::icon_button(ui, Icon::X, "Close problems").clicked() {
        cx.send(Request::Command(Command::Problems));
    }
    if cx.problems.all.iter().any(|problem| problem.fix.as_ref().is_some_and(|fix| fix.is_safe)) {
        Command::FixAll.button(ui, cx, egui::Button::new(Command::FixAll.label()));
    }
    let silenced = &cx.workspace.settings().silenced.0;
    if !silenced.is_empty() {
        ui.menu_button(format!("{} silenced", silenced.len()), |ui| {
            for (code, id) in silenced {
                if ui
                    .button(format!(
                        "Show {code} again{}",
                        if id == Silenced::EVERYWHERE {
                            String::new()
                        } else {
                            format!(" for {id}")
                        }
                    ))
                    .clicked()
                {
                    silence(cx, (code.clone(), id.clone()), false);
                }
            }
        });
    }
}

/// Whether it was clicked.
fn group_row(ui: &mut Ui, cx: &Cx<'_>, members: &[usize], is_open: bool) -> bool {
    let first = &cx.problems.all[members[0]];
    let mut is_clicked = false;
    let left = |ui: &mut Ui| {
        widgets::severity_mark(ui, first.severity);
        let text = widgets::with_icon(
            if is_open { Icon::ChevronDown } else { Icon::ChevronRight },
            &format!("{} ({})", first.check.title, members.len()),
        );
        is_clicked = ui
            .add(egui::Button::new(RichText::new(text).strong()).frame(false))
            .accessible_name(first.check.title)
            .on_hover_text(first.check.explanation)
            .clicked();
        widgets::id(ui, first.check.code);
    };
    widgets::spread(ui, left, |ui| {
        if widgets::icon_button(
            ui,
            Icon::BellOff,
            &format!("Silence {} for the whole mod", first.check.code),
        )
        .clicked()
        {
            silence(cx, (first.check.code.into(), Silenced::EVERYWHERE.into()), true);
        }
        let fixes = members.iter().filter_map(|&position| cx.problems.all[position].fix.as_ref());
        if let count @ 2.. = fixes.clone().count() {
            fix_button(ui, cx, &format!("Fix these {count}"), fixes);
        }
    });
    is_clicked
}

fn problem_row(ui: &mut Ui, cx: &Cx<'_>, position: usize) {
    let problem = &cx.problems.all[position];
    let left = |ui: &mut Ui| {
        ui.add_space(WIDE * 2.5);
        let place = problem.place.as_ref().map_or_else(
            || file_name(&problem.path),
            |place| format!("{}:{}", place.file(), place.line),
        );
        if widgets::cell(ui, 130.0, |ui| ui.link(place))
            .on_hover_text("Open in the text editor")
            .clicked()
        {
            cx.send(Request::EditText(problem.path.clone(), problem.line().unwrap_or(1)));
        }
        let message = ui
            .add(egui::Button::new(&problem.message).frame(false).truncate())
            .on_hover_text(&problem.message);
        if let Some(target) = cx.problems.targets[position]
            .as_ref()
            .filter(|_| message.on_hover_cursor(egui::CursorIcon::PointingHand).clicked())
        {
            cx.go(target.clone());
        }
    };
    widgets::spread(ui, left, |ui| {
        if let Some(subject) = problem.subject()
            && widgets::icon_button(
                ui,
                Icon::BellOff,
                &format!("Silence {} for {subject}", problem.check.code),
            )
            .clicked()
        {
            silence(cx, (problem.check.code.into(), subject.into()), true);
        }
        if let Some(fix) = &problem.fix {
            fix_button(ui, cx, &fix.label, [fix].into_iter());
        }
    });
}
