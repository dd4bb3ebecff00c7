//! Map triggers in a modder's words.

use super::{Blocker, Slot, Step, Trigger, Variable};
use crate::engine::{Difficulty, Parameter, event};
use crate::model::ai::Ai;
use crate::model::scripting::{Naming, StepList};
use crate::model::wording::{all_of, credits, plural};

/// A sentence tells of this many actions, and counts the rest.
const TOLD_ACTIONS: usize = 4;

/// "3 minutes", "1 minute 30 seconds"
pub fn duration_text(seconds: i32) -> String {
    match (seconds / 60, seconds % 60) {
        (..=0, _) => plural(seconds, "second"),
        (minutes, 0) => plural(minutes, "minute"),
        (minutes, rest) => format!("{} {}", plural(minutes, "minute"), plural(rest, "second")),
    }
}

impl Ai {
    /// What a number stands for in an event or an action. `None` where that is nothing.
    pub fn parameter_text(&self, meaning: Parameter, number: i32) -> Option<String> {
        if let Some(choices) = meaning.choices() {
            return Some((*choices.get(usize::try_from(number).ok()?)?).into());
        }
        let is_variable = (0..self.engine().limits.variables).contains(&number);
        let text = match meaning {
            Parameter::HouseOrAny if number == -1 => "any house".into(),
            Parameter::Local if is_variable => self.variable_label(Variable::Local(number)),
            Parameter::Global if is_variable => self.variable_label(Variable::Global(number)),
            Parameter::WaypointNumber | Parameter::WaypointLetters if number < 0 => return None,
            Parameter::WaypointNumber | Parameter::WaypointLetters => format!("waypoint {number}"),
            Parameter::Seconds => duration_text(number),
            Parameter::Credits => credits(number.into()),
            Parameter::Percent => format!("{number}%"),
            Parameter::FloatBits => {
                // Editors leave the last bits wrong, which makes 0.79999995 of 0.8.
                let fraction = f64::from(f32::from_bits(number as u32));
                ((fraction * 1e6).round() / 1e6).to_string()
            }
            Parameter::Speech => format!("speech {number}"),
            Parameter::Text => {
                let own =
                    self.game.map().and_then(|map| map.value("Tutorial", &number.to_string()));
                own.map_or_else(|| format!("text {number}"), |text| format!("\"{text}\""))
            }
            _ => match (meaning.argument(), meaning.rules_list()) {
                (Some(argument), _) => self.known_argument_text(argument, number)?,
                (None, Some(kind)) => {
                    self.rules.at(kind, usize::try_from(number).ok()?)?.name().into()
                }
                (None, None) => number.to_string(),
            },
        };
        Some(text)
    }

    /// What one field of a step stands for. `None` if it finds nothing.
    pub fn known_slot_text(&self, step: &Step, slot: Slot) -> Option<String> {
        match step.meaning(slot) {
            Parameter::Team => Some(self[step.team?].head.name.to_string()),
            Parameter::Trigger => Some(self.logic()[step.trigger?].name.to_string()),
            Parameter::Tag => Some(self.logic()[step.tag?].name.to_string()),
            meaning => self.parameter_text(meaning, step.value(self, slot)),
        }
    }

    /// The same, or else the field as it is written.
    pub fn slot_text(&self, step: &Step, slot: Slot) -> String {
        self.known_slot_text(step, slot).unwrap_or_else(|| {
            let written = step.text(self, slot);
            if Naming::of(written) == Naming::Nothing {
                "nothing".into()
            } else {
                format!("{written} (unknown)")
            }
        })
    }

    /// "Nod reinforces Buggy raid at waypoint 12"
    pub fn step_clause(&self, trigger: &Trigger, step: &Step) -> String {
        let Some(known) = step.known else {
            let result = match step.list {
                StepList::Events => "always holds",
                StepList::Actions => "does nothing",
            };
            return format!("unknown {} {} {result}", step.list.noun(), step.number);
        };
        let mut clause = String::new();
        let mut rest = known.clause;
        while let Some((before, gap)) = rest.split_once('{')
            && let Some((name, after)) = gap.split_once('}')
        {
            clause += before;
            clause += &self.gap_text(trigger, step, name);
            rest = after;
        }
        clause + rest
    }

    fn gap_text(&self, trigger: &Trigger, step: &Step, gap: &str) -> String {
        match gap {
            "owner" => self.house_text(&trigger.owner),
            "house" => match step.team.map(|team| &self[team].house) {
                Some(house) if house.id().is_some() => self.house_text(house),
                _ => "nobody".into(),
            },
            "it" => self.holder_phrase(trigger),
            "at" => self.slot_text(step, Slot::Last),
            "extra" if step.meaning(Slot::Extra(0)) == Parameter::Building => {
                self.slot_text(step, Slot::Extra(0))
            }
            "extra" => {
                let extras = step.slots().into_iter().filter(|slot| matches!(slot, Slot::Extra(_)));
                extras.map(|slot| self.slot_text(step, slot)).collect::<Vec<_>>().join(", ")
            }
            // A trigger's name is often a sentence of its own.
            _ if step.trigger.is_some() => format!("\"{}\"", self.slot_text(step, Slot::Parameter)),
            _ => self.slot_text(step, Slot::Parameter),
        }
    }

