//! The list of problems, grouped by check.

use std::sync::Arc;

use eframe::egui::{self, Button, Response, RichText, Ui};
use lucide_icons::Icon;
use rustc_hash::FxHashSet;

use crate::gui::cache::Memo;
use crate::gui::command::UiCommand;
use crate::gui::context::{Cx, Request, StatusLine};
use crate::gui::controls::{self, fix_button};
use crate::gui::dialogs::{PathKind, PathPrompt, RevisionPrompt};
use crate::gui::problem_index::ProblemIndex;
use crate::gui::theme::{ROW, WIDE};
use crate::gui::widgets::{self, Focus};
use crate::insight::check::{Fix, Problem, Severity, Silence, Silenced};
use crate::insight::compare::Edition;
use crate::model::analysis::{Query, Target};
use crate::model::game::file_name;
use crate::workspace::Workspace;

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
    /// The positions of the problems whose other places are listed.
    unfolded: FxHashSet<usize>,
}

/// A row of the list. Its numbers are positions among all problems.
enum ProblemRow {
    Group {
        members: Vec<usize>,
        is_open: bool,
    },
    Problem(usize),
    /// One of the other places of a problem.
    Also {
        position: usize,
        in_also: usize,
    },
}

fn matches(problem: &Problem, query: &Query) -> bool {
    let subject = problem.subject().unwrap_or_default();
    query.matches(&[
        &problem.message,
        problem.check.code,
        problem.check.title,
        &file_name(&problem.path),
        subject,
    ])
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
        query.is_empty() || problem.with_others().any(|place| matches(place, query))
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
            if !is_open {
                continue;
            }
            for &position in members {
                rows.push(ProblemRow::Problem(position));
                let problem = &problems[position];
                if self.unfolded.contains(&position) || !matches(problem, &query) {
                    let others = (0..problem.also.len())
                        .filter(|&in_also| matches(&problem.also[in_also], &query));
                    rows.extend(others.map(|in_also| ProblemRow::Also { position, in_also }));
                }
            }
        }
        rows
    }

    fn toggle(&mut self, group: ProblemGroup) {
        if !self.toggled.remove(&group) {
            self.toggled.insert(group);
        }
    }

    fn show(&mut self, ui: &mut Ui, index: Option<&ProblemIndex>, focus: Focus) {
        widgets::filter_box(ui, "Filter problems", &mut self.text, 150.0, focus);
        let label = |name: &str, severity| match index {
            Some(index) => format!("{name} {}", index.count(severity)),
            None => name.into(),
        };
        severity_toggle(ui, &mut self.hides_errors, &label("Errors", Severity::Error));
        severity_toggle(ui, &mut self.hides_warnings, &label("Warnings", Severity::Warning));
        severity_toggle(ui, &mut self.hides_hints, &label("Hints", Severity::Hint));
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

/// The problems on show.
#[derive(Clone, Copy)]
struct Listed<'a> {
    index: &'a ProblemIndex,
    /// If not, their lines may have moved.
    is_current: bool,
}

/// How much the list covers.
#[derive(Clone, Copy, Default, PartialEq, strum::Display)]
enum Scope {
    #[default]
    #[strum(to_string = "This scenario")]
    Scenario,
    #[strum(to_string = "Whole mod")]
    WholeMod,
}

/// The panel below the view.
#[derive(Default)]
pub(super) struct ProblemsPanel {
    /// Whether its filter is to take the keyboard.
    pub wants_focus: bool,
    filter: ProblemFilter,
    scope: Scope,
    /// By the address of the list of problems.
    rows: Memo<(usize, ProblemFilter), ProblemRows>,
}

impl ProblemsPanel {
    pub(super) fn show_whole_mod(&mut self, text: String) {
        self.scope = Scope::WholeMod;
        self.filter = ProblemFilter { text, ..ProblemFilter::default() };
    }

    /// Draws the filters and the list.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let whole = if self.scope == Scope::WholeMod { Some(cx.mod_problems()) } else { None };
        let index = whole.as_ref().map_or(Some(cx.problems), |whole| whole.index.as_deref());
        let focus = if std::mem::take(&mut self.wants_focus) { Focus::Take } else { Focus::Leave };
        let filter = |ui: &mut Ui| {
            widgets::tabs(ui, &mut self.scope, [Scope::Scenario, Scope::WholeMod]);
            self.filter.show(ui, index, focus);
            if let Some(sentence) = &cx.problems.why_files_unchecked {
                ui.add(
                    egui::Label::new(RichText::new("Pictures not checked").small().weak())
                        .truncate(),
                )
                .on_hover_text(sentence);
            }
        };
        widgets::spread(ui, filter, |ui| actions(ui, cx, index));
        match (index, &whole) {
            (Some(index), _) => self.list(
                ui,
                cx,
                Listed { index, is_current: whole.as_ref().is_none_or(|whole| whole.is_current) },
            ),
            (None, whole) => widgets::progress(
                ui,
                "Checking every map",
                whole.as_ref().map(|whole| whole.progress).unwrap_or_default(),
            ),
        }
    }

    fn list(&mut self, ui: &mut Ui, cx: &Cx<'_>, listed: Listed<'_>) {
        let all = &listed.index.all;
        let key = (all.as_ptr().addr(), self.filter.clone());
        let ProblemRows { rows, .. } = self
            .rows
            .get(key, || ProblemRows { rows: self.filter.rows(all), _problems: all.clone() });
        if all.is_empty() {
            widgets::note(ui, "No problems.");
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
                    widgets::spread(ui, heading, |ui| group_actions(ui, cx, listed, members));
                }
                &ProblemRow::Problem(position) => {
                    let problem = &all[position];
                    let text = |ui: &mut Ui| {
                        widgets::cell(ui, WIDE * 2.5, |ui| {
                            unfold_button(ui, problem, position, &mut self.filter.unfolded);
                        });
                        problem_text(ui, cx, problem, listed.index.target(position));
                    };
                    widgets::spread(ui, text, |ui| problem_actions(ui, cx, listed, problem));
                }
                &ProblemRow::Also { position, in_also } => {
                    ui.horizontal(|ui| {
                        ui.add_space(WIDE * 4.0);
                        problem_text(ui, cx, &all[position].also[in_also], None);
                    });
                }
            }
        });
    }
}

