//! Whether a team or an AI trigger is ever built, by house and difficulty, with the reasons.

use eframe::egui::{Align, Button, Layout, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::subject::Subject;
use crate::engine::Difficulty;
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::theme::{Colors, TIGHT};
use crate::gui::widgets;
use crate::insight::preview::{Cure, Outlook, Prospect};
use crate::model::ai::Handle;
use crate::model::wording::plural;

const MOST_REASONS: usize = 12;
/// With more houses than this, those that never build it are folded away.
const UNFOLDED_HOUSES: usize = 2;
const HOUSE: f32 = 76.0;
const CELL: f32 = 92.0;
/// With more room than this, the reasons stand beside the grid rather than below it.
const SIDE_BY_SIDE: f32 = 620.0;

/// One cell of one object's grid.
#[derive(Clone, Copy, PartialEq)]
struct GridCell {
    object: Handle,
    /// Among the object's prospects.
    position: usize,
}

/// The grid of the object on show.
#[derive(Default)]
pub(super) struct Verdicts {
    prospects: Memo<(Revision, Handle), Vec<Prospect>>,
    /// One for each reason on show.
    cures: Memo<(Revision, GridCell), Vec<Option<Cure>>>,
    clicked: Option<GridCell>,
}

impl Verdicts {
    pub(super) fn show(&mut self, ui: &mut Ui, subject: &Subject<'_>) {
        let cx = subject.cx;
        let object = subject.handle;
        let prospects =
            self.prospects.get((cx.revision, object), || Prospect::all(cx.ai(), object));
        let shown = match self.clicked {
            Some(cell) if cell.object == object && cell.position < prospects.len() => {
                Some(cell.position)
            }
            _ => Prospect::closest(prospects),
        };
        let Some(position) = shown else { return };
        let prospect = &prospects[position];
        let cures = self.cures.get((cx.revision, GridCell { object, position }), || {
            let hindrances = prospect.hindrances.iter().take(MOST_REASONS);
            hindrances
                .map(|hindrance| {
                    hindrance.reason.cure(cx.ai(), Some(&cx.ai().rules[prospect.country]))
                })
                .collect()
        });

        ui.add_space(TIGHT);
        widgets::card(ui, |ui| {
            let layout = if ui.available_width() > SIDE_BY_SIDE {
                Layout::left_to_right(Align::Min)
            } else {
                Layout::top_down(Align::Min)
            };
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), layout, |ui| {
                if let Some(position) = ui.vertical(|ui| grid(ui, prospects, position)).inner {
                    self.clicked = Some(GridCell { object, position });
                }
                ui.vertical(|ui| reasons(ui, cx, prospect, cures));
            });
        });
    }
}

fn word(outlook: Outlook) -> &'static str {
    match outlook {
        Outlook::Built => "built",
        Outlook::OnlyWhen => "only when",
        Outlook::Never => "never",
    }
}

fn heading(prospect: &Prospect) -> String {
    format!("{} on {}: {}", prospect.house, prospect.difficulty, word(prospect.outlook))
}

/// Gives the position of the prospect that was clicked.
fn grid(ui: &mut Ui, prospects: &[Prospect], selected: usize) -> Option<usize> {
    ui.spacing_mut().item_spacing = vec2(TIGHT, 0.0);
    widgets::labelled(ui, "Is it built?", HOUSE, |ui| {
        for level in Difficulty::ALL {
            widgets::cell(ui, CELL, |ui| ui.weak(format!("  {level}")));
        }
    });
    let mut clicked = None;
    let columns = Difficulty::ALL.len();
    let id = ui.make_persistent_id("all houses");
    let is_unfolded = prospects.len() <= columns * UNFOLDED_HOUSES
        || ui.data(|data| data.get_temp(id)) == Some(true);
    let mut folded = 0;
    for (row, of_house) in prospects.chunks(columns).enumerate() {
        if !is_unfolded
            && row != selected / columns
            && of_house.iter().all(|prospect| prospect.outlook == Outlook::Never)
        {
            folded += 1;
            continue;
        }
        widgets::labelled(ui, &of_house[0].house, HOUSE, |ui| {
            for (column, prospect) in of_house.iter().enumerate() {
                let position = row * columns + column;
                if is_cell_clicked(ui, prospect, position == selected) {
                    clicked = Some(position);
                }
            }
        });
    }
    if folded > 0 {
        ui.add_space(TIGHT);
    }
    if folded > 0
        && ui.small_button(format!("Never for {}…", plural(folded, "other house"))).clicked()
    {
        ui.data_mut(|data| data.insert_temp(id, true));
    }
    clicked
}

fn is_cell_clicked(ui: &mut Ui, prospect: &Prospect, is_selected: bool) -> bool {
    let colors = Colors::of(ui);
    let (icon, color) = match prospect.outlook {
        Outlook::Built => (Icon::Check, colors.good),
        Outlook::OnlyWhen => (Icon::Clock, colors.warning),
        Outlook::Never => (Icon::Ban, colors.weak),
    };
    let text = RichText::new(widgets::with_icon(icon, word(prospect.outlook))).small().color(color);
    let button = Button::selectable(is_selected, text);
    widgets::cell(ui, CELL, |ui| ui.add(button).accessible_name(heading(prospect)).clicked())
}

fn reasons(ui: &mut Ui, cx: &Cx<'_>, prospect: &Prospect, cures: &[Option<Cure>]) {
    ui.add_space(TIGHT);
    ui.spacing_mut().item_spacing.y = 0.0;
    widgets::caption(ui, &heading(prospect));
    if prospect.hindrances.is_empty() {
        widgets::note(ui, "Nothing stands in its way.");
    }
    for (hindrance, cure) in prospect.hindrances.iter().zip(cures) {
        ui.horizontal_wrapped(|ui| {
            if let Some(target) = hindrance.reason.target(cx.ai()) {
                cx.link(ui, &hindrance.message, || target);
            } else {
                ui.label(&hindrance.message);
            }
            if let Some(cure) = cure
                && widgets::wrench(ui, cure.label).clicked()
            {
                cx.mend(cure.label, vec![cure.repair.clone()]);
            }
        });
    }
    if prospect.hindrances.len() > MOST_REASONS {
        widgets::aside(ui, format!("and {} more", prospect.hindrances.len() - MOST_REASONS));
    }
}
