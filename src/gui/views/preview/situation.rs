//! The form for the state of a match.

use std::ops::RangeInclusive;
use std::sync::Arc;

use eframe::egui::{self, DragValue, Ui};
use strum::IntoEnumIterator;

use crate::engine::{AiKind, Difficulty, Kind};
use crate::gui::cache::{Memo, Revision};
use crate::gui::context::Cx;
use crate::gui::controls;
use crate::gui::widgets::{self, Choice, FoldStart, Picker};
use crate::insight::preview::{Counts, Player, Situation, Stage};

const LABEL: f32 = 132.0;

/// A situation that differs from the preset.
struct OwnSituation {
    /// The ID of the country that it is for.
    house: Arc<str>,
    situation: Situation,
}

/// The panel beside the odds.
#[derive(Default)]
pub(super) struct SituationPanel {
    stage: Stage,
    preset: Memo<(Revision, Arc<str>, Difficulty, Stage), Situation>,
    own: Option<OwnSituation>,
}

impl SituationPanel {
    /// Gives the situation that it shows.
    pub(super) fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>, player: &Player<'_>) -> Situation {
        let house = &player.country.id;
        self.own.take_if(|own| own.house != *house);
        let key = (cx.revision, house.clone(), player.difficulty, self.stage);
        let preset = self.preset.get(key, || Situation::preset(player, self.stage));
        let (mut situation, shown_stage) = match &self.own {
            Some(own) => (own.situation.clone(), None),
            None => (preset.clone(), Some(self.stage)),
        };

        let mut clicked_stage = None;
        controls::side_panel(ui, cx, "situation", 240.0, |ui| {
            widgets::caption(ui, "Situation");
            let stages = Stage::iter().map(|stage| (Some(stage), format!("{stage:?}")));
            clicked_stage = widgets::segments(ui, &shown_stage, stages).flatten();
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show(ui, |ui| form(ui, cx, &mut situation));
        });

        self.own = None;
        if let Some(stage) = clicked_stage {
            self.stage = stage;
        } else if situation != *preset {
            self.own = Some(OwnSituation { house: house.clone(), situation: situation.clone() });
        }
        situation
    }
}

fn form(ui: &mut Ui, cx: &Cx<'_>, situation: &mut Situation) {
    number_row(ui, "Tech level", &mut situation.tech_level, 1..=99);
    number_row(ui, "Attack teams alive", &mut situation.offensive_teams, 0..=999);
    number_row(ui, "Defense teams alive", &mut situation.defensive_teams, 0..=999);
    number_row(ui, "Enemy's credits", &mut situation.enemy_money, 0..=10_000_000);
    number_row(ui, "Enemy's spare power", &mut situation.enemy_spare_power, -99_999..=99_999);
    widgets::checkbox(ui, &mut situation.has_enemy, "It has picked an enemy");

    let ai = cx.ai();
    let type_name = |id: &str| widgets::type_name(&ai.rules, &Kind::TECHNOS, id).into();
    let types = || widgets::type_choices(&ai.rules, &Kind::TECHNOS);
    count_list(ui, "It owns", &mut situation.own, type_name, types);
    count_list(ui, "The enemy owns", &mut situation.enemy, type_name, types);

    let team_name = |id: &str| ai.teams.get(id).map_or(id, |team| &team.head.name).into();
    let teams = || widgets::object_choices(ai, AiKind::Team);
    count_list(ui, "Teams alive, by type", &mut situation.teams, team_name, teams);
}

fn number_row(ui: &mut Ui, name: &str, value: &mut i32, range: RangeInclusive<i32>) {
    widgets::labelled(ui, name, LABEL, |ui| {
        let field = DragValue::new(value).range(range).min_size(egui::vec2(64.0, 0.0));
        ui.add(field).accessible_name(name);
    });
}

fn count_list(
    ui: &mut Ui,
    heading: &str,
    counts: &mut Counts,
    name_of: impl Fn(&str) -> String,
    choices: impl FnOnce() -> Vec<Choice<Arc<str>>>,
) {
    widgets::fold(ui, heading, counts.len(), FoldStart::Closed, |ui| {
        if let Some(id) = Picker::new(&format!("{heading}: add"), "Add").show(ui, choices) {
            *counts.entry(id).or_default() += 1;
        }
        for (id, count) in counts {
            widgets::labelled(ui, &name_of(id), LABEL, |ui| {
                ui.add(DragValue::new(count).range(0..=999))
                    .accessible_name(format!("{heading}: {id}"));
            });
        }
    });
}
