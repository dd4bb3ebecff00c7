//! Teams, task forces, scripts and AI triggers: a list beside the page of the selected one, or a
//! table.

mod ai_trigger;
mod bulk;
mod filters;
mod force;
mod links;
mod list;
mod listing;
mod page;
mod script;
mod subject;
mod table;
mod team;
mod verdict;

use eframe::egui::Ui;
use enum_map::EnumMap;
use lucide_icons::Icon;

use self::listing::{Listing, ListingForm};
use crate::edit::{CopyExtent, as_ini_text};
use crate::engine::AiKind;
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::{controls, dialogs, widgets};
use crate::insight::preview::add_trigger_for;
use crate::model::ai::Handle;
use crate::model::analysis::AiName;
use crate::model::wording::plural;

/// The views of all kinds of AI object.
#[derive(Default)]
pub(super) struct ObjectsView {
    listings: EnumMap<AiKind, Listing>,
    page: page::ObjectPage,
}

impl ObjectsView {
    /// Draws the objects of one kind.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, kind: AiKind) {
        let listing = &mut self.listings[kind];
        if listing.form == ListingForm::Table {
            table::show(ui, cx, kind, listing);
            return;
        }
        controls::side_panel(ui, cx, "objects", 280.0, |ui| list::show(ui, cx, kind, listing));
        match cx.here.object(kind).and_then(|name| name.find(cx.ai())) {
            Some(handle) => self.page.show(ui, cx, handle),
            None => widgets::page(ui, |ui| {
                let text = format!(
                    "Pick one of the {}s in the list. \"New attack\" makes a task force, a script, \
                     a team and an AI trigger in one go.",
                    kind.label()
                );
                widgets::empty_state(ui, Icon::MousePointerClick, &text);
            }),
        }
    }

    /// Carries out a command, if it is about AI objects.
    pub(super) fn run_command(&mut self, cx: &Cx<'_>, command: UiCommand) {
        match command {
            UiCommand::NewAttack => cx.open(dialogs::NewAttack::new(cx.layer_for_new_objects())),
            UiCommand::NewReinforcement => cx.open(dialogs::NewReinforcement::new(cx)),
            UiCommand::CopySide => cx.open(dialogs::CopySide::default()),
            UiCommand::NewSide => cx.open(dialogs::NewSide::new(cx)),
            UiCommand::Paste => cx.open(dialogs::Paste::empty()),
            _ => {
                if let Some(kind) = cx.here.view.listed_kind() {
                    self.run_on_list(cx, command, kind);
                }
            }
        }
    }

    fn run_on_list(&mut self, cx: &Cx<'_>, command: UiCommand, kind: AiKind) {
        let listing = &mut self.listings[kind];
        let shown = cx.here.object(kind);
        match command {
            UiCommand::SwitchTable => listing.form = listing.form.other(),
            UiCommand::SelectAll => listing.select_all(cx, kind),
            UiCommand::New => {
                let layer = cx.layer_for_new_objects();
                let near = shown.cloned();
                cx.change(move |editor| editor.new_object(kind, layer, near.as_ref()));
            }
            _ => {
                if let Some(handle) = shown.and_then(|name| name.find(cx.ai())) {
                    run_on_selection(cx, command, handle, listing.selection(cx, kind));
                }
            }
        }
    }
}

/// What makes sense for one object only acts on the one that is shown.
fn run_on_selection(cx: &Cx<'_>, command: UiCommand, handle: Handle, selection: Vec<AiName>) {
    if selection.is_empty() {
        return;
    }
    let ai = cx.ai();
    let object = AiName::of(ai, handle);
    match command {
        UiCommand::Duplicate => duplicate(cx, selection, CopyExtent::ObjectOnly),
        UiCommand::DuplicateWithLinks => duplicate(cx, selection, CopyExtent::WithLinks),
        UiCommand::Delete => {
            cx.open(dialogs::Delete::new(cx, selection.iter().map(AiName::object_name).collect()));
        }
        UiCommand::Copy => copy(cx, handle.kind, &selection),
        UiCommand::ReplaceType => cx.open(dialogs::ReplaceType::new(selection)),
        UiCommand::Scale => cx.open(dialogs::Scale::new(selection)),
        UiCommand::RenameMany => cx.open(dialogs::RenameMany::new(selection)),
        UiCommand::AddAiTrigger => {
            if let Some(team) = handle.typed() {
                let repair = add_trigger_for(ai, team);
                cx.change(move |editor| editor.repair("Add an AI trigger", [&repair]));
            }
        }
        UiCommand::ChangeId => cx.open(dialogs::ChangeId::new(object.object_name())),
        UiCommand::EasierCopies => cx.open(dialogs::EasierCopies::new(object)),
        UiCommand::ToLayer => {
            let layer = cx.analysis.layer_for_ai_copy(ai.layer_for(handle));
            cx.open(dialogs::ToLayer::new(selection, layer));
        }
        _ => {}
    }
}

fn duplicate(cx: &Cx<'_>, selection: Vec<AiName>, extent: CopyExtent) {
    let layer = cx.chosen_layer();
    cx.change(move |editor| editor.duplicate(&selection, extent, layer));
}

fn copy(cx: &Cx<'_>, kind: AiKind, selection: &[AiName]) {
    let handles: Vec<Handle> = selection.iter().filter_map(|name| name.find(cx.ai())).collect();
    cx.workers.ctx.copy_text(as_ini_text(cx.ai(), &handles));
    let status = format!("Copied {} as INI text", plural(handles.len(), kind.label()));
    cx.run(move |_| Ok(Some(status)));
}
