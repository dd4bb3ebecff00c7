//! The objects of one kind as a list, beside the page.

use std::sync::Arc;

use eframe::egui::{Button, Response, Ui};
use lucide_icons::Icon;
use rustc_hash::FxHashSet;

use super::filters;
use super::listing::{Listing, ListingForm};
use crate::engine::AiKind;
use crate::gui::command::UiCommand;
use crate::gui::context::Cx;
use crate::gui::controls;
use crate::gui::theme::{DOUBLE_ROW, TIGHT};
use crate::gui::widgets::{self, ListRow};
use crate::model::ai::Handle;
use crate::model::analysis::AiName;
use crate::model::game::LayerId;
use crate::model::wording::plural;

pub(super) fn show(ui: &mut Ui, cx: &Cx<'_>, kind: AiKind, listing: &mut Listing) {
    let reveal = listing.steer(ui, cx, kind);
    ui.horizontal(|ui| buttons(ui, cx, listing));
    listing.filter_box(ui, cx, f32::INFINITY);

    let total = cx.ai().count(kind);
    let passing = listing.rows(cx, kind).len();
    let tally = if passing == total {
        plural(total, kind.label())
    } else {
        format!("{passing} of {total}")
    };
    widgets::spread(ui, |ui| filter_switches(ui, cx, listing), |ui| widgets::aside(ui, tally));
    if listing.shows_filters {
        ui.horizontal_wrapped(|ui| filters::show(ui, cx, &mut listing.filter));
    }

    let rows = listing.rows(cx, kind);
    ui.add_space(TIGHT);
    if rows.is_empty() && total > 0 {
        widgets::note(ui, "Nothing matches the filter.");
    }
    let never_sent = listing.never_sent(cx, kind);
    widgets::virtual_list(ui, kind, DOUBLE_ROW, rows.len(), reveal, |ui, position| {
        let response = row(ui, cx, listing, rows[position], &never_sent);
        listing.respond(cx, &response, &rows, position);
    });
}

fn buttons(ui: &mut Ui, cx: &Cx<'_>, listing: &mut Listing) {
    let new_attack = widgets::primary(ui, widgets::with_icon(Icon::Swords, "New attack"));
    controls::command_button(ui, cx, UiCommand::NewAttack, new_attack);
    if cx.game().map().is_some() {
        controls::command_button(
            ui,
            cx,
            UiCommand::NewReinforcement,
            Button::new(char::from(Icon::PlaneLanding).to_string()),
        );
    }
    let new = Button::new(widgets::with_icon(Icon::Plus, "New"));
    controls::command_button(ui, cx, UiCommand::New, new);
    if widgets::icon_button(ui, Icon::Table, "Show as a table").clicked() {
        listing.form = ListingForm::Table;
    }
}

fn filter_switches(ui: &mut Ui, cx: &Cx<'_>, listing: &mut Listing) {
    let label = match listing.filter.count() {
        0 => "Filters".into(),
        count => format!("Filters ({count})"),
    };
    widgets::toggle(ui, &mut listing.shows_filters, &label);
    let mut is_map_only = listing.filter.layer == Some(LayerId::Map);
    if cx.game().map().is_some() && widgets::toggle(ui, &mut is_map_only, "In the map").clicked() {
        listing.filter.layer = if is_map_only { Some(LayerId::Map) } else { None };
    }
}

fn row(
    ui: &mut Ui,
    cx: &Cx<'_>,
    listing: &Listing,
    handle: Handle,
    never_sent: &FxHashSet<Arc<str>>,
) -> Response {
    let ai = cx.ai();
    let head = ai.head(handle);
    let name = AiName::of(ai, handle);
    let is_never_sent = never_sent.contains(&head.id);
    let summary = ai.summary(handle);
    let detail = if is_never_sent { format!("Never sent · {summary}") } else { summary };
    let row = ListRow {
        squads: &widgets::Squad::all_of(ai, handle),
        title: &head.name,
        note: if ai.has_vague_name(handle) { &head.id } else { "" },
        is_note_an_id: true,
        detail: Some(&detail),
        layers: head.layers(),
        severity: cx.problems.mark_of_object(&name),
        is_changed: cx.was_section_changed_outside(&head.id)
            || cx.was_key_changed_outside(handle.kind.registry(), &head.id),
        is_dimmed: !head.is_defined() || is_never_sent,
        is_selected: listing.is_selected(cx, &name),
        ..ListRow::default()
    };
    row.show(ui)
}
