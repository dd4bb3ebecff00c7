//! A change while it is proved, and before it is made.

use eframe::egui::{self, Ui};

use super::parts::{Footer, buttons, caveats, room};
use crate::edit::{Change, Refusal};
use crate::gui::cache::ModRevision;
use crate::gui::context::{Cx, Dialog, Request};
use crate::gui::editing::{AskFirst, Recipe, SlowEdit};
use crate::gui::theme::BROAD_DIALOG;
use crate::gui::widgets::{self, DiffView};
use crate::insight::check::Severity;
use crate::model::wording::plural;

const MOST_LEAKS: usize = 3;
const MOST_CRASHES: usize = 3;
const MOST_NOTES: usize = 6;

/// The progress of an edit that reaches many maps.
pub(crate) struct Proving<'a> {
    /// The first in the queue.
    pub edit: &'a SlowEdit,
}

impl Dialog for Proving<'_> {
    fn title(&self) -> String {
        "Checking the change".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        if cx.is_index_current {
            widgets::progress(ui, "Loading each map with it", self.edit.progress());
        } else {
            widgets::progress(ui, "Reading maps", cx.workspace.maps().progress());
        }
        let cancel = buttons(ui, |ui| ui.button("Cancel"));
        if cancel.clicked() || ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            cx.send(Request::CancelSlowEdits);
        }
    }
}

/// A change that Apply could make.
struct Offer {
    change: Change,
    diff: DiffView,
}

impl Offer {
    /// The same change with its new leaks closed.
    fn sealed(&self, cx: &Cx<'_>) -> Result<Offer, Refusal> {
        let leaks = &self.change.new_leaks;
        let editor = cx.workspace.editor();
        let change = editor.and_then(self.change.clone(), |editor| editor.close_leaks(leaks))?;
        Ok(Offer { diff: DiffView::of(&change), change })
    }
}

/// A change, shown before it is made.
pub(crate) struct Confirm {
    recipe: Recipe,
    asked: Offer,
    /// [`Offer::sealed`], once it has been tried.
    sealed: Option<Result<Offer, Refusal>>,
    closes_leaks: bool,
    /// The last revision for which the change was known to hold.
    checked: Option<ModRevision>,
}

impl Confirm {
    /// `change` and `diff` are what `recipe` came to.
    pub(crate) fn new(recipe: Recipe, change: Change, diff: DiffView) -> Confirm {
        Confirm {
            recipe,
            asked: Offer { change, diff },
            sealed: None,
            closes_leaks: true,
            checked: None,
        }
    }

    /// What is on show has to be what Apply does, so it is worked out again when a file changes.
    fn keep_current(&mut self, cx: &Cx<'_>) {
        if !cx.is_index_current || self.checked == Some(cx.mod_revision) {
            return;
        }
        self.checked = Some(cx.mod_revision);
        if !cx.workspace.is_current(&self.asked.change.basis) {
            let mut recipe = self.recipe.clone();
            recipe.ask_first = AskFirst::Always;
            cx.close_dialog();
            cx.send(Request::Edit(recipe));
        }
    }

    fn new_leaks(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        for leak in self.asked.change.new_leaks.iter().take(MOST_LEAKS) {
            let text =
                format!("[{}] {} then {}: {}.", leak.section, leak.key, leak.verb(), leak.story());
            widgets::callout(ui, Severity::Warning, |ui| ui.label(text));
        }
        match self.sealed.get_or_insert_with(|| self.asked.sealed(cx)) {
            Ok(_) => {
                widgets::checkbox(ui, &mut self.closes_leaks, "Close the leak in the same step");
            }
            Err(refusal) => widgets::note(ui, refusal.to_string()),
        }
    }

    fn chosen_offer(&self) -> &Offer {
        match &self.sealed {
            Some(Ok(sealed)) if self.closes_leaks => sealed,
            _ => &self.asked,
        }
    }
}

impl Dialog for Confirm {
    fn title(&self) -> String {
        self.asked.change.label.clone()
    }

    fn width(&self) -> f32 {
        BROAD_DIALOG
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        self.keep_current(cx);
        let top = ui.cursor().top();
        if !self.asked.change.new_leaks.is_empty() {
            self.new_leaks(ui, cx);
        }
        let Offer { change, diff } = self.chosen_offer();
        if !change.new_crashes.is_empty() {
            widgets::callout(ui, Severity::Error, |ui| {
                ui.vertical(|ui| widgets::some_lines(ui, &change.new_crashes, MOST_CRASHES));
            });
        }
        caveats(ui, &change.caveats);
        widgets::some_lines(ui, &change.notes, MOST_NOTES);
        if change.reaches_other_maps() {
            let count = change.files.iter().filter(|file| file.after.id.is_map()).count();
            let maps = plural(count, "map file");
            widgets::note(
                ui,
                format!(
                    "This also changes {maps}, so that nothing there breaks. The reason stands above each file's lines."
                ),
            );
        }
        let height_of_remarks = ui.cursor().top() - top;
        diff.show(ui, room(ui) + 130.0 - height_of_remarks);

        let is_harmless = change.caveats.is_empty() && change.new_crashes.is_empty();
        let verb = if is_harmless { "Apply" } else { "Apply anyway" };
        if Footer::new(verb).show(ui, cx) {
            cx.send(Request::Apply(Box::new(change.clone())));
        }
    }
}
