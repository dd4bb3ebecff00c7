//! The columns of a table of AI objects.

use std::sync::Arc;

use strum::IntoEnumIterator;

use super::task_forces_of;
use crate::engine::{AiKind, AiTriggerField, Difficulty, TeamKey, TeamKeyType};
use crate::format::ini::value;
use crate::model::ai::{Ai, AiObject, AiTrigger, Handle, Team};
use crate::model::wording::credits;

/// One thing that a table can say of each object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    /// Its name, or else its ID.
    Name,
    /// Its ID.
    Id,
    /// The tags of the layers that have it.
    File,
    /// What it is or does, in a phrase.
    Contents,
    /// Of all the units that it has or sends.
    Cost,
    /// The highest among those.
    TechLevel,
    /// How many lines use it.
    Users,
    /// One key of a team.
    Team(TeamKey),
    /// One field of an AI trigger.
    AiTrigger(AiTriggerField),
}

/// How much room a column's texts need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextLength {
    /// As much as there is.
    Phrase,
    /// A number or a word of about this length.
    Characters(usize),
}

/// What a column says of one object. Numbers sort as numbers.
#[derive(Clone, Debug, PartialEq)]
pub enum TableCell {
    /// Shown as it is.
    Number(i64),
    /// Shown as money.
    Credits(i64),
    /// Sorted without regard to letter case.
    Text(Arc<str>),
}

impl TableCell {
    fn text(text: impl Into<Arc<str>>) -> TableCell {
        TableCell::Text(text.into())
    }

    fn number(number: i32) -> TableCell {
        TableCell::Number(number.into())
    }

    fn flag(is_on: bool) -> TableCell {
        TableCell::text(value::yes_no(is_on))
    }

    fn none() -> TableCell {
        TableCell::text("none")
    }

    fn name_of(ai: &Ai, object: Option<impl Into<Handle>>) -> TableCell {
        match object {
            Some(object) => TableCell::text(ai.label(object)),
            None => TableCell::none(),
        }
    }
}

impl std::fmt::Display for TableCell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            TableCell::Number(number) => number.fmt(f),
            TableCell::Credits(amount) => credits(*amount).fmt(f),
            TableCell::Text(text) => text.fmt(f),
        }
    }
}

impl Column {
    /// All that a table of one kind can show, in their order.
    pub fn available(kind: AiKind) -> Vec<Column> {
        let mut columns = vec![Column::Name, Column::Id, Column::File, Column::Contents];
        match kind {
            AiKind::Team => {
                columns.extend([Column::Cost, Column::TechLevel, Column::Users]);
                let keys = TeamKey::iter().filter(|&key| key != TeamKey::Name);
                columns.extend(keys.map(Column::Team));
            }
            AiKind::TaskForce => columns.extend([Column::Cost, Column::TechLevel, Column::Users]),
            AiKind::AiTrigger => {
                columns.extend([Column::Cost, Column::TechLevel]);
                let fields = AiTriggerField::iter().filter(|&field| deserves_column(field));
                columns.extend(fields.map(Column::AiTrigger));
            }
            AiKind::Script | AiKind::Tag => columns.push(Column::Users),
        }
        columns
    }

    /// Those that it shows until the user chooses.
    pub fn usual(kind: AiKind) -> Vec<Column> {
        match kind {
            AiKind::Team => vec![
                Column::Name,
                Column::File,
                Column::Contents,
                Column::Team(TeamKey::Script),
                Column::Team(TeamKey::House),
                Column::Team(TeamKey::Max),
                Column::Team(TeamKey::Priority),
            ],
            AiKind::AiTrigger => vec![
                Column::Name,
                Column::File,
                Column::AiTrigger(AiTriggerField::FirstTeam),
                Column::AiTrigger(AiTriggerField::Condition),
                Column::AiTrigger(AiTriggerField::StartWeight),
                Column::AiTrigger(AiTriggerField::Side),
                Column::AiTrigger(AiTriggerField::Easy),
                Column::AiTrigger(AiTriggerField::Normal),
                Column::AiTrigger(AiTriggerField::Hard),
            ],
            AiKind::TaskForce | AiKind::Script | AiKind::Tag => Column::available(kind),
        }
    }

    /// What stands above it.
    pub fn heading(self) -> String {
        match self {
            Column::Name => "Name".into(),
            Column::Id => "ID".into(),
            Column::File => "File".into(),
            Column::Contents => "Contents".into(),
            Column::Cost => "Cost".into(),
            Column::TechLevel => "Tech level".into(),
            Column::Users => "Used by".into(),
            Column::Team(key) => key.name().into(),
            Column::AiTrigger(AiTriggerField::StartWeight) => "Weight".into(),
            Column::AiTrigger(field) => field.to_string(),
        }
    }

