//! AI triggers: one line of up to 18 fields each.

use strum::{EnumCount, IntoEnumIterator};

use super::list::listed;
use super::{
    Ai, AiKind, Depth, ENABLE_SECTION, Head, Id, Mention, NAME_LENGTH, SAFE_ID_LENGTH, Team, User,
    Via,
};
use crate::engine::{Condition, Difficulty, Kind, Operator, TriggerField};
use crate::format::ini::{is_space, value};
use crate::model::game::{Layer, LayerId, Loc, Mode};
use crate::model::rules::ObjectId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Owner {
    All,
    Nobody,
    Country(ObjectId),
}

/// The first eight bytes of the comparator field.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Comparison {
    pub amount: i32,
    pub operator: i32,
}

impl Comparison {
    pub const AT_LEAST_ONE: Comparison =
        Comparison { amount: 1, operator: Operator::AtLeast as i32 };

    /// Bytes that the text does not reach keep their value.
    pub fn overwritten_by(self, text: &str) -> Comparison {
        let mut bytes =
            (u64::from(self.operator as u32) << 32 | u64::from(self.amount as u32)).to_le_bytes();
        let mut characters = text.bytes();
        for byte in &mut bytes {
            let Some(first) = characters.find(|&character| !is_space(character)) else { break };
            let digits = [Some(first), characters.next()]
                .into_iter()
                .map_while(|digit| char::from(digit?).to_digit(16));
            *byte = digits.fold(0, |sum, digit| sum << 4 | digit) as u8;
        }
        let word = u64::from_le_bytes(bytes);
        Comparison { amount: word as i32, operator: (word >> 32) as i32 }
    }

    /// This comparison in place of the one in `field`, whose unused tail stays.
    pub fn written_over(self, field: &str) -> String {
        let tail = field
            .get(16..)
            .filter(|_| field.bytes().take(16).all(|digit| digit.is_ascii_hexdigit()));
        let tail = tail.unwrap_or(&TriggerField::Comparison.default_text()[16..]);
        format!("{:08x}{:08x}{tail}", self.amount.swap_bytes(), self.operator.swap_bytes())
    }

    pub fn known_operator(self) -> Option<Operator> {
        Operator::from_repr(self.operator)
    }

    pub fn holds(self, count: i32) -> bool {
        self.known_operator().is_some_and(|operator| operator.holds(count, self.amount))
    }

    /// The outcome, if it is the same for every count from 0 up.
    pub fn constant(self) -> Option<bool> {
        let counts = [self.amount.saturating_sub(1), self.amount, self.amount.saturating_add(1)]
            .map(|count| count.max(0));
        counts.into_iter().all(|count| self.holds(count) == self.holds(0)).then(|| self.holds(0))
    }
}

impl std::fmt::Display for Comparison {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.known_operator().map_or("?", Operator::symbol), self.amount)
    }
}

pub struct Trigger {
    pub head: Head,
    pub teams: [Option<Id<Team>>; 2],
    pub owner: Owner,
    pub condition: i32,
    pub object: Option<ObjectId>,
    pub comparison: Comparison,
    /// Start, minimum and maximum.
    pub weights: [i32; 3],
    pub in_skirmish: bool,
    /// A position in `[Sides]` counted from 1; 0 or less is any side.
    pub side: i32,
    pub base_defense_flag: bool,
    difficulties: [bool; 3],
    /// Derived from the teams' units; the line's own field is thrown away.
    pub tech_level: i32,
    pub is_local: bool,
    pub is_enabled: bool,
    pub enable_loc: Option<Loc>,
    pub(super) team_locs: [Option<Loc>; 2],
}

listed!(Trigger in triggers);

impl Trigger {
    fn new(head: Head) -> Trigger {
        Trigger {
            head,
            teams: [None; 2],
            owner: Owner::Nobody,
            condition: Condition::Always as i32,
            object: None,
            comparison: Comparison::default(),
            weights: [1; 3],
            in_skirmish: false,
            side: 0,
            base_defense_flag: false,
            difficulties: [true; 3],
            tech_level: 0,
            is_local: false,
            is_enabled: false,
            enable_loc: None,
            team_locs: [None; 2],
        }
    }

    pub fn known_condition(&self) -> Option<Condition> {
        Condition::from_repr(self.condition)
    }

    /// The team that a field names.
    pub fn team_in(&self, field: TriggerField) -> Option<Id<Team>> {
        self.teams[field.team_slot()?]
    }

    pub fn is_for(&self, difficulty: Difficulty) -> bool {
        self.difficulties[difficulty as usize]
    }

    /// Its teams, with one that is named twice given once.
    pub fn distinct_teams(&self) -> impl Iterator<Item = Id<Team>> + use<> {
        let [first, second] = self.teams;
        first.into_iter().chain(second.filter(|_| second != first))
    }
}

impl Ai {
    pub(super) fn read_triggers(&mut self, layer: &Layer, depth: Depth) {
        let Some(section) = layer.document.section(AiKind::Trigger.registry()) else { return };
        for entry in section.entries() {
            let Some(id) = self.triggers.find_or_create(entry.key, layer.loc(entry.line)) else {
                continue;
            };
            let trigger = &mut self.triggers[id];
            trigger.head.listed.push(layer.loc(entry.line));
            trigger.is_local = layer.id == LayerId::Map;
            trigger.is_enabled |= !trigger.is_local;
            // The line is looked up again under the stored ID, which may be spelled otherwise.
            let is_spelled_alike = &*trigger.head.id == entry.key;
            let line = if is_spelled_alike { Some(entry) } else { section.get(&trigger.head.id) };
            let Some(line) = line else { continue };
            trigger.head.mark_read(layer.loc(line.line));
            if depth == Depth::Everything {
                self.read_trigger_line(id, line.value, layer.loc(line.line));
            }
        }
    }

