//! The columns of a table of AI objects.

use std::sync::Arc;

use strum::IntoEnumIterator;

use crate::edit::AiTriggerEdit;
use crate::engine::{AiKind, AiTriggerField, TeamKey, TeamKeyType};
use crate::format::ini::value;
use crate::model::ai::{Ai, AiTrigger, Handle, TaskForce, Team};
use crate::model::game::LayerId;
use crate::model::wording::credits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    Name,
    Id,
    File,
    Contents,
    Cost,
    TechLevel,
    Users,
    Team(TeamKey),
    AiTrigger(AiTriggerField),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Number(i64),
    Credits(i64),
    Text(Arc<str>),
}

impl std::fmt::Display for Cell {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Cell::Number(number) => number.fmt(f),
            Cell::Credits(amount) => credits(*amount).fmt(f),
            Cell::Text(text) => text.fmt(f),
        }
    }
}

impl Column {
    pub fn available(kind: AiKind) -> Vec<Column> {
        use AiTriggerField as F;
        let own: Vec<_> = match kind {
            AiKind::Team => [Column::Cost, Column::TechLevel, Column::Users]
                .into_iter()
                .chain(TeamKey::iter().skip(1).map(Column::Team))
                .collect(),
            AiKind::TaskForce => vec![Column::Cost, Column::TechLevel, Column::Users],
            AiKind::AiTrigger => {
                let fields = F::iter().filter(|field| {
                    !matches!(field, F::Name | F::Unused | F::TechLevel | F::BaseDefense)
                });
                [Column::Cost, Column::TechLevel]
                    .into_iter()
                    .chain(fields.map(Column::AiTrigger))
                    .collect()
            }
            _ => vec![Column::Users],
        };
        [Column::Name, Column::Id, Column::File, Column::Contents].into_iter().chain(own).collect()
    }

    pub fn usual(kind: AiKind) -> Vec<Column> {
        use AiTriggerField as F;
        use Column as C;
        use TeamKey as K;
        match kind {
            AiKind::Team => [C::Name, C::File, C::Contents]
                .into_iter()
                .chain([K::Script, K::House, K::Max, K::Priority].map(C::Team))
                .collect(),
            AiKind::AiTrigger => [C::Name, C::File]
                .into_iter()
                .chain(
                    [
                        F::FirstTeam,
                        F::Condition,
                        F::StartWeight,
                        F::Side,
                        F::Easy,
                        F::Normal,
                        F::Hard,
                    ]
                    .map(C::AiTrigger),
                )
                .collect(),
            _ => Column::available(kind),
        }
    }

    pub fn heading(self) -> String {
        match self {
            Column::Id => "ID".into(),
            Column::TechLevel => "Tech level".into(),
            Column::Users => "Used by".into(),
            Column::Team(key) => key.name().into(),
            Column::AiTrigger(AiTriggerField::StartWeight) => "Weight".into(),
            Column::AiTrigger(field) => field.to_string(),
            other => format!("{other:?}"),
        }
    }

    /// Whether its texts are phrases rather than a number or a word.
    pub fn is_wide(self) -> bool {
        use AiTriggerField as F;
        use TeamKey as K;
        matches!(
            self,
            Column::Name
                | Column::Id
                | Column::Contents
                | Column::Team(K::TaskForce | K::Script | K::Tag)
                | Column::AiTrigger(F::FirstTeam | F::SecondTeam | F::Condition | F::Object)
        )
    }

    pub fn cell(self, ai: &Ai, handle: Handle) -> Cell {
        let head = ai.head(handle);
        let text = |text: String| Cell::Text(text.into());
        let name = |target: Option<Handle>| {
            Cell::Text(target.map_or("none".into(), |target| ai.head(target).name.clone()))
        };
        match (
            self,
            handle.typed::<Team>().map(|team| &ai[team]),
            handle.typed::<AiTrigger>().map(|trigger| &ai[trigger]),
        ) {
            (Column::Id, ..) => Cell::Text(head.id.clone()),
            (Column::File, ..) => {
                text(head.layers().iter().map(LayerId::tag).collect::<Vec<_>>().join(" "))
            }
            (Column::Contents, _, Some(trigger)) => text(ai.trigger_sentence(trigger)),
            (Column::Contents, ..) => text(ai.summary(handle)),
            (Column::Cost, ..) => Cell::Credits(
                forces(ai, handle).iter().fold(0, |sum, force| sum.saturating_add(force.cost)),
            ),
            (Column::TechLevel, ..) => Cell::Number(
                forces(ai, handle).iter().map(|force| force.tech_level).max().unwrap_or(0).into(),
            ),
            (Column::Users, ..) => Cell::Number(ai.uses(handle).len() as i64),
            (
                Column::Team(key @ (TeamKey::TaskForce | TeamKey::Script | TeamKey::Tag)),
                Some(team),
                _,
            ) => name(team.link(key)),
            (Column::Team(key), Some(team), _) if key.key_type() == TeamKeyType::Number => {
                Cell::Number(team.number(key).into())
            }
            (Column::Team(key), Some(team), _) => {
                text(ai.team_value(team, key).unwrap_or("none".into()))
            }
            (Column::AiTrigger(field), _, Some(trigger)) => trigger_cell(ai, trigger, field),
            _ => Cell::Text(head.name.clone()),
        }
    }
}

fn trigger_cell(ai: &Ai, trigger: &AiTrigger, field: AiTriggerField) -> Cell {
    use AiTriggerField as F;
    let flag = |is_on| Cell::Text(value::yes_no(is_on).into());
    match field {
        F::FirstTeam | F::SecondTeam => Cell::Text(
            trigger.team_in(field).map_or("none".into(), |team| ai[team].head.name.clone()),
        ),
        F::Owner => Cell::Text(ai.owner_text(trigger.owner).into()),
        F::Condition => Cell::Text(ai.condition_brief(trigger).into()),
        F::Object => {
            Cell::Text(trigger.object.map_or("none", |object| ai.rules[object].name()).into())
        }
        F::Comparator => Cell::Text(trigger.comparator.to_string().into()),
        F::Side => Cell::Text(ai.side_text(trigger.side).into()),
        _ => match (field, ai.trigger_value(trigger, field)) {
            (
                F::StartWeight | F::MinimumWeight | F::MaximumWeight,
                AiTriggerEdit::Number(_, weight),
            ) => Cell::Number(weight.into()),
            (_, value) => flag(matches!(value, AiTriggerEdit::Number(_, 1))),
        },
    }
}

/// The task forces that an object is, or sends.
pub(super) fn forces(ai: &Ai, handle: Handle) -> Vec<&TaskForce> {
    let teams = || {
        handle.typed::<AiTrigger>().map_or_else(
            || ai.teams_around(handle),
            |trigger| ai[trigger].teams.into_iter().flatten().collect(),
        )
    };
    handle.typed::<TaskForce>().map_or_else(
        || teams().into_iter().filter_map(|team| ai.force_of(&ai[team])).collect(),
        |force| vec![&ai[force]],
    )
}