    /// "a tagged Power Plant"
    fn holder_phrase(&self, trigger: &Trigger) -> String {
        let logic = self.logic();
        let Some(tag) = logic.tags_of(trigger).find(|tag| tag.has_holder()) else {
            return "what holds its tag".into();
        };
        let mut types = tag.objects.iter().map(|&position| logic.objects[position].type_id);
        let first = types.next().flatten();
        let are_alike = types.all(|other| other == first);
        let only_type = if are_alike { first } else { None };
        match (only_type, tag.teams.as_slice()) {
            _ if !tag.has_objects() => "a tagged cell".into(),
            (Some(own), []) if tag.objects.len() == 1 => {
                format!("the tagged {}", self.rules[own].name())
            }
            (Some(own), []) => format!("a tagged {}", self.rules[own].name()),
            (_, &[team]) if tag.objects.is_empty() => {
                format!("a member of {}", self[team].head.name)
            }
            _ => "a tagged object".into(),
        }
    }

    /// "3 minutes after Bridge destroyed is set"
    pub fn when_text(&self, trigger: &Trigger) -> String {
        if trigger.events.iter().any(|step| step.is_event(event::NEVER)) {
            return "when it is forced".into();
        }
        let countdown = trigger.events.iter().find(|step| step.is_countdown());
        let countdown = countdown.filter(|step| step.parameter > 0);
        let mut others: Vec<&Step> = trigger.events.iter().collect();
        others.retain(|step| !step.is_countdown() && !step.is_event(event::ALWAYS));
        let clauses: Vec<String> =
            others.iter().map(|step| self.step_clause(trigger, step)).collect();
        let conditions = all_of(&clauses);
        let repeats = self.logic().repeats(trigger);
        let once_enabled = if trigger.is_disabled { "once enabled, " } else { "" };

        let Some(countdown) = countdown else {
            return match (others.is_empty(), repeats) {
                (true, _) if trigger.is_disabled => "as soon as it is enabled".into(),
                (true, false) => "at the start".into(),
                (true, true) => "in every frame".into(),
                (false, false) => format!("{once_enabled}when {conditions}"),
                (false, true) => format!("{once_enabled}whenever {conditions}"),
            };
        };
        let roughly = if countdown.is_event(event::RANDOM_COUNTDOWN) { "about " } else { "" };
        let time = format!("{roughly}{}", duration_text(countdown.parameter));
        // A change of one of its variables starts the countdown again.
        let restarts = others.iter().all(|step| Variable::of_step(step).is_some());
        match (others.is_empty(), repeats) {
            (true, true) => format!("{once_enabled}every {time}"),
            (true, false) if trigger.is_disabled => format!("{time} after it is enabled"),
            (true, false) => format!("after {time}"),
            (false, true) => format!("{once_enabled}every {time} while {conditions}"),
            (false, false) if restarts => format!("{once_enabled}{time} after {conditions}"),
            (false, false) => {
                format!("{once_enabled}when {conditions}, but not before {time} have passed")
            }
        }
    }

    /// "Hard only: 3 minutes after Bridge destroyed is set, Nod reinforces Buggy raid at waypoint 12"
    pub fn map_trigger_sentence(&self, trigger: &Trigger) -> String {
        let told = trigger.actions.iter().take(TOLD_ACTIONS);
        let mut clauses: Vec<String> = told.map(|step| self.step_clause(trigger, step)).collect();
        match trigger.actions.len() {
            0 => clauses.push("nothing happens".into()),
            count if count > TOLD_ACTIONS => clauses.push(format!("{} more", count - TOLD_ACTIONS)),
            _ => {}
        }
        let mut sentence = format!("{}, {}", self.when_text(trigger), all_of(&clauses));
        let levels: Vec<String> = Difficulty::ALL
            .into_iter()
            .filter(|&level| trigger.is_on[level])
            .map(|level| level.to_string())
            .collect();
        match levels.len() {
            0 => format!("On no difficulty: {sentence}"),
            1 | 2 => format!("{} only: {sentence}", all_of(&levels)),
            _ => {
                if let Some(first) = sentence.get_mut(..1) {
                    first.make_ascii_uppercase();
                }
                sentence
            }
        }
    }

    /// A clause that says why a trigger never fires.
    pub fn blocker_text(&self, trigger: &Trigger, blocker: Blocker) -> String {
        let event = |position: usize| trigger.events[position].name();
        match blocker {
            Blocker::OwnerAbsent => {
                format!(
                    "its owner, {}, is not in play, so the game drops it",
                    self.house_text(&trigger.owner)
                )
            }
            Blocker::NoTag => "no tag holds it".into(),
            Blocker::OffForDifficulty if trigger.is_on.values().any(|&is_on| is_on) => {
                "it is off on this difficulty".into()
            }
            Blocker::OffForDifficulty => "it is off on every difficulty".into(),
            Blocker::NeverEnabled => {
                "it starts disabled, and no trigger that can fire enables it".into()
            }
            Blocker::ImpossibleEvent(at) => {
                format!(
                    "nothing meets the event {}, and no trigger that can fire forces it",
                    event(at)
                )
            }
            Blocker::UnknownPersistence => "its tag's persistence is not 0, 1 or 2".into(),
            Blocker::NoHolder => {
                "its tag waits for the last of its holders, and nothing holds it".into()
            }
            Blocker::Unreported(Some(at)) => {
                format!("nothing holds its tag that could report {}", event(at))
            }
            Blocker::Unreported(None) => {
                "nothing holds its tag, so nothing is ever reported to it".into()
            }
            Blocker::TwoMoments(first, second) => format!(
                "{} and {} each last an instant, and a tag that fires once remembers neither",
                event(first),
                event(second)
            ),
            Blocker::TimerNeverStarted => {
                "it waits for the mission timer, which no action sets or starts".into()
            }
            Blocker::LocalNeverSet(number) => {
                format!(
                    "nothing that can happen sets {}",
                    self.variable_label(Variable::Local(number))
                )
            }
        }
    }
}
