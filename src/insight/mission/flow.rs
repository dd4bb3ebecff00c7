//! What leads to a map trigger, a team or an ending, and what it sets off.

use strum::IntoEnumIterator;

use crate::engine::{Mission, action};
use crate::model::ai::{Ai, AiTrigger, Ending, Id, Step, Team, TriggerId, Variable};
use crate::model::analysis::Target;
use crate::model::scripting::StepList;

/// A box of the diagram.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is named for what it holds")]
pub enum FlowNode {
    MapTrigger(TriggerId),
    Team(Id<Team>),
    AiTrigger(Id<AiTrigger>),
    Ending(Ending),
}

impl FlowNode {
    /// What stands in the box.
    pub fn title(self, ai: &Ai) -> String {
        match self {
            FlowNode::MapTrigger(id) => ai.logic()[id].name.to_string(),
            FlowNode::Team(id) => ai[id].head.name.to_string(),
            FlowNode::AiTrigger(id) => ai[id].head.name.to_string(),
            FlowNode::Ending(ending) => ending.to_string(),
        }
    }

    /// A line that says more.
    pub fn summary(self, ai: &Ai) -> String {
        match self {
            FlowNode::MapTrigger(id) => ai.map_trigger_sentence(&ai.logic()[id]),
            FlowNode::Team(id) => ai.summary(id.into()),
            FlowNode::AiTrigger(id) => ai.trigger_sentence(&ai[id]),
            FlowNode::Ending(_) => "The mission ends.".into(),
        }
    }

    /// Where a click leads.
    pub fn target(self, ai: &Ai) -> Option<Target> {
        match self {
            FlowNode::MapTrigger(id) => Some(Target::map_trigger(ai, id)),
            FlowNode::Team(id) => Some(Target::ai(ai, id)),
            FlowNode::AiTrigger(id) => Some(Target::ai(ai, id)),
            FlowNode::Ending(_) => None,
        }
    }

    /// Whether it is a map trigger that fires on no difficulty.
    pub fn is_dead(self, ai: &Ai) -> bool {
        matches!(self, FlowNode::MapTrigger(id) if ai.logic().blocker(id).is_some())
    }
}

/// An arrow of the diagram.
#[derive(Clone, Debug, PartialEq)]
pub struct FlowLink {
    /// What acts.
    pub from: FlowNode,
    /// What it acts on.
    pub to: FlowNode,
    /// How: "enables", "sets Bridge down".
    pub verb: String,
}

/// The arrows into one box, and out of it.
pub struct Flow {
    /// The box in the middle.
    pub node: FlowNode,
    /// What leads to it.
    pub causes: Vec<FlowLink>,
    /// What it sets off.
    pub effects: Vec<FlowLink>,
}

/// Gathers the arrows that touch one box.
struct Links<'a> {
    ai: &'a Ai,
    flow: Flow,
    /// Each variable that a trigger waits for.
    readers: Vec<(Variable, TriggerId)>,
}

impl Links<'_> {
    fn add(&mut self, from: FlowNode, to: FlowNode, verb: &str) {
        let list = match (from == self.flow.node, to == self.flow.node) {
            (true, false) => &mut self.flow.effects,
            (false, true) => &mut self.flow.causes,
            (true, true) | (false, false) => return,
        };
        let link = FlowLink { from, to, verb: verb.into() };
        if !list.contains(&link) {
            list.push(link);
        }
    }

    fn add_write(&mut self, from: FlowNode, variable: Variable, is_set: bool) {
        let verb = format!(
            "{} {}",
            if is_set { "sets" } else { "clears" },
            self.ai.variable_label(variable)
        );
        for position in 0..self.readers.len() {
            let (read, reader) = self.readers[position];
            if read == variable {
                self.add(from, FlowNode::MapTrigger(reader), &verb);
            }
        }
    }

    fn add_action(&mut self, from: FlowNode, step: &Step) {
        let verb = match step.number {
            action::ENABLE_TRIGGER => "enables",
            action::DISABLE_TRIGGER => "disables",
            action::FORCE_TRIGGER => "forces",
            action::DESTROY_TRIGGER | action::DESTROY_TAG => "destroys",
            action::CREATE_TEAM => "creates",
            action::DISBAND_TEAM => "disbands",
            _ if step.is_reinforcement() => "reinforces",
            _ => "uses",
        };
        let in_tag = step.tag.iter().flat_map(|&tag| self.ai.logic()[tag].chain.iter().copied());
        for trigger in step.trigger.into_iter().chain(in_tag) {
            self.add(from, FlowNode::MapTrigger(trigger), verb);
        }
        if let Some(team) = step.team {
            self.add(from, FlowNode::Team(team), verb);
        }
        if let Some(variable) = Variable::of_step(step) {
            self.add_write(
                from,
                variable,
                step.is_action(action::SET_LOCAL) || step.is_action(action::SET_GLOBAL),
            );
        }
        if let Some(ending) = self.ai.ending_of(step) {
            self.add(from, FlowNode::Ending(ending), "brings");
        }
    }

    fn add_team(&mut self, id: Id<Team>) {
        let ai = self.ai;
        let from = FlowNode::Team(id);
        for line in ai.script_of(&ai[id]).into_iter().flat_map(|script| &script.lines) {
            if let Some(variable) = Variable::of_line(ai, line) {
                self.add_write(
                    from,
                    variable,
                    [Mission::SET_LOCAL, Mission::SET_GLOBAL].contains(&line.mission),
                );
            } else if line.mission == Mission::CHANGE_TEAM
                && let Some(next) = ai.teams.at(line.argument)
            {
                self.add(from, FlowNode::Team(next), "changes into");
            }
        }
        for ending in Ending::iter().filter(|&ending| ai.team_ends_in(&ai[id], ending)) {
            self.add(from, FlowNode::Ending(ending), "brings");
        }
    }
}

impl Flow {
    /// Looks through the open map's triggers and teams.
    pub fn around(ai: &Ai, node: FlowNode) -> Flow {
        let logic = ai.logic();
        let mut readers = Vec::new();
        for (id, trigger) in logic.iter() {
            readers.extend(
                trigger.events.iter().filter_map(Variable::of_step).map(|variable| (variable, id)),
            );
        }
        let mut links =
            Links { ai, flow: Flow { node, causes: Vec::new(), effects: Vec::new() }, readers };
        for (id, trigger) in logic.iter() {
            let own = FlowNode::MapTrigger(id);
            for step in trigger.all_steps() {
                match (step.list, step.team) {
                    (StepList::Actions, _) => links.add_action(own, step),
                    (StepList::Events, Some(team)) => {
                        links.add(FlowNode::Team(team), own, "leaves the map");
                    }
                    (StepList::Events, None) => {}
                }
            }
            for &team in logic.tags_of(trigger).flat_map(|tag| &tag.teams) {
                links.add(FlowNode::Team(team), own, "carries the tag");
            }
        }
        for team in ai.teams_of_map() {
            links.add_team(team);
        }
        if let FlowNode::Team(team) = node {
            links.add_team(team);
            for trigger in ai.users::<AiTrigger>(team) {
                links.add(FlowNode::AiTrigger(trigger), node, "draws");
            }
        }
        links.flow
    }
}
