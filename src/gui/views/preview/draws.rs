//! Each AI trigger's chance at the next draw, what stops the rest, and the units that result.

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::{self, Ui};
use rustc_hash::FxHashSet;
use strum::{EnumIter, IntoEnumIterator};

use crate::edit::{AiTriggerEdit, Destination};
use crate::engine::FRAMES_PER_SECOND;
use crate::engine::{AiKind, AiTriggerField, Difficulty};
use crate::gui::context::Cx;
use crate::gui::theme::ROW;
use crate::gui::widgets::Squad;
use crate::gui::widgets::{self, ColumnHead, FoldStart, NumberInput};
use crate::insight::listing::Filter;
use crate::insight::preview::{Budget, Draw, Odds, Player, Situation};
use crate::model::ai::{Ai, AiTrigger, Handle, Id};
use crate::model::analysis::{AiName, Target};
use crate::model::rules::ObjectId;
use crate::model::wording::{credits, plural};

/// Up to this many AI triggers that are ruled out are listed without a click.
const FEW: usize = 12;
/// Of one group of those, before it scrolls.
const MOST_ROWS: usize = 9;
const LEAST_WIDTH_FOR_UNITS: f32 = 520.0;

/// Everything that the user chooses about the odds.
#[derive(Clone, PartialEq)]
pub(super) struct OddsQuestion {
    pub(super) house: Arc<str>,
    pub(super) difficulty: Difficulty,
    pub(super) situation: Situation,
    pub(super) filter: String,
}

#[derive(Clone, Copy, PartialEq, EnumIter)]
enum DrawColumn {
    AiTrigger,
    Chance,
    Weight,
    Cost,
    Units,
}

impl DrawColumn {
    fn head(self) -> ColumnHead<'static> {
        match self {
            DrawColumn::AiTrigger => ColumnHead::shared("AI trigger"),
            DrawColumn::Chance => ColumnHead::fixed("Chance", 64.0),
            DrawColumn::Weight => ColumnHead::fixed("Weight", 60.0),
            DrawColumn::Cost => ColumnHead::fixed("Cost", 58.0),
            DrawColumn::Units => ColumnHead::shared("Units"),
        }
    }
}

#[derive(Clone, Copy, EnumIter)]
enum MixColumn {
    Unit,
    Count,
}

impl MixColumn {
    fn head(self) -> ColumnHead<'static> {
        match self {
            MixColumn::Unit => ColumnHead::shared("Unit"),
            MixColumn::Count => ColumnHead::shared("Count"),
        }
    }
}

/// What the user is doing with one row's weight.
struct WeightInput {
    trigger: Id<AiTrigger>,
    input: NumberInput,
}

/// The answer to an [`OddsQuestion`] in one scenario.
pub(super) struct DrawTable {
    ai: Arc<Ai>,
    house: Arc<str>,
    difficulty: Difficulty,
    odds: Odds,
    /// The positions of the draws that pass the filter.
    shown: Vec<usize>,
    /// The AI triggers that pass the filter and are ruled out, by what rules them out.
    by_gate: BTreeMap<&'static str, Vec<Id<AiTrigger>>>,
    /// Each unit with its average count, the most frequent first.
    mix: Vec<(ObjectId, f64)>,
}

impl DrawTable {
    /// `None` if the house does not play in that scenario.
    pub(super) fn of(ai: Arc<Ai>, question: &OddsQuestion) -> Option<DrawTable> {
        let difficulty = question.difficulty;
        let odds = Player::called(&ai, &question.house, difficulty).ok()?.odds(&question.situation);
        let filter = Filter { text: question.filter.clone(), ..Filter::default() };
        let passing: FxHashSet<Handle> =
            filter.rows(&ai, AiKind::AiTrigger, None).into_iter().collect();

        let mut by_gate: BTreeMap<&str, Vec<Id<AiTrigger>>> = BTreeMap::new();
        for &(trigger, obstacle) in &odds.stopped {
            if passing.contains(&trigger.into()) {
                by_gate.entry(obstacle.gate()).or_default().push(trigger);
            }
        }
        let mut shown = Vec::new();
        for (position, draw) in odds.draws.iter().enumerate() {
            if passing.contains(&draw.trigger.into()) {
                shown.push(position);
            }
        }
        Some(DrawTable {
            mix: odds.expected_units(),
            ai,
            house: question.house.clone(),
            difficulty,
            odds,
            shown,
            by_gate,
        })
    }

    fn trigger_link(&self, ui: &mut Ui, cx: &Cx<'_>, trigger: Id<AiTrigger>) {
        let head = &self.ai[trigger].head;
        cx.link(ui, &head.name, || Target::ai(&self.ai, trigger));
        // Real mods give many AI triggers one short name.
        widgets::id(ui, &head.id);
    }

    fn squads(&self, draw: &Draw) -> Vec<Squad> {
        let rules = &self.ai.rules;
        draw.units
            .iter()
            .filter_map(|&(count, unit)| {
                Squad::of(rules, &rules[unit], count, rules.country(&self.house))
            })
            .collect()
    }

