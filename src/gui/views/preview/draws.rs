//! What the next draw may bring, what stops the rest, and the units that result.

use std::collections::BTreeMap;
use std::sync::Arc;

use eframe::egui::{self, Ui};
use lucide_icons::Icon;
use rustc_hash::FxHashSet;
use strum::{EnumIter, IntoEnumIterator};

use super::triggers::trigger_list;
use crate::edit::AiTriggerEdit;
use crate::engine::{AiKind, AiTriggerField, Difficulty, FRAMES_PER_SECOND};
use crate::gui::context::Cx;
use crate::gui::dialogs;
use crate::gui::widgets::{self, ColumnHead, FoldStart, NumberInput, Squad};
use crate::insight::check::Severity;
use crate::insight::listing::Filter;
use crate::insight::preview::{
    Budget, Drawn, Group, Grouping, Odds, Player, ShareQuestion, Situation,
};
use crate::model::ai::{Ai, AiTrigger, Handle, Id};
use crate::model::analysis::{AiName, Query, Target};
use crate::model::rules::ObjectId;
use crate::model::wording::{credits, percent, plural};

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
    pub(super) grouping: Grouping,
}

#[derive(Clone, Copy, PartialEq, EnumIter)]
enum DrawColumn {
    Name,
    Chance,
    Weight,
    Cost,
    AiTriggers,
    Units,
    Share,
}

impl DrawColumn {
    fn head(self) -> ColumnHead<'static> {
        match self {
            DrawColumn::Name => ColumnHead::shared("Name"),
            DrawColumn::AiTriggers => ColumnHead::fixed("AI triggers", 72.0),
            DrawColumn::Share => ColumnHead::fixed("", 30.0),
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
    question: OddsQuestion,
    odds: Odds,
    groups: Vec<Group>,
    /// The positions of the groups that pass the filter.
    shown: Vec<usize>,
    /// How many of the draws pass it.
    passing_draws: usize,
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
        let passes = |position: &usize| passing.contains(&odds.draws[*position].trigger.into());
        let groups = odds.by(&ai, question.grouping);
        let query = Query::new(&question.filter);
        let is_named = |group: &Group| query.matches(&[group.drawn.id(&ai), group.drawn.name(&ai)]);
        let mut shown: Vec<usize> = (0..groups.len()).filter(|&at| is_named(&groups[at])).collect();
        // Where no row is named itself, those are meant that the filter finds through their links.
        if shown.is_empty() || question.grouping == Grouping::AiTrigger {
            shown = (0..groups.len()).filter(|&at| groups[at].draws.iter().any(passes)).collect();
        }
        let passing_draws = (0..odds.draws.len()).filter(passes).count();
        Some(DrawTable {
            mix: odds.expected_units(),
            ai,
            question: question.clone(),
            odds,
            groups,
            shown,
            passing_draws,
            by_gate,
        })
    }

    fn squads(&self, group: &Group) -> Vec<Squad> {
        match group.drawn {
            Drawn::Object(handle) if handle.kind != AiKind::Script => {
                Squad::all_of(&self.ai, handle)
            }
            _ => Vec::new(),
        }
    }

    fn name_cell(&self, ui: &mut Ui, cx: &Cx<'_>, group: &Group) {
        let ai = &*self.ai;
        if group.is_wasted {
            widgets::severity_mark(ui, Severity::Warning)
                .on_hover_text("It never starts, so these draws are wasted.");
        }
        match group.drawn {
            Drawn::Unit(unit) => cx.type_link(ui, &ai.rules[unit], None),
            Drawn::Object(handle) => {
                cx.link(ui, &ai.head(handle).name, || Target::ai(ai, handle));
                if ai.has_vague_name(handle) {
                    widgets::id(ui, &ai.head(handle).id);
                }
            }
        }
    }

    fn share_button(&self, ui: &mut Ui, cx: &Cx<'_>, group: &Group) {
        let name = format!("Set the share of {}", group.drawn.name(&self.ai));
        if widgets::icon_button(ui, Icon::Percent, &name).clicked() {
            let OddsQuestion { house, difficulty, situation, grouping, .. } = self.question.clone();
            let id = group.drawn.id(&self.ai).clone();
            cx.open(dialogs::SetShare::new(
                ShareQuestion { house, difficulty, situation, grouping, id },
                group.chance,
            ));
        }
    }

