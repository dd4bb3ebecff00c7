//! A change, shown before it is made.

use eframe::egui::{ScrollArea, Ui};

use super::{BROAD, Dialog, footer, room};
use crate::edit::Change;
use crate::gui::context::Cx;
use crate::gui::editing::{ModRevision, Plan, Preview};
use crate::gui::requests::Request;
use crate::gui::widgets::{self, DiffView};
use crate::insight::check::Severity;
use crate::model::wording::plural;

/// Past this many, reading on is no use.
const MOST_CAVEATS: usize = 300;
const UNSCROLLED_CAVEATS: usize = 3;

pub struct Confirm {
    plan: Plan,
    change: Box<Change>,
    diff: DiffView,
    /// The same change with its new leaks closed, once it has been tried.
    sealed: Option<Result<(Box<Change>, DiffView), String>>,
    closes_leaks: bool,
    /// The last revision for which the change was known to hold.
    checked: Option<ModRevision>,
}

/// Every caveat can be read, without pushing the diff out of the window.
pub(super) fn caveats(ui: &mut Ui, lines: &[String]) {
    if lines.is_empty() {
        return;
    }
    widgets::callout(ui, Severity::Warning, |ui| {
        if lines.len() <= UNSCROLLED_CAVEATS {
            ui.vertical(|ui| widgets::some_lines(ui, lines, UNSCROLLED_CAVEATS));
            return;
        }
        let height = room(ui) * 0.35;
        let area = ScrollArea::vertical()
            .id_salt("caveats")
            .max_height(height)
            .min_scrolled_height(height);
        area.auto_shrink([false, true]).show(ui, |ui| {
            ui.vertical(|ui| widgets::some_lines(ui, lines, MOST_CAVEATS));
        });
    });
}

impl Confirm {
    pub fn new(plan: Plan, change: Change, diff: DiffView) -> Confirm {
        Confirm {
            plan,
            change: Box::new(change),
            diff,
            sealed: None,
            closes_leaks: true,
            checked: None,
        }
    }

    /// What is on show has to be what Apply does, so it is worked out again when a file changes.
    fn keep_current(&mut self, cx: &Cx<'_>) {
        if !cx.is_index_current || self.checked.replace(cx.mod_revision) == Some(cx.mod_revision) {
            return;
        }
        if !cx.workspace.is_current(&self.change.basis) {
            cx.send(Request::Close);
            cx.send(Request::Plan(Plan { preview: Preview::Always, ..self.plan.clone() }));
        }
    }

    fn leaks(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let leaks = &self.change.new_leaks;
        for leak in leaks.iter().take(3) {
            let text =
                format!("[{}] {} then {}: {}.", leak.section, leak.key, leak.verb(), leak.story());
            widgets::callout(ui, Severity::Warning, |ui| ui.label(text));
        }
        let seal = || {
            let sealed = cx
                .workspace
                .editor()
                .and_then(*self.change.clone(), |editor| editor.close_leaks(leaks))
                .map_err(|refusal| refusal.0)?;
            let diff = DiffView::of(&sealed);
            Ok((Box::new(sealed), diff))
        };
        match self.sealed.get_or_insert_with(seal) {
            Ok(_) => {
                _ = widgets::checkbox(
                    ui,
                    &mut self.closes_leaks,
                    "Close the leak in the same step",
                );
            }
            Err(reason) => widgets::note(ui, reason.as_str()),
        }
    }
}

impl Dialog for Confirm {
    fn title(&self) -> String {
        self.change.label.clone()
    }

    fn width(&self) -> f32 {
        BROAD
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        self.keep_current(cx);
        let top = ui.cursor().top();
        if !self.change.new_leaks.is_empty() {
            self.leaks(ui, cx);
        }
        let (change, diff) = match &self.sealed {
            Some(Ok((change, diff))) if self.closes_leaks => (change, diff),
            _ => (&self.change, &self.diff),
        };
        caveats(ui, &change.caveats);
        widgets::some_lines(ui, &change.notes, 4);
        if change.reaches_other_maps() {
            let maps = change.files.iter().filter(|file| file.after.id.is_map()).count();
            let text =
                format!("This changes {}. Each says why under its name.", plural(maps, "map file"));
            widgets::note(ui, text);
        }
        diff.show(ui, room(ui) + 130.0 - (ui.cursor().top() - top));
        let verb = if change.caveats.is_empty() { "Apply" } else { "Apply anyway" };
        if footer(ui, cx, verb, true, |_| ()) {
            cx.send(Request::Apply(change.clone()));
        }
    }
}
