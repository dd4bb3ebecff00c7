//! Whether a team or a trigger is ever built, by house and difficulty, with the reasons.

use eframe::egui::{Align, Button, Layout, RichText, Ui, vec2};
use lucide_icons::Icon;

use super::page::Subject;
use crate::edit::Repair;
use crate::engine::Difficulty;
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::theme::{Palette, TIGHT};
use crate::gui::{problems, widgets};
use crate::insight::preview::{Outlook, Player, Reason};
use crate::model::ai::{Handle, Id, Team};

const MOST_REASONS: usize = 12;

type Cure = Option<(String, Repair)>;

struct Cell {
    house: String,
    is_likeliest: bool,
    difficulty: Difficulty,
    outlook: Outlook,
    reasons: Vec<(Reason, String)>,
}

#[derive(Default)]
pub struct Verdicts {
    cells: Memo<(Revision, Handle), Vec<Cell>>,
    /// For the reasons on show.
    cures: Memo<(Revision, Handle, usize), Vec<Cure>>,
    chosen: Option<(Handle, usize)>,
}

fn judge(cx: &Cx<'_>, handle: Handle) -> Vec<Cell> {
    let houses = Player::all(cx.ai(), Difficulty::Hard);
    let likeliest =
        handle.typed().and_then(|team: Id<Team>| Player::best_for(&houses, &cx.ai()[team]));
    let cell = |player: Player<'_>| {
        let judgement = player.judge(handle)?;
        let reasons = judgement.explained(&player);
        Some(Cell {
            house: player.country.name().into(),
            is_likeliest: likeliest.is_some_and(|best| best.country.id == player.country.id),
            difficulty: player.difficulty,
            outlook: judgement.outlook,
            reasons,
        })
    };
    houses
        .iter()
        .flat_map(|house| Difficulty::ALL.map(|level| house.at(level)))
        .filter_map(cell)
        .collect()
}

impl Verdicts {
    pub fn show(&mut self, ui: &mut Ui, subject: &Subject<'_>) {
        let (cx, handle) = (subject.cx, subject.handle);
        let cells = self.cells.get((cx.revision, handle), || judge(cx, handle));
        let distance = |cell: &Cell| {
            (cell.outlook, !cell.is_likeliest, cell.reasons.len(), cell.difficulty.list_position())
        };
        let closest = || (0..cells.len()).min_by_key(|&at| distance(&cells[at]));
        let Some(shown) = self
            .chosen
            .filter(|&(of, at)| of == handle && at < cells.len())
            .map(|(_, at)| at)
            .or_else(closest)
        else {
            return;
        };
        let cures = self.cures.get((cx.revision, handle, shown), || {
            cells[shown]
                .reasons
                .iter()
                .take(MOST_REASONS)
                .map(|(reason, _)| reason.cure(cx.ai()))
                .collect()
        });
        ui.add_space(TIGHT);
        widgets::card(ui, |ui| {
            let is_wide = ui.available_width() > 620.0;
            let layout = if is_wide {
                Layout::left_to_right(Align::Min)
            } else {
                Layout::top_down(Align::Min)
            };
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), layout, |ui| {
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing = vec2(TIGHT, 0.0);
                    widgets::labelled(ui, "Is it built?", 76.0, |ui| {
                        Difficulty::ALL.map(|level| {
                            widgets::cell(ui, 92.0, |ui| ui.weak(format!("  {level}")))
                        })
                    });
                    for (row, house) in cells.chunks(3).enumerate() {
                        widgets::labelled(ui, &house[0].house, 76.0, |ui| {
                            for (cell, at) in house.iter().zip(row * 3..) {
                                self.chosen = cell
                                    .button(ui, at == shown)
                                    .then_some((handle, at))
                                    .or(self.chosen);
                            }
                        });
                    }
                });
                ui.vertical(|ui| cells[shown].reasons(ui, cx, cures));
            });
        });
    }
}

impl Cell {
    fn word(&self) -> &'static str {
        ["built", "only when", "never"][self.outlook as usize]
    }

    fn heading(&self) -> String {
        format!("{} on {}: {}", self.house, self.difficulty, self.word())
    }

    fn button(&self, ui: &mut Ui, is_selected: bool) -> bool {
        let (palette, outlook) = (Palette::of(ui), self.outlook);
        let (icon, color) = [
            (Icon::Check, palette.good),
            (Icon::Clock, palette.warning),
            (Icon::Ban, palette.weak),
        ][outlook as usize];
        let button = Button::selectable(
            is_selected,
            RichText::new(widgets::with_icon(icon, self.word())).small().color(color),
        );
        widgets::cell(ui, 92.0, |ui| ui.add(button).accessible_name(self.heading()).clicked())
    }

    fn reasons(&self, ui: &mut Ui, cx: &Cx<'_>, cures: &[Cure]) {
        let (ai, reasons) = (cx.ai(), &self.reasons);
        ui.add_space(TIGHT);
        ui.spacing_mut().item_spacing.y = 0.0;
        widgets::caption(ui, &self.heading());
        if reasons.is_empty() {
            widgets::note(ui, "Nothing stands in its way.");
        }
        for ((reason, message), cure) in reasons.iter().zip(cures) {
            ui.horizontal_wrapped(|ui| {
                match reason.target(ai) {
                    Some(target) => cx.link(ui, message, || target),
                    None => _ = ui.label(message),
                }
                if let Some((label, repair)) =
                    cure.as_ref().filter(|(label, _)| problems::wrench(ui, label))
                {
                    cx.mend(label, vec![repair.clone()]);
                }
            });
        }
        if reasons.len() > MOST_REASONS {
            widgets::aside(ui, format!("and {} more", reasons.len() - MOST_REASONS));
        }
    }
}
