//! Making, changing and deleting map triggers. A trigger's tag goes along with it.

use std::sync::Arc;

use enum_map::EnumMap;

use super::naming::{UsedNames, check_map_name};
use super::proof::Fate;
use super::step_row::StepRow;
use super::transaction::{Edit, with_field};
use super::{Editor, Outcome, Refusal, StepEdit, refuse};
use crate::engine::{AiKind, Difficulty, Kind, ObjectKind, action, event};
use crate::format::ini::{check_value, trim, value};
use crate::model::ai::{Persistence, TagRow, Team, Trigger, TriggerField, TriggerId};
use crate::model::analysis::{ObjectName, Target};
use crate::model::game::{Layer, LayerId};
use crate::model::rules::Object;
use crate::model::scripting::{StepList, TAGS, TRIGGERS};

pub(super) const NONE: &str = "<none>";
/// The places of fields in a row of `[Tags]`.
const TAG_PERSISTENCE: usize = 0;
const TAG_NAME: usize = 1;
const TAG_TRIGGER: usize = 2;
/// How long a trigger that a fix adds waits, in seconds.
pub(super) const USUAL_DELAY: i32 = 60;

/// A change to one map trigger.
#[derive(Clone, Debug)]
pub enum TriggerEdit {
    /// Sets its owner, link or name. `None` is no link.
    Text(TriggerField, Option<String>),
    /// Sets one of its flags.
    Flag(TriggerField, bool),
    /// Sets how often each of its tags fires, and gives it a tag if it has none.
    Persistence(Persistence),
    /// Changes its events or its actions.
    Step(StepList, StepEdit),
}

/// A map trigger that is yet to be written, with a tag of its own.
#[derive(Clone, Debug)]
pub struct NewTrigger {
    pub(super) name: String,
    /// A country's ID. `None` is the first country.
    pub(super) owner: Option<String>,
    pub(super) is_disabled: bool,
    pub(super) difficulties: EnumMap<Difficulty, bool>,
    /// In seconds.
    pub(super) delay: i32,
    pub(super) persistence: Persistence,
    /// Its row of `[Actions]`.
    pub(super) actions: String,
}

impl NewTrigger {
    fn called(name: &str, owner: Option<String>) -> NewTrigger {
        NewTrigger {
            name: name.replace(',', ""),
            owner,
            is_disabled: false,
            difficulties: EnumMap::from_fn(|_| true),
            delay: USUAL_DELAY,
            persistence: Persistence::Once,
            actions: "0".into(),
        }
    }

    /// One that brings a team in after a minute.
    pub fn sending(team: &Team) -> NewTrigger {
        let actions = format!("1,{},1,{},0,0,0,0,A", action::REINFORCE, team.head.id);
        NewTrigger { actions, ..NewTrigger::called(&team.head.name, team.house.id()) }
    }

    /// One that lets a house use AI triggers from the start.
    pub fn starting_ai_triggers(country: &Object) -> NewTrigger {
        let actions = format!("1,{},0,{},0,0,0,0,A", action::START_AI_TRIGGERS, country.position);
        let name = format!("AI triggers of {}", country.id);
        NewTrigger { delay: 0, actions, ..NewTrigger::called(&name, Some(country.id.to_string())) }
    }
}

/// A trigger's three rows.
#[derive(Clone)]
pub(super) struct TriggerRows {
    pub id: String,
    pub row: String,
    pub events: Option<String>,
    pub actions: Option<String>,
}

/// A row of `[Triggers]` with one field set. Those that it lacks before that one keep their meaning.
pub(super) fn with_trigger_field(row: &str, field: TriggerField, text: &str) -> String {
    let mut row = row.to_owned();
    for default in
        TriggerField::DEFAULTS.iter().take(field.position() + 1).skip(value::items(&row).count())
    {
        row = if row.is_empty() { (*default).into() } else { format!("{row},{default}") };
    }
    with_field(&row, field.position(), text)
}

fn flag_text(is_on: bool) -> &'static str {
    if is_on { "1" } else { "0" }
}

