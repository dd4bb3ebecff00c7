//! The offer to retarget positions after another program has shifted a list.

use eframe::egui::{Frame, Panel, Ui};

use super::cache::{Job, Workers};
use super::context::Cx;
use super::editing::ModRevision;
use super::requests::Request;
use super::theme::{GAP, Palette};
use super::widgets;
use crate::edit::{Change, Editor};
use crate::insight::check::Severity;
use crate::model::wording::some_of;
use crate::workspace::{Snapshot, Workspace};

enum Finding {
    Nothing,
    /// Some file cannot be read just now, so it is too soon to tell.
    Unknown,
    Harm(String),
}

fn finding(change: &Change) -> Finding {
    if !change.files.is_empty() {
        let names = some_of(change.files.iter().map(|file| &file.after.name));
        return Finding::Harm(format!(
            "An outside change shifted a list. Lines in {names} go by position, and now mean something else."
        ));
    }
    match change.caveats.first() {
        Some(caveat) => Finding::Harm(format!("After an outside change: {caveat}")),
        None => Finding::Nothing,
    }
}

#[derive(Default)]
pub struct OutsideShifts {
    /// The mod before the first outside change that has not been seen to.
    earlier: Option<Snapshot>,
    /// The mod after the last one. It alone decides on an offer, so our own edits never raise one.
    reloaded: Option<Snapshot>,
    /// Counts the reloads, which may have changed maps that no revision knows of yet.
    reloads: u64,
    job: Job<(Option<ModRevision>, u64), Finding>,
    offer: Option<String>,
}

impl OutsideShifts {
    pub fn note_reload(&mut self, before: Snapshot, after: Snapshot) {
        self.earlier.get_or_insert(before);
        self.reloaded = Some(after);
        self.reloads += 1;
    }

    pub fn forget(&mut self) {
        *self = OutsideShifts::default();
    }

    pub fn update(&mut self, workers: &Workers, workspace: &Workspace, revision: ModRevision) {
        let (Some(earlier), Some(reloaded)) = (&self.earlier, &self.reloaded) else { return };
        // An offer that stands ends as soon as any edit has seen to its lines.
        let revision = self.offer.as_ref().map(|_| revision);
        let found = self.job.current(workers, (revision, self.reloads), || {
            let earlier = earlier.clone();
            let now = if revision.is_some() { workspace.snapshot() } else { reloaded.clone() };
            move |task: &_| match (Editor { task, ..now.editor() }).retarget_since(earlier.editor())
            {
                Ok(change) => finding(&change),
                Err(_) if earlier.analysis.game.blind_spot().is_some() => Finding::Nothing,
                Err(_) => Finding::Unknown,
            }
        });
        match found {
            Some(Finding::Nothing) => self.forget(),
            Some(Finding::Unknown) => self.offer = None,
            Some(Finding::Harm(text)) => self.offer = Some(text.clone()),
            None => {}
        }
    }

    pub fn show(&self, ui: &mut Ui, cx: &Cx<'_>) {
        let (Some(earlier), Some(text)) = (&self.earlier, &self.offer) else { return };
        let buttons = |ui: &mut Ui| {
            if ui.button("Leave them").clicked() {
                cx.send(Request::ForgetShifts);
            }
            if ui.add(widgets::primary(ui, "Retarget…")).clicked() {
                let earlier = earlier.clone();
                cx.propose(move |editor| editor.retarget_since(earlier.editor()));
            }
        };
        let message = |ui: &mut Ui| {
            widgets::severity_mark(ui, Severity::Warning);
            widgets::clipped(ui, text);
        };
        let frame = Frame::new().fill(Palette::of(ui).panel).inner_margin(GAP);
        Panel::top("shifts").frame(frame).show(ui, |ui| widgets::spread(ui, message, buttons));
    }
}