    fn read_trigger_line(&mut self, id: Id<Trigger>, line: &str, loc: Loc) {
        use TriggerField as F;
        let mut has_comparison = false;
        for (field, text) in TriggerField::iter().zip(value::items(line)) {
            let name = || value::string(text, SAFE_ID_LENGTH);
            let trigger = &mut self.triggers[id];
            let flag = || value::decimal(text) != 0;
            match field {
                F::Name => {
                    trigger.head.name = value::cut(text, NAME_LENGTH).into();
                    trigger.head.name_loc = Some(loc);
                }
                F::FirstTeam | F::SecondTeam => self.read_trigger_team(id, field, name(), loc),
                F::Owner if name().eq_ignore_ascii_case("<all>") => trigger.owner = Owner::All,
                F::Owner => {
                    trigger.owner = self
                        .rules
                        .country(name())
                        .map_or(Owner::Nobody, |found| Owner::Country(found.handle))
                }
                F::Condition => trigger.condition = value::decimal(text),
                F::Object => {
                    trigger.object =
                        self.rules.find_among(&Kind::TECHNOS, name()).map(|object| object.handle)
                }
                F::Comparison => {
                    (trigger.comparison, has_comparison) =
                        (trigger.comparison.overwritten_by(text), true)
                }
                F::StartWeight | F::MinimumWeight | F::MaximumWeight => {
                    trigger.weights[field as usize - F::StartWeight as usize] =
                        value::split_float(text).map_or(0, |(weight, _)| weight as i32);
                }
                F::Skirmish => trigger.in_skirmish = flag(),
                F::Side => trigger.side = value::decimal(text),
                F::BaseDefense => trigger.base_defense_flag = flag(),
                F::Easy | F::Normal | F::Hard => {
                    trigger.difficulties[field as usize - F::Easy as usize] = flag()
                }
                F::TechLevel | F::Unused => {}
            }
        }
        if has_comparison {
            let forces = self[id].distinct_teams().filter_map(|team| self.force_of(&self[team]));
            self.triggers[id].tech_level = forces.map(|force| force.tech_level).max().unwrap_or(0);
        }
    }

    fn read_trigger_team(&mut self, id: Id<Trigger>, field: TriggerField, name: &str, loc: Loc) {
        let team = self.team_called(name).filter(|_| !name.eq_ignore_ascii_case("<none>"));
        let trigger = &mut self.triggers[id];
        let which = field.team_slot().unwrap_or_default();
        trigger.teams[which] = team;
        trigger.team_locs[which] = Some(loc);
        if let Some(team) = team {
            let user = User::Object(id.into());
            let via = Via::of(&self[team].head, name);
            self.mentions.push(Mention {
                target: team.into(),
                user,
                loc,
                field: Some(field as usize),
                via,
            });
        }
    }

    pub(super) fn read_enable_list(&mut self, map: &Layer) {
        for entry in map.document.entries(ENABLE_SECTION) {
            let Some(id) = self.triggers.find(entry.key) else { continue };
            let trigger = &mut self.triggers[id];
            trigger.is_enabled =
                self.scenario.mode == Mode::Skirmish || value::boolean(entry.value) == Some(true);
            trigger.enable_loc = Some(map.loc(entry.line));
        }
    }

    /// Each field's text and line. A redefinition keeps the trailing fields that it leaves off.
    pub fn trigger_fields(&self, trigger: &Trigger) -> [Option<(&str, Loc)>; TriggerField::COUNT] {
        let mut fields = [None; TriggerField::COUNT];
        for (&loc, entry) in
            trigger.head.read.iter().filter_map(|loc| Some((loc, self.game.entry(*loc)?)))
        {
            for (field, text) in fields.iter_mut().zip(value::items(entry.value)) {
                *field = Some((text, loc));
            }
        }
        fields
    }

    pub fn trigger_field(&self, trigger: &Trigger, field: TriggerField) -> &str {
        self.trigger_fields(trigger)[field as usize].map_or(field.default_text(), |(text, _)| text)
    }

    /// Why no player of any game can have the trigger, to follow its name. Sides and owners need the rules.
    pub fn lack_of_audience(&self, trigger: &Trigger, trusts_rules: bool) -> Option<&'static str> {
        if trigger.difficulties == [false; 3] {
            Some("is for no difficulty")
        } else if trusts_rules && trigger.side > self.rules.of_kind(Kind::Side).len() as i32 {
            Some("is for a side that [Sides] does not have")
        } else if trusts_rules && !trigger.in_skirmish && trigger.owner == Owner::Nobody {
            Some("is off in skirmish and has no owner for a campaign")
        } else {
            None
        }
    }

    /// Whether the map switches every trigger of the global files off.
    pub fn ignores_global_triggers(&self) -> Option<Loc> {
        let entry = self.game.map()?.get("Basic", "IgnoreGlobalAITriggers")?;
        value::boolean(entry.value)?.then_some(Loc { layer: LayerId::Map, line: entry.line })
    }
}
