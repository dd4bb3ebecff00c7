//! What the list and the table share: the rows that pass the filter, and the selection among them.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{self, Modifiers, Popup, PopupCloseBehavior, Response, Ui};
use rustc_hash::FxHashSet;

use crate::engine::AiKind;
use crate::gui::cache::{Job, Memo, Revision};
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::{controls, widgets};
use crate::insight::listing::{Column, Filter, Sorting};
use crate::model::ai::{Ai, Handle};
use crate::model::analysis::{AiName, Target};
use crate::model::game::LayerId;
use crate::sync::Task;

const FILTER: &str = "Name, ID or unit";
const MENU_WIDTH: f32 = 280.0;

/// How the objects are laid out.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum ListingForm {
    /// Beside the page of the selected one.
    #[default]
    List,
    /// Over the whole view.
    Table,
}

impl ListingForm {
    pub(super) fn other(self) -> ListingForm {
        match self {
            ListingForm::List => ListingForm::Table,
            ListingForm::Table => ListingForm::List,
        }
    }
}

/// What the last frame showed, to tell when to scroll.
#[derive(Default)]
struct LastFrame {
    form: ListingForm,
    object: Option<AiName>,
    filter: Filter,
}

/// The objects of one kind.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) form: ListingForm,
    pub(super) filter: Filter,
    pub(super) sorting: Option<Sorting>,
    /// Whether the list has its filters unfolded.
    pub(super) shows_filters: bool,
    /// `None` until the table has been shown.
    pub(super) columns: Option<Vec<Column>>,
    /// The key that the table sets on all selected objects.
    pub(super) bulk_column: Option<Column>,
    /// The IDs of a selection of several. It counts only while it includes the object on show.
    marked: FxHashSet<Arc<str>>,
    last_frame: LastFrame,
    /// The map that the filter was last made to suit.
    suited_map: Option<Arc<Path>>,
    rows: Memo<(Revision, Filter, Option<Sorting>), Arc<[Handle]>>,
    never_sent: Job<Revision, Arc<FxHashSet<Arc<str>>>>,
}

/// The row of the object on show.
fn shown_position(cx: &Cx<'_>, kind: AiKind, rows: &[Handle]) -> Option<usize> {
    let shown = cx.here.object(kind)?.find(cx.ai())?;
    rows.iter().position(|&handle| handle == shown)
}

/// IDs that the game cuts short can be the same, and then only the first can be shown.
fn has_page(ai: &Ai, handle: Handle) -> bool {
    AiName::of(ai, handle).find(ai) == Some(handle)
}

/// The row that the arrow keys, or Enter in the filter, lead to.
fn keyed_row(ui: &Ui, cx: &Cx<'_>, rows: &[Handle], current: Option<usize>) -> Option<usize> {
    let is_filtering = widgets::has_filter_focus(ui, FILTER);
    if (cx.are_keys_free || is_filtering)
        && let Some(step) = widgets::arrow_step(ui, current, rows.len())
    {
        let can_be_shown = |row: &usize| has_page(cx.ai(), rows[*row]);
        let is_downwards = current.is_none_or(|current| current < step);
        if is_downwards {
            return (step..rows.len()).find(can_be_shown);
        }
        return (0..=step).rfind(can_be_shown);
    }
    if is_filtering && !rows.is_empty() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
        return Some(current.unwrap_or(0));
    }
    None
}

impl Listing {
    /// The objects that pass the filter, in the chosen order.
    pub(super) fn rows(&mut self, cx: &Cx<'_>, kind: AiKind) -> Arc<[Handle]> {
        if cx.game().map().is_none() {
            self.filter.sent_by_map = false;
            self.filter.layer.take_if(|layer| layer.is_map());
        }
        let key = (cx.revision, self.filter.clone(), self.sorting);
        self.rows.get(key, || self.filter.rows(cx.ai(), kind, self.sorting).into()).clone()
    }

    /// The IDs of the AI triggers that no house ever sends in this scenario. Other kinds have none.
    pub(super) fn never_sent(&mut self, cx: &Cx<'_>, kind: AiKind) -> Arc<FxHashSet<Arc<str>>> {
        if kind != AiKind::AiTrigger || !cx.game().has_rules() {
            return Arc::default();
        }
        let latest = self.never_sent.latest(cx.workers, cx.revision, || {
            let analysis = cx.analysis.clone();
            move |_: &Task| {
                let ai = analysis.ai();
                let rows = Filter { never_built: true, ..Filter::default() }.rows(ai, kind, None);
                Arc::new(rows.into_iter().map(|handle| ai.head(handle).id.clone()).collect())
            }
        });
        latest.value.cloned().unwrap_or_default()
    }

    /// What a command acts on. That is never something which the filter hides from sight.
    pub(super) fn selection(&mut self, cx: &Cx<'_>, kind: AiKind) -> Vec<AiName> {
        let Some(shown) = cx.here.object(kind) else { return Vec::new() };
        let rows = self.rows(cx, kind);
        let mut selection = Vec::new();
        if self.marked.contains(&shown.id) {
            for &handle in rows.iter() {
                let name = AiName::of(cx.ai(), handle);
                if self.marked.contains(&name.id) {
                    selection.push(name);
                }
            }
        }
        let is_in_sight =
            self.form == ListingForm::List || shown_position(cx, kind, &rows).is_some();
        if selection.is_empty() && is_in_sight {
            selection.push(shown.clone());
        }
        selection
    }