    /// A share is set only in the scenario on show.
    fn has_column(&self, cx: &Cx<'_>, column: DrawColumn, width: f32) -> bool {
        let grouping = self.question.grouping;
        match column {
            DrawColumn::Name | DrawColumn::Chance => true,
            DrawColumn::Weight | DrawColumn::Cost => grouping == Grouping::AiTrigger,
            DrawColumn::AiTriggers => grouping != Grouping::AiTrigger,
            DrawColumn::Units => {
                width >= LEAST_WIDTH_FOR_UNITS
                    && !matches!(grouping, Grouping::Script | Grouping::Unit)
            }
            DrawColumn::Share => self.ai.scenario == cx.analysis.scenario,
        }
    }

    fn show_summary(&self, ui: &mut Ui) {
        let mut eligible = plural(self.odds.draws.len(), "eligible AI trigger");
        if self.passing_draws < self.odds.draws.len() {
            eligible = format!("{} of {eligible}", self.passing_draws);
        }
        widgets::caption(ui, &format!("{eligible} in a {} game", self.ai.scenario.mode));

        let cost = credits(self.odds.expected_cost().round() as i64);
        let pace = match Budget::of(&self.ai.rules, self.question.difficulty).frames_between_draws {
            Some(frames) => format!(", one every {:.1} s", f64::from(frames) / FRAMES_PER_SECOND),
            None => String::new(),
        };
        let mut text = format!("{} About {cost} per draw{pace}.", self.odds.pass);
        if self.odds.wasted_share() > 0.0 {
            text += &format!(
                " {} are wasted on teams that never start.",
                percent(self.odds.wasted_share())
            );
        }
        widgets::note(ui, text);
    }

    /// The chances follow a weight while it is dragged.
    pub(super) fn show_chances(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        self.show_summary(ui);
        let Some(WeightInput { trigger, input }) = self.show_rows(ui, cx) else { return };
        match input {
            NumberInput::Dragging(weight) => {
                self.odds.try_weight(trigger, weight);
                for group in &mut self.groups {
                    group.chance =
                        group.draws.iter().map(|&position| self.odds.draws[position].chance).sum();
                }
                self.mix = self.odds.expected_units();
            }
            NumberInput::Final(weight) => {
                let triggers = [AiName::of(&self.ai, trigger)];
                let edits = [AiTriggerEdit::Number(AiTriggerField::StartWeight, weight)];
                let destination = cx.destination();
                cx.change(move |editor| editor.edit_triggers(&triggers, &edits, &destination));
            }
        }
    }

    fn show_rows(&self, ui: &mut Ui, cx: &Cx<'_>) -> Option<WeightInput> {
        let best = self.groups.iter().map(|group| group.chance).fold(0.0, f64::max);
        let width = ui.available_width();
        let columns = DrawColumn::iter().filter(|&column| self.has_column(cx, column, width));
        let mut weight_input = None;
        let cell = |ui: &mut Ui, &position: &usize, column: DrawColumn| {
            let group = &self.groups[position];
            let draw = &self.odds.draws[group.draws[0]];
            match column {
                DrawColumn::Name => self.name_cell(ui, cx, group),
                DrawColumn::Chance => {
                    widgets::bar(ui, group.chance / best, &percent(group.chance));
                }
                DrawColumn::Weight => {
                    let name = format!("Weight of {}", self.ai[draw.trigger].head.name);
                    if let Some(input) = widgets::live_number(ui, &name, draw.weight, 0..=1_000_000)
                    {
                        weight_input = Some(WeightInput { trigger: draw.trigger, input });
                    }
                }
                DrawColumn::Cost => widgets::clipped(ui, credits(draw.cost)),
                DrawColumn::AiTriggers => widgets::clipped(ui, group.draws.len().to_string()),
                DrawColumn::Units => widgets::squads(ui, &self.squads(group)),
                DrawColumn::Share => self.share_button(ui, cx, group),
            }
        };
        let name = format!("{} by {}", self.ai.scenario, self.question.grouping);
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
                    ui.push_id(gate, |ui| trigger_list(ui, cx, &self.ai, triggers, MOST_ROWS));
                });
            }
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
