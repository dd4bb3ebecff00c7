//! Where a map trigger works as the engine means it to, but not as its author may expect.

use crate::engine::{Behaviour, Nature, Remembered, event};
use crate::model::ai::{Ai, Persistence, Step, TagRow, Trigger, Variable};
use crate::model::wording::{plural, some_of};

/// "Held by 3 cells and Power Plant", or that nothing holds a tag.
pub fn holder_text(ai: &Ai, tag: &TagRow) -> String {
    let mut holders: Vec<(&str, usize)> = Vec::new();
    for placed in tag.objects.iter().map(|&position| &ai.logic().objects[position]) {
        let name = placed.type_id.map_or("unknown object", |id| ai.rules[id].name());
        match holders.iter_mut().find(|(known, _)| *known == name) {
            Some((_, count)) => *count += 1,
            None => holders.push((name, 1)),
        }
    }
    let mut parts: Vec<String> =
        holders.into_iter().map(|(name, count)| plural(count, name)).collect();
    if !tag.cells.is_empty() {
        parts.push(plural(tag.cells.len(), "cell"));
    }
    parts.extend(tag.teams.iter().map(|&team| format!("the team {}", ai[team].head.name)));
    if parts.is_empty() {
        "No object or cell holds it".into()
    } else {
        format!("Held by {}", some_of(parts))
    }
}

fn is_remembered(step: &Step) -> bool {
    matches!(
        step.known.map(|known| known.behaviour),
        Some(Behaviour::Event {
            nature: Nature::Moment,
            remembered: Remembered::IfRepeating | Remembered::Always,
            ..
        })
    )
}

/// A sentence for each surprise that applies.
pub fn remarks_on(ai: &Ai, trigger: &Trigger) -> Vec<String> {
    let logic = ai.logic();
    let tags = logic.tags_of(trigger);
    let mut remarks = Vec::new();
    if trigger.tags.len() > 1 {
        remarks.push(format!(
            "It is in {}, and each has a copy that fires by itself.",
            plural(trigger.tags.len(), "tag")
        ));
    }
    for tag in tags.clone().filter(|tag| tag.chain.len() > 1) {
        let others =
            tag.chain.iter().map(|&other| &logic[other]).filter(|other| other.id != trigger.id);
        let names = some_of(others.map(|other| &other.name));
        remarks.push(if tag.persistence == Some(Persistence::Repeating) {
            format!("It shares its tag with {names}. A link does not make one run after the other.")
        } else {
            format!(
                "It shares its tag with {names}. Whichever fires first takes the whole tag away."
            )
        });
    }
    if tags.clone().any(|tag| !tag.teams.is_empty()) {
        remarks.push(
            "Each team gets a copy of its own, which later actions do not enable or disable."
                .into(),
        );
    }
    if trigger.events.iter().any(Step::is_countdown)
        && trigger.events.iter().any(|step| Variable::of_step(step).is_some())
    {
        remarks.push("The countdown starts again whenever one of its variables changes.".into());
    }
    if logic.repeats(trigger)
        && let Some(step) = trigger.events.iter().find(|step| is_remembered(step))
    {
        remarks.push(format!(
            "{} stays true once it has happened, so every later report fires it again.",
            step.name()
        ));
    } else if let Some(step) =
        trigger.events.iter().rfind(|step| event::starts_remembering(step.number))
        && step.position > 0
    {
        remarks.push(format!(
            "Events are tested from the last: once {} holds, those above it are remembered too.",
            step.name()
        ));
    }
    remarks
}
