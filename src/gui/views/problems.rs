//! The list of problems, grouped by check.

use std::sync::Arc;

use eframe::egui::{self, Button, Response, RichText, Ui};
use lucide_icons::Icon;
use rustc_hash::FxHashSet;

use crate::gui::cache::Memo;
use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Request};
use crate::gui::controls::{self, fix_button};
use crate::gui::theme::{ROW, WIDE};
use crate::gui::widgets::{self, Focus};
use crate::insight::check::{Problem, Severity, Silence, Silenced};
use crate::model::analysis::Query;
use crate::model::game::file_name;

/// With more problems than this, the groups begin closed.
const FEW: usize = 20;

/// What the problems under one heading share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ProblemGroup {
    severity: Severity,
    code: &'static str,
}

impl ProblemGroup {
    fn of(problem: &Problem) -> ProblemGroup {
        ProblemGroup { severity: problem.severity, code: problem.check.code }
    }
}

/// Everything of the user's that decides which rows there are.
#[derive(Clone, Default, PartialEq)]
struct ProblemFilter {
    text: String,
    hides_errors: bool,
    hides_warnings: bool,
    hides_hints: bool,
    /// Groups that the user has opened or closed.
    toggled: FxHashSet<ProblemGroup>,
}

/// A row of the list. Its numbers are positions among all problems.
enum ProblemRow {
    Group { members: Vec<usize>, is_open: bool },
    Problem(usize),
}

impl ProblemFilter {
    fn passes(&self, problem: &Problem, query: &Query) -> bool {
        let is_hidden = match problem.severity {
            Severity::Error => self.hides_errors,
            Severity::Warning => self.hides_warnings,
            Severity::Hint => self.hides_hints,
        };
        if is_hidden {
            return false;
        }
        let file = file_name(&problem.path);
        let subject = problem.subject().unwrap_or_default();
        query.matches(&[&problem.message, problem.check.code, problem.check.title, &file, subject])
    }

    fn rows(&self, problems: &[Problem]) -> Vec<ProblemRow> {
        let query = Query::new(&self.text);
        let shown: Vec<usize> =
            (0..problems.len()).filter(|&at| self.passes(&problems[at], &query)).collect();
        let group_at = |position: usize| ProblemGroup::of(&problems[position]);
        let mut rows = Vec::new();
        for members in shown.chunk_by(|&a, &b| group_at(a) == group_at(b)) {
            let group = group_at(members[0]);
            let stands_out = group.severity != Severity::Hint && shown.len() <= FEW;
            let starts_open = stands_out || !query.is_empty();
            let is_open = starts_open != self.toggled.contains(&group);
            rows.push(ProblemRow::Group { members: members.into(), is_open });
            if is_open {
                rows.extend(members.iter().copied().map(ProblemRow::Problem));
            }
        }
        rows
    }

    fn toggle(&mut self, group: ProblemGroup) {
        if !self.toggled.remove(&group) {
            self.toggled.insert(group);
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        widgets::filter_box(ui, "Filter problems", &mut self.text, 220.0, Focus::Leave);
        severity_toggle(ui, &mut self.hides_errors, "Errors");
        severity_toggle(ui, &mut self.hides_warnings, "Warnings");
        severity_toggle(ui, &mut self.hides_hints, "Hints");
    }
}

fn severity_toggle(ui: &mut Ui, is_hidden: &mut bool, label: &str) {
    let mut is_shown = !*is_hidden;
    widgets::toggle(ui, &mut is_shown, label);
    *is_hidden = !is_shown;
}

/// The rows of one list of problems.
struct ProblemRows {
    rows: Vec<ProblemRow>,
    /// Kept alive, so that its address tells it from the next list.
    _problems: Arc<[Problem]>,
}

/// The panel below the view.
#[derive(Default)]
pub(super) struct ProblemsPanel {
    filter: ProblemFilter,
    /// By the address of the list of problems.
    rows: Memo<(usize, ProblemFilter), ProblemRows>,
}

impl ProblemsPanel {
    /// Draws the filters and the list.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let filter = |ui: &mut Ui| {
            self.filter.show(ui);
            if let Some(sentence) = &cx.problems.why_files_unchecked {
                ui.add(
                    egui::Label::new(RichText::new("Files not checked").small().weak()).truncate(),
                )
                .on_hover_text(sentence);
            }
        };
        widgets::spread(ui, filter, |ui| actions(ui, cx));
        let all = &cx.problems.all;
        let key = (all.as_ptr().addr(), self.filter.clone());
        let ProblemRows { rows, .. } = self
            .rows
            .get(key, || ProblemRows { rows: self.filter.rows(all), _problems: all.clone() });
        if all.is_empty() {
            widgets::note(ui, "No problems in this scenario.");
            return;
        }
        if rows.is_empty() {
            widgets::note(ui, "No problem matches the filter.");
            return;
        }
        widgets::virtual_list(ui, "problems", ROW, rows.len(), None, |ui, row| {
            ui.spacing_mut().interact_size.y = ROW;
            match &rows[row] {
                ProblemRow::Group { members, is_open } => {
                    let first = &all[members[0]];
                    let heading = |ui: &mut Ui| {
                        if group_heading(ui, first, members.len(), *is_open).clicked() {
                            self.filter.toggle(ProblemGroup::of(first));
                        }
                    };
                    widgets::spread(ui, heading, |ui| group_actions(ui, cx, members));
                }
                &ProblemRow::Problem(position) => {
                    let text = |ui: &mut Ui| problem_text(ui, cx, position);
                    widgets::spread(ui, text, |ui| problem_actions(ui, cx, &all[position]));
                }
            }
        });
    }
}

