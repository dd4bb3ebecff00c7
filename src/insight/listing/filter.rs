//! Which objects a list shows, and in what order.

use std::sync::Arc;

use smallvec::SmallVec;

use super::column::forces;
use super::{Cell, Column};
use crate::engine::{AiKind, Difficulty, Kind};
use crate::insight::preview::{Outlook, Player};
use crate::model::ai::{Ai, AiTrigger, Handle, House, Id, Owner, Team};
use crate::model::analysis::Query;
use crate::model::game::LayerId;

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
        let head = ai.head(handle);
        let teams = || ai.teams_around(handle);
        let triggers = || ai.triggers_around(handle);
        let side_of_house =
            |team: &Team| ai.rules.side_number(ai.rules.find(Kind::Country, &team.house.id()?)?);
        let is_on_side = |side| match triggers() {
            none if none.is_empty() => {
                teams().iter().any(|&team| side_of_house(&ai[team]) == Some(side))
            }
            triggers => {
                triggers.iter().any(|&trigger| ai[trigger].side == side || ai[trigger].side <= 0)
            }
        };
        let is_of_house = |house: &Arc<str>| {
            let owns = |&trigger: &Id<AiTrigger>| matches!(ai[trigger].owner, Owner::Country(owner) if ai.rules[owner].id == *house);
            teams().iter().any(|&team| ai[team].house == House::Country(house.clone()))
                || triggers().iter().any(owns)
        };
        let is_built = |player: &Player<'_>| match handle.typed::<AiTrigger>() {
            Some(id) => {
                ai[id].is_for(player.difficulty)
                    && player.is_on_side(ai[id].side)
                    && player.judge_trigger(id).outlook != Outlook::Never
            }
            None => teams().iter().any(|&team| {
                player.is_offered(team) && player.judge_team(team).outlook != Outlook::Never
            }),
        };
        let mentions_text = || {
            let units = forces(ai, handle).into_iter().flat_map(|force| force.members());
            let units = units.flat_map(|member| {
                [&*member.id, member.unit().map_or("", |unit| ai.rules[unit].name())]
            });
            let names = handle
                .typed::<AiTrigger>()
                .into_iter()
                .flat_map(|trigger| ai[trigger].distinct_teams())
                .map(|team| &*ai[team].head.name);
            query.matches(
                &[&*head.name, &*head.id]
                    .into_iter()
                    .chain(names)
                    .chain(units)
                    .collect::<SmallVec<[_; 32]>>(),
            )
        };
        self.layer.is_none_or(|layer| head.layers().contains(layer))
            && (!self.sent_by_map
                || teams()
                    .iter()
                    .flat_map(|&team| ai.uses(team))
                    .any(|used| used.user.raises_team()))
            && (!self.unused || ai.is_unused(handle))
            && (!self.defensive
                || handle.typed::<AiTrigger>().map_or_else(
                    || teams().iter().any(|&team| ai[team].is_defensive()),
                    |id| ai.is_defensive(&ai[id]),
                ))
            && self
                .difficulty
                .is_none_or(|level| triggers().iter().any(|&trigger| ai[trigger].is_for(level)))
            && self.side.is_none_or(is_on_side)
            && self.house.as_ref().is_none_or(is_of_house)
            && self.unit.as_ref().is_none_or(|unit| {
                forces(ai, handle)
                    .iter()
                    .any(|force| force.members().any(|member| member.id == *unit))
            })
            && (query.matches(&[&head.name, &head.id])
                || handle.kind != AiKind::Script && mentions_text())
            && (!self.never_built || !players.iter().any(is_built))
    }

    /// In the engine's order, or sorted by a column, descending if so flagged.
    pub fn rows(&self, ai: &Ai, kind: AiKind, sort: Option<(Column, bool)>) -> Vec<Handle> {
        let houses = if self.never_built { Player::all(ai, Difficulty::Hard) } else { Vec::new() };
        let players: Vec<_> = houses
            .iter()
            .flat_map(|player| Difficulty::ALL.map(|level| player.at(level)))
            .collect();
        let query = Query::new(&self.text);
        let mut rows: Vec<_> =
            ai.handles(kind).filter(|&handle| self.passes(ai, handle, &query, &players)).collect();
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