    pub(super) fn is_selected(&self, cx: &Cx<'_>, name: &AiName) -> bool {
        let Some(shown) = cx.here.object(name.kind) else { return false };
        shown == name || (self.marked.contains(&shown.id) && self.marked.contains(&name.id))
    }

    pub(super) fn select_all(&mut self, cx: &Cx<'_>, kind: AiKind) {
        let rows = self.rows(cx, kind);
        self.marked = rows.iter().map(|&handle| cx.ai().head(handle).id.clone()).collect();
        if let Some(&first) = rows.first() {
            cx.select(Target::ai(cx.ai(), first));
        }
    }

    fn click(&mut self, cx: &Cx<'_>, rows: &[Handle], clicked: usize, modifiers: Modifiers) {
        let id_at = |position: usize| cx.ai().head(rows[position]).id.clone();
        let anchor = shown_position(cx, rows[clicked].kind, rows);
        if !widgets::extend_selection(&mut self.marked, anchor, clicked, modifiers, id_at) {
            cx.go(Target::ai(cx.ai(), rows[clicked]));
        }
    }

    /// Acts on the clicks on one row, and shows its menu.
    pub(super) fn respond(
        &mut self,
        cx: &Cx<'_>,
        response: &Response,
        rows: &[Handle],
        position: usize,
    ) {
        let modifiers = response.ctx.input(|input| input.modifiers);
        if response.clicked() {
            self.click(cx, rows, position, modifiers);
        } else if response.secondary_clicked() {
            if self.is_selected(cx, &AiName::of(cx.ai(), rows[position])) {
                // What acts on one object acts on the one that was clicked.
                cx.select(Target::ai(cx.ai(), rows[position]));
            } else {
                self.click(cx, rows, position, modifiers);
            }
        }
        Popup::context_menu(response)
            .close_behavior(PopupCloseBehavior::CloseOnClick)
            .show(|ui| object_menu(ui, cx));
    }

    /// A link that leads to an object has to show it.
    fn clear_filter_if_it_hides_a_link(&mut self, cx: &Cx<'_>, kind: AiKind) {
        let Some(shown) = cx.here.object(kind) else { return };
        let is_new = cx.navigation.has_arrived && self.last_frame.object.as_ref() != Some(shown);
        if is_new
            && shown.find(cx.ai()).is_some()
            && shown_position(cx, kind, &self.rows(cx, kind)).is_none()
        {
            self.filter = Filter::default();
        }
    }

    /// A mission that has just been opened starts on its own objects. Gives whether that is so.
    fn suit_mission(&mut self, cx: &Cx<'_>, kind: AiKind) -> bool {
        let map = cx.game().map_layer().map(|map| map.path.clone());
        if map == self.suited_map {
            return false;
        }
        self.suited_map = map;
        let ai = cx.ai();
        let has_own = ai.mission().is_some()
            && ai.handles(kind).any(|handle| ai.head(handle).is_read_in(LayerId::Map));
        if has_own {
            self.filter = Filter { layer: Some(LayerId::Map), ..Filter::default() };
        } else {
            self.filter.layer.take_if(|layer| layer.is_map());
        }
        has_own
    }

    /// Moves the selection by the keyboard, and gives the row to scroll to.
    pub(super) fn steer(&mut self, ui: &Ui, cx: &Cx<'_>, kind: AiKind) -> Option<usize> {
        let is_new_mission = self.suit_mission(cx, kind);
        self.clear_filter_if_it_hides_a_link(cx, kind);
        let rows = self.rows(cx, kind);
        let shown = cx.here.object(kind);
        if (shown.is_none() || (is_new_mission && shown_position(cx, kind, &rows).is_none()))
            && let Some(&first) = rows.first()
        {
            cx.start_at(Target::ai(cx.ai(), first));
        }
        let is_switched = self.last_frame.form != self.form;
        let is_refiltered = self.last_frame.filter != self.filter;
        self.last_frame =
            LastFrame { form: self.form, object: shown.cloned(), filter: self.filter.clone() };

        let current = shown_position(cx, kind, &rows);
        if let Some(row) = keyed_row(ui, cx, &rows, current) {
            self.marked.clear();
            cx.select(Target::ai(cx.ai(), rows[row]));
            Some(row)
        } else if is_refiltered {
            Some(current.unwrap_or(0))
        } else if cx.navigation.has_arrived || is_switched {
            current
        } else {
            None
        }
    }

    pub(super) fn filter_box(&mut self, ui: &mut Ui, cx: &Cx<'_>, width: f32) {
        widgets::filter_box(ui, FILTER, &mut self.filter.text, width, cx.filter_focus());
    }
}

/// What can be done with the selection.
pub(super) fn object_menu(ui: &mut Ui, cx: &Cx<'_>) {
    use UiCommand as C;
    // In its first frame the menu may have no object yet, and so no item to take its width from.
    ui.set_min_width(MENU_WIDTH);
    for command in [
        C::Duplicate,
        C::DuplicateWithLinks,
        C::AddAiTrigger,
        C::EasierCopies,
        C::ChangeId,
        C::RenameMany,
        C::ReplaceType,
        C::Scale,
        C::ToLayer,
        C::Copy,
        C::Delete,
    ] {
        if controls::is_enabled(cx, command) {
            controls::menu_item(ui, cx, command);
        }
    }
}
