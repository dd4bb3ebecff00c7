//! A task force, a script, a team and an AI trigger from one form.

use std::sync::Arc;

use eframe::egui::Ui;
use enum_map::EnumMap;

use super::parts::{FirstField, Footer, LABEL, file_row, members_row};
use crate::edit::{AttackPlan, EasierPercents, Provocation, UnitCount};
use crate::engine::{Argument, Difficulty, Kind};
use crate::gui::cache::Memo;
use crate::gui::context::{Cx, Dialog};
use crate::gui::theme::{GAP, NARROW_DIALOG};
use crate::gui::widgets::{self, Choice, Picker, labelled, optional};
use crate::insight::choices::{attack_quarries, buildable_units, ownable_types};
use crate::insight::tech::unlocking_building;
use crate::model::ai::Ai;
use crate::model::analysis::Stack;
use crate::model::game::LayerId;
use crate::model::rules::{Object, Rules};
use crate::model::wording::credits;

/// The width of what follows a label.
const FIELD: f32 = NARROW_DIALOG - LABEL - GAP;
const ANYONE: &str = "Whoever can build the units";
const NO_CONDITION: &str = "No condition";
const ANY_HARVESTER: &str = "The enemy has any harvester";

/// The country of a plan, and its units.
type Senders = (Option<Arc<str>>, Vec<UnitCount>);

/// The form for a new attack.
pub(crate) struct NewAttack {
    plan: AttackPlan,
    layer: LayerId,
    name_field: FirstField,
    /// Until the user chooses a condition, it follows the units.
    has_own_condition: bool,
    unlocking: Memo<Senders, Option<Arc<str>>>,
}

fn provocation_text(ai: &Ai, provocation: &Provocation) -> String {
    let name = |id| widgets::type_name(&ai.rules, &Kind::TECHNOS, id);
    match provocation {
        Provocation::OwnBuilding(id) => format!("It owns {}", name(id)),
        Provocation::Type(id) => format!("The enemy has {}", name(id)),
        Provocation::AnyHarvester => ANY_HARVESTER.into(),
    }
}

fn provocation_choices(ai: &Ai, unlocking: Option<Arc<str>>) -> Vec<Choice<Option<Provocation>>> {
    let mut choices = Vec::new();
    if let Some(own) = unlocking.map(Provocation::OwnBuilding) {
        choices.push(
            Choice::new(own.clone(), provocation_text(ai, &own)).detail("It unlocks these units"),
        );
    }
    let harvesters = Provocation::AnyHarvester.types(&ai.rules);
    if !harvesters.is_empty() {
        let any = Choice::new(Provocation::AnyHarvester, ANY_HARVESTER);
        choices.push(any.detail(harvesters.join(", ")));
    }
    for choice in widgets::choices_of_types(&ai.rules, ownable_types(ai)) {
        choices.push(choice.detail("The enemy has one").map(Provocation::Type));
    }
    optional(NO_CONDITION, choices)
}

impl NewAttack {
    /// An empty form, whose objects go to `layer` unless the user picks another.
    pub(crate) fn new(layer: LayerId) -> NewAttack {
        NewAttack {
            plan: AttackPlan::default(),
            layer,
            name_field: FirstField::default(),
            has_own_condition: false,
            unlocking: Memo::default(),
        }
    }

    /// The same with a few of one unit, sent by its owner.
    pub(crate) fn with_unit(layer: LayerId, rules: &Rules, unit: &Object) -> NewAttack {
        let mut form = NewAttack::new(layer);
        form.plan.name = format!("{} attack", unit.name().replace(',', ""));
        form.plan.members = vec![UnitCount { count: 3, unit: unit.id.clone() }];
        if let [only] = rules.owners(unit).collect::<Vec<_>>()[..] {
            form.plan.country = Some(only.id.clone());
        }
        form
    }

    /// The same for one house on one difficulty.
    pub(crate) fn for_player(mut self, country: Arc<str>, difficulty: Difficulty) -> NewAttack {
        self.plan.country = Some(country);
        self.plan.difficulties = EnumMap::from_fn(|level| level == difficulty);
        self
    }

