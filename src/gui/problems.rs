//! Problems in the window: the panel, and the marks at fields and in lists.

use std::sync::Arc;

use eframe::egui::{self, RichText, Ui};
use lucide_icons::Icon;
use rustc_hash::{FxHashMap, FxHashSet};

use super::cache::Memo;
use super::command::Command;
use super::context::Cx;
use super::requests::Request;
use super::theme::{ROW, WIDE};
use super::widgets;
use crate::analysis::{AiName, Analysis, Field, Query, Target};
use crate::check::{Fix, Problem, Severity, Silenced, check};
use crate::game::{LayerSet, file_name};
use crate::workspace::ModSettings;

/// Positions in the list of problems, each with the field or key that it is about.
type Marks<F> = Vec<(usize, Option<F>)>;

#[derive(Default)]
pub struct ProblemIndex {
    all: Arc<[Problem]>,
    targets: Vec<Option<Target>>,
    pub counts: [usize; 3],
    /// Something that makes the whole game look wrong.
    pub headline: Option<String>,
    of_objects: FxHashMap<AiName, Marks<Field>>,
    of_sections: FxHashMap<Arc<str>, Marks<Arc<str>>>,
}

impl ProblemIndex {
    pub fn of(analysis: &Analysis, silenced: &Silenced) -> ProblemIndex {
        let all: Arc<[_]> = check(analysis, silenced).into();
        let unreadable = || {
            analysis
                .game
                .layers(LayerSet::ALL)
                .find_map(|layer| Some(format!("{} Problems offers the repair.", layer.encoding_notice()?)))
        };
        let headline = analysis.game.other_game().map(|(_, message)| message).or_else(unreadable);
        let mut index = ProblemIndex { all: all.clone(), headline, ..ProblemIndex::default() };
        for (position, problem) in all.iter().enumerate() {
            index.counts[problem.severity as usize] += 1;
            // A key that is missing has no line, so the problem names it.
            let with_key = |target| match (target, problem.key.as_deref()) {
                (Target::Section { stack, name, key: None }, key) => {
                    Target::Section { stack, name, key: key.map(Into::into) }
                }
                (Target::Ai(name, None), Some(key)) => Target::Ai(name, key.parse().ok().map(Field::Team)),
                (target, _) => target,
            };
            let targets: Vec<_> = problem
                .loc
                .iter()
                .chain(&problem.also_at)
                .filter_map(|&loc| analysis.target_of(loc))
                .map(with_key)
                .collect();
            index.targets.push(targets.first().cloned());
            for target in targets {
                match target {
                    Target::Ai(name, field) => index.of_objects.entry(name).or_default().push((position, field)),
                    Target::Section { name, key, .. } => {
                        index.of_sections.entry(name).or_default().push((position, key))
                    }
                }
            }
        }
        index
    }

    /// The worst first.
    pub fn of_object<'a>(&'a self, name: &AiName) -> impl Iterator<Item = (&'a Problem, Option<Field>)> + use<'a> {
        self.of_objects.get(name).into_iter().flatten().map(|&(position, field)| (&self.all[position], field))
    }

    pub fn of_section<'a>(&'a self, name: &str) -> impl Iterator<Item = (&'a Problem, Option<&'a str>)> + use<'a> {
        self.of_sections.get(name).into_iter().flatten().map(|(position, key)| (&self.all[*position], key.as_deref()))
    }
}

/// Hints get no mark in a list: there they would drown the rest.
pub fn worst<'a, F>(mut problems: impl Iterator<Item = (&'a Problem, F)>) -> Option<Severity> {
    problems.next().map(|(problem, _)| problem.severity).filter(|&severity| severity != Severity::Hint)
}

pub fn mark(ui: &mut Ui, problem: Option<&Problem>) {
    problem
        .into_iter()
        .for_each(|problem| _ = widgets::severity_mark(ui, problem.severity).on_hover_text(&problem.message));
}

pub fn wrench(ui: &mut Ui, label: &str) -> bool {
    let text = RichText::new(widgets::with_icon(Icon::Wrench, crate::ini::value::cut(label, 56))).small();
    ui.add(egui::Button::new(text).small().wrap_mode(egui::TextWrapMode::Extend)).accessible_name(label).clicked()
}

fn fix_button<'a>(ui: &mut Ui, cx: &Cx<'_>, label: &str, fixes: impl Iterator<Item = &'a Fix>) {
    if wrench(ui, label) && cx.are_problems_current {
        cx.mend(cx.editor().repair(label, fixes.flat_map(|fix| &fix.repairs)));
    }
}

/// A problem beside the thing that it is about.
pub fn callout(ui: &mut Ui, cx: &Cx<'_>, problem: &Problem) {
    widgets::callout(ui, problem.severity, |ui| {
        ui.label(&problem.message).on_hover_text(problem.check.explanation);
        problem.fix.iter().for_each(|fix| fix_button(ui, cx, &fix.label, [fix].into_iter()));
    });
}

fn silence(cx: &Cx<'_>, entry: (String, String), is_silenced: bool) {
    let change = move |settings: &mut ModSettings| {
        _ = if is_silenced { settings.silenced.0.insert(entry) } else { settings.silenced.0.remove(&entry) }
    };
    cx.run(|workspace| workspace.change_settings(change).map(|()| None));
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
    let shown: Vec<_> = (0..problems.len()).filter(|&position| passes(&problems[position])).collect();
    let mut rows = Vec::new();
    for members in shown.chunk_by(|a, b| group(a) == group(b)) {
        let starts_open = group(&members[0]).0 != Severity::Hint && shown.len() <= 20 || !query.is_empty();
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
        let (_, rows) =
            self.rows.get((all.as_ptr().addr(), self.filter.clone()), || (all.clone(), rows(all, &self.filter)));
        if rows.is_empty() {
            return widgets::note(
                ui,
                if all.is_empty() { "No problems in this scenario." } else { "No problem matches the filter." },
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
        for (is_hidden, label) in self.filter.hidden.iter_mut().zip(["Errors", "Warnings", "Hints"]) {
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
                        if id == Silenced::EVERYWHERE { String::new() } else { format!(" for {id}") }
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
    let (first, mut is_clicked) = (&cx.problems.all[members[0]], false);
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
        if widgets::icon_button(ui, Icon::BellOff, &format!("Silence {} for the whole mod", first.check.code)).clicked()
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
        let place = problem
            .place
            .as_ref()
            .map_or_else(|| file_name(&problem.path), |place| format!("{}:{}", place.file(), place.line));
        if widgets::cell(ui, 130.0, |ui| ui.link(place)).on_hover_text("Open in the text editor").clicked() {
            cx.send(Request::EditText(problem.path.clone(), problem.line().unwrap_or(1)));
        }
        let message =
            ui.add(egui::Button::new(&problem.message).frame(false).truncate()).on_hover_text(&problem.message);
        if let Some(target) = cx.problems.targets[position]
            .as_ref()
            .filter(|_| message.on_hover_cursor(egui::CursorIcon::PointingHand).clicked())
        {
            cx.go(target.clone());
        }
    };
    widgets::spread(ui, left, |ui| {
        if let Some(subject) = problem.subject()
            && widgets::icon_button(ui, Icon::BellOff, &format!("Silence {} for {subject}", problem.check.code))
                .clicked()
        {
            silence(cx, (problem.check.code.into(), subject.into()), true);
        }
        problem.fix.iter().for_each(|fix| fix_button(ui, cx, &fix.label, [fix].into_iter()));
    });
}