fn unfold_button(ui: &mut Ui, problem: &Problem, position: usize, unfolded: &mut FxHashSet<usize>) {
    let name = format!("All places of {}", problem.place());
    if !problem.also.is_empty()
        && widgets::icon_button(ui, widgets::chevron(unfolded.contains(&position)), &name).clicked()
        && !unfolded.remove(&position)
    {
        unfolded.insert(position);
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

fn actions(ui: &mut Ui, cx: &Cx<'_>, index: Option<&ProblemIndex>) {
    if widgets::icon_button(ui, Icon::X, "Close problems").clicked() {
        cx.send_command(UiCommand::Problems);
    }
    let mut fixes = cx.problems.all.iter().filter_map(|problem| problem.fix.as_ref());
    if fixes.any(|fix| fix.is_safe) {
        controls::command_button(ui, cx, UiCommand::FixAll, Button::new(UiCommand::FixAll.label()));
    }
    baseline_menu(ui, cx, index.and_then(|index| index.baseline_note.as_deref()));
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

fn set_baseline(workspace: &mut Workspace, baseline: Option<Edition>) -> StatusLine {
    workspace.set_baseline(baseline)?;
    Ok(Some("The choice is kept in the mod's rulestack.ini".into()))
}

/// Hides the problems that another version has too.
fn baseline_menu(ui: &mut Ui, cx: &Cx<'_>, note: Option<&str>) {
    ui.menu_button(if note.is_some() { "Only new ones" } else { "Hide old ones" }, |ui| {
        if let Some(note) = note {
            ui.add(egui::Label::new(RichText::new(note).weak()).extend());
            if ui.button("Show them again").clicked() {
                cx.run(|workspace| set_baseline(workspace, None));
            }
        }
        if let Some(base) = cx.workspace.settings().base_game.clone()
            && ui.button("Those of the base game").clicked()
        {
            let folder = cx.workspace.root().join(base.replace('\\', "/"));
            cx.run(move |workspace| set_baseline(workspace, Some(Edition::Folder(folder))));
        }
        if ui.button("Those of another folder…").clicked() {
            cx.open(PathPrompt::running(
                "The version whose problems are hidden",
                PathKind::Folder,
                |workspace, path| set_baseline(workspace, Some(Edition::Folder(path.into()))),
            ));
        }
        if ui.button("Those of a git revision…").clicked() {
            cx.open(RevisionPrompt::new(|cx, revision| {
                cx.run(move |workspace| set_baseline(workspace, Some(Edition::Revision(revision))));
            }));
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
    widgets::paint_focus(ui, &response);
    widgets::id(ui, check.code);
    response
}

fn group_actions(ui: &mut Ui, cx: &Cx<'_>, listed: Listed<'_>, members: &[usize]) {
    let all = &listed.index.all;
    let code = all[members[0]].check.code;
    let name = format!("Silence {code} for the whole mod");
    if widgets::icon_button(ui, Icon::BellOff, &name).clicked() {
        silence(cx, code, Silenced::EVERYWHERE);
    }
    let fixes = members.iter().filter_map(|&position| usable_fix(listed, &all[position]));
    let count = fixes.clone().count();
    if count > 1 {
        fix_button(ui, cx, &format!("Fix these {count}"), fixes);
    }
}

/// A fix is made in the scenario and the revision in which its problem was found.
fn usable_fix<'a>(listed: Listed<'_>, problem: &'a Problem) -> Option<&'a Fix> {
    problem.fix.as_ref().filter(|_| listed.is_current && problem.occasion.is_none())
}

fn problem_text(ui: &mut Ui, cx: &Cx<'_>, problem: &Problem, target: Option<&Target>) {
    let link = widgets::cell(ui, 170.0, |ui| ui.link(problem.place()));
    if link.on_hover_text(format!("Open {} in the text editor", problem.path.display())).clicked() {
        cx.send(Request::EditText {
            path: problem.path.clone(),
            line: problem.line_number().unwrap_or(1),
        });
    }
    let summary = problem.summary();
    let message = ui.add(Button::new(&summary).frame(false).truncate()).on_hover_text(&summary);
    widgets::paint_focus(ui, &message);
    if problem.loc.is_some() && message.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        match target {
            Some(target) => cx.go(target.clone()),
            None => cx.send(Request::Visit(Box::new(problem.clone()))),
        }
    }
}

fn problem_actions(ui: &mut Ui, cx: &Cx<'_>, listed: Listed<'_>, problem: &Problem) {
    if let Some(subject) = problem.subject() {
        let code = problem.check.code;
        let name = format!("Silence {code} for {subject}");
        if widgets::icon_button(ui, Icon::BellOff, &name).clicked() {
            silence(cx, code, subject);
        }
    }
    if let Some(fix) = usable_fix(listed, problem) {
        fix_button(ui, cx, &fix.label, [fix]);
    }
}
