//! A change, shown before it is made.

use eframe::egui::Ui;

use super::{BROAD, Dialog, footer, room};
use crate::edit::Change;
use crate::gui::context::Cx;
use crate::gui::requests::Request;
use crate::gui::widgets::{self, DiffView};
use crate::insight::check::Severity;

pub struct Confirm {
    change: Box<Change>,
    diff: DiffView,
    /// The same change with its new leaks closed, once it has been tried.
    sealed: Option<Result<(Box<Change>, DiffView), String>>,
    closes_leaks: bool,
}

impl Confirm {
    pub fn new(change: Box<Change>) -> Confirm {
        Confirm { diff: DiffView::of(&change), change, sealed: None, closes_leaks: true }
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
                .editor()
                .and_then(*self.change.clone(), |editor| editor.close_leaks(leaks))
                .map_err(|refusal| refusal.0)?;
            let diff = DiffView::of(&sealed);
            Ok((Box::new(sealed), diff))
        };
        match self.sealed.get_or_insert_with(seal) {
            Ok(_) => {
                _ = widgets::checkbox(ui, &mut self.closes_leaks, "Close the leak in the same step")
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
        let top = ui.cursor().top();
        if !self.change.new_leaks.is_empty() {
            self.leaks(ui, cx);
        }
        let (change, diff) = match &self.sealed {
            Some(Ok((change, diff))) if self.closes_leaks => (change, diff),
            _ => (&self.change, &self.diff),
        };
        if !change.caveats.is_empty() {
            widgets::callout(ui, Severity::Warning, |ui| {
                ui.vertical(|ui| widgets::some_lines(ui, &change.caveats, 4))
            });
        }
        widgets::some_lines(ui, &change.notes, 4);
        diff.show(ui, room(ui) + 130.0 - (ui.cursor().top() - top));
        if footer(ui, cx, "Apply", true, |_| ()) {
            cx.send(Request::Apply(change.clone()));
        }
    }
}
