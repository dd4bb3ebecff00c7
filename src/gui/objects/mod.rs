//! Teams, task forces, scripts and triggers: a list beside the page of the selected one, or a table.

mod ai_trigger;
mod force;
mod links;
mod list;
mod page;
mod script;
mod table;
mod team;
mod verdict;

use eframe::egui::Ui;
use lucide_icons::Icon;

use self::list::Listing;
use super::command::Command;
use super::context::Cx;
use super::navigation::View;
use super::{dialogs, widgets};
use crate::edit::{EASIER_PERCENTS, Repair, as_ini_text};
use crate::engine::AiKind;
use crate::model::analysis::AiName;
use crate::model::game::LayerId;
use crate::model::wording::plural;

#[derive(Default)]
pub struct ObjectsView {
    listings: [Listing; 4],
    page: page::Page,
}

impl ObjectsView {
    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, kind: AiKind) {
        let Some(listing) = self.listings.get_mut(kind as usize) else { return };
        if listing.is_table {
            return table::show(ui, cx, kind, listing);
        }
        widgets::side_panel(ui, cx, "objects", 280.0, |ui| listing.show(ui, cx, kind));
        match cx.place.object(kind).and_then(|name| name.find(cx.ai())) {
            Some(handle) => self.page.show(ui, cx, handle),
            None => widgets::page(ui, |ui| {
                let text = format!(
                    "Pick a {kind} from the list. \"New attack\" makes a task force, a script, a team and a trigger in one go."
                );
                widgets::empty_state(ui, Icon::MousePointerClick, &text);
            }),
        }
    }

    pub fn command(&mut self, cx: &Cx<'_>, command: Command) {
        let ai = cx.ai();
        let shown = cx.place.shown_object();
        let new_layer = cx.layer_for_new_objects();
        match (command, cx.place.view) {
            (Command::NewAttack, _) => return cx.open(dialogs::NewAttack::new(new_layer)),
            (Command::SwitchTable, View::Objects(kind)) => {
                return self.listings[kind as usize].is_table ^= true;
            }
            (Command::SelectAll, View::Objects(kind)) => {
                return self.listings[kind as usize].select_all(cx, kind);
            }
            (Command::Paste, _) => return cx.open(dialogs::Paste::new(String::new())),
            (Command::New, View::Objects(kind)) => {
                let near = shown.cloned();
                return cx.change(move |editor| editor.new_object(kind, new_layer, near.as_ref()));
            }
            _ => {}
        }
        let Some((object, handle)) =
            shown.and_then(|object| Some((object.clone(), object.find(ai)?)))
        else {
            return;
        };
        let own = ai.layer_for(handle);
        let selection = self.listings[object.kind as usize].selection(cx, object.kind);
        match command {
            Command::Duplicate | Command::DuplicateWithLinks => {
                let layer = cx.edited_layers().pop().unwrap_or(own);
                let with_links = command == Command::DuplicateWithLinks;
                cx.change(move |editor| editor.duplicate(&object, with_links, layer));
            }
            Command::AddTrigger => {
                let repair = handle.typed().map(|team| Repair::sending(ai, team));
                cx.change(move |editor| editor.repair("Add a trigger", &repair));
            }
            Command::ChangeId => cx.open(dialogs::ChangeId::new(object.object_name())),
            Command::EasierCopies => {
                cx.open(dialogs::EasierCopies { trigger: object, percents: EASIER_PERCENTS });
            }
            Command::ToLayer => {
                let layer =
                    cx.ai_layers().into_iter().rfind(|&layer| layer != own).unwrap_or(LayerId::Ai);
                cx.open(dialogs::ToLayer { object, layer, is_move: false });
            }
            Command::Delete if !selection.is_empty() => {
                let objects = selection.iter().map(AiName::object_name).collect();
                cx.open(dialogs::Delete::new(cx, objects));
            }
            Command::Copy => {
                let handles: Vec<_> = selection.iter().filter_map(|name| name.find(ai)).collect();
                cx.workers.ctx.copy_text(as_ini_text(ai, &handles));
                cx.run(move |_| {
                    Ok(Some(format!(
                        "Copied {} as INI text",
                        plural(handles.len(), &object.kind.to_string())
                    )))
                });
            }
            _ => {}
        }
    }
}
