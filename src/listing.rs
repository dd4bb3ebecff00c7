//! AI objects as rows: filtered, sorted, and with a text for each column.

use std::sync::Arc;

use strum::IntoEnumIterator;

use crate::ai::{Ai, AiKind, Handle, House, Id, Owner, TaskForce, Team, Trigger, credits};
use crate::analysis::Query;
use crate::edit::TriggerEdit;
use crate::game::LayerId;
use crate::preview::{Outlook, Player};
use crate::schema::{Difficulty, Kind, TeamKey, TeamKeyType, TriggerField};

/// An object passes through the teams and triggers that it belongs with.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filter {
    pub text: String,
    /// Counted from 1, as in a trigger.
    pub side: Option<i32>,
    pub house: Option<Arc<str>>,
    pub difficulty: Option<Difficulty>,
    pub layer: Option<LayerId>,
    pub unit: Option<Arc<str>>,
    pub defensive: bool,
    pub unused: bool,
    pub never_built: bool,
    /// Created or brought in by an action of the open map.
    pub sent_by_map: bool,
}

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
    Trigger(TriggerField),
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
        use TriggerField as F;
        let own: Vec<_> = match kind {
            AiKind::Team => [Column::Cost, Column::TechLevel, Column::Users]
                .into_iter()
                .chain(TeamKey::iter().skip(1).map(Column::Team))
                .collect(),
            AiKind::TaskForce => vec![Column::Cost, Column::TechLevel, Column::Users],
            AiKind::Trigger => {
                let fields =
                    F::iter().filter(|field| !matches!(field, F::Name | F::Unused | F::TechLevel | F::BaseDefense));
                [Column::Cost, Column::TechLevel].into_iter().chain(fields.map(Column::Trigger)).collect()
            }
            _ => vec![Column::Users],
        };
        [Column::Name, Column::Id, Column::File, Column::Contents].into_iter().chain(own).collect()
    }

    pub fn usual(kind: AiKind) -> Vec<Column> {
        use {Column as C, TeamKey as K, TriggerField as F};
        match kind {
            AiKind::Team => [C::Name, C::File, C::Contents]
                .into_iter()
                .chain([K::Script, K::House, K::Max, K::Priority].map(C::Team))
                .collect(),
            AiKind::Trigger => [C::Name, C::File]
                .into_iter()
                .chain(
                    [F::FirstTeam, F::Condition, F::StartWeight, F::Side, F::Easy, F::Normal, F::Hard].map(C::Trigger),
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
            Column::Trigger(TriggerField::StartWeight) => "Weight".into(),
            Column::Trigger(field) => field.to_string(),
            other => format!("{other:?}"),
        }
    }

    /// Whether its texts are phrases rather than a number or a word.
    pub fn is_wide(self) -> bool {
        use {TeamKey as K, TriggerField as F};
        matches!(
            self,
            Column::Name
                | Column::Id
                | Column::Contents
                | Column::Team(K::TaskForce | K::Script | K::Tag)
                | Column::Trigger(F::FirstTeam | F::SecondTeam | F::Condition | F::Object)
        )
    }

    pub fn cell(self, ai: &Ai, handle: Handle) -> Cell {
        let (head, text) = (ai.head(handle), |text: String| Cell::Text(text.into()));
        let name =
            |target: Option<Handle>| Cell::Text(target.map_or("none".into(), |target| ai.head(target).name.clone()));
        match (
            self,
            handle.typed::<Team>().map(|team| &ai[team]),
            handle.typed::<Trigger>().map(|trigger| &ai[trigger]),
        ) {
            (Column::Id, ..) => Cell::Text(head.id.clone()),
            (Column::File, ..) => text(head.layers().iter().map(LayerId::tag).collect::<Vec<_>>().join(" ")),
            (Column::Contents, ..) => text(ai.summary(handle)),
            (Column::Cost, ..) => {
                Cell::Credits(forces(ai, handle).iter().fold(0, |sum, force| sum.saturating_add(force.cost)))
            }
            (Column::TechLevel, ..) => {
                Cell::Number(forces(ai, handle).iter().map(|force| force.tech_level).max().unwrap_or(0).into())
            }
            (Column::Users, ..) => Cell::Number(ai.uses(handle).len() as i64),
            (Column::Team(key @ (TeamKey::TaskForce | TeamKey::Script | TeamKey::Tag)), Some(team), _) => {
                name(team.link(key))
            }
            (Column::Team(key), Some(team), _) if key.key_type() == TeamKeyType::Number => {
                Cell::Number(team.number(key).into())
            }
            (Column::Team(key), Some(team), _) => text(ai.team_value(team, key).unwrap_or("none".into())),
            (Column::Trigger(field), _, Some(trigger)) => trigger_cell(ai, trigger, field),
            _ => Cell::Text(head.name.clone()),
        }
    }
}

fn trigger_cell(ai: &Ai, trigger: &Trigger, field: TriggerField) -> Cell {
    use TriggerField as F;
    let flag = |is_on| Cell::Text(crate::ini::value::yes_no(is_on).into());
    match field {
        F::FirstTeam | F::SecondTeam => {
            Cell::Text(trigger.team_in(field).map_or("none".into(), |team| ai[team].head.name.clone()))
        }
        F::Owner => Cell::Text(ai.owner_text(trigger.owner).into()),
        F::Condition => Cell::Text(ai.condition_brief(trigger).into()),
        F::Object => Cell::Text(trigger.object.map_or("none", |object| ai.rules[object].name()).into()),
        F::Comparison => Cell::Text(trigger.comparison.to_string().into()),
        F::Side => Cell::Text(ai.side_text(trigger.side).into()),
        _ => match (field, ai.trigger_value(trigger, field)) {
            (F::StartWeight | F::MinimumWeight | F::MaximumWeight, TriggerEdit::Number(_, weight)) => {
                Cell::Number(weight.into())
            }
            (_, value) => flag(matches!(value, TriggerEdit::Number(_, 1))),
        },
    }
}

