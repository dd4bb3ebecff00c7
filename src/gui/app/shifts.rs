//! The offer to retarget positions after another program has shifted a list.

use eframe::egui::Ui;

use super::banners;
use crate::edit::Editor;
use crate::gui::cache::{Job, ModRevision, Workers};
use crate::gui::context::{Cx, Request};
use crate::gui::widgets;
use crate::model::wording::some_of;
use crate::sync::Task;
use crate::workspace::{Snapshot, Workspace};

/// What outside changes have done to lines that go by position.
enum ShiftEffect {
    Harmless,
    /// Some file cannot be read just now, so it is too soon to tell.
    Unknown,
    /// With a sentence for the user.
    Harmful(String),
}

impl ShiftEffect {
    fn between(earlier: &Snapshot, now: &Snapshot, task: &Task) -> ShiftEffect {
        let editor = Editor { task, ..now.editor() };
        let Ok(change) = editor.retarget_since(earlier.editor()) else {
            // An earlier state that could not be read will never be one to compare with.
            let was_unreadable = earlier.analysis.game.blind_spot().is_some();
            return if was_unreadable { ShiftEffect::Harmless } else { ShiftEffect::Unknown };
        };
        if !change.files.is_empty() {
            let names = some_of(change.files.iter().map(|file| &file.after.name));
            return ShiftEffect::Harmful(format!(
                "An outside change shifted a list. \
                 Lines in {names} go by position, and now mean something else."
            ));
        }
        match change.caveats.first() {
            Some(caveat) => ShiftEffect::Harmful(format!("After an outside change: {caveat}")),
            None => ShiftEffect::Harmless,
        }
    }
}

/// Watches reloads for shifted positions, and shows the offer.
#[derive(Default)]
pub(super) struct OutsideShifts {
    /// The mod before the first outside change that has not been seen to.
    earlier: Option<Snapshot>,
    /// The mod after the last one. It alone decides on an offer, so our own edits never raise one.
    reloaded: Option<Snapshot>,
    /// Counts the reloads, which may have changed maps that no revision knows of yet.
    reloads: u64,
    job: Job<(Option<ModRevision>, u64), ShiftEffect>,
    offer: Option<String>,
}

impl OutsideShifts {
    /// Takes the mod as it was before and after a reload.
    pub(super) fn note_reload(&mut self, before: Snapshot, after: Snapshot) {
        self.earlier.get_or_insert(before);
        self.reloaded = Some(after);
        self.reloads += 1;
    }

    /// Takes the mod as it is from here on.
    pub(super) fn forget(&mut self) {
        *self = OutsideShifts::default();
    }

    /// Makes or ends the offer, as the work in the background decides.
    pub(super) fn update(
        &mut self,
        workers: &Workers,
        workspace: &Workspace,
        revision: ModRevision,
    ) {
        let (Some(earlier), Some(reloaded)) = (&self.earlier, &self.reloaded) else { return };
        // An offer that stands ends as soon as any edit has seen to its lines.
        let follows_edits = self.offer.is_some();
        let followed_revision = if follows_edits { Some(revision) } else { None };
        let effect = self.job.current(workers, (followed_revision, self.reloads), || {
            let earlier = earlier.clone();
            let now = if follows_edits { workspace.snapshot() } else { reloaded.clone() };
            move |task: &Task| ShiftEffect::between(&earlier, &now, task)
        });
        match effect {
            Some(ShiftEffect::Harmless) => self.forget(),
            Some(ShiftEffect::Unknown) => self.offer = None,
            Some(ShiftEffect::Harmful(text)) => self.offer = Some(text.clone()),
            None => {}
        }
    }

    /// A strip above the view, while there is an offer.
    pub(super) fn show(&self, ui: &mut Ui, cx: &Cx<'_>) {
        let (Some(earlier), Some(text)) = (&self.earlier, &self.offer) else { return };
        banners::question(ui, "shifts", text, |ui| {
            if ui.button("Leave them").clicked() {
                cx.send(Request::ForgetShifts);
            }
            if ui.add(widgets::primary(ui, "Retarget…")).clicked() {
                let earlier = earlier.clone();
                cx.propose(move |editor| editor.retarget_since(earlier.editor()));
            }
        });
    }
}