    fn show_summary(&self, ui: &mut Ui) {
        let mut eligible = plural(self.odds.draws.len(), "eligible AI trigger");
        if self.shown.len() < self.odds.draws.len() {
            eligible = format!("{} of {eligible}", self.shown.len());
        }
        widgets::caption(ui, &format!("{eligible} in a {} game", self.ai.scenario.mode));

        let cost = credits(self.odds.expected_cost().round() as i64);
        let pace = match Budget::of(&self.ai.rules, self.difficulty).frames_between_draws {
            Some(frames) => format!(", one every {:.1} s", f64::from(frames) / FRAMES_PER_SECOND),
            None => String::new(),
        };
        widgets::note(ui, format!("{} About {cost} per draw{pace}.", self.odds.pass));
    }

    /// The chances follow a weight while it is dragged.
    pub(super) fn show_chances(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        self.show_summary(ui);
        let Some(WeightInput { trigger, input }) = self.show_rows(ui, cx) else { return };
        match input {
            NumberInput::Dragging(weight) => {
                self.odds.try_weight(trigger, weight);
                self.mix = self.odds.expected_units();
            }
            NumberInput::Final(weight) => {
                let triggers = [AiName::of(&self.ai, trigger)];
                let edits = [AiTriggerEdit::Number(AiTriggerField::StartWeight, weight)];
                cx.change(move |editor| {
                    editor.edit_triggers(&triggers, &edits, &Destination::WinningLayer)
                });
            }
        }
    }

    fn show_rows(&self, ui: &mut Ui, cx: &Cx<'_>) -> Option<WeightInput> {
        let best = self.odds.draws.iter().map(|draw| draw.chance).fold(0.0, f64::max);
        let shows_units = ui.available_width() >= LEAST_WIDTH_FOR_UNITS;
        let columns =
            DrawColumn::iter().filter(|&column| shows_units || column != DrawColumn::Units);
        let mut weight_input = None;
        let cell = |ui: &mut Ui, &position: &usize, column: DrawColumn| {
            let draw = &self.odds.draws[position];
            match column {
                DrawColumn::AiTrigger => self.trigger_link(ui, cx, draw.trigger),
                DrawColumn::Chance => {
                    let percent = format!("{:.1}%", draw.chance * 100.0);
                    widgets::bar(ui, draw.chance / best, &percent)
                        .on_hover_text(widgets::squads_text(&self.squads(draw)));
                }
                DrawColumn::Weight => {
                    let name = format!("Weight of {}", self.ai[draw.trigger].head.name);
                    if let Some(input) = widgets::live_number(ui, &name, draw.weight, 0..=1_000_000)
                    {
                        weight_input = Some(WeightInput { trigger: draw.trigger, input });
                    }
                }
                DrawColumn::Cost => widgets::clipped(ui, credits(draw.cost)),
                DrawColumn::Units => widgets::squads(ui, &self.squads(draw)),
            }
        };
        let name = self.ai.scenario.to_string();
        widgets::simple_table(ui, &name, columns, DrawColumn::head, &self.shown, cell);
        weight_input
    }

    pub(super) fn show_stopped(&self, ui: &mut Ui, cx: &Cx<'_>) {
        let count: usize = self.by_gate.values().map(Vec::len).sum();
        widgets::caption(ui, &format!("{} ruled out", plural(count, "AI trigger")));
        let start = if count <= FEW { FoldStart::Open } else { FoldStart::Closed };
        egui::ScrollArea::vertical().id_salt("stopped").auto_shrink(false).show(ui, |ui| {
            for (gate, triggers) in &self.by_gate {
                widgets::fold(ui, gate, triggers.len(), start, |ui| {
                    self.show_group(ui, cx, gate, triggers);
                });
            }
        });
    }

    fn show_group(&self, ui: &mut Ui, cx: &Cx<'_>, gate: &str, triggers: &[Id<AiTrigger>]) {
        let height = ROW * triggers.len().min(MOST_ROWS) as f32;
        ui.allocate_ui(egui::vec2(ui.available_width(), height), |ui| {
            widgets::virtual_list(ui, gate, ROW, triggers.len(), None, |ui, position| {
                widgets::cell(ui, ui.available_width(), |ui| {
                    ui.set_height(ROW);
                    self.trigger_link(ui, cx, triggers[position]);
                });
            });
        });
    }

    pub(super) fn show_mix(&self, ui: &mut Ui, cx: &Cx<'_>) {
        widgets::caption(ui, "Units per draw, on average");
        let most = self.mix.first().map_or(1.0, |&(_, count)| count);
        let cell = |ui: &mut Ui, &(unit, count): &(ObjectId, f64), column: MixColumn| match column {
            MixColumn::Unit => cx.type_link(ui, &self.ai.rules[unit], None),
            MixColumn::Count => {
                widgets::bar(ui, count / most, &format!("{count:.2}"));
            }
        };
        widgets::simple_table(ui, "mix", MixColumn::iter(), MixColumn::head, &self.mix, cell);
    }
}