/// The task forces that an object is, or sends.
fn forces(ai: &Ai, handle: Handle) -> Vec<&TaskForce> {
    let teams = || {
        handle
            .typed::<Trigger>()
            .map_or_else(|| ai.teams_around(handle), |trigger| ai[trigger].teams.into_iter().flatten().collect())
    };
    handle.typed::<TaskForce>().map_or_else(
        || teams().into_iter().filter_map(|team| ai.force_of(&ai[team])).collect(),
        |force| vec![&ai[force]],
    )
}

impl Filter {
    /// How many of the choices besides the text are in use.
    pub fn count(&self) -> usize {
        let choices = [
            self.side.is_some(),
            self.house.is_some(),
            self.difficulty.is_some(),
            self.layer.is_some(),
            self.unit.is_some(),
        ];
        choices
            .into_iter()
            .chain([self.defensive, self.unused, self.never_built, self.sent_by_map])
            .filter(|&is_on| is_on)
            .count()
    }

    fn passes(&self, ai: &Ai, handle: Handle, query: &Query, players: &[Player<'_>]) -> bool {
        let (head, teams, triggers) = (ai.head(handle), || ai.teams_around(handle), || ai.triggers_around(handle));
        let side_of_house = |team: &Team| {
            ai.rules.side_of(ai.rules.find(Kind::Country, &team.house.id()?)?).map(|side| side.position as i32 + 1)
        };
        let is_on_side = |side| match triggers() {
            none if none.is_empty() => teams().iter().any(|&team| side_of_house(&ai[team]) == Some(side)),
            triggers => triggers.iter().any(|&trigger| ai[trigger].side == side || ai[trigger].side <= 0),
        };
        let is_of_house = |house: &Arc<str>| {
            let owns = |&trigger: &Id<Trigger>| matches!(ai[trigger].owner, Owner::Country(owner) if ai.rules[owner].id == *house);
            teams().iter().any(|&team| ai[team].house == House::Country(house.clone())) || triggers().iter().any(owns)
        };
        let is_built = |player: &Player<'_>| match handle.typed::<Trigger>() {
            Some(id) => {
                ai[id].is_for(player.difficulty)
                    && player.is_on_side(ai[id].side)
                    && player.judge_trigger(id).outlook != Outlook::Never
            }
            None => {
                teams().iter().any(|&team| player.is_offered(team) && player.judge_team(team).outlook != Outlook::Never)
            }
        };
        let mentions_text = || {
            let units = forces(ai, handle).into_iter().flat_map(|force| force.members());
            let units = units.flat_map(|member| [&*member.id, member.unit().map_or("", |unit| ai.rules[unit].name())]);
            let names = handle
                .typed::<Trigger>()
                .into_iter()
                .flat_map(|trigger| ai[trigger].distinct_teams())
                .map(|team| &*ai[team].head.name);
            query.matches(
                &[&*head.name, &*head.id]
                    .into_iter()
                    .chain(names)
                    .chain(units)
                    .collect::<smallvec::SmallVec<[_; 32]>>(),
            )
        };
        self.layer.is_none_or(|layer| head.layers().contains(layer))
            && (!self.sent_by_map || teams().iter().flat_map(|&team| ai.uses(team)).any(|used| used.user.raises_team()))
            && (!self.unused || ai.is_unused(handle))
            && (!self.defensive
                || handle
                    .typed::<Trigger>()
                    .map_or_else(|| teams().iter().any(|&team| ai[team].is_defensive()), |id| ai.is_defensive(&ai[id])))
            && self.difficulty.is_none_or(|level| triggers().iter().any(|&trigger| ai[trigger].is_for(level)))
            && self.side.is_none_or(is_on_side)
            && self.house.as_ref().is_none_or(is_of_house)
            && self.unit.as_ref().is_none_or(|unit| {
                forces(ai, handle).iter().any(|force| force.members().any(|member| member.id == *unit))
            })
            && (query.matches(&[&head.name, &head.id]) || handle.kind != AiKind::Script && mentions_text())
            && (!self.never_built || !players.iter().any(is_built))
    }

    /// In the engine's order, or sorted by a column, descending if so flagged.
    pub fn rows(&self, ai: &Ai, kind: AiKind, sort: Option<(Column, bool)>) -> Vec<Handle> {
        let houses = if self.never_built { Player::all(ai, Difficulty::Hard) } else { Vec::new() };
        let players: Vec<_> = houses.iter().flat_map(|player| Difficulty::ALL.map(|level| player.at(level))).collect();
        let query = Query::new(&self.text);
        let mut rows: Vec<_> = ai.handles(kind).filter(|&handle| self.passes(ai, handle, &query, &players)).collect();
        if let Some((column, is_descending)) = sort {
            rows.sort_by_cached_key(|&handle| match column.cell(ai, handle) {
                Cell::Text(text) => (0, text.to_ascii_lowercase()),
                Cell::Number(number) | Cell::Credits(number) => (number, String::new()),
            });
            if is_descending {
                rows.reverse();
            }
        }
        rows
    }
}
