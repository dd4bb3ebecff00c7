//! Lists of map triggers and of variables, and what is on a cell.

use std::collections::BTreeMap;

use crate::engine::Kind;
use crate::insight::picture::MapPicture;
use crate::model::ai::{Ai, House, MapCell, TagId, Trigger, TriggerId, Variable};
use crate::model::analysis::{Query, Target};
use crate::model::scripting::StepList;

/// Which map triggers a list shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TriggerFilter {
    /// Words of its name, its ID or any of its clauses.
    pub text: String,
    /// Whom it acts for.
    pub owner: Option<House>,
    /// Only those that fire on no difficulty.
    pub never_fires: bool,
    /// Only those that start disabled.
    pub starts_disabled: bool,
    /// Only those that create or reinforce a team.
    pub raises_team: bool,
}

impl TriggerFilter {
    /// In the order of their rows.
    pub fn rows(&self, ai: &Ai) -> Vec<TriggerId> {
        let logic = ai.logic();
        let query = Query::new(&self.text);
        let matches_text = |trigger: &Trigger| {
            let clauses: Vec<String> =
                trigger.all_steps().map(|step| ai.step_clause(trigger, step)).collect();
            let mut texts = vec![&*trigger.name, &*trigger.id];
            texts.extend(clauses.iter().map(String::as_str));
            texts.extend(trigger.all_steps().filter_map(|step| Some(&*ai[step.team?].head.id)));
            query.matches(&texts)
        };
        let passes = |&(id, trigger): &(TriggerId, &Trigger)| {
            self.owner.as_ref().is_none_or(|owner| trigger.owner == *owner)
                && (!self.never_fires || logic.blocker(id).is_some())
                && (!self.starts_disabled || trigger.is_disabled)
                && (!self.raises_team
                    || trigger.actions.iter().any(|step| step.raised_team().is_some()))
                && (query.is_empty() || matches_text(trigger))
        };
        logic.iter().filter(passes).map(|(id, _)| id).collect()
    }
}

/// A variable with all that touches it in the open map. Each user has its name and its place.
pub struct VariableUse {
    /// Which it is.
    pub variable: Variable,
    /// The triggers and scripts that set or clear it.
    pub writers: Vec<(String, Target)>,
    /// The triggers that wait for it.
    pub readers: Vec<(String, Target)>,
}

impl VariableUse {
    /// Each that the map names or uses, the locals first.
    pub fn all(ai: &Ai) -> Vec<VariableUse> {
        let mut all = BTreeMap::new();
        let mut add = |variable, list: Option<StepList>, user: Option<(String, Target)>| {
            let found = all.entry(variable).or_insert(VariableUse {
                variable,
                writers: Vec::new(),
                readers: Vec::new(),
            });
            let users = if list == Some(StepList::Events) {
                &mut found.readers
            } else {
                &mut found.writers
            };
            users.extend(user.filter(|user| !users.contains(user)));
        };
        let locals = (0..ai.engine().limits.variables).map(Variable::Local);
        for variable in locals.filter(|&local| ai.variable_row(local).is_some()) {
            add(variable, None, None);
        }
        for (id, trigger) in ai.logic().iter() {
            for step in trigger.all_steps() {
                if let Some(variable) = Variable::of_step(step) {
                    add(
                        variable,
                        Some(step.list),
                        Some((trigger.name.to_string(), Target::map_trigger(ai, id))),
                    );
                }
            }
        }
        for script in ai.scripts_of_map() {
            for variable in ai[script].lines.iter().filter_map(|line| Variable::of_line(ai, line)) {
                add(
                    variable,
                    None,
                    Some((format!("Script {}", ai[script].head.name), Target::ai(ai, script))),
                );
            }
        }
        all.into_values().collect()
    }
}

/// What is on one cell of the map.
pub struct CellDescription {
    /// One for each thing.
    pub lines: Vec<String>,
    /// Where a click leads: to the trigger of a tag, or else to the type of what stands there.
    pub target: Option<Target>,
}

/// Looks at the objects, the tags and the ground.
pub fn describe_cell(ai: &Ai, picture: &MapPicture, cell: MapCell) -> CellDescription {
    let logic = ai.logic();
    let mut lines = Vec::new();
    let mut tags: Vec<TagId> = Vec::new();
    let mut target = None;
    if let Some(placed) = picture.occupant(cell).and_then(|position| logic.objects.get(position)) {
        let known = placed.type_id.map(|id| &ai.rules[id]);
        let name = known.map_or("An unknown type", |object| object.name());
        lines.push(format!("{name} of {}", ai.house_text(&placed.owner)));
        target = known.map(|object| Target::rules(&object.id, None));
        tags.extend(placed.tag);
    }
    tags.extend(
        logic.cell_tags.iter().filter(|tagged| tagged.cell == cell).filter_map(|tagged| tagged.tag),
    );
    for &tag in tags.iter().rev() {
        lines.push(format!("Tag: {}", logic[tag].name));
        target =
            logic[tag].chain.first().map(|&trigger| Target::map_trigger(ai, trigger)).or(target);
    }
    if let Some(ground) = picture.terrain.ground(cell) {
        let overlay = ground.overlay.and_then(|at| ai.rules.at(Kind::Overlay, at.into()));
        lines.extend(overlay.map(|overlay| overlay.name().to_owned()));
        let outside =
            if picture.terrain.is_playable(cell) { "" } else { ", outside the playable area" };
        lines.push(format!("Cell {cell}, height {}{outside}", ground.level));
    }
    CellDescription { lines, target }
}
