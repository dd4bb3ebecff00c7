//! Each trigger's chance at the next draw, and what stops the rest.

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::{self, Ui};
use rustc_hash::FxHashSet;
use strum::IntoEnumIterator;

use super::situation;
use crate::edit::AiTriggerEdit;
use crate::engine::{AiKind, AiTriggerField, Difficulty};
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::theme::ROW;
use crate::gui::widgets;
use crate::insight::balance::FRAMES_PER_SECOND;
use crate::insight::listing::Filter;
use crate::insight::preview::{Budget, Draw, Odds, Player, Situation, Stage};
use crate::model::ai::{Ai, AiTrigger, Id};
use crate::model::analysis::{AiName, Target};
use crate::model::rules::ObjectId;
use crate::model::wording::{credits, plural};

#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumIter)]
enum Beside {
    #[default]
    #[strum(to_string = "Not eligible")]
    Stopped,
    #[strum(to_string = "Unit mix")]
    Mix,
    #[strum(to_string = "Campaign beside skirmish")]
    OtherMode,
}

/// Up to this many triggers that are ruled out are listed without a click.
const FEW: usize = 12;

struct Table {
    ai: Arc<Ai>,
    odds: Odds,
    /// Positions among the draws that pass the filter.
    shown: Vec<usize>,
    by_gate: BTreeMap<&'static str, Vec<Id<AiTrigger>>>,
    mix: Vec<(ObjectId, f64)>,
}

/// With the house, and the text of the filter.
type Key = (Revision, Arc<str>, Difficulty, Situation, String);

#[derive(Default)]
pub struct OddsPage {
    stage: Stage,
    text: String,
    beside: Beside,
    preset: Memo<(Revision, Arc<str>, Difficulty, Stage), Situation>,
    /// The user's own situation, with the house that it is for.
    edited: Option<(Arc<str>, Situation)>,
    tables: [Memo<Key, Option<Table>>; 2],
}

impl Table {
    fn of(ai: Arc<Ai>, (_, house, difficulty, situation, text): &Key) -> Option<Table> {
        let odds = Player::called(&ai, house, *difficulty).ok()?.odds(situation);
        let mut by_gate = BTreeMap::<_, Vec<_>>::new();
        let filter = Filter { text: text.clone(), ..Filter::default() };
        let passing: FxHashSet<_> = filter.rows(&ai, AiKind::AiTrigger, None).into_iter().collect();
        for &(trigger, obstacle) in
            odds.stopped.iter().filter(|&&(trigger, _)| passing.contains(&trigger.into()))
        {
            by_gate.entry(obstacle.gate()).or_default().push(trigger);
        }
        let shown = (0..odds.draws.len())
            .filter(|&at| passing.contains(&odds.draws[at].trigger.into()))
            .collect();
        Some(Table { mix: odds.expected_units(), ai, odds, shown, by_gate })
    }

    fn link(&self, ui: &mut Ui, cx: &Cx<'_>, trigger: Id<AiTrigger>) {
        cx.link(ui, &self.ai[trigger].head.name, || Target::ai(&self.ai, trigger));
        // Real mods give many triggers one short name.
        widgets::id(ui, &self.ai[trigger].head.id);
    }

