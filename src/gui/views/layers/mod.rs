//! The Layers view: a list of sections, a grid of one column per file, and the selected key in
//! detail.

mod grid;
mod heading;
mod inspector;
mod multiplayer;
mod overrides;
mod sections;
mod type_page;
mod value_control;
mod widths;

use eframe::egui::Ui;
use lucide_icons::Icon;

use self::sections::SectionBrowser;
use crate::gui::cache::{Memo, Revision};
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::dialogs;
use crate::gui::{controls, widgets};
use crate::insight::type_page::TypePage;
use crate::model::analysis::{OutlineFilter, Sheet, SheetRequest};
use crate::model::rules::ObjectId;

/// The Layers view.
#[derive(Default)]
pub(super) struct LayersView {
    sections: SectionBrowser,
    switches: heading::Switches,
    page: Memo<(Revision, ObjectId), TypePage>,
    overrides: overrides::OverridesJob,
    sheet: Memo<(Revision, OutlineFilter, SheetRequest), Sheet>,
}

impl LayersView {
    /// Draws it. The first time, it picks a section instead.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let Some(section) = &cx.here.section else {
            match cx.analysis.outline().most_telling() {
                Some(first) => cx.start_at(first.target()),
                None => widgets::empty_state(ui, Icon::Layers, "These files have no sections yet."),
            }
            return;
        };
        controls::side_panel(ui, cx, "sections", 250.0, |ui| self.sections.show(ui, cx));

        let filter = self.sections.filter();
        let request = SheetRequest {
            stack: section.stack,
            name: section.name.clone(),
            key: cx.here.key.clone(),
            shows_defaults: self.switches.shows_defaults,
        };
        let key = (cx.revision, filter.clone(), request.clone());
        let sheet = self.sheet.get(key, || Sheet::new(cx.analysis, &request, filter));
        widgets::toolbar(ui, |ui| heading::show(ui, cx, sheet, &mut self.switches));
        if let Some(unit) = self.switches.paged(cx, &sheet.trace) {
            let page =
                self.page.get((cx.revision, unit.handle), || TypePage::of(cx.analysis, unit));
            type_page::show(ui, cx, unit, page);
            return;
        }

        // Two panels, so that each keeps a height of its own.
        let inspector = |ui: &mut Ui| inspector::show(ui, cx, sheet, &mut self.overrides);
        if cx.here.key.is_some() {
            controls::bottom_panel(ui, cx, "key", 196.0, inspector);
        } else {
            controls::bottom_panel(ui, cx, "no key", 110.0, inspector);
        }
        widgets::page(ui, |ui| grid::show(ui, cx, sheet));
    }
}

/// Carries out a command, if it is about the type on show.
pub(super) fn run_command(cx: &Cx<'_>, command: UiCommand) {
    let Some(object) = controls::shown_type(cx) else { return };
    match command {
        UiCommand::ChangeId => cx.open(dialogs::ChangeId::new(object)),
        UiCommand::Delete => cx.open(dialogs::Delete::new(cx, vec![object])),
        UiCommand::Duplicate => {
            if let Some(original) = controls::shown_original(cx) {
                cx.open(dialogs::CloneType::new(cx, original));
            }
        }
        _ => {}
    }
}
