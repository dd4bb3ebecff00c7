//! The object on show, as its form sees it.

use eframe::egui::{self, Color32, Response, Ui};

use crate::edit::{Destination, Editor, Outcome};
use crate::engine::TeamKey;
use crate::gui::context::Cx;
use crate::gui::theme::{Colors, RADIUS, wash};
use crate::gui::widgets::{self, Choice, Picker};
use crate::model::ai::Handle;
use crate::model::analysis::{AiName, Field};

/// An object, and where its edits go.
pub(super) struct Subject<'a> {
    pub(super) cx: &'a Cx<'a>,
    pub(super) handle: Handle,
    pub(super) name: AiName,
    pub(super) destination: Destination,
}

/// A function that works out an edit to one object, on any thread.
pub(super) trait EditObject:
    Fn(Editor<'_>, &AiName, &Destination) -> Outcome + Send + Sync + 'static
{
}

impl<F: Fn(Editor<'_>, &AiName, &Destination) -> Outcome + Send + Sync + 'static> EditObject for F {}

impl Subject<'_> {
    /// As [`Cx::change`], for this object.
    pub(super) fn change(&self, make: impl EditObject) {
        let name = self.name.clone();
        let destination = self.destination.clone();
        self.cx.change(move |editor| make(editor, &name, &destination));
    }

    /// As [`Cx::try_change`], for this object.
    pub(super) fn try_change(&self, make: impl EditObject) -> Result<(), String> {
        let name = self.name.clone();
        let destination = self.destination.clone();
        self.cx.try_change(move |editor| make(editor, &name, &destination))
    }

    /// For a team's keys, and for the `Group` of a task force.
    pub(super) fn try_set_key(&self, key: TeamKey, text: &str) -> Result<(), String> {
        let text = text.to_owned();
        self.try_change(move |editor, name, destination| {
            editor.set_team_key(std::slice::from_ref(name), key, &text, destination)
        })
    }

    /// A row that a link or a problem can point at.
    pub(super) fn row(
        &self,
        ui: &mut Ui,
        field: Field,
        contents: impl FnOnce(&mut Ui),
    ) -> Response {
        let is_pointed_at = self.cx.here.field == Some(field);
        let fill = if is_pointed_at { wash(Colors::of(ui).accent) } else { Color32::TRANSPARENT };
        let frame = egui::Frame::new().fill(fill).corner_radius(RADIUS);
        let response = frame.show(ui, |ui| ui.horizontal(contents)).response;
        if is_pointed_at && self.cx.navigation.has_arrived {
            response.scroll_to_me(Some(egui::Align::Center));
        }
        response
    }

    /// Draws the mark of a field's worst problem, if it has one.
    pub(super) fn problem_mark(&self, ui: &mut Ui, field: Field) {
        if let Some(problem) = self.cx.problems.of_field(&self.name, field) {
            widgets::problem_mark(ui, problem);
        }
    }
}

/// A dropdown for a link. Given the object that has the link, it begins with "New…", which makes one.
pub(super) fn pick_or_make<T: Clone + Send + Sync + 'static>(
    ui: &mut Ui,
    cx: &Cx<'_>,
    picker: Picker<'_>,
    owner: Option<&AiName>,
    field: Field,
    choices: impl FnOnce() -> Vec<Choice<T>>,
) -> Option<T> {
    let Some(owner) = owner else { return picker.show(ui, choices) };
    let picked = picker.show(ui, || widgets::optional("New…", choices()))?;
    if picked.is_none() {
        let owner = owner.clone();
        cx.change(move |editor| editor.new_part(&owner, field));
    }
    picked
}