    fn units(&self, draw: &Draw) -> String {
        draw.units
            .iter()
            .map(|&(count, unit)| format!("{count}× {}", self.ai.rules[unit].name()))
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn draws(&mut self, ui: &mut Ui, cx: &Cx<'_>, player: &Player<'_>) {
        let (scenario, draws) = (self.ai.scenario, &self.odds.draws);
        let passing = if self.shown.len() < draws.len() {
            format!("{} of ", self.shown.len())
        } else {
            String::new()
        };
        widgets::caption(
            ui,
            &format!(
                "{passing}{} in a {} game",
                plural(draws.len(), "eligible trigger"),
                scenario.mode
            ),
        );
        let frames = Budget::of(&self.ai.rules, player.difficulty).frames_between_draws;
        let pace = frames
            .map(|frames| format!(", one every {:.1} s", f64::from(frames) / FRAMES_PER_SECOND))
            .unwrap_or_default();
        widgets::note(
            ui,
            format!(
                "{} About {} per draw{pace}.",
                self.odds.pass,
                credits(self.odds.expected_cost().round() as i64)
            ),
        );
        let best = draws.iter().map(|draw| draw.chance).fold(0.0, f64::max);
        let mut dragged = None;
        let columns =
            [("Trigger", 0.0), ("Chance", 64.0), ("Weight", 60.0), ("Cost", 58.0), ("Units", 0.0)];
        let columns = &columns[..if ui.available_width() < 520.0 { 4 } else { 5 }];
        widgets::simple_table(
            ui,
            &scenario.to_string(),
            columns,
            self.shown.len(),
            |ui, row, column| {
                let draw = &draws[self.shown[row]];
                let name = &self.ai[draw.trigger].head.name;
                match column {
                    0 => self.link(ui, cx, draw.trigger),
                    1 => {
                        _ = widgets::bar(
                            ui,
                            draw.chance / best,
                            &format!("{:.1}%", draw.chance * 100.0),
                        )
                        .on_hover_text(self.units(draw));
                    }
                    2 => {
                        dragged = widgets::live_number(
                            ui,
                            &format!("Weight of {name}"),
                            draw.weight,
                            0..=1_000_000,
                        )
                        .map(|new| (draw.trigger, new))
                        .or(dragged);
                    }
                    3 => _ = ui.label(credits(draw.cost)),
                    _ => widgets::aside(ui, self.units(draw)),
                }
            },
        );
        match dragged {
            Some((trigger, (weight, true))) => {
                let edit = AiTriggerEdit::Number(AiTriggerField::StartWeight, weight);
                let (triggers, edits) = ([AiName::of(&self.ai, trigger)], [edit]);
                cx.change(move |editor| editor.edit_triggers(&triggers, &edits, &[]));
            }
            Some((trigger, (weight, false))) => {
                self.odds.try_weight(trigger, weight);
                self.mix = self.odds.expected_units();
            }
            None => {}
        }
    }

    fn stopped(&self, ui: &mut Ui, cx: &Cx<'_>) {
        let count: usize = self.by_gate.values().map(Vec::len).sum();
        widgets::caption(ui, &format!("{} ruled out", plural(count, "trigger")));
        egui::ScrollArea::vertical().id_salt("stopped").auto_shrink(false).show(ui, |ui| {
            for (gate, triggers) in &self.by_gate {
                widgets::fold(ui, gate, triggers.len(), count <= FEW, |ui| {
                    ui.allocate_ui(
                        egui::vec2(ui.available_width(), ROW * triggers.len().min(9) as f32),
                        |ui| {
                            let row = |ui: &mut Ui, at: usize| {
                                _ = widgets::cell(ui, ui.available_width(), |ui| {
                                    (ui.set_height(ROW), self.link(ui, cx, triggers[at]))
                                });
                            };
                            widgets::virtual_list(ui, gate, ROW, triggers.len(), None, row);
                        },
                    );
                });
            }
        });
    }

    fn mix(&self, ui: &mut Ui, cx: &Cx<'_>) {
        widgets::caption(ui, "Units per draw, on average");
        widgets::simple_table(
            ui,
            "mix",
            &[("Unit", 0.0), ("Count", 0.0)],
            self.mix.len(),
            |ui, row, column| {
                let unit = &self.ai.rules[self.mix[row].0];
                let count = self.mix[row].1;
                match column {
                    0 => cx.type_link(ui, unit, None),
                    _ => _ = widgets::bar(ui, count / self.mix[0].1, &format!("{count:.2}")),
                }
            },
        );
    }
}

impl OddsPage {
    fn situation(&mut self, ui: &mut Ui, cx: &Cx<'_>, player: &Player<'_>) -> Situation {
        let house = &player.country.id;
        self.edited.take_if(|(of, _)| of != house);
        let preset =
            self.preset.get((cx.revision, house.clone(), player.difficulty, self.stage), || {
                Situation::preset(player, self.stage)
            });
        let mut situation = self.edited.as_ref().map_or(&*preset, |(_, edited)| edited).clone();
        let mut stage = None;
        widgets::side_panel(ui, cx, "situation", 240.0, |ui| {
            widgets::caption(ui, "Situation");
            let stages = Stage::iter().map(|stage| (Some(stage), format!("{stage:?}")));
            stage = widgets::segments(ui, self.edited.is_none().then_some(self.stage), stages)
                .flatten();
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| situation::form(ui, cx, &mut situation));
        });
        self.edited =
            (stage.is_none() && situation != *preset).then(|| (house.clone(), situation.clone()));
        self.stage = stage.unwrap_or(self.stage);
        situation
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, player: &Player<'_>) {
        let key = (
            cx.revision,
            player.country.id.clone(),
            player.difficulty,
            self.situation(ui, cx, player),
            self.text.clone(),
        );
        let [here, other] = &mut self.tables;
        let scenario = cx.analysis.scenario;
        let Some(table) = here.get(key.clone(), || Table::of(cx.analysis.ai_in(scenario), &key))
        else {
            return;
        };
        widgets::page(ui, |ui| {
            widgets::spread(
                ui,
                |ui| {
                    _ = widgets::filter_box(
                        ui,
                        "Trigger, team or unit",
                        &mut self.text,
                        220.0,
                        cx.wants_filter(),
                    );
                },
                |ui| widgets::tabs(ui, &mut self.beside, Beside::iter()),
            );
            let share = if self.beside == Beside::OtherMode {
                0.5
            } else {
                (1.0 - 230.0 / ui.available_width()).min(0.72)
            };
            widgets::split(ui, share, |left, right| {
                table.draws(left, cx, player);
                match self.beside {
                    Beside::Stopped => table.stopped(right, cx),
                    Beside::Mix => table.mix(right, cx),
                    Beside::OtherMode => match other.get(key.clone(), || {
                        Table::of(cx.analysis.ai_in(scenario.in_mode(scenario.mode.other())), &key)
                    }) {
                        Some(other) => other.draws(right, cx, player),
                        None => widgets::note(right, "This house does not play in the other mode."),
                    },
                }
            });
        });
    }
}