/// `subject` is an ID, or [`Silenced::EVERYWHERE`].
fn silence(cx: &Cx<'_>, code: &str, subject: &str) {
    let status = format!("Silenced {code}. \"silenced\" in Problems brings it back.");
    let entry = Silence { code: code.into(), id: subject.into() };
    cx.run(move |workspace| {
        workspace.change_settings(|settings| {
            settings.silenced.entries.insert(entry);
        })?;
        Ok(Some(status))
    });
}

fn stop_silencing(cx: &Cx<'_>, code: &str, subject: &str) {
    let status = format!("Showing {code} again");
    let entry = Silence { code: code.into(), id: subject.into() };
    cx.run(move |workspace| {
        workspace.change_settings(|settings| {
            settings.silenced.entries.remove(&entry);
        })?;
        Ok(Some(status))
    });
}

fn actions(ui: &mut Ui, cx: &Cx<'_>) {
    if widgets::icon_button(ui, Icon::X, "Close problems").clicked() {
        cx.send_command(UiCommand::Problems);
    }
    let mut fixes = cx.problems.all.iter().filter_map(|problem| problem.fix.as_ref());
    if fixes.any(|fix| fix.is_safe) {
        controls::command_button(ui, cx, UiCommand::FixAll, Button::new(UiCommand::FixAll.label()));
    }
    let silenced = &cx.workspace.settings().silenced.entries;
    if silenced.is_empty() {
        return;
    }
    ui.menu_button(format!("{} silenced", silenced.len()), |ui| {
        for Silence { code, id: subject } in silenced {
            let text = if subject == Silenced::EVERYWHERE {
                format!("Show {code} again")
            } else {
                format!("Show {code} again for {subject}")
            };
            if ui.button(text).clicked() {
                stop_silencing(cx, code, subject);
            }
        }
    });
}

/// Gives the button that opens and closes the group.
fn group_heading(ui: &mut Ui, first: &Problem, count: usize, is_open: bool) -> Response {
    let check = first.check;
    widgets::severity_mark(ui, first.severity);
    let text = widgets::with_icon(widgets::chevron(is_open), &format!("{} ({count})", check.title));
    let response = ui
        .add(Button::new(RichText::new(text).strong()).frame(false))
        .accessible_name(check.title)
        .on_hover_text(check.explanation);
    widgets::id(ui, check.code);
    response
}

fn group_actions(ui: &mut Ui, cx: &Cx<'_>, members: &[usize]) {
    let all = &cx.problems.all;
    let code = all[members[0]].check.code;
    let name = format!("Silence {code} for the whole mod");
    if widgets::icon_button(ui, Icon::BellOff, &name).clicked() {
        silence(cx, code, Silenced::EVERYWHERE);
    }
    let fixes = members.iter().filter_map(|&position| all[position].fix.as_ref());
    let count = fixes.clone().count();
    if count > 1 {
        fix_button(ui, cx, &format!("Fix these {count}"), fixes);
    }
}

fn problem_text(ui: &mut Ui, cx: &Cx<'_>, position: usize) {
    let problem = &cx.problems.all[position];
    ui.add_space(WIDE * 2.5);
    let place = match &problem.place {
        Some(place) => format!("{}:{}", place.file(), place.line),
        None => file_name(&problem.path),
    };
    let link = widgets::cell(ui, 130.0, |ui| ui.link(place));
    if link.on_hover_text("Open in the text editor").clicked() {
        let line = problem.line().unwrap_or(1);
        cx.send(Request::EditText { path: problem.path.clone(), line });
    }

    let message = Button::new(&problem.message).frame(false).truncate();
    let message = ui.add(message).on_hover_text(&problem.message);
    if let Some(target) = cx.problems.target(position)
        && message.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
    {
        cx.go(target.clone());
    }
}

fn problem_actions(ui: &mut Ui, cx: &Cx<'_>, problem: &Problem) {
    if let Some(subject) = problem.subject() {
        let code = problem.check.code;
        let name = format!("Silence {code} for {subject}");
        if widgets::icon_button(ui, Icon::BellOff, &name).clicked() {
            silence(cx, code, subject);
        }
    }
    if let Some(fix) = &problem.fix {
        fix_button(ui, cx, &fix.label, [fix]);
    }
}