impl Edit<'_> {
    pub(super) fn write_trigger_rows(&mut self, map: &Arc<Layer>, rows: &TriggerRows) {
        let draft = self.draft(map);
        draft.set(TRIGGERS, &rows.id, &rows.row);
        for (list, text) in StepList::BOTH.into_iter().zip([&rows.events, &rows.actions]) {
            if let Some(text) = text {
                draft.set(list.section(), &rows.id, text);
            }
        }
        self.select = Some(Target::MapTrigger(rows.id.as_str().into()));
    }

    pub(super) fn add_tag(
        &mut self,
        map: &Arc<Layer>,
        used: &mut UsedNames,
        trigger: &str,
        name: &str,
        persistence: Persistence,
    ) {
        let id = used.new_tag_id(name);
        self.draft(map).set(TAGS, &id, &format!("{},{name},{trigger}", persistence as i32));
    }

    /// Gives the rows that it has written.
    pub(super) fn add_map_trigger(
        &mut self,
        used: &mut UsedNames,
        new: &NewTrigger,
    ) -> Result<TriggerRows, Refusal> {
        let map = self.layer(LayerId::Map)?;
        let name = used.unique_trigger_name(self.before().ai().logic(), &new.name);
        let [easy, normal, hard] = Difficulty::ALL.map(|level| flag_text(new.difficulties[level]));
        let owner = new.owner.as_deref().unwrap_or(NONE);
        let rows = TriggerRows {
            id: used.new_trigger_id(&name),
            row: format!(
                "{owner},{NONE},{name},{},{easy},{normal},{hard},0",
                flag_text(new.is_disabled)
            ),
            events: Some(format!("1,{},0,{}", event::COUNTDOWN, new.delay)),
            actions: Some(new.actions.clone()),
        };
        self.write_trigger_rows(&map, &rows);
        self.add_tag(&map, used, &rows.id, &name, new.persistence);
        Ok(rows)
    }

    /// Makes each of the edits to one row of a trigger.
    pub(super) fn edit_steps(
        &mut self,
        trigger: &Trigger,
        list: StepList,
        edits: &[StepEdit],
    ) -> Result<(), Refusal> {
        let game = &self.before().game;
        let home = trigger.steps(list).first().map_or(trigger.loc, |step| step.loc).layer;
        let layer = self.layer(home)?;
        let mut text =
            layer.document.value(list.section(), &trigger.id).unwrap_or_default().to_owned();
        for edit in edits {
            text = StepRow::edited(game.engine, list, &text, edit)?;
        }
        self.draft(&layer).set(list.section(), &trigger.id, &text);
        Ok(())
    }

    fn set_trigger_field(&mut self, trigger: &Trigger, field: TriggerField, text: &str) {
        let game = &self.before().game;
        let row = game.entry(trigger.loc).map_or("", |entry| entry.value);
        self.rewrite(game, trigger.loc, None, &with_trigger_field(row, field, text));
    }

    fn set_trigger_text(
        &mut self,
        trigger: &Trigger,
        field: TriggerField,
        text: &str,
    ) -> Result<(), Refusal> {
        let before = self.before();
        let logic = before.ai().logic();
        check_value(text)?;
        if field == TriggerField::Name {
            check_map_name(before.engine(), text)?;
            for tag in logic
                .tags_of(trigger)
                .filter(|tag| tag.name == trigger.name && tag.objects.is_empty())
            {
                self.rewrite(&before.game, tag.loc, Some(TAG_NAME), text);
            }
        } else if text.is_empty() || text.contains(',') {
            refuse!("That would shift every later field of the trigger.");
        }
        if field == TriggerField::Link {
            let first = logic.find(text);
            let chain =
                std::iter::successors(first, |&id| logic[id].link).take(logic.triggers.len());
            if chain.into_iter().any(|id| logic[id].id == trigger.id) {
                refuse!(
                    "The links would run in a circle, and the game would never finish loading."
                );
            }
        }
        self.set_trigger_field(trigger, field, text);
        Ok(())
    }

    fn set_persistence(
        &mut self,
        trigger: &Trigger,
        persistence: Persistence,
    ) -> Result<(), Refusal> {
        let before = self.before();
        for tag in before.ai().logic().tags_of(trigger) {
            self.rewrite(
                &before.game,
                tag.loc,
                Some(TAG_PERSISTENCE),
                &(persistence as i32).to_string(),
            );
        }
        if trigger.tags.is_empty() {
            let mut used = self.editor.used_names();
            self.add_tag(
                &self.layer(trigger.loc.layer)?,
                &mut used,
                &trigger.id,
                &trigger.name,
                persistence,
            );
        }
        Ok(())
    }

    /// Takes triggers out, and closes the gaps that they leave in the chains of links. A tag that
    /// is left with no trigger goes too, unless something holds it and a replacement takes it over.
    pub(super) fn remove_map_triggers(
        &mut self,
        objects: &[ObjectName],
        has_replacement: bool,
    ) -> Result<(), Refusal> {
        let before = self.before();
        let logic = before.ai().logic();
        let removed: Vec<_> = objects.iter().filter_map(|object| logic.find(&object.id)).collect();
        let survivor_from = |first: Option<TriggerId>| {
            let mut chain =
                std::iter::successors(first, |&id| logic[id].link).take(logic.triggers.len());
            chain.find(|id| !removed.contains(id)).map(|id| &*logic[id].id)
        };
        for (id, trigger) in logic.iter() {
            if removed.contains(&id) {
                let layer = self.layer(trigger.loc.layer)?;
                for section in [TRIGGERS, StepList::Events.section(), StepList::Actions.section()] {
                    self.erase(&layer, section, &trigger.id);
                }
            } else if trigger.link.is_some_and(|link| removed.contains(&link)) {
                self.set_trigger_field(
                    trigger,
                    TriggerField::Link,
                    survivor_from(trigger.link).unwrap_or(NONE),
                );
            }
        }
        for tag in &logic.tags {
            let Some(first) = tag.chain.first().copied().filter(|first| removed.contains(first))
            else {
                continue;
            };
            match survivor_from(Some(first)) {
                Some(next) => self.rewrite(&before.game, tag.loc, Some(TAG_TRIGGER), next),
                None if has_replacement && tag.has_holder() => {}
                None => self.remove_tag(tag)?,
            }
        }
        Ok(())
    }

    fn remove_tag(&mut self, tag: &TagRow) -> Result<(), Refusal> {
        self.erase(&self.layer(tag.loc.layer)?, TAGS, &tag.id);
        self.declare(
            ObjectName { kind: ObjectKind::Ai(AiKind::Tag), id: tag.id.clone() },
            Fate::Removed,
        );
        Ok(())
    }
}