    /// How long its texts get.
    pub fn length(self) -> TextLength {
        use AiTriggerField as F;
        match self {
            Column::Name | Column::Id | Column::Contents => TextLength::Phrase,
            Column::File | Column::Cost => TextLength::Characters(6),
            Column::TechLevel | Column::Users => TextLength::Characters(3),
            Column::Team(key) if key.linked_kind().is_some() => TextLength::Phrase,
            Column::Team(TeamKey::House) => TextLength::Characters(8),
            Column::Team(_) => TextLength::Characters(3),
            Column::AiTrigger(F::FirstTeam | F::SecondTeam | F::Condition | F::Object) => {
                TextLength::Phrase
            }
            Column::AiTrigger(F::Side | F::Owner) => TextLength::Characters(8),
            Column::AiTrigger(_) => TextLength::Characters(3),
        }
    }

    /// What it says of one object. A column of another kind gives the object's name.
    pub fn cell(self, ai: &Ai, handle: Handle) -> TableCell {
        let head = ai.head(handle);
        match self {
            Column::Name => TableCell::Text(head.name.clone()),
            Column::Id => TableCell::Text(head.id.clone()),
            Column::File => {
                let tags: Vec<&str> =
                    head.layers().iter().map(|layer| ai.game.label(layer)).collect();
                TableCell::text(tags.join(" "))
            }
            Column::Contents => TableCell::text(contents(ai, handle)),
            Column::Cost => {
                let costs = task_forces_of(ai, handle).into_iter().map(|force| force.cost);
                TableCell::Credits(costs.fold(0, i64::saturating_add))
            }
            Column::TechLevel => {
                let levels = task_forces_of(ai, handle).into_iter().map(|force| force.tech_level);
                TableCell::number(levels.max().unwrap_or(0))
            }
            Column::Users => TableCell::Number(ai.uses(handle).len() as i64),
            Column::Team(key) => match handle.typed::<Team>() {
                Some(team) => team_cell(ai, &ai[team], key),
                None => Column::Name.cell(ai, handle),
            },
            Column::AiTrigger(field) => match handle.typed::<AiTrigger>() {
                Some(trigger) => trigger_cell(ai, &ai[trigger], field),
                None => Column::Name.cell(ai, handle),
            },
        }
    }
}

/// The name has a column already, and the game makes no use of the others.
fn deserves_column(field: AiTriggerField) -> bool {
    use AiTriggerField as F;
    !matches!(field, F::Name | F::Unused | F::TechLevel | F::BaseDefense)
}

/// What an object is or does, in a phrase.
pub fn contents(ai: &Ai, handle: Handle) -> String {
    match ai.object(handle) {
        AiObject::AiTrigger(trigger) => ai.trigger_sentence(trigger),
        AiObject::Team(_) | AiObject::TaskForce(_) | AiObject::Script(_) | AiObject::Tag(_) => {
            ai.summary(handle)
        }
    }
}

fn team_cell(ai: &Ai, team: &Team, key: TeamKey) -> TableCell {
    if key.linked_kind().is_some() {
        return TableCell::name_of(ai, team.link(key));
    }
    if key.key_type() == TeamKeyType::Number {
        return TableCell::number(team.number(key));
    }
    match ai.team_value(team, key) {
        Some(text) => TableCell::text(text),
        None => TableCell::none(),
    }
}

fn trigger_cell(ai: &Ai, trigger: &AiTrigger, field: AiTriggerField) -> TableCell {
    use AiTriggerField as F;
    match field {
        F::Name => TableCell::Text(trigger.head.name.clone()),
        F::FirstTeam | F::SecondTeam => TableCell::name_of(ai, trigger.team_in(field)),
        F::Owner => TableCell::text(ai.owner_text(trigger.owner)),
        F::Condition => TableCell::text(ai.condition_brief(trigger)),
        F::Object => match trigger.object {
            Some(object) => TableCell::text(ai.rules[object].name()),
            None => TableCell::none(),
        },
        F::Comparator => TableCell::text(trigger.comparator.to_string()),
        F::Side => TableCell::text(ai.side_text(trigger.side)),
        F::StartWeight => TableCell::number(trigger.weights.start),
        F::MinimumWeight => TableCell::number(trigger.weights.minimum),
        F::MaximumWeight => TableCell::number(trigger.weights.maximum),
        F::Skirmish => TableCell::flag(trigger.in_skirmish),
        F::BaseDefense => TableCell::flag(trigger.base_defense_flag),
        F::Easy => TableCell::flag(trigger.is_for(Difficulty::Easy)),
        F::Normal => TableCell::flag(trigger.is_for(Difficulty::Normal)),
        F::Hard => TableCell::flag(trigger.is_for(Difficulty::Hard)),
        F::TechLevel | F::Unused => TableCell::text(ai.trigger_field(trigger, field)),
    }
}