    fn sender(&mut self, ui: &mut Ui, ai: &Ai) {
        let text = match &self.plan.country {
            Some(id) => widgets::type_name(&ai.rules, &[Kind::Country], id),
            None => ANYONE,
        };
        let choices = || optional(ANYONE, widgets::house_choices(ai));
        if let Some(country) = Picker::new("Sent by", text).width(FIELD).show(ui, choices) {
            self.plan.country = country;
        }
    }

    fn target(&mut self, ui: &mut Ui, ai: &Ai) {
        let text = ai.argument_text(Argument::Quarry, self.plan.quarry);
        let choices = || widgets::choices_of_arguments(ai, Argument::Quarry, attack_quarries(ai));
        if let Some(quarry) = Picker::new("Target", text).width(FIELD).show(ui, choices) {
            self.plan.quarry = quarry;
        }
    }

    fn condition(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let ai = cx.ai();
        let AttackPlan { country, members, provocation, .. } = &mut self.plan;
        let unlocking = self.unlocking.get((country.clone(), members.clone()), || {
            unlocking_building(cx.analysis, country.as_deref(), members)
        });
        if !self.has_own_condition {
            *provocation = unlocking.clone().map(Provocation::OwnBuilding);
        }
        let text =
            provocation.as_ref().map_or(NO_CONDITION.into(), |chosen| provocation_text(ai, chosen));
        if let Some(chosen) = Picker::new("Condition", text)
            .width(FIELD)
            .show(ui, || provocation_choices(ai, unlocking.clone()))
        {
            *provocation = chosen;
            self.has_own_condition = true;
        }
    }

    /// Smaller copies cover every difficulty, so leaving one out ends them.
    fn difficulties(&mut self, ui: &mut Ui) {
        let AttackPlan { difficulties, has_easier_copies, .. } = &mut self.plan;
        let mut toggled = None;
        labelled(ui, "Difficulty", LABEL, |ui| {
            for (level, is_on) in &*difficulties {
                let mut is_sent = *is_on || *has_easier_copies;
                if widgets::checkbox(ui, &mut is_sent, level.to_string()).changed() {
                    toggled = Some(level);
                }
            }
        });
        if let Some(level) = toggled {
            if std::mem::take(has_easier_copies) {
                *difficulties = EnumMap::from_fn(|_| true);
            }
            difficulties[level] = !difficulties[level];
        }
        labelled(ui, "", LABEL, |ui| {
            let EasierPercents { easy, normal } = EasierPercents::USUAL;
            let text = format!("Smaller copies for Easy ({easy}%) and Normal ({normal}%)");
            let checkbox = widgets::checkbox(ui, has_easier_copies, text);
            if checkbox.accessible_name("Smaller copies").changed() {
                *difficulties =
                    EnumMap::from_fn(|level| level == Difficulty::Hard || !*has_easier_copies);
            }
        });
    }
}

impl Dialog for NewAttack {
    fn title(&self) -> String {
        "New attack".into()
    }

    fn show(&mut self, ui: &mut Ui, cx: &Cx<'_>) {
        let ai = cx.ai();
        labelled(ui, "Name", LABEL, |ui| {
            self.name_field.show(ui, "Attack name", &mut self.plan.name, "Harvester raid");
        });
        labelled(ui, "Sent by", LABEL, |ui| self.sender(ui, ai));
        let units = || buildable_units(ai, self.plan.country.as_deref());
        members_row(ui, ai, &mut self.plan.members, FIELD, units);
        labelled(ui, "Target", LABEL, |ui| self.target(ui, ai));
        labelled(ui, "Condition", LABEL, |ui| self.condition(ui, cx));
        self.difficulties(ui);
        file_row(ui, cx, &mut self.layer, Stack::Ai);

        let checked = self.plan.check(ai.engine());
        let remark = match &checked {
            Ok(()) => format!("The team costs {}.", credits(self.plan.cost(&ai.rules))),
            Err(refusal) => refusal.to_string(),
        };
        widgets::note(ui, remark);
        if Footer::new("Create").ready_if(checked.is_ok()).show(ui, cx) {
            let plan = self.plan.clone();
            let layer = self.layer;
            cx.change(move |editor| editor.new_attack(&plan, layer));
        }
    }
}