impl<'a> Editor<'a> {
    pub(super) fn map_trigger(self, id: &str) -> Result<&'a Trigger, Refusal> {
        let logic = self.analysis.ai().logic();
        let Some(found) = logic.find(id) else { refuse!("The open map has no trigger {id}.") };
        Ok(&logic[found])
    }

    /// A trigger that waits a minute and does nothing yet.
    pub fn new_map_trigger(self) -> Outcome {
        let ai = self.analysis.ai();
        let owner = ai.player().or_else(|| ai.rules.find(Kind::Country, "Neutral"));
        let new = NewTrigger::called("New trigger", owner.map(|country| country.id.to_string()));
        let mut edit = self.begin("New map trigger");
        edit.add_map_trigger(&mut self.used_names(), &new)?;
        edit.finish()
    }

    /// Changes one thing about a map trigger.
    pub fn edit_map_trigger(self, id: &str, change: &TriggerEdit) -> Outcome {
        let trigger = self.map_trigger(id)?;
        let mut edit = self.begin(format!("Change {}", trigger.name));
        match change {
            TriggerEdit::Text(field, text) => {
                edit.set_trigger_text(trigger, *field, text.as_deref().map_or(NONE, trim))?;
            }
            TriggerEdit::Flag(field, is_on) => {
                edit.set_trigger_field(trigger, *field, flag_text(*is_on));
            }
            TriggerEdit::Persistence(persistence) => edit.set_persistence(trigger, *persistence)?,
            TriggerEdit::Step(list, step) => {
                edit.edit_steps(trigger, *list, std::slice::from_ref(step))?;
            }
        }
        edit.finish()
    }
}
